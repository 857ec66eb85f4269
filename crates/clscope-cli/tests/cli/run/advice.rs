//! The advice of `--profile`, on the ways of `programs/slow.c`.

use std::ops::RangeInclusive;

use clscope_testkit::{Driver, Outcome, Stack, folder_with, run, test_on};
use serde_json::Value as Json;

use super::{finding, ids, pocl, program, source, supervise};
use crate::marked_line;

/// Each way with its advice, and how often that may have counted. A busy machine hides some rounds.
const WAYS: [(&str, &str, RangeInclusive<u64>); 7] = [
    ("builds", "repeated-build", 8..=8),
    ("waits", "frequent-waits", 2_500..=2_999),
    ("transfers", "small-transfers", 4_000..=4_000),
    ("allocations", "repeated-allocation", 15..=15),
    ("uploads", "repeated-upload", 18..=18),
    ("local_size", "poor-local-size", 100..=100),
    ("idling", "idle-device", 6..=9),
];

/// It runs once beforehand, so that the driver has compiled its kernels for their sizes.
fn profile(stack: &Stack, flags: &[&str], arguments: &[&str]) -> (Outcome, Json) {
    let program = program("slow");
    if arguments.len() == 1 {
        run(stack.command(&program).args([arguments[0], "mended"])).exits(0);
    }
    let command = [&[program.to_str().unwrap()], arguments].concat();
    let (outcome, report) = supervise(stack, &[flags, &["--profile"]].concat(), &command);
    (outcome.exits(0), report)
}

#[test]
fn each_slow_way_gets_its_advice_at_its_line_and_its_mended_twin_none() {
    let stack = pocl();
    for (way, id, count) in WAYS {
        let (outcome, report) = profile(&stack, &[], &[way]);
        assert_eq!(ids(&report), [id], "{}", outcome.stderr);
        let advice = finding(&report, id);
        let line = marked_line(&source("slow"), &format!("// advice: {id}"));
        assert_eq!(advice["location"]["line"], line, "{advice:#}");
        assert_eq!(advice["severity"], "note");
        assert!(count.contains(&advice["count"].as_u64().unwrap()), "{advice:#}");
        assert!(advice["lost_ns"].as_u64() >= report["profile"]["advice_threshold_ns"].as_u64());
        assert!(outcome.stderr.contains(&format!("= help: {}", advice["fix"].as_str().unwrap())));

        let (outcome, report) = profile(&stack, &[], &[way, "mended"]);
        assert!(ids(&report).is_empty(), "{way}: {}", outcome.stderr);
    }
}

#[test]
fn what_only_looks_slow_gets_no_advice() {
    let ways = "other_options long_kernels few_small_inputs growing_buffers uploads_that_reset \
                uploads_with_one_new_byte loops_of_one_work_item";
    for way in ways.split_whitespace() {
        let (outcome, report) = profile(&pocl(), &[], &[way, "as it is"]);
        assert!(ids(&report).is_empty(), "{way}: {}", outcome.stderr);
    }
}

#[test_on(Intel)]
fn a_module_with_other_specialization_constants_is_another_program(driver: Driver) {
    let source = "int __attribute__((overloadable)) __spirv_SpecConstant(int id, int usual);
        kernel void k(global int *a) { *a = __spirv_SpecConstant(7, 0); }";
    let (folder, stack) = (folder_with(&[("k.cl", source)]), Stack::of(driver));
    let script = "clang-14 --target=spir64 -O1 -emit-llvm -c k.cl && llvm-spirv-14 k.bc";
    run(stack.command("sh").args(["-c", script]).current_dir(&folder)).exits(0);
    let (program, module) = (program("specialized"), folder.path().join("k.spv"));
    for (way, advice) in [("same", &["repeated-build"][..]), ("other", &[])] {
        let command = [program.as_os_str(), module.as_os_str(), way.as_ref()];
        let (outcome, report) = supervise(&stack, &["--profile"], &command);
        assert_eq!(ids(&report), advice, "{}", outcome.exits(0).stderr);
    }
}

#[test]
fn a_local_size_is_compared_with_a_better_one_of_the_same_run() {
    let (_, report) = profile(&pocl(), &["--no-check"], &["two_local_sizes"]);
    let advice = finding(&report, "poor-local-size");
    assert!(advice["notes"][0].as_str().unwrap().ends_with(" with local size 256"), "{advice:#}");
    assert_eq!(advice["count"], 80);
}

#[test]
fn without_the_checks_only_its_flags_show_that_kernels_leave_a_buffer_alone() {
    let (_, report) = profile(&pocl(), &["--no-check"], &["uploads_to_new_buffers"]);
    assert_eq!(finding(&report, "repeated-upload")["call"], "clCreateBuffer");
    let (_, report) = profile(&pocl(), &["--no-check"], &["uploads_that_reset", "as it is"]);
    assert!(ids(&report).is_empty(), "{report:#}");
}

#[test]
fn advice_needs_the_flag_and_can_fail_a_run() {
    let command = [program("slow").into_os_string(), "builds".into()];
    let (_, report) = supervise(&pocl(), &["--trace", "/dev/null"], &command);
    assert!(ids(&report).is_empty(), "{report:#}");
    let flags = ["--profile", "--deny", "repeated-build", "--error-exitcode", "7"];
    let stderr = supervise(&pocl(), &flags, &command).0.exits(7).stderr;
    assert_eq!(stderr.matches("one program is built again").count(), 1, "{stderr}");
}
