//! The events that features hold for themselves.

use crate::inside::call::{Call, Next};
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

/// A reference of the interposer's own to an event.
pub(super) struct Event(u64);

/// How far a command has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Pending,
    Complete,
    Failed,
}

impl Event {
    /// Makes a call that enqueues a command, and gives that command's event as well, whether or
    /// not the program has asked for it.
    ///
    /// # Safety
    /// The arguments must be valid for the command, which must have an event.
    pub(super) unsafe fn of_call(call: &mut Call, next: Next) -> (CallResult, Option<Self>) {
        let index = call.function.event_position().expect("the command has an event");
        let (theirs, mut ours) = (call.arguments[index], 0u64);
        if theirs == 0 {
            call.arguments[index] = &raw mut ours as u64;
        }
        // SAFETY: as the caller promises, and `ours` outlives the call.
        let outcome = unsafe { next.call(call) };
        call.arguments[index] = theirs;
        if outcome.code != cl::SUCCESS {
            return (outcome, None);
        }
        let event = if theirs == 0 {
            Self(ours)
        } else {
            // SAFETY: the driver has stored an event there, which the program has yet to see.
            Self(unsafe { memory::read(theirs) }).share(next)
        };
        (outcome, Some(event).filter(|event| event.0 != 0))
    }

    /// Takes over a reference.
    ///
    /// # Safety
    /// The caller must hold a reference to this event, and give it up.
    pub(super) unsafe fn adopt(handle: u64) -> Self {
        Self(handle)
    }

    /// Another reference to the same event.
    pub(super) fn share(&self, next: Next) -> Self {
        // SAFETY: we hold the event.
        unsafe { next.own_call(Function::RetainEvent, &mut [self.0]) };
        Self(self.0)
    }

    pub(super) fn handle(&self) -> u64 {
        self.0
    }

    /// The answer to `clGetEventInfo` or `clGetEventProfilingInfo`.
    pub(super) fn get(&self, next: Next, query: Function, name: u64) -> Option<u64> {
        assert!(matches!(query, Function::GetEventInfo | Function::GetEventProfilingInfo));
        // SAFETY: we hold the event, and both queries take it and a name.
        unsafe { next.number(query, &[self.0, name]) }.ok()
    }

    pub(super) fn progress(&self, next: Next) -> Progress {
        let status = self.get(next, Function::GetEventInfo, cl::EVENT_COMMAND_EXECUTION_STATUS);
        match status.map(|status| status as i32) {
            Some(1..) => Progress::Pending,
            Some(0) => Progress::Complete,
            _ => Progress::Failed,
        }
    }

    pub(super) fn release(self, next: Next) {
        // SAFETY: the reference is ours.
        unsafe { next.own_call(Function::ReleaseEvent, &mut [self.0]) };
    }
}
