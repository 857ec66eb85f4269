//! The events that the interposer's core sends in a ring, beside the calls.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::message::messages;

messages!(ThreadStarted, ModulesLoaded, ScriptFrame, UnwatchedFunction, Exiting, Panicked);

/// A thread has taken the ring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThreadStarted {
    /// The kernel's id for it.
    pub thread: u32,
    /// Its name.
    pub name: String,
    /// The thread that had the ring before, and has ended.
    pub previous: Option<u32>,
}

/// The executable and libraries that are loaded now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModulesLoaded(pub Vec<Module>);

/// A frame of an interpreter, which later stacks give by its [word](ScriptFrame::word).
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct ScriptFrame {
    /// Whose frame it is.
    pub language: Language,
    /// The source file. Java's is relative to the root of the packages.
    pub file: String,
    /// Counted from 1.
    pub line: Option<u32>,
    /// With its class.
    pub function: String,
}

/// A language whose frames are read from its interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Language {
    Python,
    Java,
}

impl ScriptFrame {
    /// Longer names are cut to so many characters.
    pub const LONGEST_NAME: usize = 4096;

    /// What stands for it in a stack. That is the same in all threads and processes, and has the
    /// highest bit set, which no return address has.
    pub fn word(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self) | 1 << 63
    }
}

/// The program holds the function of this name, whose calls go unseen and may make objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnwatchedFunction(pub String);

/// The process is running its exit handlers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exiting {
    /// A driver or a callback has called `exit`.
    pub in_call: bool,
}

/// The interposer has a bug with this message, and only forwards from now on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panicked(pub String);

/// An executable or library in the program's memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Module {
    /// Its file.
    #[serde(with = "crate::codec::path")]
    pub path: PathBuf,
    /// What was added to the addresses in the file.
    pub bias: u64,
    /// Its first address.
    pub start: u64,
    /// The address after its last.
    pub end: u64,
}

impl Module {
    /// Whether the address lies in it.
    pub fn contains(&self, address: u64) -> bool {
        (self.start..self.end).contains(&address)
    }
}
