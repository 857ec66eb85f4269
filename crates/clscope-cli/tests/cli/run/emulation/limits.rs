//! What works on the real device fails on the emulated one, and the finding says why.

use clscope_testkit::{Driver, Stack, run, test_with};
use serde_json::Value as Json;

use super::{CARD, way};
use crate::CLSCOPE;
use crate::run::{finding, pocl, supervise};

const AS_CARD: &[&str] = &["--as", CARD];

#[track_caller]
fn is_refused_on(stack: &Stack, flags: &[&str], name: &str, code: i32, id: &str) -> Json {
    let command = way("demanding", name);
    assert_eq!(run(stack.command(&command[0]).arg(name)).exits(0).stdout, "0\n");
    let (outcome, report) = supervise(stack, flags, &command);
    assert_eq!(outcome.exits(0).stdout, format!("{code}\n"));
    let found = finding(&report, id).clone();
    assert_eq!(found["played"], true, "{found:#}");
    assert!(found["location"]["file"].as_str().unwrap().ends_with("demanding.c"));
    found
}

#[track_caller]
fn is_refused(flags: &[&str], name: &str, code: i32, id: &str, text: &str) {
    let found = is_refused_on(&pocl(), flags, name, code, id);
    let message = found["message"].as_str().unwrap();
    assert!(message.contains(text) && message.contains("(played device: "), "{message}");
}

#[test]
fn groups_of_1024_fail_where_the_limit_is_256() {
    let found = is_refused_on(&pocl(), AS_CARD, "large_group", -54, "work-group-too-large");
    let message = "kernel `plain`: local size 1024x1x1 makes groups of 1024 work-items, and \
                   CL_DEVICE_MAX_WORK_GROUP_SIZE is 256 (played device: Example Card)";
    assert_eq!(found["message"], message);
    assert_eq!(found["notes"][0], "on the real device CL_DEVICE_MAX_WORK_GROUP_SIZE is 4096");
    assert_eq!(found["fix"], "use local size 256x1x1");
}

#[test]
fn limits_hold_without_the_checks_too() {
    let stack = pocl();
    let flags = ["run", "--no-check", "--set", "max-work-group-size=256", "--"];
    let outcome = run(stack.command(CLSCOPE).args(flags).args(way("demanding", "large_group")));
    assert!(!outcome.exits(0).prints("-54").stderr.contains("error"));
}

#[test]
fn a_group_is_limited_along_each_axis() {
    is_refused(AS_CARD, "deep_group", -55, "work-item-size", "_ITEM_SIZES[2], which is 64");
}

#[test_with(conda_forge)]
fn uneven_groups_fail_on_a_device_without_them() {
    let (stack, flags) = (Stack::of(Driver::Intel), ["--set", "non-uniform-work-group-support=no"]);
    is_refused_on(&stack, &flags, "uneven_group", -54, "uneven-work-groups");
}

#[test]
fn local_memory_counts_the_kernel_s_own_and_its_arguments() {
    is_refused(AS_CARD, "local_memory", -5, "local-memory-too-large", "needs 16388 bytes");
}

#[test]
fn constant_buffers_are_limited_in_size_and_number() {
    is_refused(AS_CARD, "constant_memory", -5, "constant-memory", "`constant int* table`");
    let flags = ["--set", "max-constant-args=1"];
    is_refused(&flags, "constant_memory", -5, "too-many-arguments", "2 arguments of one kind");
}

#[test]
fn parameters_are_limited_in_size() {
    let flags = ["--set", "max-parameter-size=256"];
    is_refused(&flags, "parameters", -5, "parameter-size", "take 264 bytes");
}

#[test]
fn memory_is_limited_for_one_allocation_and_for_all() {
    is_refused(AS_CARD, "one_allocation", -61, "allocation-too-large", "268435457 bytes");
    let flags = ["--set", "global-mem-size=4MiB"];
    is_refused(&flags, "all_memory", -4, "out-of-memory", "GLOBAL_MEM_SIZE is 4 MiB");
}

#[test]
fn the_padding_of_the_guard_is_not_counted() {
    let flags = ["--guard", "--set", "global-mem-size=4MiB"];
    is_refused(&flags, "all_memory", -4, "out-of-memory", "asks for 1 B more");
}

#[test]
fn sub_buffers_keep_to_the_emulated_alignment() {
    let flags = ["--set", "mem-base-addr-align=4096"];
    is_refused(&flags, "sub_buffer", -13, "misaligned-sub-buffer", "multiple of 512 bytes");
}

#[test]
fn images_are_limited_in_size_or_absent() {
    is_refused(AS_CARD, "wide_image", -40, "image-size", "MAX_WIDTH, which is 4096");
    is_refused(&["--set", "image-support=false"], "wide_image", -59, "no-images", "no images");
}

#[test]
fn a_format_that_a_snapshot_lacks_is_neither_listed_nor_made() {
    let stack = pocl();
    let snapshot = run(stack.command(CLSCOPE).arg("snapshot")).exits(0).stdout;
    let mut snapshot: Json = serde_json::from_str(&snapshot).unwrap();
    let formats = snapshot["platforms"][0]["devices"][0]["image_formats"].as_array_mut().unwrap();
    formats.retain(|format| format["data_type"] != "CL_FLOAT");
    let folder = clscope_testkit::folder_with(&[("saved.json", &snapshot.to_string())]);
    let file = folder.path().join("saved.json").display().to_string();
    // The rule finds this only if the list of formats lacks it too.
    is_refused(&["--as", &file], "wide_image", -10, "unsupported-format", "CL_FLOAT");
}

#[test]
fn what_came_with_a_later_version_fails() {
    is_refused(AS_CARD, "new_queue", -59, "function-too-new", "needs OpenCL 2.0");
    is_refused(AS_CARD, "new_kernel_call", -59, "function-too-new", "needs OpenCL 2.1");
    is_refused(AS_CARD, "new_query", -30, "not-answered", "CL_MEM_USES_SVM_POINTER");
    is_refused(AS_CARD, "empty_range", -63, "empty-range", "needs OpenCL 2.1");
}

#[test_with(conda_forge)]
fn a_program_needs_a_newer_language_for_uneven_groups() {
    let stack = Stack::of(Driver::Intel);
    let flags = ["--as", CARD, "--set", "version=2.0", "--set", "opencl-c-version=2.0"];
    let (outcome, report) = supervise(&stack, &flags, &way("emulated", "uneven_groups"));
    outcome.exits(0).prints("0 -54\n");
    let note = "it has uneven groups only with -cl-std=CL2.0 or later";
    assert_eq!(finding(&report, "uneven-work-groups")["notes"][0], note);
}

#[test]
fn calls_that_the_device_lacks_fail() {
    is_refused(&["--set", "svm-capabilities=0"], "shared_memory", 1, "missing-feature", "shared");
    let flags = ["--set", "queue-properties=profiling-enable"];
    is_refused(&flags, "unordered_queue", -35, "queue-properties", "OUT_OF_ORDER");
    let flags = ["--set", "compiler-available=false"];
    is_refused(&flags, "compiler", -3, "missing-feature", "CL_DEVICE_COMPILER_AVAILABLE");
}

#[test]
fn a_kernel_may_require_a_group_beyond_the_limit_on_amd_s_runtime_alone() {
    let dump = |platform: &str| {
        format!(
            "Number of platforms  1\n  Platform Name  {platform}\n  Platform Name  {platform}\n\
             Number of devices  1\n  Device Name  gfx\n  Max work item sizes  1024x1024x1024\n  \
             Max work group size  256\n"
        )
    };
    let folder = clscope_testkit::folder_with(&[
        ("amd", &dump("AMD Accelerated Parallel Processing")),
        ("other", &dump("Other")),
    ]);
    let printed = |file: &str, more: &[&str], name| {
        let path = folder.path().join(file);
        let flags = [&["--as", path.to_str().unwrap()], more].concat();
        supervise(&pocl(), &flags, &way("demanding", name)).0.exits(0).stdout
    };
    assert_eq!(printed("amd", &[], "required_group"), "1024\n0\n0\n");
    assert_eq!(printed("amd", &[], "large_group"), "-54\n");
    assert_eq!(
        printed("amd", &["--set", "max-work-group-size=128"], "required_group"),
        "128\n-54\n-54\n"
    );
    assert_eq!(printed("other", &[], "required_group"), "256\n-54\n-54\n");
}
