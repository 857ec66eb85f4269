//! Status codes.

use std::fmt;

use crate::registry::{self, Constant};

/// A status code of OpenCL. Any number is one, whether it has a name or not.
///
/// It prints as its name, or else as its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ErrorCode(i32);

impl ErrorCode {
    /// The code with this number.
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// The `cl_int`.
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The code with this name, such as `CL_INVALID_VALUE`.
    pub fn from_name(name: &str) -> Option<Self> {
        registry::ERRORS.member(name).map(Self::of)
    }

    /// The usual name, such as `CL_INVALID_VALUE`.
    pub fn name(self) -> Option<&'static str> {
        self.names().next()
    }

    /// Every name of this number: some extensions share one.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        registry::ERRORS.names_of(self.0.into())
    }

    pub(crate) const fn of(constant: &Constant) -> Self {
        Self(constant.value as i32)
    }
}

impl From<i32> for ErrorCode {
    fn from(raw: i32) -> Self {
        Self(raw)
    }
}

/// The name, or else the number. `{:#}` gives both, as in `CL_INVALID_VALUE (-30)`.
impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) if f.alternate() => write!(f, "{name} ({})", self.0),
            None if f.alternate() => write!(f, "error {}", self.0),
            Some(name) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
