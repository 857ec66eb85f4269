//! Why a call failed. Each rule tests one condition of the specification against the real values,
//! and gives a finding only if that condition is broken. Where none is, the cause is not known.

mod accepted;
mod build;
mod command_buffer;
mod common;
mod device;
mod event;
mod image;
mod image_format;
mod image_transfer;
mod launch;
mod memory;
mod platform;
mod program;
mod properties;
mod query;
mod rule;
mod svm;
mod transfer;

use clscope_spec::{ErrorCode, explain};

pub(super) use self::accepted::{mixed_contexts, review};
pub(super) use self::build::warnings as build_warnings;

use self::rule::Rule;
use super::case::{Case, only_if};
use super::handles;
use crate::finding::{Finding, found};

const MOST_CANDIDATES: usize = 4;

/// NVIDIA's code for a kernel that has touched memory which it may not.
const ILLEGAL_ACCESS: ErrorCode = ErrorCode::from_raw(-9999);

const RULES: [&[Rule]; 15] = [
    common::RULES,
    properties::RULES,
    command_buffer::RULES,
    device::RULES,
    platform::RULES,
    query::RULES,
    memory::RULES,
    svm::RULES,
    image::RULES,
    transfer::RULES,
    image_transfer::RULES,
    build::RULES,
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
    only_if(matches!(
        case.call.code(),
        ErrorCode::OUT_OF_RESOURCES
            | ErrorCode::INVALID_COMMAND_QUEUE
            | ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
            | ILLEGAL_ACCESS
    ))?;
    found! {
        id: "earlier-kernel",
        message: "the cause is not known, but an earlier kernel may have faulted or run too long",
        notes: [case.process.unfinished_kernels()?],
        notes: event::earlier_cancellation(case),
        fix: "run with --sanitize, which names the kernel's line",
    }
}

fn unknown(case: &Case) -> Finding {
    let (code, name) = (case.call.code(), case.call.function().name());
    let finding = Finding::new("failed-call", "the cause is not known");
    let Some(meaning) = explain::meaning(code).filter(|_| code != ErrorCode::SUCCESS) else {
        return finding;
    };
    let causes = explain::causes(code, name).take(MOST_CANDIDATES);
    finding
        .notes([format!("the code means this: {meaning}")])
        .notes(causes.map(|cause| format!("it may be this: {}", cause.problem)))
        .fix(format!("see `clscope explain {} --call {name}`", code.raw()))
}
