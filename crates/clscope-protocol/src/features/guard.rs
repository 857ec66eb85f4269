//! The messages of `--guard`.

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::message::messages;
use crate::object::Id;

messages!(Guard, PaddingWritten, Unguarded);

/// Turns the guard on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guard;

/// A kernel has written to the padding of a buffer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PaddingWritten {
    /// The record of the call that enqueued it.
    pub launch: Vec<u64>,
    /// What it has changed.
    pub overrun: Overrun,
}

/// A call has given memory that has no padding, or whose padding is not looked at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unguarded {
    /// Why.
    pub obstacle: Obstacle,
    /// The call's function.
    pub function: Function,
    /// Where it came from.
    pub stack: Vec<u64>,
}

/// What a kernel has changed in the padding at one end of a buffer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overrun {
    /// The indexes of the kernel's arguments that lead into the buffer.
    pub arguments: Vec<u32>,
    /// The first of those: the buffer, or a sub-buffer of it.
    pub object: Option<Id>,
    /// Where that starts in the buffer.
    pub origin: u64,
    /// The size that the program asked for.
    pub buffer_size: u64,
    /// The first changed byte, counted from the buffer's start.
    pub offset: i64,
    /// From there to the last changed byte.
    pub length: u64,
    /// The byte farthest from the buffer has changed.
    pub reaches_edge: bool,
}

/// Why some memory is not guarded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    /// It is the program's own, by `CL_MEM_USE_HOST_PTR`.
    HostPointer,
    /// It is shared virtual or unified memory.
    Pointer,
    /// It comes from another API, or has properties or unknown flags.
    Special,
    /// The padding would take it over a device's limit.
    TooLarge,
    /// The driver would not make it with padding.
    Refused,
    /// It is a sub-buffer, and another device may be using its neighbour.
    SeveralDevices,
    /// The driver has made an image over it.
    UnderImage,
}
