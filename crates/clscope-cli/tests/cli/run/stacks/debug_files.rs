//! A stripped program has lines if its debug file can be found, and advice if not.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clscope_testkit::{Stack, run};

use super::{c_program, line};
use crate::run::{finding, pocl, supervise};

/// A stripped copy of the program in `folder`, and its build id.
fn stripped(folder: &Path) -> (PathBuf, String) {
    let copy = folder.join("places");
    run(Command::new("strip").arg(c_program()).arg("-o").arg(&copy)).exits(0);
    let notes = run(Command::new("readelf").arg("--notes").arg(&copy)).exits(0).stdout;
    (copy, notes.split("Build ID: ").nth(1).unwrap().lines().next().unwrap().to_owned())
}

fn save_debug_file(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut objcopy = Command::new("objcopy");
    objcopy.args(["--only-keep-debug", "--compress-debug-sections"]);
    run(objcopy.arg(c_program()).arg(path)).exits(0);
}

fn line_of_crash(stack: &Stack, program: &Path) -> (Option<u64>, String) {
    let (outcome, report) = supervise(stack, &[], &[program, "crash".as_ref()]);
    (finding(&report, "crashed")["location"]["line"].as_u64(), outcome.stderr)
}

#[test]
fn a_debug_file_is_fetched_by_its_build_id_and_then_found_in_the_cache() {
    let folder = tempfile::tempdir().unwrap();
    let ((program, id), server) = (stripped(folder.path()), folder.path().join("server"));
    save_debug_file(&server.join("buildid").join(id).join("debuginfo"));
    let cache = folder.path().join("cache");
    let asking =
        |url: &str| pocl().env("DEBUGINFOD_CACHE_PATH", &cache).env("DEBUGINFOD_URLS", url);

    let (found, said) = line_of_crash(&asking(""), &program);
    assert_eq!(found, None);
    assert!(said.contains("help: for lines in places, compile it with -g"), "{said}");
    for url in [&format!("file://{}", server.display()), ""] {
        let (found, said) = line_of_crash(&asking(url), &program);
        assert_eq!(found, Some(line("places.c", "CRASH")), "{said}");
        assert!(!said.contains("for lines in"), "{said}");
    }
}

#[test]
fn a_distribution_s_program_names_its_debug_package() {
    let stack = pocl().env("DEBUGINFOD_URLS", "");
    let (outcome, _) = supervise(&stack, &["--fail", "clGetDeviceIDs:-5:1"], &["clinfo", "-l"]);
    outcome
        .complains("for lines in clinfo, install clinfo-dbgsym, or")
        .complains("DEBUGINFOD_URLS");
}
