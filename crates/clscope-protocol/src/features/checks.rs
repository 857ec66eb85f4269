//! The messages of the default checks.

use clscope_spec::function::ObjectKind;
use serde::{Deserialize, Serialize};

use crate::message::messages;
use crate::object::{Handle, Id};

messages!(Checks, Validate => Verdict, Suspicion, SyncPoint);

/// Turns the checks on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checks;

/// Asks about a call that has not been made yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Validate {
    /// The call.
    pub record: Vec<u64>,
    /// What is doubtful about it.
    pub request: ValidationRequest,
}

/// Attached to a call that has succeeded: the group of conditions of which it may have broken one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Suspicion {
    /// Those that need no object: a list goes with its count, a constant is one of its kind.
    Values,
    /// Those on a new memory object or queue.
    Creation,
    /// Those on reading, writing, copying, filling and mapping.
    Transfer,
    /// Those on a launch's sizes.
    Launch,
}

/// Attached to a call that has recorded a command: the sync point that it has stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SyncPoint(pub u32);

/// What an argument of a kernel was last set to. A launch's record has one for each, up to the last
/// that has been set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// Nothing yet.
    Unset,
    /// A value, or NULL.
    Value,
    /// This many bytes of local memory.
    Local(u64),
    /// An object.
    Object(Handle),
    /// A value that equals this object's handle, where the parameter is not known to take one.
    Lookalike(Id),
    /// This address in shared virtual or unified memory.
    Pointer(u64),
}

impl Binding {
    /// The object that it is, or may be.
    pub fn object(self) -> Option<Id> {
        match self {
            Self::Object(handle) => handle.id,
            Self::Lookalike(id) => Some(id),
            _ => None,
        }
    }

    /// A tag, then an address or a size, then an id. Every launch has these, so they are not encoded
    /// as a message is.
    #[inline]
    pub fn to_words(self) -> [u64; 3] {
        match self {
            Self::Unset => [0; 3],
            Self::Value => [1, 0, 0],
            Self::Local(size) => [2, size, 0],
            Self::Object(Handle { address, id }) => [3, address, Id::word(id)],
            Self::Lookalike(id) => [4, 0, Id::word(Some(id))],
            Self::Pointer(address) => [5, address, 0],
        }
    }

    /// Reads what [`Binding::to_words`] gave.
    #[inline]
    pub fn from_words(&[tag, number, id]: &[u64; 3]) -> Self {
        match (tag, Id::from_word(id)) {
            (0, _) => Self::Unset,
            (2, _) => Self::Local(number),
            (3, id) => Self::Object(Handle { address: number, id }),
            (4, Some(id)) => Self::Lookalike(id),
            (5, _) => Self::Pointer(number),
            _ => Self::Value,
        }
    }
}

/// What is doubtful about a call.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum ValidationRequest {
    /// A handle in this parameter is unknown, released or of another kind.
    Handle { parameter: usize, position: usize },
    /// No rule admits what `clSetKernelArg` was given.
    Argument,
    /// The object that is this argument of the launched kernel has been released.
    Binding { index: usize },
}

/// What to do about a doubtful call.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Verdict {
    /// Make the call.
    Forward,
    /// Make the call, and await the supervisor when it returns.
    Watch,
    /// Make the call, and take the handle for good from now on.
    Adopt,
    /// Make the call, and hold this argument of every such kernel to `rule` from now on.
    Expect { rule: Rule },
    /// Fail with this code, without calling the driver.
    Refuse { code: i32 },
}

/// What a kernel argument may be set to without asking again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Rule {
    /// Any value of this size.
    Value { size: u64 },
    /// A size, and no value.
    Local,
    /// A live object of this kind, or NULL if `nullable`.
    Object { kind: ObjectKind, nullable: bool },
}
