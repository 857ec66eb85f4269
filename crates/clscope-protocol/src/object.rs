//! Names for objects that outlast a handle's address.

use std::fmt;
use std::num::NonZeroU64;

use clscope_spec::function::ObjectKind;
use serde::{Deserialize, Serialize};

/// An object's kind and its rank among those that its process made, such as `buffer#3`.
/// Drivers reuse addresses, but an id is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(NonZeroU64);

impl Id {
    const KIND_BITS: u32 = 8;

    /// The id with this rank, which counts from 1.
    pub fn new(kind: ObjectKind, rank: NonZeroU64) -> Self {
        Self(rank.saturating_mul(NonZeroU64::new(1 << Self::KIND_BITS).unwrap()) | kind as u64)
    }

    /// Reads what [`Id::word`] gave.
    pub fn from_word(word: u64) -> Option<Self> {
        ObjectKind::ALL.get(usize::from(word as u8))?;
        NonZeroU64::new(word).map(Self)
    }

    /// The id as one word, which is 0 for none.
    pub fn word(id: Option<Self>) -> u64 {
        id.map_or(0, |id| id.0.get())
    }

    /// The object's kind.
    pub fn kind(self) -> ObjectKind {
        ObjectKind::ALL[usize::from(self.0.get() as u8)]
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.kind().name(), self.0.get() >> Self::KIND_BITS)
    }
}

/// A handle as a call saw it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
