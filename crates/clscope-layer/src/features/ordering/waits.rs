//! Announces a wait before it begins, since its record comes only if it ends.

use clscope_protocol::Id;
use clscope_protocol::ordering::{WaitBegan, WaitEnded};
use clscope_spec::function::Param;

use crate::call::{Call, Event, Object, Queue};
use crate::channel::{self, Thread};
use crate::objects;
use crate::tracking::given_handles;

/// The supervisor takes the thread to be waiting until this is dropped, as a cancellation does too.
pub(super) struct Wait {
    thread: u32,
    pub(super) queue: Option<Id>,
    pub(super) events: Vec<Id>,
}

impl Wait {
    pub(super) fn begin(call: &mut Call) -> Option<Self> {
        let thread = Thread::current()?;
        let queue = call.get::<Queue>(Param::command_queue);
        let queue = queue.and_then(|queue| objects::identify(queue.address()).id);
        let events = given_handles::of_kind::<Event>(call);
        let events = events.filter_map(|event| objects::identify(event.address()).id).collect();
        let stack = thread.stack().to_vec();
        let began = WaitBegan { thread: thread.id, function: call.function, queue, events, stack };
        thread.send(&began);
        Some(Self { thread: thread.id, queue, events: began.events })
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        channel::send(&WaitEnded(self.thread));
    }
}
