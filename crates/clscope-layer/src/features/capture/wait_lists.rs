//! Sees to the wait list of each command, for the sake of the captured launches around it.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::outbox;
use crate::call::args::Flush;
use crate::call::{Call, Event, Object, Queue};
use crate::chain::Next;
use crate::pending::Progress;

/// Has `pass` make a call, which also waits for the reads after any kernel that it waits for.
#[inline]
pub(super) fn extend(
    call: &mut Call,
    next: Next,
    pass: impl FnOnce(&mut Call) -> CallResult,
) -> CallResult {
    let waits = call.wait_list().unwrap_or_default();
    if waits.is_empty() {
        return pass(call);
    }
    flush_other_queues(waits, call.get(Param::command_queue), next);
    let reads = outbox::reads_after(waits);
    call.with_more_waits(reads.iter().map(|read| read.handle()), pass)
}

/// The program need not flush them before it waits, but a launch may wait sooner.
fn flush_other_queues(waits: &[Event], own: Option<Queue>, next: Next) {
    for &event in waits.iter().filter(|&&it| Progress::of(it, next) == Progress::Pending) {
        let queue = next.query(event, cl::EVENT_COMMAND_QUEUE).value::<Queue>().ok();
        if let Some(command_queue) = queue.filter(|it| !it.is_null() && queue != own) {
            let _ = next.invoke(Flush { command_queue });
        }
    }
}
