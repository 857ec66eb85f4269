//! The events of image commands. Each is the driver's event of the command's last step.

use crate::inside::call::{Call, Next};
use crate::inside::cl;
use crate::inside::table::Table;
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

pub(super) static EVENTS: Table<Origin> = Table::new();

/// The command that an event stands for.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) command_type: u32,
    /// Our reference to the event of its first step, if it has several.
    pub(super) first: Option<u64>,
}

pub(super) unsafe fn call(call: &mut Call, next: Next) -> CallResult {
    let [event] = call.leading();
    // SAFETY: the call's arguments are valid, and we hold the first step's event.
    unsafe {
        match (call.function, EVENTS.get(event)) {
            (Function::RetainEvent, Some(_)) => EVENTS.retain(event),
            (Function::ReleaseEvent, Some(_)) => {
                if let Some(first) = EVENTS.release(event).and_then(|origin| origin.first) {
                    next.own_call(Function::ReleaseEvent, &mut [first]);
                }
            }
            (Function::GetEventInfo, Some(origin))
                if call.arguments[1] == cl::EVENT_COMMAND_TYPE =>
            {
                return call.answer(&origin.command_type.to_ne_bytes());
            }
            (Function::GetEventProfilingInfo, Some(Origin { first: Some(first), .. })) => {
                return profile(call, first, next);
            }
            _ => {}
        }
        next.call(call)
    }
}

/// A command starts with its first step. It has no times until its last has ended.
unsafe fn profile(call: &mut Call, first: u64, next: Next) -> CallResult {
    let [_, name] = call.leading();
    let is_of_start = (cl::PROFILING_COMMAND_QUEUED..=cl::PROFILING_COMMAND_START).contains(&name);
    // SAFETY: as the caller promises.
    unsafe {
        let outcome = next.call(call);
        if outcome.code != cl::SUCCESS || !is_of_start {
            return outcome;
        }
        match next.number(call.function, &[first, name]) {
            Ok(time) => call.answer(&time.to_ne_bytes()),
            Err(_) => outcome,
        }
    }
}
