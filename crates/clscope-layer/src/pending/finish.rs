//! Makes `clFinish` wait where a feature is about to free or use what a command writes.

use clscope_spec::cl;

use crate::call::args::EnqueueMarkerWithWaitList;
use crate::call::{Device, List, Out, Queue};
use crate::chain::Next;

/// Call this before a `clFinish`. That of rusticl 22 waits only for a command that has not been
/// flushed yet, so it is given one.
pub(crate) fn prepare_finish(command_queue: Queue, next: Next) -> Option<()> {
    let driver = next.driver();
    let device: Device = driver.query(command_queue, cl::QUEUE_DEVICE).value().ok()?;
    driver.platform_name(device).ok().filter(|name| name == "rusticl")?;
    let (event_wait_list, event) = (List::NULL, Out::NULL);
    driver.invoke(EnqueueMarkerWithWaitList { command_queue, event_wait_list, event }).ok()
}
