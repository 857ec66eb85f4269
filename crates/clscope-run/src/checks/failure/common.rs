//! Conditions that many functions share: NULL arguments, lists, contexts and versions.

use clscope_spec::function::{Function, ObjectKind, Param, Role};
use clscope_spec::info::{context, program};
use clscope_spec::text::listed;
use clscope_spec::value::Flags;
use clscope_spec::{ErrorCode, registry};

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::checks::liveness::invalid_code;
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, list_and_count),
    (ErrorCode::INVALID_EVENT_WAIT_LIST, list_and_count),
    (ErrorCode::INVALID_VALUE, null_pointer),
    (ErrorCode::INVALID_VALUE, data_without_callback),
    (ErrorCode::INVALID_VALUE, unknown_flags),
    (ErrorCode::INVALID_CONTEXT, mixed_contexts),
    (ErrorCode::INVALID_DEVICE, foreign_device),
    (ErrorCode::INVALID_OPERATION, too_new),
];

/// Pointers that no function allows to be NULL.
const REQUIRED: [Param; 17] = [
    Param::region,
    Param::pattern,
    Param::fill_color,
    Param::image_format,
    Param::image_desc,
    Param::buffer_create_info,
    Param::kernel_name,
    Param::func_name,
    Param::ptr,
    Param::svm_ptr,
    Param::src_ptr,
    Param::dst_ptr,
    Param::strings,
    Param::binaries,
    Param::il,
    Param::device_timestamp,
    Param::host_timestamp,
];

/// More of those, for which NULL is often taken to mean the corner.
const ORIGINS: [Param; 5] =
    [Param::origin, Param::src_origin, Param::dst_origin, Param::buffer_origin, Param::host_origin];

/// The functions that need their `pfn_notify`.
const SET_CALLBACK: [Function; 4] = [
    Function::SetContextDestructorCallback,
    Function::SetMemObjectDestructorCallback,
    Function::SetProgramReleaseCallback,
    Function::SetEventCallback,
];

const NEVER_EMPTY: [(Function, Param); 9] = [
    (Function::WaitForEvents, Param::event_list),
    (Function::EnqueueWaitForEvents, Param::event_list),
    (Function::CreateContext, Param::devices),
    (Function::CreateProgramWithBinary, Param::device_list),
    (Function::LinkProgram, Param::input_programs),
    (Function::EnqueueMigrateMemObjects, Param::mem_objects),
    (Function::CreateCommandBufferKHR, Param::queues),
    (Function::EnqueueWaitSemaphoresKHR, Param::sema_objects),
    (Function::EnqueueSignalSemaphoresKHR, Param::sema_objects),
];

/// A NULL handle is mostly what an earlier call returned when it failed.
pub(super) fn null_handle(case: &Case) -> Option<Finding> {
    let given = case.call.given().find(|given| {
        let parameter = &case.call.function().parameters()[given.parameter];
        // NVIDIA answers for a wait list as for any event.
        let codes = [Some(parameter.key), None].map(|name| invalid_code(given.kind, name));
        let is_blamed = codes.contains(&case.call.code());
        // A recorded command needs no queue.
        let is_optional = given.kind == ObjectKind::Queue && case.call.function().records_command();
        given.handle.address == 0 && is_blamed && !is_optional && case.call.needs(*given)
    })?;
    let (place, earlier) = (case.call.place(given), case.earlier_failure(given.kind));
    let fix = match earlier {
        Some(_) => "check the result of that call, and mend it first",
        None => "check that the variable has been set",
    };
    found! {
        id: "null-handle",
        subject: &place,
        message: "{place} is NULL",
        notes: earlier,
        fix: "{fix}",
    }
}

pub(super) fn list_and_count(case: &Case) -> Option<Finding> {
    (0..case.call.arguments.len()).find_map(|index| list_against_count(case, index))
}

pub(super) fn wait_list_and_count(case: &Case) -> Option<Finding> {
    list_against_count(case, case.call.function().position(Param::event_wait_list)?)
}

fn list_against_count(case: &Case, index: usize) -> Option<Finding> {
    let (function, arguments) = (case.call.function(), case.call.arguments);
    let name = |index: usize| function.parameters()[index].key;
    let (is_output, counted_by) = match function.parameters()[index].role {
        Role::Handles(_, count) => (false, count),
        Role::NewHandles(_, count) => (true, count),
        _ => return None,
    };
    let (id, list, counter) = ("list-and-count", name(index), name(counted_by));
    match (arguments[index], arguments[counted_by]) {
        (_, 0) if NEVER_EMPTY.contains(&(function, list)) => found! {
            id: id,
            message: "`{counter}` is 0",
            fix: "put at least one in `{list}`, or skip the call",
        },
        (1.., 0) => found! {
            id: id,
            message: "`{counter}` is 0, but `{list}` is not NULL",
            fix: "pass NULL for an empty list",
        },
        (0, count @ 1..) if !is_output => found! {
            id: id,
            message: "`{counter}` is {count}, but `{list}` is NULL",
            fix: "pass the list, or a count of 0",
        },
        (0, _) if is_output && arguments[index + 1] == 0 => {
            let total = name(index + 1);
            found! {
                id: id,
                message: "both `{list}` and `{total}` are NULL",
                fix: "ask for the handles, for their number, or for both",
            }
        }
        _ => None,
    }
}

pub(super) fn null_pointer(case: &Case) -> Option<Finding> {
    let function = case.call.function();
    let callback = SET_CALLBACK.contains(&function).then_some(Param::pfn_notify);
    let is_required =
        |name| REQUIRED.contains(&name) || ORIGINS.contains(&name) || callback == Some(name);
    let pointers = function.parameters().iter().filter(|parameter| parameter.role != Role::Number);
    let mut names = pointers.map(|parameter| parameter.key);
    let name = names.find(|&name| is_required(name) && case.call.word(name) == Some(0))?;
    let wanted = if ORIGINS.contains(&name) { "{0, 0, 0} for the corner" } else { "a pointer" };
    found! {
        id: "null-pointer",
        subject: name,
        message: "`{name}` is NULL",
        fix: "pass {wanted}",
    }
}

pub(super) fn data_without_callback(case: &Case) -> Option<Finding> {
    only_if(case.call.word(Param::pfn_notify)? == 0 && case.call.word(Param::user_data)? != 0)?;
    found! {
        id: "data-without-callback",
        message: "`user_data` is given, but `pfn_notify` is NULL",
        fix: "pass a callback, or NULL for both",
    }
}

fn unknown_flags(case: &Case) -> Option<Finding> {
    let function = case.call.function();
    let c_type = function.signature().parameters[function.position(Param::flags)?].c_type;
    let stray = Flags::new(registry::set(c_type)?, case.call.word(Param::flags)?).unnamed();
    only_if(stray != 0)?;
    found! {
        id: "unknown-flags",
        message: "`flags` has the bits {stray:#x}, which no {c_type} has",
        fix: "check the order of the arguments, and that the variable has been set",
    }
}

pub(super) fn mixed_contexts(case: &Case) -> Option<Finding> {
    let mut members = case.call.given().filter_map(|given| {
        let object = case.process.objects.get(given.handle)?;
        let text = format!("{} is {}", case.call.place(given), object.id);
        Some(match given.kind {
            ObjectKind::Context => (object.id, text),
            _ => (object.context?, format!("{text} of {}", object.context?)),
        })
    });
    let (context, first) = members.next()?;
    let (other_context, other) = members.find(|(owner, _)| *owner != context)?;
    found! {
        id: "mixed-contexts",
        message: "{first}, but {other}",
        notes: case.origin_of(context),
        notes: case.origin_of(other_context),
        fix: "make both in one context: it may hold several devices of a platform",
    }
}

fn foreign_device(case: &Case) -> Option<Finding> {
    let (owner, devices) = match (case.first(ObjectKind::Context), case.first(ObjectKind::Program))
    {
        (Some(owner), _) => (owner, case.driver.linked(owner.address, context::Devices)),
        (_, Some(owner)) => (owner, case.driver.linked(owner.address, program::Devices)),
        _ => return None,
    };
    only_if(!devices.is_empty())?;
    let is_foreign = |address| address != 0 && !devices.contains(&address);
    let mut given = case.call.given().filter(|given| given.kind == ObjectKind::Device);
    let stranger = given.find(|given| is_foreign(given.handle.address))?;
    let (place, name) = (case.call.place(stranger), case.device_name(stranger.handle.address));
    let members = listed(devices.iter().map(|&device| case.device_name(device)), "and");
    found! {
        id: "foreign-device",
        message: "{place} is {name}, but {owner} has only {members}",
        notes: case.origin(owner),
        fix: "use one of those, or make the context with this one",
    }
}

fn too_new(case: &Case) -> Option<Finding> {
    let name = case.call.function().name();
    let since = case.call.function().signature().since()?;
    let newest = case.devices().into_iter().filter_map(|device| case.version(device)).max()?;
    only_if(newest < since)?;
    found! {
        id: "function-too-new",
        message: "{name} needs OpenCL {since}, and the device has {newest}",
        fix: "check CL_DEVICE_VERSION, and use an older function where it is too low",
    }
}
