//! Conditions that many commands share: NULL arguments, lists, contexts and versions.

use clscope_layer::command::{Command, Role};
use clscope_layer::object::Kind;
use clscope_spec::info::{context, program};
use clscope_spec::text::listed;
use clscope_spec::value::Flags;
use clscope_spec::{ErrorCode, registry};

use super::Rule;
use crate::checks::case::Case;
use crate::checks::handles::invalid_code;
use crate::finding::Finding;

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

/// Pointers that no command allows to be NULL.
const REQUIRED: [&str; 19] = [
    "ptr",
    "pattern",
    "fill_color",
    "origin",
    "src_origin",
    "dst_origin",
    "buffer_origin",
    "host_origin",
    "region",
    "image_format",
    "image_desc",
    "buffer_create_info",
    "strings",
    "binaries",
    "il",
    "kernel_name",
    "svm_ptr",
    "src_ptr",
    "dst_ptr",
];

const NEVER_EMPTY: [(Command, &str); 6] = [
    (Command::WaitForEvents, "event_list"),
    (Command::EnqueueWaitForEvents, "event_list"),
    (Command::CreateContext, "devices"),
    (Command::CreateProgramWithBinary, "device_list"),
    (Command::LinkProgram, "input_programs"),
    (Command::EnqueueMigrateMemObjects, "mem_objects"),
];

/// A NULL handle is mostly what an earlier call returned when it failed.
pub(super) fn null_handle(case: &Case) -> Option<Finding> {
    let parameters = case.call.command().parameters();
    let given = case.call.given().find(|given| {
        let parameter = &parameters[given.parameter];
        let code = invalid_code(given.kind, parameter.name);
        let may_be_null = parameter.role == Role::Descriptor || given.kind == Kind::Platform;
        given.handle.address == 0 && code == case.call.code() && !may_be_null
    })?;
    let finding = Finding::new("null-handle", format!("{} is NULL", case.call.place(given)));
    Some(match earlier_failure(case, given.kind) {
        Some(note) => finding.notes([note]).fix("check the result of that call, and mend it first"),
        None => finding.fix("check that the variable has been set"),
    })
}

/// A note on the latest call that failed to give an object of this kind.
pub(in crate::checks) fn earlier_failure(case: &Case, kind: Kind) -> Option<String> {
    let past =
        case.process.failed_to_make.get(&if kind.is_memory() { Kind::Memory } else { kind })?;
    Some(format!("earlier, {} failed with {:#}", case.recall(past), past.code))
}

fn list_and_count(case: &Case) -> Option<Finding> {
    let command = case.call.command();
    command.parameters().iter().enumerate().find_map(|(at, list)| {
        let (Role::Handles(_, index) | Role::NewHandles(_, index)) = list.role else { return None };
        let (name, count_name) = (list.name, command.parameters()[index].name);
        let is_given = matches!(list.role, Role::Handles(..));
        let (message, fix) = match (case.call.arguments[at], case.call.arguments[index]) {
            (_, 0) if NEVER_EMPTY.contains(&(command, name)) => (
                format!("`{count_name}` is 0"),
                format!("put at least one in `{name}`, or skip the call"),
            ),
            (0, _) if !is_given && case.call.arguments[at + 1] == 0 => (
                format!("both `{name}` and `{}` are NULL", command.parameters()[at + 1].name),
                "ask for the handles, for their number, or for both".into(),
            ),
            (1.., 0) => (
                format!("`{count_name}` is 0, but `{name}` is not NULL"),
                "pass NULL for an empty list".into(),
            ),
            (0, count @ 1..) if is_given => (
                format!("`{count_name}` is {count}, but `{name}` is NULL"),
                "pass the list, or a count of 0".into(),
            ),
            _ => return None,
        };
        Some(Finding::new("list-and-count", message).fix(fix))
    })
}

fn null_pointer(case: &Case) -> Option<Finding> {
    let sets_callback = case.call.command().name().ends_with("Callback");
    let mut required = REQUIRED.into_iter().chain(sets_callback.then_some("pfn_notify"));
    let name = required.find(|name| case.call.word(name) == Some(0))?;
    let fix = if name.ends_with("origin") {
        "pass {0, 0, 0} to start at the corner"
    } else {
        "pass a valid pointer"
    };
    Some(Finding::new("null-pointer", format!("`{name}` is NULL")).fix(fix))
}

fn data_without_callback(case: &Case) -> Option<Finding> {
    (case.call.word("pfn_notify")? == 0 && case.call.word("user_data")? != 0).then(|| {
        Finding::new("data-without-callback", "`user_data` is given, but `pfn_notify` is NULL")
            .fix("pass a callback, or NULL for both")
    })
}

fn unknown_flags(case: &Case) -> Option<Finding> {
    let command = case.call.command();
    let c_type = registry::command(command.name())?.parameters[command.position("flags")?].c_type;
    let stray = Flags::new(registry::set(c_type)?, case.call.word("flags")?).unnamed();
    (stray != 0).then(|| {
        Finding::new(
            "unknown-flags",
            format!("`flags` has the bits {stray:#x}, which no {c_type} has"),
        )
        .fix("check the order of the arguments, and that the variable has been set")
    })
}

fn mixed_contexts(case: &Case) -> Option<Finding> {
    let objects = &case.process.objects;
    let mut placed = case.call.given().filter_map(|given| {
        let object = objects.get(given.handle)?;
        let context = if given.kind == Kind::Context { object.id } else { object.context? };
        Some((format!("{} is {}", case.call.place(given), object.id), object.id, context))
    });
    let first = placed.next()?;
    let other = placed.find(|(.., context)| *context != first.2)?;
    let describe = |(text, id, context): &(String, _, _)| {
        if id == context { text.clone() } else { format!("{text} of {context}") }
    };
    let origin = |id| Some(format!("{id} came from {}", case.recall(&objects.by_id(id)?.made)));
    let finding =
        Finding::new("mixed-contexts", format!("{}, but {}", describe(&first), describe(&other)));
    let fix = "make both in one context: it may hold several devices of a platform";
    Some(finding.notes([first.2, other.2].into_iter().filter_map(origin)).fix(fix))
}

fn foreign_device(case: &Case) -> Option<Finding> {
    let (owner, devices) = match (case.first(Kind::Context), case.first(Kind::Program)) {
        (Some(owner), _) => (owner, case.driver.linked(owner.address, context::Devices)),
        (_, owner) => (owner?, case.driver.linked(owner?.address, program::Devices)),
    };
    let mut given =
        case.call.given().filter(|given| given.kind == Kind::Device && given.handle.address != 0);
    let stranger =
        given.find(|given| !devices.is_empty() && !devices.contains(&given.handle.address))?;
    let members = listed(devices.iter().map(|&device| case.device_name(device)), "and");
    let name = case.device_name(stranger.handle.address);
    let message =
        format!("{} is {name}, but {owner} has only {members}", case.call.place(stranger));
    Some(
        Finding::new("foreign-device", message)
            .notes(case.origin(owner))
            .fix("use one of those, or make the context with this one"),
    )
}

fn too_new(case: &Case) -> Option<Finding> {
    let name = case.call.command().name();
    let since = registry::command(name)?.since()?;
    let newest = case.devices().into_iter().filter_map(|device| case.version(device)).max()?;
    (newest < since).then(|| {
        Finding::new(
            "function-too-new",
            format!("{name} needs OpenCL {since}, and the device has {newest}"),
        )
        .fix("check CL_DEVICE_VERSION, and use an older function where it is too low")
    })
}
