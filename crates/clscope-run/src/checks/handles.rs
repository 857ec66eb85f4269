//! Judges a handle that is not a live object of the right kind. A call is refused only if the
//! handle is certainly dead or foreign. Any other goes ahead, with a warning if it looks wrong.

use clscope_protocol::checks::Verdict;
use clscope_protocol::{Handle, Id};
use clscope_spec::ErrorCode;
use clscope_spec::function::ObjectKind;

use super::case::{Case, only_if};
use super::liveness::{self, Liveness, invalid_code};
use super::result::CheckResult;
use crate::call::{Call, Given};
use crate::finding::Finding;
use crate::model::Holder;

/// A handle where it is used.
pub(super) struct Use {
    pub(super) handle: Handle,
    pub(super) wanted: ObjectKind,
    /// How a message names the place, as in `` `buffer` ``.
    pub(super) place: String,
    /// The code with which to refuse it.
    pub(super) code: ErrorCode,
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
        let code =
            invalid_code(given.kind, Some(call.function().parameters()[given.parameter].key));
        Self { handle: given.handle, wanted: given.kind, place: call.place(given), code }
    }

    fn refuse(&self, finding: Finding) -> CheckResult {
        let verdict = Verdict::Refuse { code: self.code.raw() };
        CheckResult { verdict, finding: Some(finding.subject(&self.place)) }
    }

    fn warn(&self, verdict: Verdict, finding: Finding, reason: &str) -> CheckResult {
        let finding = finding.notes([format!("the call goes ahead, since {reason}")]);
        CheckResult { verdict, finding: Some(finding.subject(&self.place)) }
    }
}

/// A handle among a call's parameters.
pub(super) fn parameter(case: &Case, parameter: usize, position: usize) -> Option<CheckResult> {
    let mut all = case.call.given();
    let given = all.find(|given| (given.parameter, given.position) == (parameter, position))?;
    Some(judge(case, &Use::of(case.call, given)))
}

/// A released handle that we let through, and that the driver has then rejected.
pub(super) fn rejected(case: &Case) -> Option<Finding> {
    let mut all = case.call.given().map(|given| Use::of(case.call, given));
    all.find_map(|used| {
        let object = case.process.objects.get(used.handle)?;
        only_if(object.references == 0 && used.code == case.call.code())?;
        let why = "this driver rejects it even where a query or a callback has lent it";
        Some(used_after_release(case, &used).notes(object.is_borrowed.then(|| why.to_owned())))
    })
}

pub(super) fn judge(case: &Case, used: &Use) -> CheckResult {
    match used.handle.id {
        Some(id) if used.wanted.admits(id.kind()) => released(case, used, id),
        Some(id) if is_still_there(case, used.handle, id) => wrong_kind(case, used, id),
        Some(id) if liveness::is_no_object(case, used.handle.address) => wrong_kind(case, used, id),
        _ => unknown(case, used),
    }
}

/// Whether the object with this id is known to be the one at its address.
fn is_still_there(case: &Case, handle: Handle, id: Id) -> bool {
    match case.process.objects.get(handle) {
        Some(object) => object.references > 0 || case.process.objects.descendant(object).is_some(),
        // A forked process knows its parent's objects only by their ids.
        None => {
            let is_forgotten = case.process.objects.has_forgotten(id.kind());
            !is_forgotten && !case.has_unseen_calls.get() && !has_blind_spot(case)
        }
    }
}

/// Whether the program may have objects that it was not seen to get. A driver calls back, or calls
/// the loader, with objects that the program has not been given yet.
fn has_blind_spot(case: &Case) -> bool {
    case.process.unwatched_function.is_some() || case.call.header.nested
}

fn wrong_kind(case: &Case, used: &Use, id: Id) -> CheckResult {
    let wanted = a(used.wanted);
    let finding = Finding::new("wrong-handle", format!("{} is {id}, not {wanted}", used.place));
    used.refuse(finding.notes(case.origin(used.handle)).fix(format!("pass {wanted}")))
}

/// Notes on where an object was made and released.
fn history(case: &Case, handle: Handle) -> impl Iterator<Item = String> {
    let released = case.process.objects.get(handle).and_then(|object| object.released.as_ref());
    let release = released.map(|call| format!("{handle} was released by {}", case.recall(call)));
    case.origin(handle).into_iter().chain(release)
}

fn used_after_release(case: &Case, Use { handle, place, .. }: &Use) -> Finding {
    let finding = if case.call.function().is_release() {
        Finding::new("released-twice", format!("{handle} has been released already"))
            .fix("release an object once for the call that made it, and once for each retain")
    } else {
        let message = format!("{place} is {handle}, which the program has released");
        Finding::new("released-handle", message).fix(format!("release {handle} after its last use"))
    };
    finding.notes(history(case, *handle))
}

/// A handle whose last reference the program has been seen to release.
fn released(case: &Case, used: &Use, id: Id) -> CheckResult {
    let object = case.process.objects.get(used.handle);
    let holder = object.and_then(|object| case.process.holder(object));
    // A release needs a reference of the program's own. For other calls, a living object will do.
    let is_release = case.call.function().is_release();
    // What we do not remember may have been borrowed.
    let is_borrowed = !is_release && object.is_none_or(|object| object.is_borrowed);
    // The model does not follow what keeps a sub-device alive.
    let may_be_held = is_borrowed || (!is_release && id.kind() == ObjectKind::Device);
    let is_held_unseen = matches!(id.kind(), ObjectKind::Event | ObjectKind::Device);
    let liveness = match holder {
        Some(_) if is_borrowed => return Verdict::Forward.into(),
        Some(_) if !is_release => Liveness::Unknown,
        None if !may_be_held => liveness::settled(case, used.handle, id.kind()),
        _ => liveness::of(case, used.handle, id.kind()),
    };
    let reason = match (liveness, holder) {
        (Liveness::Destroyed, _) => return used.refuse(used_after_release(case, used)),
        // A driver that counts only the program's references has none for a callback's event.
        _ if is_borrowed && (liveness != Liveness::Unreferenced || is_held_unseen) => {
            return Verdict::Forward.into();
        }
        _ if may_be_held => "another object may need it".to_owned(),
        (Liveness::Unreferenced, _) => return used.refuse(used_after_release(case, used)),
        (_, Some(Holder::Command)) => "a command that may not have finished needs it".to_owned(),
        (_, Some(Holder::Object(holder))) => format!("{} needs it", holder.id),
        (Liveness::Referenced, None) => "the driver still counts a reference to it".to_owned(),
        (Liveness::Unknown, None) => "the driver may still have it".to_owned(),
    };
    used.warn(Verdict::Forward, used_after_release(case, used), &reason)
}

/// An address at which no object of the right kind was seen to be made.
fn unknown(case: &Case, used: &Use) -> CheckResult {
    let (address, place) = (used.handle.address, &used.place);
    if liveness::is_no_object(case, address) {
        return used.refuse(foreign(case, used));
    }
    // Many queries return platforms and devices, and not all are recorded.
    if matches!(used.wanted, ObjectKind::Platform | ObjectKind::Device) {
        return Verdict::Adopt.into();
    }
    case.has_unseen_calls.set(true);
    if has_blind_spot(case) || case.process.objects.was_queried(address) {
        return Verdict::Adopt.into();
    }
    let message = format!("{place} is {address:#x}, which no call that was seen has given");
    let finding = Finding::new("unknown-handle", message);
    used.warn(Verdict::Adopt, finding, "it looks like a driver's object")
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
