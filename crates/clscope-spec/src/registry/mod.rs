//! Everything that the Khronos registry names: constants, commands and extensions.
//!
//! The files in `generated` hold only facts, a line each. The macros that read them are in the
//! modules that include them.

mod commands;
pub mod enums;
pub mod flags;
mod provider;
mod set;
mod tables;

pub use commands::{Command, EXTENSIONS, Extension, Parameter, command, commands, core_commands};
pub use provider::Provider;
pub(crate) use provider::providers;
pub use set::{Constant, Set, Shape};
pub use tables::{ERRORS, properties, set, sets};
