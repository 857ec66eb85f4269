//! The ways in which a driver fails.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use clscope_snapshot::{Failure, FailureKind, Snapshot};
use clscope_spec::ErrorCode;
use serde::{Deserialize, Serialize};

use crate::os;

/// A call that a child did not come back from. It prints as `SIGSEGV in clGetDeviceIDs`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mishap {
    pub(crate) ending: Ending,
    pub(crate) call: String,
    pub(crate) place: Place,
}

/// How a child ended before its time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Ending {
    Signal(String),
    Exit(i32),
    TimedOut(Duration),
    /// It closed its channel, or wrote nonsense to it.
    Garbled,
}

/// What a child is asking about, by its own indexes. While drivers load, nothing yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) platform: Option<usize>,
    pub(crate) device: Option<usize>,
}

/// Why a driver, without crashing, gives programs no platform.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Refusal {
    /// With the linker's words.
    NotLoaded(String),
    NotAnIcd,
    /// With the driver's status.
    NoPlatform(i32),
    /// It offers a platform that the loader does not pass on.
    Rejected,
}

impl Mishap {
    pub(crate) fn kind(&self) -> FailureKind {
        match self.ending {
            Ending::Signal(_) | Ending::Garbled => FailureKind::Crashed,
            Ending::Exit(_) => FailureKind::Exited,
            Ending::TimedOut(_) => FailureKind::TimedOut,
        }
    }

    pub(super) fn is_hang(&self) -> bool {
        self.kind() == FailureKind::TimedOut
    }

    pub(super) fn blamed_on(&self, driver: impl ToString) -> Failure {
        Failure { driver: driver.to_string(), kind: self.kind(), detail: self.to_string() }
    }
}

impl Place {
    /// Where a child is that has sent `snapshot` so far.
    pub(super) fn after(snapshot: &Snapshot) -> Self {
        let platform = snapshot.platforms.last();
        let device = platform.and_then(|platform| platform.devices.last());
        Self { platform: platform.map(|last| last.index), device: device.map(|last| last.index) }
    }
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        let exit = Self::Exit(status.code().unwrap_or_default());
        os::process::fatal_signal(status).map_or(exit, Self::Signal)
    }
}

impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.ending, self.call)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signal(name) => f.write_str(name),
            Self::Exit(status) => write!(f, "exit({status})"),
            Self::TimedOut(limit) => write!(f, "no answer for {} s", limit.as_secs_f64()),
            Self::Garbled => f.write_str("a file descriptor was closed or overwritten"),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotLoaded(error) => write!(f, "{} fails: {error}", os::library::OPEN),
            Self::NotAnIcd => f.write_str("it has no clIcdGetPlatformIDsKHR, so it is no driver"),
            Self::NoPlatform(0) => f.write_str("clIcdGetPlatformIDsKHR gives no platform"),
            Self::NoPlatform(status) => {
                write!(f, "clIcdGetPlatformIDsKHR gives {}", ErrorCode::from_raw(*status))
            }
            Self::Rejected => f.write_str("the loader does not accept its platform"),
        }
    }
}
