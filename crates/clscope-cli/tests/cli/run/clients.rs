//! Real programs are seen, give the results that they give alone, and get no false error.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use clscope_testkit::{Stack, run, tools};
use serde_json::Value as Json;

use super::{finding, findings, pocl, script, supervise};
use crate::clients::{PIGLIT_PASS, ffmpeg, piglit, with_pypi};

const DEBIAN_PYTHON: &str = "/usr/bin/python3";

/// Gives the report.
#[track_caller]
fn is_undisturbed(stack: &Stack, command: &[impl AsRef<OsStr>]) -> Json {
    let bare = run(stack.command(&command[0]).args(&command[1..])).exits(0);
    let flags = ["--error-exitcode", "77", "--guard", "--trace", "/dev/null"];
    let (outcome, report) = supervise(stack, &flags, command);
    assert_eq!(outcome.exits(0).stdout, bare.stdout);
    assert_eq!(report["profile"]["untimed_commands"], 0);
    let (outcome, report) = supervise(stack, &flags[..2], command);
    assert_eq!(outcome.exits(0).stdout, bare.stdout);
    assert!(!bare.stdout.is_empty());
    assert!(report["calls"]["clEnqueueNDRangeKernel"]["count"].as_u64() > Some(0), "{report:#}");
    let is_harmless = |finding: &Json| finding["severity"] == "note" || finding["id"] == "leak";
    assert!(findings(&report).iter().all(is_harmless), "{report:#}");
    report
}

#[test]
fn ffmpeg_filters_as_it_does_alone() {
    let report = is_undisturbed(&pocl(), &ffmpeg(5, "transpose_opencl"));
    assert_eq!(report["kernels"]["transpose"]["launches"], 5 * 3);
}

#[test]
fn ffmpeg_filters_alike_when_its_kernels_are_lowered() {
    let command = ffmpeg(2, "transpose_opencl,dilation_opencl");
    let cache = tempfile::tempdir().unwrap();
    let stack = pocl().caching_in(cache.path());
    let bare = run(stack.command(&command[0]).args(&command[1..])).exits(0).prints("MD5=");
    for mode in ["queries", "software"] {
        let (outcome, report) = supervise(&stack, &["--images", mode], &command);
        assert_eq!(outcome.exits(0).stdout, bare.stdout, "{mode}");
        assert!(findings(&report).iter().all(|finding| finding["id"] != "not-lowered"));
    }
}

#[test]
fn pyopencl_is_seen_whether_it_links_the_loader_or_brings_its_own() {
    let script = script("with_pyopencl");
    for (stack, python, brings_loader) in
        [(pocl(), DEBIAN_PYTHON, false), (with_pypi(pocl()), "python3", true)]
    {
        let report = is_undisturbed(&stack, &[python, &script]);
        let loader = PathBuf::from(report["processes"][0]["loader"].as_str().unwrap());
        assert_eq!(loader.starts_with(tools()), brings_loader, "{loader:?}");

        let (outcome, report) = supervise(&stack, &[], &[python, &script, "mistake"]);
        outcome.exits(0).prints("332834500\n-54\n");
        let message =
            "kernel `square`: global size 1000 in dimension 0 is not a multiple of local size 16";
        assert_eq!(finding(&report, "uneven-work-groups")["message"], message);
    }
}

#[test]
fn opencv_is_seen_though_it_opens_the_loader_itself() {
    let stack = with_pypi(pocl())
        .env("OPENCV_OPENCL_DEVICE", ":CPU:")
        .env("OPENCV_OPENCL_CACHE_ENABLE", "0");
    is_undisturbed(&stack, &["python3", &script("with_opencv")]);
}

#[test]
fn kernels_that_a_binding_has_cached_without_clscope_are_sanitized() {
    let cache = tempfile::tempdir().unwrap();
    let opencv = with_pypi(pocl()).env("OPENCV_OPENCL_DEVICE", ":CPU:");
    for (stack, python, name) in
        [(pocl(), DEBIAN_PYTHON, "with_pyopencl"), (opencv, "python3", "with_opencv")]
    {
        let (stack, script) = (stack.caching_in(cache.path()), script(name));
        run(stack.command(python).arg(&script)).exits(0);
        let (_, report) = supervise(&stack, &["--sanitize=memory"], &[python, &script]);
        assert!(report["sanitize"]["checked"].as_u64() > Some(0), "{report:#}");
        assert_eq!(report["sanitize"]["checked"], report["sanitize"]["launches"], "{report:#}");
    }
}

#[test]
fn clblast_passes_its_own_test() {
    is_undisturbed(&pocl(), &["clblast_test_xaxpy"]);
}

/// These make every mistake that their authors could think of, and expect the specification's code.
#[test]
fn piglit_s_api_tests_keep_every_pass() {
    let entries = fs::read_dir(piglit("bin")).expect("piglit is missing: run scripts/setup-tests");
    let is_api_test =
        |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("cl-api-");
    let passes = |stdout: &str| stdout.contains(PIGLIT_PASS);
    let (stack, mut kept) = (pocl(), 0);
    for test in entries.map(|entry| entry.unwrap().path()).filter(is_api_test) {
        let (outcome, report) = supervise(&stack, &[], &[&test]);
        assert_eq!(report["attached"], true);
        assert!(findings(&report).iter().all(|finding| finding["id"] != "not-followed"));
        if passes(&outcome.stdout) {
            kept += 1;
        } else {
            assert!(!passes(&run(&mut stack.command(&test)).stdout), "{test:?}: {outcome:?}");
        }
    }
    assert!(kept > 30, "only {kept} pass");
}
