//! Windows. This is type-checked, and has not been run there.

mod rules;

#[cfg(windows)]
pub(super) mod child_group;
#[cfg(windows)]
mod devices;
#[cfg(windows)]
pub(crate) mod discovery;
#[cfg(windows)]
pub(crate) mod library;
#[cfg(windows)]
pub(crate) mod process;
