//! `run --as` and `--set`.

mod answers;
mod clients;
mod compiler;
mod flags;
mod limits;

use std::ffi::OsString;

use super::program;

/// A GPU with OpenCL 1.2, groups of 256 and no doubles, and then an accelerator.
const CARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/their-clinfo.txt");

fn way(name: &str, way: &str) -> [OsString; 2] {
    [program(name).into(), way.into()]
}
