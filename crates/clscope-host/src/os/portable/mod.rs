//! What serves on a system that has no code of its own for the job.

#![cfg_attr(
    target_os = "linux",
    allow(dead_code, unreachable_pub, reason = "built there only to be tested")
)]

pub(crate) mod child;
pub mod interruption;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The shared libraries in this process. Only `doctor` looks at them.
pub(crate) fn mapped() -> Vec<PathBuf> {
    Vec::new()
}

/// The file behind a library's name, where that is a full path.
pub(super) fn resolve_path(name: &OsStr) -> Option<PathBuf> {
    Some(Path::new(name)).filter(|path| path.is_absolute())?.canonicalize().ok()
}

/// Would confine this process, as it does on Linux.
#[cfg(not(target_os = "linux"))]
pub fn confine(_folder: &std::path::Path) -> anyhow::Result<()> {
    anyhow::bail!("clscope can do that only on Linux")
}
