//! Linux: children that the kernel kills with us, and all that `doctor` looks at.

pub(crate) mod child;
pub(super) mod confinement;
pub(crate) mod hardware;
pub mod interruption;
pub(crate) mod libraries;
pub(crate) mod system;

use std::fs;
use std::path::{Path, PathBuf};

/// What a folder holds, sorted. Nothing, if it cannot be read.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn read_text(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}
