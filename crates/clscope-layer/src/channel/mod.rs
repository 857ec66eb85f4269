//! The way to the supervisor: a ring for each thread, and a socket for those that must stop.

mod connection;
mod process;
mod thread;

use clscope_protocol::Message;
use clscope_protocol::programs::Caller;
use clscope_spec::function::Function;

pub(crate) use self::connection::Connection;
pub(crate) use self::process::{Identity, configure, report_lost_contact};
pub(crate) use self::thread::Thread;

/// Sends an event, if the process is followed.
pub(crate) fn send(event: &impl Message) {
    if let Some(thread) = Thread::current() {
        thread.send(event);
    }
}

/// The frames that have led to the call in progress, or none if the process is not followed.
pub(crate) fn stack() -> Vec<u64> {
    Thread::current().map(|thread| thread.stack().to_vec()).unwrap_or_default()
}

/// Where the call in progress comes from, for the supervisor's findings.
pub(crate) fn caller(function: Function) -> Caller {
    Caller { function, stack: stack() }
}

/// Whether the call in progress is one of the supervisor's, which the program never sees.
pub(crate) fn is_supervisors_call() -> bool {
    Thread::current().is_some_and(Thread::is_stopped)
}
