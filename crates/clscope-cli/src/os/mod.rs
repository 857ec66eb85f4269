//! All that is specific to the operating system.

pub(crate) mod process;
