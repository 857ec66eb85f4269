//! `clscope run`, on the C programs in `programs`.

mod advice;
mod catalog;
mod ci;
mod clients;
mod combinations;
pub(crate) mod comparison;
mod containers;
mod driver_messages;
mod dump;
mod emulation;
mod experiment;
mod failing;
mod guard;
mod lenient;
mod limits;
mod lowering;
mod mistakes;
mod ordering;
mod outputs;
mod policy;
mod processes;
mod profile;
mod reach;
mod rust;
mod sanitize;
mod saved;
mod sight;
mod signals;
mod software;
mod stacks;
mod summary;
mod sweep;
mod trace;
mod unnoticed;
mod watching;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use clscope_testkit::{Driver, Outcome, Stack, compile_library, compile_program, run};
use serde_json::Value as Json;

use crate::{CLSCOPE, assert_valid};

pub(crate) fn pocl() -> Stack {
    Stack::of(Driver::Pocl)
}

pub(crate) fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/run/programs/{name}.c"))
}

/// The path of one of the Python programs.
pub(crate) fn script(name: &str) -> String {
    source(name).with_extension("py").display().to_string()
}

/// PoCL, of whose devices those with a name that begins with `prefix` have no images.
pub(crate) fn without_images(prefix: &str) -> Stack {
    let layer = compile_library(&source("imageless_layer"), &[]);
    pocl().env("OPENCL_LAYERS", layer).env("IMAGELESS", prefix)
}

pub(crate) fn program(name: &str) -> PathBuf {
    compile_program(&source(name), &["-pthread"])
}

/// Runs a command under `clscope run` with these flags. Gives the report too, which must follow
/// its schema.
#[track_caller]
pub(crate) fn supervise(
    stack: &Stack,
    flags: &[&str],
    command: &[impl AsRef<OsStr>],
) -> (Outcome, Json) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.json");
    let mut clscope = stack.command(CLSCOPE);
    let outcome =
        run(clscope.arg("run").args(flags).arg("--report").arg(&path).arg("--").args(command));
    let text = fs::read(path).unwrap_or_else(|error| panic!("{error}: {outcome:?}"));
    let report = serde_json::from_slice(&text).unwrap();
    assert_valid("run", &report);
    (outcome, report)
}

pub(crate) fn findings(report: &Json) -> &[Json] {
    report["findings"].as_array().unwrap()
}

pub(crate) fn ids(report: &Json) -> Vec<&str> {
    findings(report).iter().map(|finding| finding["id"].as_str().unwrap()).collect()
}

/// The one finding with this id.
#[track_caller]
pub(crate) fn finding<'a>(report: &'a Json, id: &str) -> &'a Json {
    let found: Vec<_> = findings(report).iter().filter(|finding| finding["id"] == id).collect();
    assert_eq!(found.len(), 1, "{id} in {report:#}");
    found[0]
}
