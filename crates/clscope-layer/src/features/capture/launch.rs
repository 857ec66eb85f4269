//! Makes one launch between the reads of its inputs and of its outputs.

use std::sync::Mutex;

use clscope_protocol::CallResult;
use clscope_protocol::capture::{Launch, Step};
use clscope_spec::function::Param;

use super::arguments::{Obstacle, Plan};
use super::outbox::Outbox;
use super::{code, waiting};
use crate::call::args::EnqueueNDRangeKernel;
use crate::call::{Call, Queue};
use crate::chain::Next;
use crate::programs::RewrittenKernel;
use crate::sys::lock;
use crate::tracking::Held;
use crate::{channel, pending};

/// Held through each captured launch, so that its reads do not see another thread's kernel at work.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub(super) fn capture(
    number: u64,
    kernel: &RewrittenKernel,

    call: &mut Call,
    next: Next,
) -> CallResult {
    let (queue, handle): (Queue, _) = (call.arg(Param::command_queue), call.arg(Param::kernel));
    let saved_kernel =
        || code::saved_kernel(handle, kernel, next.context_and_device(queue).ok()?, next);
    let waits = call.wait_list();
    // The driver has the error code for a call whose arguments are wrong.
    let (Some(waits), Some(sizes), Some(kernel)) = (waits, sizes(call), saved_kernel()) else {
        return next.call(call);
    };
    let (Plan { arguments, memory, areas }, obstacle) = match Plan::of(handle, next) {
        Ok(plan) => (plan, None),
        Err(Obstacle(reason)) => (Plan::default(), Some(reason)),
    };
    let outputs = Vec::from_iter(areas.iter().copied().filter(|it| !memory[it.0].is_constant()));
    let launch =
        Launch { number, kernel, caller: channel::caller(call.function), sizes, arguments, memory };
    let may_wait = !waiting::is_in_callback(call);
    let _alone = may_wait.then(|| lock(&ONE_AT_A_TIME));
    let mut outbox = Outbox::new(launch, queue, may_wait, next);
    obstacle.into_iter().for_each(|reason| outbox.fail(reason));
    outbox.read(&areas, waits, Step::InputsEnd);

    let inputs = outbox.events();
    let inputs = inputs.iter().map(|read| read.handle());
    let (result, event) = call.with_more_waits(inputs, |call| pending::call_for_event(call, next));
    match event.as_ref().map(Held::handle) {
        Some(event) => outbox.read(&outputs, &[event], Step::Complete),
        None => outbox.read(&[], &[], Step::Refused),
    }
    outbox.close(event);
    result
}

/// The global offset, the global size and the local size. None if they cannot be right.
fn sizes(call: &Call) -> Option<[Vec<u64>; 3]> {
    let Some(EnqueueNDRangeKernel {
        global_work_offset, global_work_size, local_work_size, ..
    }) = call.try_args()
    else {
        return Some([Vec::new(), vec![1], vec![1]]);
    };
    let lists = [global_work_offset, global_work_size, local_work_size];
    let has_dimensions = (1..=3).contains(&global_work_size.len());
    has_dimensions.then(|| lists.map(|list| list.get().unwrap_or_default().to_vec()))
}
