//! Each file in `kernels` has faulty kernels, whose comments say what is wrong, and correct twins.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clscope_testkit::{Driver, Stack, run, test_on, test_with};
use serde_json::Value as Json;

use super::without_leaks;
use crate::run::{pocl, program, supervise};

/// An id, whether it is only a note, its line, and the line that is named with it.
type Expectation = (String, bool, u64, Option<u64>);

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/run/sanitize/kernels/{name}.cl"))
}

fn expected(name: &str) -> BTreeSet<Expectation> {
    let (mut all, mut other) = (BTreeSet::new(), None);
    for (line, number) in fs::read_to_string(path(name)).unwrap().lines().zip(1..) {
        match line.split_once("; // ").map(|(_, comment)| comment) {
            Some("with") => other = Some(number),
            Some(comment) => {
                let id = comment.trim_start_matches("note: ");
                all.insert((id.to_owned(), id != comment, number, other.take()));
            }
            None => {}
        }
    }
    all
}

fn found(report: &Json) -> BTreeSet<Expectation> {
    let line = |it: &Json| it["kernel_location"]["line"].as_u64();
    let describe = |finding: &Json| {
        let own = line(finding).unwrap_or_else(|| panic!("{finding:#}"));
        let other = finding["related"].as_array().into_iter().flatten().find_map(line);
        let id = finding["id"].as_str().unwrap().to_owned();
        (id, finding["severity"] == "note", own, other.filter(|&other| other != own))
    };
    without_leaks(report).into_iter().map(describe).collect()
}

/// The twins must give what they give on `reference` without clscope.
#[track_caller]
fn holds_with(stack: &Stack, reference: &Stack, name: &str, flags: &[&str], options: &str) {
    let (host, file) = (program("kernels"), path(name));
    let command = [host.as_path(), &file, Path::new(""), Path::new(options)];
    let (outcome, report) = supervise(stack, flags, &command);
    let printed = outcome.exits(0).stdout;
    assert_eq!(found(&report), expected(name));
    assert_eq!(report["sanitize"]["checked"], printed.lines().count());
    let native = run(reference.command(&host).arg(&file).args(["ok_", options])).exits(0).stdout;
    let twins = Vec::from_iter(printed.lines().filter(|line| line.starts_with("ok_")));
    assert!(!twins.is_empty());
    assert_eq!(twins, Vec::from_iter(native.lines()));
}

#[track_caller]
fn holds(driver: Driver, name: &str) {
    let stack = Stack::of(driver);
    holds_with(&stack, &stack, name, &["--sanitize"], "");
}

#[test_on(Pocl, Pocl7, Intel)]
fn bad_accesses_are_found_and_left_out(driver: Driver) {
    holds(driver, "memory");
}

#[test_on(Pocl, Pocl7, Intel)]
fn reads_of_unwritten_memory_are_found(driver: Driver) {
    holds(driver, "uninit");
}

#[test_on(Pocl, Pocl7, Intel)]
fn races_are_found_with_both_lines(driver: Driver) {
    holds(driver, "race");
}

#[test_on(Pocl, Pocl7, Intel)]
fn divergent_barriers_are_found_and_do_not_hang(driver: Driver) {
    holds(driver, "barrier");
}

/// Without clscope, Intel's compiler crashes on this file, and PoCL 7.1 gives other results.
#[test_on(Pocl, Pocl7, Intel)]
fn asynchronous_copies_are_checked(driver: Driver) {
    holds_with(&Stack::of(driver), &pocl(), "copies", &["--sanitize"], "");
}

#[test_on(Pocl, Pocl7, Intel)]
fn pixels_outside_an_image_are_found(driver: Driver) {
    holds(driver, "images");
}

#[test_with(conda_forge)]
fn generic_pointers_svm_locks_and_sub_groups_are_followed() {
    let intel = Stack::of(Driver::Intel);
    holds_with(&intel, &intel, "generic", &["--sanitize"], "-cl-std=CL2.0");
}

#[test]
fn the_memory_check_alone_finds_the_same() {
    holds_with(&pocl(), &pocl(), "memory", &["--sanitize=memory"], "");
}

#[test]
fn it_combines_with_software_images_and_with_an_emulated_device() {
    let flags = ["--sanitize", "--images", "software", "--set", "max-work-group-size=64"];
    holds_with(&pocl(), &pocl(), "images", &flags, "");
}

#[test]
fn a_check_that_is_not_asked_for_finds_nothing() {
    for (name, others) in [("race", "memory,barrier"), ("uninit", "memory,race")] {
        let flag = format!("--sanitize={others}");
        let (outcome, report) = supervise(&pocl(), &[&flag], &[program("kernels"), path(name)]);
        outcome.exits(0);
        assert_eq!(found(&report), BTreeSet::new());
    }
}
