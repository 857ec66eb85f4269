//! An emulated device under the other flags of `run`.

use std::fs;

use clscope_testkit::{Driver, Stack, run, test_on};

use super::{CARD, way};
use crate::CLSCOPE;
use crate::run::{findings, pocl, supervise};

#[test]
fn every_observer_works_on_an_emulated_device_and_sees_the_program_s_own_calls() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    let (log, trace, dump) = (format!("--log={}", path("log")), path("trace.json"), path("dump"));
    let flags = ["--as", CARD, "--guard", "--profile", &log, "--trace", &trace, "--dump", &dump];
    let (outcome, report) = supervise(&pocl(), &flags, &way("emulated", "macros"));
    outcome.exits(0).prints("31\n").complains("no findings");
    assert_eq!(report["kernels"]["macros"]["timed_launches"], 1);
    assert!(fs::read_to_string(trace).unwrap().contains("macros"));
    let log = fs::read_to_string(path("log")).unwrap();
    assert!(log.contains("-DTILE=16") && !log.contains("CLSCOPE"), "{log}");

    let saved = std::path::Path::new(report["dump"][0]["folder"].as_str().unwrap());
    let read = |name| fs::read(saved.join(name)).unwrap();
    assert!(read("source.cl").starts_with(b"kernel void macros"));
    assert_eq!(read("build-1/options.txt"), b"-DTILE=16\n");
    assert!(read("build-1/0-Example-Card.bin").starts_with(b"poclbin"));
}

#[test]
fn an_injected_failure_comes_before_the_emulated_limit() {
    let flags = ["--as", CARD, "--fail", "clEnqueueNDRangeKernel:-5"];
    let (outcome, report) = supervise(&pocl(), &flags, &way("demanding", "large_group"));
    outcome.prints("-5\n");
    assert!(findings(&report).iter().all(|finding| finding["played"].is_null()), "{report:#}");
}

#[test]
fn lowered_queries_are_compiled_as_for_the_emulated_device() {
    let cache = tempfile::tempdir().unwrap();
    let stack = pocl().caching_in(cache.path());
    let flags = ["--as", CARD, "--images", "queries"];
    supervise(&stack, &flags, &way("emulated", "image_macros")).0.exits(0).prints("120 5\n");
}

#[test]
fn the_page_says_what_was_emulated() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("run.html");
    let words = ["run", "--as", CARD, "--report", page.to_str().unwrap(), "--", "clinfo", "-l"];
    run(pocl().command(CLSCOPE).args(words)).exits(0);
    assert!(fs::read_to_string(page).unwrap().contains("plays 0:0 (Example Card)"));
}

/// Timing and the guard make calls of OpenCL 1.1 and 1.2, which the program may not.
#[test]
fn clscope_s_own_calls_are_not_held_to_the_emulated_version() {
    let flags = ["--set", "version=1.0", "--guard", "--profile"];
    let (outcome, report) = supervise(&pocl(), &flags, &way("demanding", "constant_memory"));
    outcome.exits(0).prints("0\n");
    assert_eq!(report["kernels"]["lookup"]["timed_launches"], 1);
    assert!(!report.to_string().contains("unguarded"), "{report:#}");
}

#[test_on(Pocl, Intel)]
fn a_device_without_images_gets_software_ones(driver: Driver) {
    let flags = ["--set", "image-support=false", "--images", "auto"];
    for name in ["transfers", "samplers"] {
        supervise(&Stack::of(driver), &flags, &way("software", name)).0.exits(0);
    }
}

#[test]
fn software_images_are_not_held_to_the_limits_of_the_emulated_device_s_own() {
    let flags = ["--as", CARD, "--images", "software"];
    supervise(&pocl(), &flags, &way("demanding", "wide_image")).0.exits(0).prints("0\n");
    supervise(&pocl(), &flags, &way("software", "samplers")).0.exits(0);
}
