//! The messages of `--sanitize`, and the hidden arguments of a sanitized kernel.
//!
//! Each launch has an *arena*: a zeroed buffer of 8-byte words. It starts with the report, and the
//! rest is *cells*, in which the kernel notes who has last touched each piece of memory.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::message::messages;
use crate::object::Id;
use crate::programs::Caller;

messages!(Sanitize, SanitizerNote, LeaveUnsanitized, Launched, Faults);

/// The words of the report. The first is 0 if the kernel has nothing to say.
pub const REPORT_WORDS: usize = 1 + 2 * 32 + 8 * 96;
/// A bit of that word: the kernel has written through a pointer whose object it does not know.
pub const WROTE_UNKNOWN_OBJECT: u64 = 1 << 33;
/// A cell has no room for the number of a work-item in a larger launch.
pub const MOST_TRACKED_WORK_ITEMS: u64 = 1 << 31;

/// Turns the sanitizer on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sanitize {
    /// Which of a process's launches are checked, counted from 1.
    pub launches: RangeInclusive<u64>,
    /// Whether to follow what has been written to each buffer.
    pub follows_writes: bool,
    /// The guard is on only for the kernels that cannot be sanitized.
    pub replaces_guard: bool,
}

/// What the sanitizer's pass has made of a program, or of one part of a linked one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SanitizerNote {
    /// It is as it was, for this reason.
    Unchecked(String),
    /// It is as it was, since none of its kernels is to be checked.
    NotSelected,
    /// It has been rewritten.
    Rewritten(Unit),
}

/// A hint that has the pass leave a program as it is, for this reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeaveUnsanitized(pub String);

/// A rewritten translation unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Every kernel that it defines.
    pub kernels: Vec<Kernel>,
    /// The functions that it expects another rewritten unit to define.
    pub imports: Vec<String>,
    /// Those that it defines for others.
    pub exports: Vec<Export>,
}

/// A function that other units may call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Export {
    /// As the original has it.
    pub name: String,
    /// What is not checked in it.
    pub gaps: Gaps,
}

/// What the checks cannot see in some code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gaps {
    /// A sentence for each gap.
    pub reasons: Vec<String>,
    /// It may write to memory without marking that as written.
    pub writes_unseen: bool,
    /// It may pass a barrier that the race check does not count.
    pub synchronises_unseen: bool,
}

impl Gaps {
    /// Adds those of more code.
    pub fn extend(&mut self, other: &Self) {
        let new = other.reasons.iter().filter(|reason| !self.reasons.contains(reason));
        self.reasons.extend(Vec::from_iter(new.cloned()));
        self.writes_unseen |= other.writes_unseen;
        self.synchronises_unseen |= other.synchronises_unseen;
    }
}

/// One kernel of a [`Unit`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    /// Its name.
    pub name: String,
    /// What has become of it.
    pub status: Status,
}

/// Whether a kernel checks itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    /// It does, when it is given these arguments.
    Checked(Arc<Interface>),
    /// It cannot, for this reason.
    Unchecked(String),
    /// The user has asked for other kernels.
    NotSelected,
}

/// The hidden parameters of a kernel, which follow its own in this order:
///
/// 1. A `ulong2`: the cells of one group's local memory, and how many groups have their own.
/// 2. A [`Descriptor`] for each of `parameters`.
/// 3. The arena. With NULL for it and default values for all else, nothing is checked.
/// 4. For each parameter that `has_shadow`, a buffer with 0xFF for each byte that has been
///    written, or NULL if all have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interface {
    /// How many parameters the kernel has of its own.
    pub arity: u64,
    /// Those that are pointers or images.
    pub parameters: Vec<Parameter>,
    /// The cells that a group needs before those of its `local` arguments. None if local memory
    /// has no cells.
    pub local_cells: Option<u64>,
    /// Whether `local` arguments need cells.
    pub tracks_local: bool,
    /// Whether buffers that are written need cells.
    pub finds_races: bool,
    /// How many dimensions of a launch it asks about.
    pub dimensions: u64,
    /// What is not checked in it.
    pub gaps: Gaps,
}

/// A pointer or an image among a kernel's parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// Its index.
    pub index: u64,
    /// Its name.
    pub name: String,
    /// What it is.
    pub kind: ParameterKind,
    /// Whether the kernel may write through it.
    pub may_write: bool,
    /// Whether it has a hidden buffer of written bytes.
    pub has_shadow: bool,
    /// A cell for every `1 << cell_shift` bytes tells its elements apart. It is at most 2.
    pub cell_shift: u8,
    /// The size of the `float` or `double` that it points to, if the kernel computes with reals.
    /// One that only moves them may be given any bits.
    pub real_size: Option<u8>,
}

/// The kinds of [`Parameter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParameterKind {
    /// A `global` or `constant` pointer.
    Buffer,
    /// A `local` pointer.
    Local,
    /// An image.
    Image,
}

/// What a kernel is told of one argument. Each number has 40 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Descriptor {
    /// The constants below. Without any, the argument is not checked.
    pub flags: u8,
    /// A cell covers `1 << cell_shift` bytes.
    pub cell_shift: u8,
    /// Its bytes, or an image's width.
    pub size: u64,
    /// Where it starts in its shadow or in its SVM allocation, or an image's height.
    pub offset: u64,
    /// Its first cell in the arena or among its group's, 0 for none, or an image's depth.
    pub cells: u64,
}

impl Descriptor {
    /// Its bounds are known.
    pub const KNOWN: u8 = 1;
    /// Kernels may not read it.
    pub const WRITE_ONLY: u8 = 2;
    /// Kernels may not write it.
    pub const READ_ONLY: u8 = 4;
    /// It is NULL.
    pub const NULL: u8 = 8;
    /// It points `offset` bytes into an object of `size` bytes.
    pub const INTERIOR: u8 = 16;
    /// It is read-only and lies in the host's own memory, so a write may fault.
    pub const MAY_BE_PROTECTED: u8 = 128;

    /// The value of the hidden `ulong2`, which `clsan_argument` takes apart.
    pub fn pack(self) -> [u64; 2] {
        let Self { flags, cell_shift, size, offset, cells } = self;
        if flags & Self::KNOWN == 0 || (size | offset | cells) >> 40 != 0 {
            // The middle of the largest object, so that the kernel needs no case for it. On a
            // 32-bit device the same holds of the low bits.
            return [((1 << 40) - 1) | u64::from(Self::INTERIOR) << 40, 1 << 39 | 1 << 31];
        }
        let flags = u64::from(flags | cell_shift << 5);
        [size | flags << 40 | cells << 48, offset | (cells >> 16) << 40]
    }
}

/// A kernel has been enqueued.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launched {
    /// Its name.
    pub kernel: String,
    /// Whether it is among the launches that are to be checked.
    pub is_selected: bool,
    /// Whether it checks itself in this launch.
    pub is_checked: bool,
    /// What there is to say before it runs, with the call.
    pub remarks: Option<(Vec<Remark>, Caller)>,
}

/// Something about a launch that the host can tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    /// This is not checked.
    Gap(String),
    /// The kernel never asks about a dimension of the launch.
    UnusedDimension {
        /// Counted from 0.
        dimension: u64,
        /// The launch's global size.
        global_size: Vec<u64>,
    },
    /// A parameter points to reals, and its buffer seems to hold integers.
    IntegersAsReals {
        /// The parameter's name.
        name: String,
        /// The size of one real.
        size: u8,
        /// The buffer.
        buffer: Option<Id>,
    },
}

/// A kernel has ended, and its report is not empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Faults {
    /// Its name.
    pub kernel: String,
    /// The record of the call that enqueued it.
    pub launch: Vec<u64>,
    /// The report.
    pub report: Vec<u64>,
    /// Its pointers and images.
    pub arguments: Vec<Argument>,
    /// It may have written to local memory without marking that as written.
    pub writes_unseen: bool,
}

/// What a [`Parameter`] was set to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Argument {
    /// The parameter.
    pub parameter: Parameter,
    /// The buffer or the image.
    pub object: Option<Id>,
    /// It points into shared virtual memory.
    pub is_svm: bool,
    /// Every write to it has been marked in its shadow.
    pub is_followed: bool,
}
