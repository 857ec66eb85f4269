//! The whole executable under strain: at great sizes, on a full disk, and when it is cut short.

mod full_disk;
mod interruptions;
mod pipes;
mod sizes;

use std::fs;
use std::path::Path;

use clscope_testkit::{Mock, Stack, folder_with};
use tempfile::TempDir;

const KERNEL: &str = "kernel void one(global int *out) { *out = 1; }";

fn mock() -> Stack {
    Stack::of_mock(&Mock::new())
}

/// A folder with a kernel in `one.cl`.
fn workplace() -> TempDir {
    folder_with(&[("one.cl", KERNEL)])
}

/// The names in a folder, sorted.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}
