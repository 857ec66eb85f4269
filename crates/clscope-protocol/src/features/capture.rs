//! The messages of `--capture`.
//!
//! The interposer reads a launch's memory and hashes it in chunks. The supervisor fetches only the
//! chunks that its file does not have yet.

use std::ops::RangeInclusive;

use clscope_spec::cl;
use serde::{Deserialize, Serialize};

use super::programs::{Caller, Recipe, Site};
use crate::message::messages;

messages!(Capture, Picks => bool, NewKernel => Option<u64>, Delivery => bool);

/// The size of each chunk of a [`Step::Piece`] but the last.
pub const CHUNK_BYTES: usize = 256 << 10;

/// Turns capturing on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    /// Which of each process's launches are wanted, counted from 1.
    pub launches: RangeInclusive<u64>,
    /// Only the kernels that [`Picks`] names are wanted.
    pub picks_by_name: bool,
}

/// Asks whether launches of the kernel with this name are wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picks(pub String);

/// Has a kernel saved. The answer is what its launches call it, or none if the capture has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewKernel {
    /// Its name.
    pub name: String,
    /// Its handle.
    pub handle: u64,
    /// Its context, and the one device that it is launched on.
    pub site: Site,
    /// What its program was made from.
    pub code: Code,
}

/// What a program was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Code {
    /// OpenCL C.
    Source(Recipe),
    /// A module of an intermediate language, with the id and the value of each constant set.
    Il { module: Vec<u8>, options: Vec<u8>, constants: Vec<(u32, Vec<u8>)> },
    /// A binary whose source is not known.
    Binary { binary: Vec<u8>, options: Vec<u8> },
    /// Nothing that can be had, as for a kernel that is built into the device.
    Unknown,
}

/// The next steps of one launch. The answer is whether the capture goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    /// Tells the launch from all others of its process, even those that the driver refuses.
    pub serial: u64,
    /// In order.
    pub steps: Vec<Step>,
}

/// A launch is a `Begin`, the pieces of its inputs, `InputsEnd`, the pieces of its outputs, and one
/// of the last three. Those may also come at any earlier point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Step {
    /// All but its data.
    Begin(Box<Launch>),
    /// The next bytes of one of its memory objects: where they can be fetched, and each chunk's hash.
    Piece { memory: usize, address: u64, length: usize, hashes: Vec<u128> },
    /// The inputs are whole.
    InputsEnd,
    /// The outputs are whole.
    Complete,
    /// The rest cannot be saved, for this reason.
    Failed(String),
    /// The driver has refused the launch.
    Refused,
}

/// A launch without its data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    /// Its rank in its process, from 1.
    pub number: u64,
    /// The answer to its [`NewKernel`].
    pub kernel: u64,
    /// Where it comes from.
    pub caller: Caller,
    /// Its global offset, global size and local size. What the program left out is empty.
    pub sizes: [Vec<u64>; 3],
    /// One for each parameter.
    pub arguments: Vec<Argument>,
    /// All that the kernel can reach.
    pub memory: Vec<Memory>,
}

/// One argument of a launch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Argument {
    /// These bytes.
    Value(Vec<u8>),
    /// A size and no value: local memory, or a null buffer.
    Null(u64),
    /// So many bytes at this offset in one of the launch's memory objects.
    Memory { memory: usize, offset: u64, size: u64 },
    /// A sampler with these modes.
    Sampler { is_normalized: bool, addressing: u32, filter: u32 },
}

/// A memory object, or the bytes that several overlapping buffers share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// What it is.
    pub kind: MemoryKind,
    /// In bytes, without any padding between an image's rows.
    pub size: u64,
    /// The flags that say what kernels may do with it.
    pub access: u64,
}

impl Memory {
    /// Whether no kernel can write it, so that its outputs have no pieces. Drivers do let kernels
    /// write to a read-only buffer.
    pub fn is_constant(&self) -> bool {
        matches!(self.kind, MemoryKind::Image { .. }) && self.access == cl::MEM_READ_ONLY
    }
}

/// What a [`Memory`] is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum MemoryKind {
    /// A buffer.
    Buffer,
    /// An allocation of shared virtual memory at this address.
    Svm { address: u64 },
    /// An image. An array's layers are the coordinate after its last.
    Image { image_type: u32, order: u32, data_type: u32, extent: [u64; 3] },
}
