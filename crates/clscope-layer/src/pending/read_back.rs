//! A kernel, and the read by which a feature fetches what the kernel has left for it.

use std::thread;
use std::time::{Duration, Instant};

use clscope_spec::cl;

use super::events::Progress;
use super::occasion::Occasion;
use crate::call::Event;
use crate::call::args::Flush;
use crate::chain::Next;
use crate::sys::NoCancellation;

/// A read follows its kernel at once, unless another thread has put a command between them.
const READ_LIMIT: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_micros(20);

/// Whether `read` has ended. If the program has waited for `run`, this waits for the read too,
/// since the program may be about to end.
pub(crate) fn has_been_read(run: Event, read: Event, next: Next, occasion: Occasion) -> bool {
    let is_pending = |event| Progress::of(event, next) == Progress::Pending;
    if occasion != Occasion::Routine && is_pending(read) && !is_pending(run) {
        if let Ok(command_queue) = next.query(read, cl::EVENT_COMMAND_QUEUE).value() {
            let _ = next.invoke(Flush { command_queue });
        }
        let (start, _no_cancellation) = (Instant::now(), NoCancellation::new());
        while is_pending(read) && start.elapsed() < READ_LIMIT {
            thread::sleep(POLL_INTERVAL);
        }
    }
    !is_pending(read)
}
