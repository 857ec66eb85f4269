//! The ways in which a driver fails.

use std::fmt;

use clscope_snapshot::{Failure, FailureKind, Snapshot};
use clscope_spec::ErrorCode;
use serde::{Deserialize, Serialize};

use crate::os;
use crate::worker::WorkerExit;

/// A call that a child did not return from. It prints as `SIGSEGV in clGetDeviceIDs`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DriverFailure {
    pub(crate) ending: WorkerExit,
    pub(crate) call: String,
    pub(crate) position: Position,
}

/// What a child is asking about, by its own indexes. While drivers load, nothing yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) platform: Option<usize>,
    pub(crate) device: Option<usize>,
}

/// Why a driver, without crashing, gives programs no platform.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum LoadFailure {
    /// With the dynamic linker's message.
    NotLoaded(String),
    NotAnIcd,
    /// With the driver's status.
    NoPlatform(i32),
    /// It offers a platform that the loader does not pass on.
    Rejected,
}

impl DriverFailure {
    pub(crate) fn kind(&self) -> FailureKind {
        match self.ending {
            WorkerExit::Signal(_) | WorkerExit::BrokenChannel => FailureKind::Crashed,
            WorkerExit::Exit(_) => FailureKind::Exited,
            WorkerExit::TimedOut(_) => FailureKind::TimedOut,
        }
    }

    pub(crate) fn is_hang(&self) -> bool {
        self.kind() == FailureKind::TimedOut
    }

    pub(super) fn blamed_on(&self, driver: impl ToString) -> Failure {
        Failure { driver: driver.to_string(), kind: self.kind(), detail: self.to_string() }
    }
}

impl Position {
    /// Where a child is that has sent `snapshot` so far.
    pub(super) fn after(snapshot: &Snapshot) -> Self {
        let platform = snapshot.platforms.last();
        let device = platform.and_then(|platform| platform.devices.last());
        Self { platform: platform.map(|last| last.index), device: device.map(|last| last.index) }
    }
}

impl fmt::Display for DriverFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.ending, self.call)
    }
}

impl fmt::Display for LoadFailure {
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
