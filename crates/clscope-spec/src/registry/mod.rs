//! Everything that the Khronos registry names: constants, functions and extensions.
//!
//! The files in `generated` hold only facts, a line each. The macros that read them are in the
//! modules that include them.

pub mod enums;
mod extensions;
pub mod flags;
mod provider;
mod set;
mod tables;

pub use extensions::{EXTENSIONS, Extension};
pub use provider::Provider;
pub(crate) use provider::providers;
pub use set::{Constant, Set, Shape};
pub use tables::{ERRORS, properties, set, sets};
