//! Shows the supervisor a call that has not been made yet.

use clscope_protocol::Interest;
use clscope_protocol::checks::{Validate, ValidationRequest, Verdict};

use crate::call::{Call, ClResult};
use crate::chain::Next;
use crate::channel::Thread;
use crate::tracking::record;

/// Returns the verdict, or the code with which to refuse the call. With no answer it goes ahead.
#[cold]
pub(super) fn validate(
    call: &mut Call,
    request: ValidationRequest,
    next: Next,
) -> ClResult<Verdict> {
    let ask = |thread| next.ask(&Validate { record: record::before_call(call, thread), request });
    match Thread::unless_stopped().and_then(ask).unwrap_or(Verdict::Forward) {
        Verdict::Refuse { code } => Err(code),
        Verdict::Watch => {
            call.report.interest = Interest::Awaited;
            Ok(Verdict::Watch)
        }
        verdict => Ok(verdict),
    }
}
