//! What Linux and macOS share.

#[cfg(any(not(target_os = "linux"), test))]
pub(super) mod child_group;
pub(crate) mod discovery;
pub(crate) mod icd;
pub(crate) mod library;
pub(crate) mod process;
