//! The default checks. They stop for a doubtful call before it reaches the driver, and for one
//! that has failed. What is doubtful is decided here, cheaply; whether it is wrong is for the
//! supervisor, which knows each object's history.

mod arguments;
mod handles;
mod sync_points;
mod validation;

use clscope_protocol::CallResult;
use clscope_protocol::checks::Checks;
use clscope_spec::function::{Function, ObjectKind};

pub(super) use self::sync_points::SyncPoints;

use crate::call::{Call, ClResult};
use crate::chain::{Feature, Next};

pub(super) struct Checker;

impl Checker {
    pub(super) fn new(_: Checks) -> Self {
        Self
    }
}

impl Feature for Checker {
    fn wants(&self, _: Function) -> bool {
        true
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Kernel | ObjectKind::Program)
    }

    fn needs_kernel_arguments(&self) -> bool {
        true
    }

    fn ignores_repeated_arguments(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let result = check(call, next).unwrap_or_else(|code| call.refuse(code));
        call.report.wants_explanation |=
            result.is_failure_of(call.function) && !call.report.is_refused;
        result
    }
}

/// Passes the call on, or returns the code with which to refuse it.
#[inline(always)]
fn check(call: &mut Call, next: Next) -> ClResult<CallResult> {
    if call.function == Function::SetKernelArg {
        return arguments::set(call, next);
    }
    if call.function.is_launch() {
        return arguments::launch(call, next);
    }
    handles::check(call, next)?;
    Ok(match call.function {
        Function::CreateKernel | Function::CreateKernelsInProgram | Function::CloneKernel => {
            arguments::create_kernels(call, next)
        }
        Function::BuildProgram | Function::LinkProgram => arguments::build(call, next),
        _ => next.call(call),
    })
}
