//! Judges a kernel's argument before the driver gets it. A call is refused only if a compiler has
//! said that the parameter takes a handle: any other value may be a number.

use clscope_protocol::checks::Binding;
use clscope_protocol::checks::{Rule, Verdict};
use clscope_spec::ErrorCode;
use clscope_spec::function::{ObjectKind, Param};
use clscope_spec::info::kernel;

use super::assignment::{Assignment, HANDLE_SIZE, object_kind};
use super::label::{index_advice, label};
use crate::checks::case::Case;
use crate::checks::handles::{self, Use, a};
use crate::checks::liveness::invalid_code;
use crate::checks::result::CheckResult;
use crate::checks::signature::Parameter;
use crate::finding::Finding;

/// A `clSetKernelArg` that has not been made yet.
pub(in crate::checks) fn assignment(case: &Case) -> Option<CheckResult> {
    let given = Assignment::of(case)?;
    let is_empty = given.size == 0;
    if is_empty || given.index >= case.driver.get(given.kernel.address, kernel::NumArgs)? {
        return Some(Verdict::Watch.into());
    }
    let unsuspected = match case.signature(given.kernel).likely(given.index) {
        Some(parameter) => given.suits(case, &parameter),
        None => given.plausible(case),
    };
    if let Some(rule) = unsuspected {
        return Some(Verdict::Expect { rule }.into());
    }
    let declared_as = case.signature(given.kernel).exact(given.index);
    Some(match declared_as.filter(Parameter::is_understood) {
        Some(parameter) => declared(case, &given, &parameter),
        None => undeclared(case, &given),
    })
}

/// An argument of the kernel that is being launched, which was an object when it was set.
pub(in crate::checks) fn binding(case: &Case, index: usize) -> Option<CheckResult> {
    let Binding::Object(handle) = case.call.bindings().nth(index)? else { return None };
    let (kernel, wanted, index) = (case.handle(Param::kernel)?, handle.id?.kind(), index as u32);
    let parameter = case.signature(kernel).exact(index).filter(Parameter::is_understood);
    if parameter.as_ref().is_some_and(|parameter| object_kind(parameter.kind).is_none()) {
        return None;
    }
    let (place, code) = (label(case, kernel, index), invalid_code(wanted, None));
    let result = handles::judge(case, &Use { handle, wanted, place, code });
    let result = if parameter.is_some() { result } else { only_warn(result) };
    let fix =
        format!("release {handle} after the launch: a kernel holds no reference to its arguments");
    Some(result.map_finding(|finding| finding.fix(fix).in_kernel(&case.kernel_name(kernel))))
}

fn declared(case: &Case, given: &Assignment, parameter: &Parameter) -> CheckResult {
    if let Some(rule) = given.suits(case, parameter) {
        return Verdict::Expect { rule }.into();
    }
    let is_bad_handle = |wanted: &ObjectKind| {
        let is_handle = given.size == HANDLE_SIZE && given.handle.address != 0;
        is_handle && !given.live.is_some_and(|live| wanted.admits(live))
    };
    // A driver survives anything but a bad handle, and its own answer is part of the finding.
    let Some(wanted) = object_kind(parameter.kind).filter(is_bad_handle) else {
        return Verdict::Watch.into();
    };
    let result = judge_handle(case, given, wanted);
    match result.verdict {
        // Only a parameter's handle can be adopted, so from here on this argument goes unchecked.
        Verdict::Adopt => CheckResult { verdict: any_value(given), ..result },
        _ => result,
    }
}

fn undeclared(case: &Case, given: &Assignment) -> CheckResult {
    match (given.handle.id, given.live) {
        (Some(released), None) => only_warn(judge_handle(case, given, released.kind())),
        _ => given.plausible(case).map_or(any_value(given), |rule| Verdict::Expect { rule }).into(),
    }
}

/// With no declaration to go by, what looks like a released handle may after all be a number.
fn only_warn(result: CheckResult) -> CheckResult {
    const REASON: &str = "the call goes ahead, since the parameter's type is not known";
    let Verdict::Refuse { .. } = result.verdict else { return result };
    CheckResult { verdict: Verdict::Forward, ..result }.map_finding(|it| it.notes([REASON.into()]))
}

fn any_value(given: &Assignment) -> Verdict {
    Verdict::Expect { rule: Rule::Value { size: given.size } }
}

fn judge_handle(case: &Case, given: &Assignment, wanted: ObjectKind) -> CheckResult {
    let code = match wanted {
        ObjectKind::Queue => ErrorCode::INVALID_DEVICE_QUEUE,
        _ => invalid_code(wanted, None),
    };
    let used =
        Use { handle: given.handle, wanted, place: label(case, given.kernel, given.index), code };
    let result = handles::judge(case, &used).map_finding(|finding| match given.handle.id {
        None if case.driver.peek(given.handle.address).is_none() => {
            number(case, given, &used, finding)
        }
        Some(_) if given.live.is_some() => finding.notes(index_advice(case, given)),
        _ => finding,
    });
    result.map_finding(|finding| finding.in_kernel(&case.kernel_name(given.kernel)))
}

/// Eight bytes that are no address are most likely a number that was meant for another parameter.
fn number(case: &Case, given: &Assignment, used: &Use, finding: Finding) -> Finding {
    let bits = used.handle.address;
    let value = i32::try_from(bits as i64).map_or(format!("{bits:#x}"), |small| small.to_string());
    let message =
        format!("{} is {value}, which is a number and not {}", used.place, a(used.wanted));
    let usual = || "check the index, and that the variable has been set".to_owned();
    Finding { message, ..finding }.fix(index_advice(case, given).unwrap_or_else(usual))
}
