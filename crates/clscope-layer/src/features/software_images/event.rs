//! The events of image commands. Each is the driver's event of the command's last step.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::{Call, Event};
use crate::chain::{Next, Owned, Profiling};
use crate::objects::{self, State};

/// The command that an event stands for.
pub(super) struct ImageCommand {
    pub(super) command_type: u64,
    /// The event of its first step, if it has several.
    pub(super) first: Option<Owned<Event>>,
}

impl State for ImageCommand {}

/// `clGetEventInfo` and `clGetEventProfilingInfo`.
pub(super) fn query(call: &mut Call, next: Next) -> CallResult {
    let (event, name): (Event, u64) = (call.arg(Param::event), call.arg(Param::param_name));
    let command = objects::with(event, |it: &mut ImageCommand| {
        (it.command_type, it.first.as_ref().map(Owned::handle))
    });
    match (call.function, name, command) {
        (Function::GetEventInfo, cl::EVENT_COMMAND_TYPE, Some((command_type, _))) => {
            call.answer(&[command_type as u32])
        }
        // A command starts with its first step. It has no times until its last has ended.
        (
            Function::GetEventProfilingInfo,
            cl::PROFILING_COMMAND_QUEUED..=cl::PROFILING_COMMAND_START,
            Some((_, Some(first))),
        ) => {
            let result = next.call(call);
            let time = result.result().and_then(|_| next.query(Profiling(first), name).number());
            time.map_or(result, |time| call.answer(&[time]))
        }
        _ => next.call(call),
    }
}
