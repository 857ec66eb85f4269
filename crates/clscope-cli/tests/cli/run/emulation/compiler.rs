//! The compiler agrees with the emulated device, and its binaries never reach a program's cache.

use std::fs;

use clscope_testkit::{Driver, Outcome, Stack, run, test_on};
use serde_json::Value as Json;
use tempfile::TempDir;

use super::{CARD, way};
use crate::CLSCOPE;
use crate::run::{finding, findings, pocl, supervise};

/// What the kernel `macros` gives when all is as on the card.
const AS_ON_THE_CARD: &str = "31\n";

#[test_on(all)]
fn macros_and_lines_follow_the_emulated_device_and_queries_give_the_program_s_own_text(
    driver: Driver,
) {
    let (outcome, _) = supervise(&Stack::of(driver), &["--as", CARD], &way("emulated", "macros"));
    // Oclgrind ignores -cl-single-precision-constant.
    let expected = if driver == Driver::Oclgrind { "15\n" } else { AS_ON_THE_CARD };
    assert_eq!(outcome.exits(0).stdout, expected, "{driver:?}");
}

#[test_on(Pocl, Pocl7, Intel, Oclgrind)]
fn double_fails_to_build_at_the_program_s_own_line(driver: Driver) {
    // rusticl has no doubles of its own.
    let flags = ["--set", "cl_khr_fp64=false"];
    let (outcome, report) = supervise(&Stack::of(driver), &flags, &way("emulated", "doubles"));
    outcome.prints("-11").complains("3 | kernel void f(global double *x) {}");
    let found = finding(&report, "build-failed").to_string();
    for text in ["<source>:3: ", "the device lacks cl_khr_fp64", "of the played device"] {
        assert!(found.contains(text), "{driver:?}: {found}");
    }
}

#[test]
fn rusticl_s_own_complaint_is_at_the_program_s_line_too() {
    let stack = Stack::of(Driver::Rusticl);
    supervise(&stack, &["--as", CARD], &way("emulated", "doubles")).0.complains("<source>:3: ");
}

#[test]
fn a_newer_language_than_the_device_s_fails_to_build() {
    let (outcome, _) = supervise(&pocl(), &["--as", CARD], &way("emulated", "new_language"));
    outcome.prints("-11").complains("more than the device's OpenCL C 1.2");
}

/// A program that caches its binary, with empty caches for it and for clscope.
struct Caching {
    stack: Stack,
    folder: TempDir,
    way: &'static str,
}

impl Caching {
    fn new(driver: Driver, way: &'static str) -> Self {
        let folder = TempDir::new().unwrap();
        let path = |name| folder.path().join(name);
        let stack = Stack::of(driver).caching_in(folder.path());
        Self { stack: stack.env("CACHE", path("cache")).env("HEADER", path("k.h")), folder, way }
    }

    fn under(&self, flags: &[&str]) -> (Outcome, Json) {
        supervise(&self.stack, flags, &way("emulated", self.way))
    }

    fn alone(&self) -> String {
        let [program, way] = way("emulated", self.way);
        run(self.stack.command(program).arg(way)).exits(0).stdout
    }
}

fn warns_of_binary(report: &Json) -> bool {
    findings(report).iter().any(|finding| finding["id"] == "unplayed-binary")
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_cached_binary_is_the_real_device_s_and_is_emulated_again_in_later_runs(driver: Driver) {
    let native = Caching::new(driver, "cached").alone().replace("source", "binary");
    assert!(!native.ends_with(AS_ON_THE_CARD));
    let program = Caching::new(driver, "cached");
    program.under(&["--as", CARD]).0.exits(0).prints("source 31\n");
    assert_eq!(program.alone(), native);
    let (outcome, report) = program.under(&["--as", CARD]);
    outcome.exits(0).prints("binary 31\n");
    assert!(!warns_of_binary(&report));
}

#[test]
fn a_cached_binary_follows_whichever_device_is_emulated_now() {
    let flags = ["--set", "cl_khr_fp64=false"];
    let expected = Caching::new(Driver::Pocl, "cached").under(&flags).0.exits(0).stdout;
    assert!(!expected.ends_with(AS_ON_THE_CARD));
    let program = Caching::new(Driver::Pocl, "cached");
    program.under(&["--as", CARD]).0.exits(0);
    assert_eq!(program.under(&flags).0.exits(0).stdout, expected.replace("source", "binary"));
}

#[test_on(Pocl, Intel)]
fn the_same_holds_for_a_linked_program_with_an_embedded_header(driver: Driver) {
    let native = Caching::new(driver, "cached_link").alone().replace("source", "binary");
    let program = Caching::new(driver, "cached_link");
    for expected in ["source 31\n", "binary 31\n"] {
        program.under(&["--as", CARD]).0.exits(0).prints(expected);
    }
    assert_eq!(program.alone(), native);
}

#[test]
fn a_binary_of_the_real_compiler_gets_a_warning() {
    let program = Caching::new(Driver::Pocl, "cached");
    program.alone();
    let (outcome, report) = program.under(&["--as", CARD]);
    outcome.exits(0).prints("binary ");
    assert_eq!(finding(&report, "unplayed-binary")["severity"], "warning");
}

#[test]
fn a_binary_whose_header_has_gone_runs_as_it_is_with_a_warning() {
    let program = Caching::new(Driver::Pocl, "cached_header");
    program.under(&["--as", CARD]).0.exits(0).prints("source 31\n");
    fs::remove_file(program.folder.path().join("k.h")).unwrap();
    let (outcome, report) = program.under(&["--as", CARD]);
    assert_eq!(outcome.exits(0).stdout, program.alone());
    assert!(warns_of_binary(&report));
}

#[test]
fn arguments_are_checked_against_the_types_of_the_emulated_device() {
    let (_, report) = supervise(&pocl(), &["--as", CARD], &way("emulated", "narrow_type"));
    let found = finding(&report, "argument-size").to_string();
    assert!(found.contains("takes 4 bytes"), "{found}");
}

#[test_on(Pocl7)]
fn each_device_keeps_the_options_that_it_was_built_with(driver: Driver) {
    let stack = Stack::of(driver).env("POCL_DEVICES", "pthread basic");
    let flags = ["--set", "cl_khr_fp64=false"];
    let (outcome, _) = supervise(&stack, &flags, &way("emulated", "options_by_device"));
    assert_eq!(outcome.exits(0).stdout, "-DN=1\n-DN=2\n2\n");
}

#[test]
fn the_driver_s_version_changes_with_the_compiler_so_that_caches_keep_them_apart() {
    let version = |assignment| {
        let words = ["run", "--set", assignment, "--", "clinfo", "--prop", "CL_DRIVER_VERSION"];
        run(pocl().command(CLSCOPE).args(words)).exits(0).stdout
    };
    assert!(!version("max-work-group-size=64").contains("clscope-"));
    assert!(version("cl_khr_fp64=false").contains("clscope-"));
    assert_ne!(version("cl_khr_fp64=false"), version("version=1.2"));
}
