//! What Linux and macOS share.

pub(crate) mod discovery;
pub(crate) mod icd;
pub(crate) mod library;
pub(crate) mod process;
#[cfg(any(not(target_os = "linux"), test))]
pub(super) mod tether;
