//! The event of a command, and how far it has got.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::Param;

use crate::call::{Call, Event, Object, Out, change};
use crate::chain::Next;
use crate::tracking::Held;

/// How far a command has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Pending,
    Complete,
    Failed,
}

impl Progress {
    pub(crate) fn of(event: Event, next: Next) -> Self {
        match next.query(event, cl::EVENT_COMMAND_EXECUTION_STATUS).value::<i32>() {
            Ok(1..) => Self::Pending,
            Ok(0) => Self::Complete,
            _ => Self::Failed,
        }
    }
}

/// Passes on a call that enqueues a command. Also returns that command's event, whether or not
/// the program has asked for it.
pub(crate) fn call_for_event(call: &mut Call, next: Next) -> (CallResult, Option<Held<Event>>) {
    let (theirs, mut ours) = (call.arg::<Out<Event>>(Param::event), Event::default());
    let result = if theirs.is_null() {
        next.call_with(call, &[change(Param::event, Out::from(&mut ours))])
    } else {
        next.call(call)
    };
    if result.code != cl::SUCCESS {
        return (result, None);
    }
    let event = match theirs.get() {
        Some(event) => Held::retain(event, next).ok(),
        None => (!ours.is_null()).then(|| next.own(ours).into()),
    };
    (result, event)
}
