//! What a driver says by itself becomes a finding at the line of the call.

use std::ffi::OsString;

use clscope_testkit::{Driver, Outcome, Stack, compile_library, run, test_on};
use serde_json::{Value as Json, json};

use super::{finding, findings, pocl, program, source, supervise};

/// Runs one way of `messages.c`, after the words of a launcher.
fn messages(stack: &Stack, launcher: &[&str], way: &str) -> (Outcome, Json) {
    let mut command: Vec<OsString> = launcher.iter().map(Into::into).collect();
    command.extend([program("messages").into(), way.into()]);
    let (outcome, report) = supervise(stack, &[], &command);
    (outcome.exits(0), report)
}

/// The number of the line of `messages.c` that ends with this comment.
fn line(mark: &str) -> usize {
    crate::marked_line(&source("messages"), &format!("// {mark}"))
}

#[test]
fn a_failed_call_quotes_the_driver_with_or_without_a_callback() {
    for way in ["refused", "refused_with_callback"] {
        let (_, report) = messages(&Stack::of(Driver::Oclgrind), &[], way);
        let message = finding(&report, "driver-message");
        assert_eq!(message["location"]["line"], line("refused"));
        let text = message["message"].as_str().unwrap();
        assert!(text.starts_with("CL_INVALID_VALUE: param_value_size is 1"), "{text}");
        let quote = format!("the driver says: {text}");
        assert_eq!(finding(&report, "answer-too-large")["notes"], json!([quote]));
    }
}

/// To explain the failure, clscope asks the driver more. The program must not hear of that.
#[test_on(Intel, Oclgrind)]
fn the_program_s_callback_hears_what_it_does_alone(driver: Driver) {
    let (stack, way) = (Stack::of(driver), "refused_with_callback");
    let bare = run(stack.command(program("messages")).arg(way)).prints("the owner hears");
    let (outcome, report) = messages(&stack, &[], way);
    assert_eq!(outcome.stdout, bare.stdout);
    // Intel's message says only that the call has failed.
    assert_eq!(findings(&report).len(), if driver == Driver::Intel { 1 } else { 2 });
}

#[test]
fn a_fault_is_a_warning_and_advice_a_note_where_no_call_fails() {
    let stack = pocl().env("OPENCL_LAYERS", compile_library(&source("talking_layer"), &[]));
    let (outcome, report) = messages(&stack, &[], "flushes");
    let told =
        |it: &Json| json!([it["severity"], it["message"], it["count"], it["location"]["line"]]);
    let expected = [
        json!(["note", "Performance hint: flush 1 had no work", 2, line("flush")]),
        json!(["warning", "page fault in \u{1b}[2J", 1, null]),
    ];
    let mut all: Vec<_> = findings(&report).iter().map(told).collect();
    all.sort_by_key(Json::to_string);
    assert_eq!(all, expected);
    assert_eq!(outcome.stdout.matches("the owner hears").count(), 3);
    assert!(!outcome.stderr.contains('\x1b'));
}

#[test]
fn oclgrind_s_reports_have_the_kernel_s_line_and_the_launch_s() {
    let as_driver = (Stack::of(Driver::Oclgrind), &[][..]);
    let as_command = (Stack::empty(), &["oclgrind", "--check-api"][..]);
    for (stack, launcher) in [as_driver, as_command] {
        let (outcome, report) = messages(&stack, launcher, "overrun");
        let fault = finding(&report, "driver-message");
        let message = fault["message"].as_str().unwrap();
        assert!(message.starts_with("kernel `clear`: Invalid write of size 4"), "{message}");
        assert_eq!(fault["severity"], "error");
        assert_eq!(fault["location"]["line"], line("launch"));
        assert_eq!(fault["kernel_location"]["line"], 2);
        assert_eq!(fault["work_item"], json!([16, 0, 0]));
        assert!(outcome.stderr.contains("At line 2"), "Oclgrind's own log is kept: {outcome:?}");

        let (outcome, report) = messages(&stack, launcher, "within_bounds");
        assert_eq!(report["kernels"]["clear"]["launches"], 1);
        let is_ours = |line: &str| line.starts_with("help: ") || line.starts_with("clscope: ");
        assert!(findings(&report).is_empty() && outcome.stderr.lines().all(is_ours), "{outcome:?}");
    }
}

#[test]
fn oclgrind_s_flags_reach_it() {
    let (_, report) = messages(&Stack::empty(), &["oclgrind", "--data-races"], "race");
    let message = finding(&report, "driver-message")["message"].as_str().unwrap();
    assert!(message.starts_with("kernel `mark`: Write-write data race"), "{message}");
}

#[test_on(Pocl, Intel, Oclgrind)]
fn a_build_s_warnings_are_shown_once_with_their_lines(driver: Driver) {
    let (outcome, report) = messages(&Stack::of(driver), &[], "warned");
    let warning = finding(&report, "build-warning");
    assert_eq!((&warning["severity"], &warning["count"]), (&json!("note"), &json!(2)));
    assert_eq!(warning["location"]["line"], line("build"));
    assert_eq!(outcome.stderr.matches("2 |     if (*out = 1)").count(), 1, "{outcome:?}");

    let (_, report) = messages(&Stack::of(driver), &[], "not_warned");
    assert!(findings(&report).is_empty(), "{report:#}");
}

#[test]
fn a_check_that_has_to_stop_says_so_once() {
    let stack = pocl().env("OPENCL_LAYERS", compile_library(&source("talking_layer"), &[]));
    let (outcome, report) = messages(&stack, &[], "unknown_command");
    outcome.complains("not checked for order").complains("has looked up clEnqueueCopyEXAMPLE");
    let note = finding(&report, "not-checked");
    assert_eq!([&note["count"], &note["location"]["line"]], [1, line("fill")]);

    messages(&stack, &[], "eight_callbacks").0.complains("more than 7 different callbacks");
    for twin in ["unknown_query", "seven_callbacks"] {
        assert_eq!(messages(&stack, &[], twin).1["findings"], json!([]));
    }
}
