//! Rules on a handle that is not a live object of the right kind. A call is refused only if the
//! handle is known to be dead or foreign. Any other goes ahead, with a warning if it looks wrong.

use clscope_protocol::Binding;
use clscope_protocol::checks::Verdict;
use clscope_protocol::{Handle, Id};
use clscope_spec::ErrorCode;
use clscope_spec::function::ObjectKind;

use super::case::Case;
use super::{Ruling, arguments};
use crate::call::{Call, Given};
use crate::finding::{Finding, found};
use crate::model::{Keeper, Object};

/// Where `clGetDeviceInfo` lies in a driver's dispatch table.
const DEVICE_INFO_ENTRY: u64 = 3 * 8;
/// What the table of a `cl_khr_icd` 2.0 driver begins with.
const ICD2_TAG: u64 = 0x4f50_454e_434c_3331;

/// A handle where it is used.
pub(super) struct Use {
    pub(super) handle: Handle,
    pub(super) wanted: ObjectKind,
    /// How a message names the place, as in `` `buffer` ``.
    pub(super) place: String,
    /// The code with which to refuse it.
    pub(super) code: ErrorCode,
}

/// The code that the specification gives to an invalid handle in this parameter.
pub(super) fn invalid_code(kind: ObjectKind, parameter: &str) -> ErrorCode {
    match kind {
        _ if parameter == "image_desc" => ErrorCode::INVALID_IMAGE_DESCRIPTOR,
        ObjectKind::Event if parameter == "event_wait_list" => ErrorCode::INVALID_EVENT_WAIT_LIST,
        ObjectKind::Platform => ErrorCode::INVALID_PLATFORM,
        ObjectKind::Device => ErrorCode::INVALID_DEVICE,
        ObjectKind::Context => ErrorCode::INVALID_CONTEXT,
        ObjectKind::Queue => ErrorCode::INVALID_COMMAND_QUEUE,
        ObjectKind::Memory | ObjectKind::Buffer | ObjectKind::Image | ObjectKind::Pipe => {
            ErrorCode::INVALID_MEM_OBJECT
        }
        ObjectKind::Sampler => ErrorCode::INVALID_SAMPLER,
        ObjectKind::Program => ErrorCode::INVALID_PROGRAM,
        ObjectKind::Kernel => ErrorCode::INVALID_KERNEL,
        ObjectKind::Event => ErrorCode::INVALID_EVENT,
        ObjectKind::Semaphore => ErrorCode::INVALID_SEMAPHORE_KHR,
        ObjectKind::CommandBuffer => ErrorCode::INVALID_COMMAND_BUFFER_KHR,
        ObjectKind::Accelerator => ErrorCode::INVALID_ACCELERATOR_INTEL,
    }
}

/// As in `a memory object`.
pub(super) fn a(kind: ObjectKind) -> String {
    match kind {
        ObjectKind::Memory => "a memory object".to_owned(),
        ObjectKind::Image | ObjectKind::Event | ObjectKind::Accelerator => {
            format!("an {}", kind.name())
        }
        _ => format!("a {}", kind.name()),
    }
}

impl Use {
    fn of(call: Call, given: Given) -> Self {
        let code = invalid_code(given.kind, call.function().parameters()[given.parameter].name);
        Self { handle: given.handle, wanted: given.kind, place: call.place(given), code }
    }
}

/// A handle among a call's parameters.
pub(super) fn parameter(case: &Case, parameter: usize, position: usize) -> Option<Ruling> {
    let mut all = case.call.given();
    let given = all.find(|given| (given.parameter, given.position) == (parameter, position))?;
    Some(judge(case, &Use::of(case.call, given)))
}

/// A released handle that we let through, and that the driver has then rejected.
pub(super) fn rejected(case: &Case) -> Option<Finding> {
    let mut all = case.call.given().map(|given| Use::of(case.call, given));
    all.find_map(|used| {
        let object = case.process.objects.get(used.handle)?;
        (object.references == 0 && used.code == case.call.code())
            .then(|| used_after_release(case, &used))
    })
}

/// An argument of the kernel that is being launched.
pub(super) fn binding(case: &Case, index: usize) -> Option<Ruling> {
    let Binding::Object(handle) = case.call.bindings().nth(index)? else { return None };
    let (kernel, wanted) = (case.handle("kernel")?, handle.id?.kind());
    let place = arguments::label(case, kernel, index as u32);
    let ruling = judge(case, &Use { handle, wanted, place, code: invalid_code(wanted, "") });
    let finding = ruling.finding.map(|finding| {
        let fix = format!(
            "release {handle} after the launch: a kernel holds no reference to its arguments"
        );
        finding.fix(fix).in_kernel(&case.kernel_name(kernel))
    });
    Some(Ruling { finding, ..ruling })
}

pub(super) fn judge(case: &Case, used: &Use) -> Ruling {
    let objects = &case.process.objects;
    let (object, named_by) = (objects.get(used.handle), objects.named_by(used.handle.address));
    let id = used.handle.id.filter(|id| used.wanted.admits(id.kind()));
    match (object, id) {
        (Some(object), None) if object.references > 0 => wrong_kind(case, used, object.id),
        (Some(object), Some(_)) => released(case, used, object),
        // A forked process knows its parent's objects only by their ids.
        (None, Some(_)) => warn(used_after_release(case, used)),
        _ if named_by.is_some() => Verdict::Adopt.into(),
        _ => match used.handle.id {
            Some(id) if !may_be_new(case, used) => wrong_kind(case, used, id),
            _ => unknown(case, used),
        },
    }
}

/// Whether the address may be that of an object which was made where we cannot see.
fn may_be_new(case: &Case, used: &Use) -> bool {
    has_blind_spot(case) && looks_like_object(case, used.handle.address)
}

/// A driver calls back, or calls the loader, with objects that the program has not been given yet.
fn has_blind_spot(case: &Case) -> bool {
    case.process.has_unwatched_function || case.call.header.nested
}

fn refuse(used: &Use, finding: Finding) -> Ruling {
    let finding = finding.subject(&used.place);
    Ruling { verdict: Verdict::Refuse { code: used.code.raw() }, finding: Some(finding) }
}

fn warn(finding: Finding) -> Ruling {
    Ruling { verdict: Verdict::Forward, finding: Some(finding) }
}

fn wrong_kind(case: &Case, used: &Use, id: Id) -> Ruling {
    let wanted = a(used.wanted);
    let finding = Finding::new("wrong-handle", format!("{} is {id}, not {wanted}", used.place));
    refuse(used, finding.notes(case.origin(used.handle)).fix(format!("pass {wanted}")))
}

/// Notes on where an object was made and released.
fn history(case: &Case, handle: Handle) -> impl Iterator<Item = String> {
    let released = case.process.objects.get(handle).and_then(|object| object.released.as_ref());
    let release = released.map(|past| format!("{handle} was released by {}", case.recall(past)));
    case.origin(handle).into_iter().chain(release)
}

fn used_after_release(case: &Case, Use { handle, place, .. }: &Use) -> Finding {
    Finding::new("released-handle", format!("{place} is {handle}, which the program has released"))
        .notes(history(case, *handle))
        .fix(format!("release {handle} after its last use"))
}

fn released(case: &Case, used: &Use, object: &Object) -> Ruling {
    let (process, id) = (case.process, object.id);
    let may_be_new = may_be_new(case, used);
    if case.call.function().is_release() && !may_be_new {
        let finding = Finding::new("released-twice", format!("{id} has been released already"));
        let fix = "release an object once for the call that made it, and once for each retain";
        return refuse(used, finding.notes(history(case, used.handle)).fix(fix));
    }
    let asked = process.objects.named_by(used.handle.address);
    let is_lent = asked.is_some_and(|asked| asked.is_none_or(|asked| process.is_held(asked)));
    if (is_lent || object.has_callback) && !case.call.function().is_release() {
        return Verdict::Forward.into();
    }
    let finding = used_after_release(case, used);
    let reason = match process.keeper(object) {
        Some(Keeper::Command) => "a command that may not have finished needs it".to_owned(),
        Some(Keeper::Object(keeper)) => format!("{} needs it", keeper.id),
        None if id.kind() == ObjectKind::Device => "a context or a queue may need it".to_owned(),
        None if may_be_new => "a new object may have its address".to_owned(),
        None => return refuse(used, finding),
    };
    warn(finding.notes([format!("the call goes ahead, since {reason}")]).subject(&used.place))
}

fn unknown(case: &Case, used: &Use) -> Ruling {
    let (address, place) = (used.handle.address, &used.place);
    if !looks_like_object(case, address) {
        return refuse(used, foreign(case, used));
    }
    // Many queries give platforms and devices, and not all are recorded.
    if has_blind_spot(case) || matches!(used.wanted, ObjectKind::Platform | ObjectKind::Device) {
        return Verdict::Adopt.into();
    }
    let finding = found! {
        id: "unknown-handle",
        subject: place,
        message: "{place} is {address:#x}, which no call that was seen has given",
        notes: ["the call goes ahead, since it looks like a driver's object".to_owned()],
    };
    Ruling { verdict: Verdict::Adopt, finding }
}

/// Says what an address that is no object is instead.
fn foreign(case: &Case, used: &Use) -> Finding {
    let (address, place, wanted) = (used.handle.address, &used.place, a(used.wanted));
    let is = |id, what: &str| {
        Finding::new(id, format!("{place} is {address:#x}, which is {what} and not {wanted}"))
    };
    let Some(pointee) = case.driver.peek(address) else {
        return is("invalid-handle", "an address of nothing")
            .fix("check that the variable has been set");
    };
    let held = case.process.objects.identify(pointee).id.filter(|id| used.wanted.admits(id.kind()));
    if let Some(id) = held {
        let what = format!("the address of a variable that holds {id}");
        is("invalid-handle", &what).fix("pass the handle itself")
    } else if case.process.allocations.contains_key(&address) {
        is("host-pointer", "shared virtual memory").fix("use the calls with SVM in their names")
    } else if used.wanted.is_memory() {
        let fix = "put the data in a buffer from clCreateBuffer, and pass that";
        is("host-pointer", "a pointer to host memory").fix(fix)
    } else {
        is("invalid-handle", "a pointer to other data").fix(format!("pass {wanted}"))
    }
}

/// Every object of an ICD begins with a pointer to a table of functions, which the loader calls
/// through. So whatever fails this test would crash the program.
fn looks_like_object(case: &Case, address: u64) -> bool {
    let table = case.driver.peek(address);
    let entry = |offset| case.driver.peek(table?.checked_add(offset)?);
    let is_function = |address| case.process.site(address).module.is_some();
    // With no answers at all we know nothing, and so must not refuse.
    entry(DEVICE_INFO_ENTRY).is_some_and(is_function)
        || entry(0) == Some(ICD2_TAG)
        || !case.driver.is_present()
}
