//! How a process ended.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// The signals that are a program's own doing.
const FAULTS: [i32; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited,
    /// A driver or a callback has called `exit`.
    ExitedInCall,
    Signalled(i32),
    /// We have killed it for `--time-limit`.
    TimedOut,
    /// It is not our child, and ran no exit handlers: it was killed, or called `exec` or `_exit`.
    Vanished,
    /// It has outlived the program that we started.
    StillRunning,
}

impl Ending {
    pub(crate) fn of_status(status: ExitStatus) -> Self {
        status.signal().map_or(Self::Exited, Self::Signalled)
    }

    /// The signal, if it is of the process's own doing.
    pub(crate) fn fault(self) -> Option<i32> {
        FAULTS.into_iter().find(|&signal| self == Self::Signalled(signal))
    }

    /// Adds what the process itself has told us.
    pub(crate) fn with(self, reported: Option<Self>) -> Self {
        match self {
            Self::Exited | Self::Vanished => reported.unwrap_or(self),
            _ => self,
        }
    }
}

/// The status of a run that has reached its time limit: 124, as from `timeout`.
pub(crate) fn timed_out_status() -> ExitStatus {
    ExitStatus::from_raw(124 << 8)
}

/// The status as a shell gives it.
pub(crate) fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0))
}

pub(crate) fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), str::to_owned)
}
