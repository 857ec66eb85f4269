//! The whole executable under strain: at great sizes, on a full disk, and when it is cut short.

mod full_disk;
mod interruptions;
mod pipes;
mod sizes;

use clscope_testkit::{Mock, Stack, folder_with};
use tempfile::TempDir;

const KERNEL: &str = "kernel void one(global int *out) { *out = 1; }";

fn mock() -> Stack {
    Stack::of_mock(&Mock::new())
}

/// A folder with a kernel in `one.cl`.
fn kernel_folder() -> TempDir {
    folder_with(&[("one.cl", KERNEL)])
}
