//! What makes a constant, property or command available.

use std::fmt;

use crate::Version;

/// A version of OpenCL or an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Provider {
    /// This version of OpenCL, and every later one.
    Core(Version),
    /// The extension of this name.
    Extension(&'static str),
}

impl Provider {
    /// Reads `1.2` or `cl_khr_fp64`, as the tables write them.
    pub(crate) const fn parse(text: &'static str) -> Self {
        match *text.as_bytes() {
            [major @ b'0'..=b'9', b'.', minor @ b'0'..=b'9'] => {
                Self::Core(Version::new((major - b'0') as u32, (minor - b'0') as u32))
            }
            [b'c', b'l', b'_', ..] => Self::Extension(text),
            _ => panic!("a provider is a version or an extension"),
        }
    }
}

/// The slice of providers for a table's `[1.2, cl_khr_fp64]`.
macro_rules! providers {
    ($($provider:tt),*) => {
        &[$($crate::Provider::parse(stringify!($provider))),*]
    };
}
pub(crate) use providers;

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(version) => write!(f, "OpenCL {version}"),
            Self::Extension(name) => f.write_str(name),
        }
    }
}
