//! A call that the emulated device does not take.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::{LimitViolation, Rules};
use clscope_spec::cl;

use crate::call::Call;
use crate::chain::Next;

/// Answers the calls of one function, or says why the emulated device refuses one.
pub(super) type Handler = fn(&Rules, &mut Call, Next) -> Result<CallResult, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Refusal {
    pub(super) code: i32,
    pub(super) violation: LimitViolation,
}

impl Refusal {
    /// Fails the call as the device would, with the reason in its record.
    #[cold]
    pub(super) fn apply_to(self, call: &mut Call) -> CallResult {
        call.attach(&self.violation);
        CallResult::status(if call.function.gives_code() { self.code } else { cl::SUCCESS })
    }
}

/// Refuses with `code` if the emulated device has less of `property` than is `needed`.
pub(super) fn within(rules: &Rules, property: u64, needed: u64, code: i32) -> Result<(), Refusal> {
    match rules.limit(property) {
        Some(limit) if needed > limit => {
            Err(Refusal { code, violation: LimitViolation::Limit { property, needed } })
        }
        _ => Ok(()),
    }
}
