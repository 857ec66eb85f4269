//! A driver may run a command buffer only on queues with the properties of those that it was
//! recorded for. Queues that differ in profiling look alike to it now, so it is asked separately.

use std::slice;

use clscope_protocol::CallResult;
use clscope_spec::cl;

use super::queues;
use crate::call::args::{
    CreateCommandBufferKHR, EnqueueCommandBufferKHR, FinalizeCommandBufferKHR, Finish,
};
use crate::call::{Call, ClResult, CommandBuffer, List, Object, Out, Properties, Queue};
use crate::chain::Next;
use crate::objects::{self, State};

/// For each queue of a command buffer, whether it profiles only for us.
#[derive(Clone)]
struct RecordedFor(Vec<bool>);

impl State for RecordedFor {}

pub(super) fn create(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if let Ok(address) = result.result() {
        let queues = call.args::<CreateCommandBufferKHR>().queues.as_slice().iter();
        let recorded = RecordedFor(queues.copied().map(queues::has_added_profiling).collect());
        objects::insert(CommandBuffer::from_address(address), recorded);
    }
    result
}

/// Fails as the driver would have, had it seen the queues as the program made them.
pub(super) fn check_queues(call: &Call, next: Next) -> ClResult<()> {
    let EnqueueCommandBufferKHR { queues, command_buffer, .. } = call.args();
    let Some(RecordedFor(recorded)) = objects::get(command_buffer) else { return Ok(()) };
    let given = queues.get().filter(|given| given.len() == recorded.len()).unwrap_or_default();
    for (&queue, was_added) in given.iter().zip(recorded) {
        if !queue.is_null() && queues::has_added_profiling(queue) != was_added {
            try_with_twins(queue, was_added, next).unwrap_or(Ok(()))?;
        }
    }
    Ok(())
}

/// Records an empty command buffer for one twin of `queue`, and enqueues it on another that
/// differs only in profiling. The outer error means that the driver could not be asked.
fn try_with_twins(queue: Queue, runs_profiled: bool, next: Next) -> ClResult<ClResult<()>> {
    let bits = next.query(queue, cl::QUEUE_PROPERTIES).number()? & !cl::QUEUE_PROFILING_ENABLE;
    let twin = |profiles: bool| {
        queues::twin(queue, bits | if profiles { cl::QUEUE_PROFILING_ENABLE } else { 0 }, next)
    };
    let twins = [twin(!runs_profiled)?, twin(runs_profiled)?];
    let [recording, running] = twins.each_ref().map(|twin| twin.handle());
    let queues = slice::from_ref(&recording).into();
    let empty = next.invoke(CreateCommandBufferKHR { queues, properties: Properties::NULL })?;
    let empty = next.own(empty);
    let command_buffer = empty.handle();
    next.invoke(FinalizeCommandBufferKHR { command_buffer })?;
    let result = next.invoke(EnqueueCommandBufferKHR {
        queues: slice::from_ref(&running).into(),
        command_buffer,
        event_wait_list: List::NULL,
        event: Out::NULL,
    });
    next.invoke(Finish { command_queue: running })?;
    Ok(result)
}
