//! Why a call failed. Each rule tests one condition of the specification against the real values,
//! and gives a finding only if that condition is broken. Where none is, the cause is not known.

mod common;
mod event;
mod image;
mod image_transfer;
mod launch;
mod memory;
mod platform;
mod program;
mod query;
mod transfer;

use clscope_spec::{ErrorCode, explain};

pub(super) use common::earlier_failure;
pub(super) use platform::Doctor;

use super::case::Case;
use super::handles;
use crate::ending;
use crate::finding::Finding;

const MOST_CANDIDATES: usize = 4;

/// NVIDIA's code for a kernel that has touched memory which it may not.
const ILLEGAL_ACCESS: ErrorCode = ErrorCode::from_raw(-9999);

/// The code that the specification gives to a broken condition, and the test for it. A rule looks
/// for its parameters by name, so it serves every command that has them.
type Rule = (ErrorCode, fn(&Case) -> Option<Finding>);

const RULES: [&[Rule]; 10] = [
    common::RULES,
    platform::RULES,
    query::RULES,
    memory::RULES,
    image::RULES,
    transfer::RULES,
    image_transfer::RULES,
    program::RULES,
    launch::RULES,
    event::RULES,
];

/// Drivers do not always give the specification's code, so the other rules get their turn too.
pub(super) fn explain(case: &Case) -> Finding {
    let rules = || RULES.into_iter().flatten();
    let with_code = rules().filter(|(code, _)| *code == case.call.code());
    let others = rules().filter(|(code, _)| *code != case.call.code());
    let rejected = common::null_handle(case).or_else(|| handles::rejected(case));
    let found = rejected.or_else(|| with_code.chain(others).find_map(|(_, rule)| rule(case)));
    found.or_else(|| earlier_kernel(case)).unwrap_or_else(|| unknown(case))
}

/// Drivers report a kernel's fault from whichever call comes next.
fn earlier_kernel(case: &Case) -> Option<Finding> {
    let codes = [
        ErrorCode::OUT_OF_RESOURCES,
        ErrorCode::INVALID_COMMAND_QUEUE,
        ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
        ILLEGAL_ACCESS,
    ];
    let kernels =
        ending::unfinished_kernels(case.process).filter(|_| codes.contains(&case.call.code()))?;
    let message = "the cause is not known, but an earlier kernel may have faulted or run too long";
    let fix =
        "call clFinish after each launch to find the kernel, then check its indexes and loops";
    Some(Finding::new("earlier-kernel", message).notes([kernels]).fix(fix))
}

fn unknown(case: &Case) -> Finding {
    let code = case.call.code();
    let causes = explain::causes(code, case.call.command().name()).take(MOST_CANDIDATES);
    let mut notes: Vec<_> =
        causes.map(|cause| format!("it may be this: {}", cause.problem)).collect();
    if notes.is_empty() && code != ErrorCode::SUCCESS {
        notes.extend(
            explain::meaning(code).map(|meaning| format!("the code means this: {meaning}")),
        );
    }
    let finding = Finding::new("failed-call", "the cause is not known").notes(notes);
    match explain::meaning(code).filter(|_| code != ErrorCode::SUCCESS) {
        Some(_) => finding.fix(format!(
            "see `clscope explain {} --call {}`",
            code.raw(),
            case.call.command().name()
        )),
        None => finding,
    }
}
