//! `--dump`.

use std::fs;
use std::path::{Path, PathBuf};

use clscope_testkit::{Driver, Stack, run, test_on};
use serde_json::Value as Json;

use super::{pocl, program, supervise};

/// The folder of each program that was saved.
fn dump(stack: &Stack, folder: &Path, arguments: &[&str]) -> Vec<PathBuf> {
    let program = program("programs");
    let command = [&[program.to_str().unwrap()], arguments].concat();
    let (_, report) = supervise(stack, &["--dump", folder.to_str().unwrap()], &command);
    let folder = |saved: &Json| PathBuf::from(saved["folder"].as_str().unwrap());
    report["dump"].as_array().unwrap().iter().map(folder).collect()
}

#[track_caller]
fn text(path: PathBuf) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"))
}

fn device_file(build: PathBuf, extension: &str) -> Option<PathBuf> {
    let mut paths = fs::read_dir(build).unwrap().map(|entry| entry.unwrap().path());
    paths.find(|path| path.extension() == Some(extension.as_ref()))
}

#[test_on(Pocl, Intel)]
fn each_build_leaves_its_options_its_log_and_a_binary_that_loads(driver: Driver) {
    let (stack, folder) = (Stack::of(driver), tempfile::tempdir().unwrap());
    let [tile, header, unit, linked] = &dump(&stack, &folder.path().join("new"), &[])[..] else {
        panic!("{driver:?} has not four programs");
    };
    assert_eq!(
        text(tile.join("source.cl")),
        "kernel void tile(global int *out) { *out = TILE; }\n"
    );
    assert!(text(tile.join("build-2/call.txt")).ends_with("CL_BUILD_PROGRAM_FAILURE (-11)\n"));
    let log = text(device_file(tile.join("build-2"), "log").unwrap());
    assert!(log.contains("undeclared identifier 'TILE'"), "{log}");
    assert_eq!(device_file(tile.join("build-2"), "bin"), None);
    assert_eq!(text(tile.join("build-1/options.txt")), "-DTILE=16\n");
    let binary = device_file(tile.join("build-1"), "bin").unwrap();
    run(stack.command(program("programs")).arg(binary)).exits(0);

    assert_eq!(text(header.join("source.cl")), "#define TWO 2\n");
    assert!(text(unit.join("build-1/call.txt")).ends_with("\nheader: program-2\n"));
    assert!(text(linked.join("build-1/call.txt")).ends_with("\ninput: program-3\n"));
    assert!(device_file(linked.join("build-1"), "bin").is_some());
}

#[test]
fn a_build_that_never_returns_leaves_its_source_and_options_and_replaces_no_earlier_run_s() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [(); 2].map(|()| dump(&pocl(), folder.path(), &["kill"]).remove(0));
    assert_ne!(runs[0], runs[1]);
    for saved in runs {
        assert_eq!(text(saved.join("source.cl")), "kernel void fatal(void) {}\n");
        assert_eq!(
            text(saved.join("build-1/options.txt")),
            format!("-DLONG={}\n", "1".repeat(5000))
        );
    }
}
