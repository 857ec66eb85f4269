//! The mistakes in which no call fails: order, host memory under a transfer, and hangs.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use clscope_testkit::{Driver, Outcome, Stack, run, test_on};
use serde_json::Value as Json;

use super::mistakes::check_on;
use super::{finding, findings, pocl, program, source, supervise};
use crate::CLSCOPE;

#[test_on(Pocl, Intel, Rusticl)]
fn each_mistake_of_order_is_found_at_its_line(driver: Driver) {
    check_on(driver, &[], "unordered");
}

#[test_on(Pocl, Intel, Rusticl)]
fn no_correct_way_to_order_commands_gets_a_finding(driver: Driver) {
    for flags in [&[][..], &["--sanitize", "--time-limit", "200"]] {
        let (outcome, report) = supervise(&Stack::of(driver), flags, &[program("ordered")]);
        outcome.exits(0);
        assert!(findings(&report).iter().all(|it| it["id"] == "not-sanitized"), "{report:#}");
    }
}

#[test_on(Pocl, Intel, Rusticl)]
fn under_the_sanitizer_a_result_arrives_only_with_its_wait(driver: Driver) {
    let (outcome, _) = watch(&Stack::of(driver), &["--sanitize"], "uses_result_early");
    outcome.exits(0).prints("before 7, after 0");
}

#[test_on(Pocl, Pocl7, Intel)]
fn out_of_order_queues_images_and_shared_memory_are_followed(driver: Driver) {
    check_on(driver, &[], "out_of_order");
}

fn watch(stack: &Stack, flags: &[&str], way: &str) -> (Outcome, Json) {
    supervise(stack, flags, &[program("waits").into_os_string(), way.into()])
}

/// The line of `waits.c` that has this name.
fn line(name: &str) -> usize {
    crate::marked_line(&source("waits"), &format!("; // <{name}>"))
}

/// Longer than a wait's five seconds, after the time that a busy machine needs to get to it.
const LIMIT: [&str; 2] = ["--time-limit", "12"];

#[test_on(Pocl, Intel, Rusticl)]
fn a_read_that_is_never_waited_for_is_found_at_the_exit(driver: Driver) {
    let (_, report) = watch(&Stack::of(driver), &[], "never_waits");
    assert_eq!(finding(&report, "host-memory-in-use")["location"]["line"], line("read"));
}

#[test]
fn the_sanitizer_compares_a_large_source_whole() {
    let (_, report) = watch(&pocl(), &["--sanitize"], "changes_one_byte_of_many");
    assert_eq!(finding(&report, "host-memory-in-use")["call"], "clEnqueueWriteBuffer");
}

#[test_on(Pocl, Intel, Rusticl)]
fn an_unset_user_event_is_named_while_the_wait_lasts_and_again_at_ctrl_c(driver: Driver) {
    let stack = Stack::of(driver);
    let mut command = stack.command("env");
    command.args(["--default-signal", CLSCOPE, "run", "--time-limit", "120", "--"]);
    command.arg(program("waits")).arg("unset_event").process_group(0);
    let mut clscope = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(clscope.stderr.take().unwrap()).lines().map(Result::unwrap);
    let during =
        Vec::from_iter(lines.by_ref().take_while(|line| !line.contains("help: "))).join("\n");
    // SAFETY: it touches no memory.
    assert_eq!(unsafe { libc::kill(-(clscope.id() as i32), libc::SIGINT) }, 0);
    let after = Vec::from_iter(lines).join("\n");
    clscope.wait().unwrap();
    assert!(during.contains("warning: clEnqueueReadBuffer is stalled"), "{during}");
    assert!(after.contains("waits was ended by SIGINT"), "{after}");
    let reason = "it waits for clEnqueueWriteBuffer on queue#1, which waits for user event event#1";
    for text in [during, after] {
        let has_line = |name| text.contains(&format!("waits.c:{} ", line(name)));
        assert!(text.contains(reason) && has_line("made") && has_line("hang"), "{text}");
        assert!(!text.contains("`copy`"), "{text}");
    }
}

/// The other drivers start a command without a flush.
#[test_on(Rusticl)]
fn a_queue_that_was_never_flushed_is_named(driver: Driver) {
    let (outcome, report) = watch(&Stack::of(driver), &LIMIT, "unflushed_queue");
    outcome.exits(124);
    assert_eq!(finding(&report, "stalled-wait")["fix"], "call clFlush on queue#1 before this wait");
}

#[test]
fn a_wait_for_a_callback_behind_long_work_is_stalled_only_without_the_flush() {
    let (_, report) = watch(&pocl(), &LIMIT, "endless_kernel_then_callback");
    assert_eq!(finding(&report, "stalled-wait")["fix"], "call clFlush on queue#1 before this wait");
    let (_, report) = watch(&pocl().env("FLUSHES", "1"), &LIMIT, "endless_kernel_then_callback");
    assert_eq!(findings(&report), [finding(&report, "killed").clone()]);
}

#[test_on(Pocl, Intel)]
fn the_time_limit_names_the_kernel_that_was_running_and_no_other(driver: Driver) {
    let (outcome, report) = watch(&Stack::of(driver), &LIMIT, "endless_kernel");
    let outcome =
        outcome.exits(124).complains("it waits for kernel `spin`, which had been running for ");
    assert!(!["`copy`", "`add`"].iter().any(|name| outcome.stderr.contains(name)), "{outcome:?}");
    let killed = finding(&report, "killed");
    assert_eq!(killed["related"][0]["location"]["line"], line("spin"));
    assert_eq!((&killed["severity"], findings(&report).len()), (&"error".into(), 1));
}

/// What clscope says if Ctrl-C comes so long after `endless_kernel` has begun to wait.
fn interrupt_after(stack: &Stack, delay: Duration) -> String {
    let mut command = stack.command("env");
    command.args(["--default-signal", CLSCOPE, "run", "--"]);
    command.arg(program("waits")).arg("endless_kernel").process_group(0);
    let mut clscope = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(clscope.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    thread::sleep(delay);
    // SAFETY: it touches no memory.
    assert_eq!(unsafe { libc::kill(-(clscope.id() as i32), libc::SIGINT) }, 0);
    String::from_utf8(clscope.wait_with_output().unwrap().stderr).unwrap()
}

#[test_on(Pocl, Intel)]
fn ctrl_c_names_the_kernel_that_was_running_and_no_other(driver: Driver) {
    for wait in ["finish", "blocking", "event", "after_loop"] {
        let stack = Stack::of(driver).env("WAIT", wait);
        // A busy machine may not have got as far as the endless kernel.
        let text = [500, 4000, 30_000]
            .into_iter()
            .map(|delay| interrupt_after(&stack, Duration::from_millis(delay)))
            .find(|text| text.contains("kernel `spin`, which had been running for at least "))
            .unwrap_or_else(|| panic!("{wait}: the kernel is not named"));
        assert!(text.contains(&format!("waits.c:{} ", line("spin"))), "{text}");
        assert!(!["`copy`", "`add`"].iter().any(|name| text.contains(name)), "{text}");
    }
}

#[test]
fn the_time_limit_ends_a_script_s_children_and_spares_a_program_that_is_in_time() {
    let limited = |seconds, script| {
        run(pocl().command(CLSCOPE).args(["run", "--time-limit", seconds, "sh", "-c", script]))
    };
    // The child would keep the pipe open, and then write to it.
    let outcome = limited("1", "(sleep 30; echo late) & wait").exits(124);
    assert_eq!(outcome.complains("sh was ended at the time limit").stdout, "");
    limited("100", "exit 3").exits(3);
}
