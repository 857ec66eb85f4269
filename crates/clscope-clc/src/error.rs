//! Why source cannot be read.

/// Why source cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The source is not valid, so a compiler will most likely refuse it too.
    #[error("{0}")]
    Invalid(Box<Fault>),
    /// The source may be valid, but goes beyond what clscope can follow.
    #[error("{0}")]
    Unsupported(Box<Fault>),
    /// The device did not build the probe that asks it about this condition.
    #[error("the device's compiler cannot evaluate `#if {0}` with the program's options")]
    Probe(String),
}

/// What is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct Fault {
    /// The file's name, after any `#line`.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The byte in the line, from 1.
    pub column: u32,
    /// What is wrong there.
    pub message: String,
}

/// A value, or why the source cannot be read.
pub type Result<T> = std::result::Result<T, Error>;
