//! Announces a wait before it begins, since its record comes only if it ends.

use clscope_protocol::Id;
use clscope_protocol::ordering::{WaitBegan, WaitEnded};
use clscope_spec::function::ObjectKind;

use crate::call::{Call, Roles};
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
        let given = |wanted: ObjectKind| {
            let lists = Roles::of(call.function).given.filter_map(|at| given_handles(call, at));
            let addresses = lists.filter(move |(_, kind)| *kind == wanted).flat_map(|it| it.0);
            addresses.filter_map(|address| objects::identify(address).id)
        };
        let (queue, events) = (given(ObjectKind::Queue).next(), given(ObjectKind::Event).collect());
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
