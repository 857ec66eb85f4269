//! The kinds of OpenCL object, and the names that outlast a handle's address.

use std::fmt;
use std::num::NonZeroU64;

macro_rules! kinds {
    ($($kind:ident = $name:literal,)*) => {
        /// What a handle stands for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Kind {
            $(#[doc = concat!("Objects named `", $name, "#N`.")] $kind,)*
        }

        impl Kind {
            /// Every kind, in the order of its number.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The word that the names of such objects begin with.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    Platform = "platform",
    Device = "device",
    Context = "context",
    Queue = "queue",
    Memory = "memory",
    Buffer = "buffer",
    Image = "image",
    Pipe = "pipe",
    Sampler = "sampler",
    Program = "program",
    Kernel = "kernel",
    Event = "event",
    Semaphore = "semaphore",
    CommandBuffer = "command-buffer",
    Accelerator = "accelerator",
}

impl Kind {
    /// Whether the handle is a `cl_mem`. `Memory` is one of which no more is known.
    pub fn is_memory(self) -> bool {
        matches!(self, Self::Memory | Self::Buffer | Self::Image | Self::Pipe)
    }

    /// Whether an object of kind `actual` may be what is wanted here.
    pub fn admits(self, actual: Self) -> bool {
        let is_vague = self == Self::Memory || actual == Self::Memory;
        self == actual || (is_vague && self.is_memory() && actual.is_memory())
    }
}

/// An object's kind and its rank among those that its process made, such as `buffer#3`.
/// Drivers reuse addresses, but an id is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(NonZeroU64);

impl Id {
    const KIND_BITS: u32 = 8;

    /// The id with this rank, which counts from 1.
    pub fn new(kind: Kind, rank: NonZeroU64) -> Self {
        Self(rank.saturating_mul(NonZeroU64::new(1 << Self::KIND_BITS).unwrap()) | kind as u64)
    }

    /// Reads what [`Id::word`] gave.
    pub fn from_word(word: u64) -> Option<Self> {
        Kind::ALL.get(usize::from(word as u8))?;
        NonZeroU64::new(word).map(Self)
    }

    /// The id as one word, which is 0 for none.
    pub fn word(id: Option<Self>) -> u64 {
        id.map_or(0, |id| id.0.get())
    }

    /// The object's kind.
    pub fn kind(self) -> Kind {
        Kind::ALL[usize::from(self.0.get() as u8)]
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.kind().name(), self.0.get() >> Self::KIND_BITS)
    }
}

/// A handle as a call saw it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handle {
    /// The value that the program holds.
    pub address: u64,
    /// The latest object seen at that address, whether or not it has been released.
    pub id: Option<Id>,
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.id {
            Some(id) => id.fmt(f),
            None if self.address == 0 => f.write_str("NULL"),
            None => write!(f, "{:#x}", self.address),
        }
    }
}
