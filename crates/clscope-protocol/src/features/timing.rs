//! The messages of `--profile` and `--trace`.

use serde::{Deserialize, Serialize};

use crate::message::messages;

messages!(Timing, Enqueued, Executed);

/// Turns on the timing of commands on their devices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing;

/// Attached to a call whose command goes by this ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enqueued(pub u64);

/// A command has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Executed {
    /// As in [`Enqueued`].
    pub ticket: u64,
    /// None if it failed, or if its driver gives none.
    pub times: Option<DeviceTimes>,
}

/// When a command was enqueued and when it ran, in nanoseconds by its device's clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeviceTimes {
    /// `CL_PROFILING_COMMAND_QUEUED`.
    pub queued: u64,
    /// `CL_PROFILING_COMMAND_START`.
    pub start: u64,
    /// `CL_PROFILING_COMMAND_END`.
    pub end: u64,
}
