//! The messages of `--profile` and `--trace`.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::message::messages;

messages!(Timing, Enqueued, Executed, Returned, Stopped, ContentHash, WorkGroupFacts);

/// A transfer of up to so many bytes costs about the same whatever its size.
pub const SMALL_TRANSFER_BYTES: u64 = 4096;

/// Turns on the timing of commands on their devices.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// One launch in so many of each kernel is timed.
    pub sample: NonZeroU32,
    /// Every command needs [`DeviceTimes::queued`], as it will be drawn beside its call.
    pub is_drawn: bool,
    /// Turns on [`ContentHash`] and [`WorkGroupFacts`].
    pub advises: bool,
}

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
    /// `CL_PROFILING_COMMAND_QUEUED`. It serves only to align the clocks, so most commands go without.
    pub queued: Option<u64>,
    /// `CL_PROFILING_COMMAND_START`.
    pub start: u64,
    /// `CL_PROFILING_COMMAND_END`.
    pub end: u64,
}

impl DeviceTimes {
    /// No clock starts less than a microsecond before a command does. rusticl 22 gives every command
    /// the times 0, 1, 2 and 3, and Oclgrind gives 0 until the command has run.
    pub const EARLIEST: u64 = 1_000;
}

/// Attached to a call: when the driver returned, by the run's clock. The rest of the call went to
/// measuring, and the program alone would not have spent it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Returned(pub u64);

/// Attached to a call: for how many ticks its thread has waited for the supervisor since the last call
/// that said so. The program alone would not have spent those either.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stopped(pub u64);

/// Attached to a call that makes a program, or to an upload that may repeat an earlier one: the hash
/// of all its bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContentHash(pub u64);

/// Attached to a kernel's first launch: what its device says of its work-groups.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkGroupFacts {
    /// `CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE`.
    pub multiple: u64,
    /// `CL_KERNEL_WORK_GROUP_SIZE`.
    pub largest: u64,
    /// It has `reqd_work_group_size`.
    pub is_required: bool,
}
