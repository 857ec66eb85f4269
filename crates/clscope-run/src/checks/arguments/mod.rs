//! Checks what `clSetKernelArg` is given against what the kernel declares.
//!
//! Drivers withhold declarations unless the program was built with `-cl-kernel-arg-info`, and
//! never tell the size of a struct. Building a copy of the program tells both, but takes time.
//! So a rough reading of the source says which calls are suspect, and only for those is a copy
//! built. No finding rests on the rough reading alone.

mod assignment;
mod mismatch;
mod scan;
mod signature;

use clscope_protocol::Handle;
use clscope_protocol::checks::{Rule, Verdict};
use clscope_spec::ErrorCode;
use clscope_spec::function::ObjectKind;
use clscope_spec::info::kernel;

pub(super) use assignment::HANDLE_SIZE;
pub(super) use mismatch::{index_past_end, mismatch};
pub(super) use signature::Signatures;

use self::assignment::{Assignment, object_kind};
use self::signature::Parameter;
use super::Ruling;
use super::case::Case;
use super::handles::{self, Use};

/// As in ``argument 2, `int width`,``, or with as much of that as can be had.
pub(super) fn label(case: &Case, kernel: Handle, index: u32) -> String {
    let declared = case.signatures.declared(case, kernel, index).map(|one| one.to_string());
    match declared.or_else(|| case.signatures.name(case, kernel, index)) {
        Some(text) => format!("argument {index}, `{text}`,"),
        None => format!("argument {index}"),
    }
}

/// Rules on a `clSetKernelArg` that has not been made yet.
pub(super) fn rule(case: &Case) -> Option<Ruling> {
    let given = Assignment::of(case)?;
    if given.index >= case.driver.get(given.kernel.address, kernel::NumArgs)? {
        return Some(Verdict::Watch.into());
    }
    let unsuspected = match case.signatures.likely(case, given.kernel, given.index) {
        Some(parameter) => given.suits(case, &parameter),
        None => given.plausible(case),
    };
    if let Some(rule) = unsuspected {
        return Some(Verdict::Expect { rule }.into());
    }
    let exact = case.signatures.exact(case, given.kernel, given.index);
    Some(match exact.filter(Parameter::is_understood) {
        Some(parameter) => declared(case, &given, &parameter),
        None => undeclared(case, &given),
    })
}

fn declared(case: &Case, given: &Assignment, parameter: &Parameter) -> Ruling {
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
    let ruling = judge_handle(case, given, wanted);
    match ruling.verdict {
        // Only a parameter's handle can be adopted, so from here on this argument goes unchecked.
        Verdict::Adopt => Ruling { verdict: any_value(given), ..ruling },
        _ => ruling,
    }
}

/// With no declaration to go by, a released handle may after all be a number.
fn undeclared(case: &Case, given: &Assignment) -> Ruling {
    match (given.handle.id, given.live) {
        (Some(released), None) => {
            Ruling { verdict: Verdict::Forward, ..judge_handle(case, given, released.kind()) }
        }
        _ => given.plausible(case).map_or(any_value(given), |rule| Verdict::Expect { rule }).into(),
    }
}

fn any_value(given: &Assignment) -> Verdict {
    Verdict::Expect { rule: Rule::Value { size: given.size } }
}

fn judge_handle(case: &Case, given: &Assignment, wanted: ObjectKind) -> Ruling {
    let code = match wanted {
        ObjectKind::Queue => ErrorCode::INVALID_DEVICE_QUEUE,
        _ => handles::invalid_code(wanted, ""),
    };
    let place = label(case, given.kernel, given.index);
    let ruling = handles::judge(case, &Use { handle: given.handle, wanted, place, code });
    let name = case.kernel_name(given.kernel);
    Ruling { finding: ruling.finding.map(|finding| finding.in_kernel(&name)), ..ruling }
}
