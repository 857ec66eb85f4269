//! Turns a program that hangs into a test that fails.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, process, thread};

use rustix::process::{Pid, Signal, kill_process};

/// For `clscope run` to say which calls were in progress.
const GRACE: Duration = Duration::from_secs(20);

/// Does `work`, which waits for a child of this thread. After `limit` the child is ended, and the
/// result is an `Err`.
pub(crate) fn watch<T>(limit: Duration, work: impl FnOnce() -> T) -> Result<T, T> {
    let children = fs::canonicalize("/proc/thread-self").unwrap().join("children");
    let name = thread::current().name().unwrap_or_default().to_owned();
    let (working, done) = mpsc::channel();
    let watchdog = thread::spawn(move || {
        let is_late = outlasts(&done, limit);
        if is_late && !end_all(&children, &done) {
            // Not `eprintln!`, which the test harness would hide.
            let _ = writeln!(io::stderr(), "{name}: a program hangs, and cannot be ended");
            process::exit(1);
        }
        is_late
    });
    let result = work();
    drop(working);
    if watchdog.join().unwrap() { Err(result) } else { Ok(result) }
}

fn outlasts(done: &Receiver<()>, limit: Duration) -> bool {
    done.recv_timeout(limit) == Err(RecvTimeoutError::Timeout)
}

/// Whether the work ended with the processes that this file lists.
fn end_all(children: &Path, done: &Receiver<()>) -> bool {
    [Signal::TERM, Signal::KILL].into_iter().any(|signal| {
        let listed = fs::read_to_string(children).unwrap_or_default();
        for pid in listed.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)) {
            let _ = kill_process(pid, signal);
        }
        !outlasts(done, GRACE)
    })
}
