//! The messages of the checks of commands' order, of host memory in transfers, and of hangs.

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::message::messages;
use crate::object::Id;
use crate::region::Region;

messages!(Ordering, Notice, HostMemory, ProgramText, WaitBegan, WaitEnded);
messages!(DelayReads, FollowLaunches, LaunchFollowed, LaunchEnded);
messages!(WaitInSteps, LaunchHeld, WaitStep);

/// The interposer watches so many regions of each kind for changes, and drops the oldest for more.
pub const MOST_WATCHES: usize = 64;

/// Turns the checks on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ordering {
    /// Large regions of host memory are compared whole, and not by samples.
    pub compares_all: bool,
}

/// Something that no call's record shows, or shows too late.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    /// The program has learnt that this event's command has ended: from a callback, or its times.
    Ended(Id),
    /// This user event is about to be set.
    Setting(Id),
    /// The memory of this watch differs from what it was. The program may have had the right.
    Changed(u64),
    /// The memory of this watch is no longer in the address space.
    Gone(u64),
}

/// Attached to a transfer or a map: its side in the host's memory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostMemory {
    /// The addresses.
    pub region: Region,
    /// The number by which a [`Notice`] will refer to it, if it is watched.
    pub watch: Option<u64>,
}

/// Attached to `clCreateProgramWithSource`: its strings, joined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProgramText(pub Vec<u8>);

/// A thread is entering a call that waits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitBegan {
    /// The kernel's id for the thread.
    pub thread: u32,
    /// The call's function.
    pub function: Function,
    /// Its queue, if it has one.
    pub queue: Option<Id>,
    /// The events that it names.
    pub events: Vec<Id>,
    /// Its caller, and perhaps that one's callers.
    pub stack: Vec<u64>,
}

/// The thread with this id has left its latest wait, or has been cancelled in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitEnded(pub u32);

/// Has each read that does not block held until the program asks about its commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DelayReads;

/// Turns on [`LaunchEnded`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowLaunches;

/// Attached to a launch: the number by which its end will be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaunchFollowed(pub u64);

/// The driver has finished the launch with this number, whether or not the program knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaunchEnded(pub u64);

/// Turns on [`WaitStep`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitInSteps;

/// Attached to a launch: the number by which a [`WaitStep`] may refer to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaunchHeld(pub u64);

/// The launch of a thread's previous step, in the same wait, has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitStep {
    /// The kernel's id for the thread.
    pub thread: u32,
    /// The launch that it waits for next. Without one, it goes on to the program's own wait.
    pub launch: Option<u64>,
}
