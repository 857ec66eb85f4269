//! Each finding is at the user's own line, in any language and behind any helper.

mod debug_files;
mod helpers;
mod languages;

use std::fs;
use std::path::{Path, PathBuf};

use clscope_testkit::compile_program;
use serde_json::Value as Json;

pub(super) fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/run/stacks/programs").join(name)
}

pub(super) fn c_program() -> PathBuf {
    compile_program(&source("places.c"), &["-O2", "-fomit-frame-pointer"])
}

/// The number of the line that ends with this comment.
pub(super) fn line(file: &str, mark: &str) -> u64 {
    let text = fs::read_to_string(source(file)).unwrap();
    let is_marked =
        |line: &str| ["//", "#"].iter().any(|it| line.ends_with(&format!("{it} {mark}")));
    text.lines().position(is_marked).unwrap() as u64 + 1
}

/// The lines of the user's frames in a file, innermost first.
fn own_lines(holder: &Json, file: &str) -> Vec<u64> {
    let frames = holder["stack"].as_array().unwrap_or_else(|| panic!("{holder:#}")).iter();
    let is_in_file = |frame: &&Json| frame["file"].as_str().is_some_and(|it| it.ends_with(file));
    let own = frames.filter(is_in_file).filter(|frame| frame["external"].is_null());
    own.map(|frame| frame["line"].as_u64().unwrap()).collect()
}
