//! Finds the calls that break the specification although the driver takes them.
//!
//! The tests here only raise a suspicion, from a few comparisons and queries, so a correct call
//! never stops its thread. The supervisor's rules decide, and word the finding.

mod creation;
mod launch;
mod transfer;
mod values;

use clscope_protocol::CallResult;
use clscope_protocol::checks::{Checks, Suspicion};
use clscope_spec::function::{Function, ObjectKind, Param};

use crate::call::Call;
use crate::chain::{Feature, Next};

pub(super) struct LeniencyChecker;

impl LeniencyChecker {
    pub(super) fn new(_: Checks) -> Self {
        Self
    }
}

impl Feature for LeniencyChecker {
    fn wants(&self, function: Function) -> bool {
        // That covers every command, as each has a wait list.
        values::wants(function) || creation::wants(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Kernel | ObjectKind::Queue)
    }

    fn needs_kernel_arguments(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        // While a transfer blocks, another thread may release its memory object.
        let transfer = transfer::is_suspect(call, next).then_some(Suspicion::Transfer);
        let result = next.call(call);
        if !result.is_failure_of(call.function)
            && let Some(suspicion) = transfer.or_else(|| suspicion(call, next))
        {
            call.attach(&suspicion);
            call.report.wants_explanation = true;
        }
        result
    }
}

#[inline]
fn suspicion(call: &Call, next: Next) -> Option<Suspicion> {
    if values::has_list_against_count(call) {
        Some(Suspicion::Values)
    } else if call.function.is_launch() {
        launch::is_suspect(call, next).then_some(Suspicion::Launch)
    } else if creation::wants(call.function) {
        creation::is_suspect(call, next).then_some(Suspicion::Creation)
    } else {
        values::is_suspect(call).then_some(Suspicion::Values)
    }
}

/// An argument of any type, if the function has the parameter.
#[inline]
fn word(call: &Call, key: Param) -> Option<u64> {
    Some(call.words()[call.function.position(key)?])
}
