//! The compiler agrees with the played device, and its binaries stay apart from the real one's.

use clscope_testkit::{Driver, Stack, run, test_on};

use super::{CARD, way};
use crate::CLSCOPE;
use crate::run::{finding, findings, pocl, supervise};

/// What the kernel `macros` gives when all is as on the card.
const AS_ON_THE_CARD: &str = "31\n";

#[test_on(all)]
fn macros_and_lines_follow_the_played_device_and_queries_give_the_program_s_own_text(
    driver: Driver,
) {
    let (outcome, _) = supervise(&Stack::of(driver), &["--as", CARD], &way("played", "macros"));
    // Oclgrind ignores -cl-single-precision-constant.
    let expected = if driver == Driver::Oclgrind { "15\n" } else { AS_ON_THE_CARD };
    assert_eq!(outcome.exits(0).stdout, expected, "{driver:?}");
}

#[test_on(Pocl, Pocl7, Intel, Oclgrind)]
fn double_fails_to_build_at_the_program_s_own_line(driver: Driver) {
    // rusticl has no doubles of its own.
    let flags = ["--set", "cl_khr_fp64=false"];
    let (outcome, report) = supervise(&Stack::of(driver), &flags, &way("played", "doubles"));
    outcome.prints("-11").complains("3 | kernel void f(global double *x) {}");
    let found = finding(&report, "build-failed").to_string();
    for text in ["<source>:3: ", "the device lacks cl_khr_fp64", "of the played device"] {
        assert!(found.contains(text), "{driver:?}: {found}");
    }
}

#[test]
fn rusticl_s_own_complaint_is_at_the_program_s_line_too() {
    let stack = Stack::of(Driver::Rusticl);
    supervise(&stack, &["--as", CARD], &way("played", "doubles")).0.complains("<source>:3: ");
}

#[test]
fn a_newer_language_than_the_device_s_fails_to_build() {
    let (outcome, _) = supervise(&pocl(), &["--as", CARD], &way("played", "new_language"));
    outcome.prints("-11").complains("more than the device's OpenCL C 1.2");
}

#[test]
fn a_played_binary_is_loaded_only_where_the_same_compiler_is_played() {
    let folder = tempfile::tempdir().unwrap();
    let (stack, command) =
        (pocl().env("CACHE", folder.path().join("cache")), way("played", "cached"));
    let (outcome, report) = supervise(&stack, &["--as", CARD], &command);
    outcome.prints("source 31\n");
    finding(&report, "played-binary");
    let (outcome, report) = supervise(&stack, &["--as", CARD], &command);
    outcome.prints("binary 31\n");
    assert!(findings(&report).iter().all(|finding| finding["id"] != "unplayed-binary"));
    supervise(&stack, &["--set", "cl_khr_fp64=false"], &command).0.exits(0).prints("source ");
    let alone = run(stack.command(&command[0]).arg(&command[1])).exits(0).prints("source ");
    assert!(!alone.stdout.ends_with(AS_ON_THE_CARD));
}

#[test]
fn a_binary_of_the_real_compiler_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let (stack, command) =
        (pocl().env("CACHE", folder.path().join("cache")), way("played", "cached"));
    run(stack.command(&command[0]).arg(&command[1])).exits(0);
    let (outcome, report) = supervise(&stack, &["--as", CARD], &command);
    outcome.exits(0).prints("binary ");
    assert_eq!(finding(&report, "unplayed-binary")["severity"], "warning");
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
