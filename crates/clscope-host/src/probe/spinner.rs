//! A spinner for a terminal, once waiting for the drivers takes long enough to notice.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::os::interruption::DeferredSignals;

const DELAY: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);
const ERASE_LINE: &str = "\r\x1b[K";

/// Runs `work`, with a spinner on standard error if that is a terminal.
pub(crate) fn spin_during<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return work();
    }
    let _until_erased = DeferredSignals::new();
    let (_working, finished) = mpsc::channel::<()>();
    thread::scope(move |scope| {
        // Dropped when `work` returns, which ends the spinner.
        let _working = _working;
        scope.spawn(move || {
            spin(|time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout))
        });
        work()
    })
}

fn spin(still_working_after: impl Fn(Duration) -> bool) {
    let start = Instant::now();
    if !still_working_after(DELAY) {
        return;
    }
    for frame in ['|', '/', '-', '\\'].iter().cycle() {
        let seconds = start.elapsed().as_secs();
        let _ =
            write!(io::stderr(), "{ERASE_LINE}{frame} waiting for OpenCL drivers ({seconds} s)");
        if !still_working_after(FRAME) {
            break;
        }
    }
    let _ = write!(io::stderr(), "{ERASE_LINE}");
}
