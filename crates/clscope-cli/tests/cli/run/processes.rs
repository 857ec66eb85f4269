//! The program lives and ends as it would alone, and what it did is known however it ends.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use clscope_testkit::{Driver, Outcome, Stack, run, test_on};
use serde_json::{Value as Json, json};

use super::{finding, findings, pocl, program, supervise};
use crate::{CLSCOPE, clscope};

fn way(name: &str) -> [OsString; 2] {
    [program("lives").into(), name.into()]
}

fn live(flags: &[&str], name: &str) -> (Outcome, Json) {
    supervise(&pocl(), flags, &way(name))
}

#[test_on(Pocl, Pocl7, Rusticl)]
fn a_correct_program_sees_no_difference_and_gets_no_error(driver: Driver) {
    let stack = Stack::of(driver);
    let bare = run(&mut stack.command(program("correct"))).exits(0).prints("sum 1275");
    for flags in [&[][..], &["--no-check"], &["--log=/dev/null"]] {
        let (outcome, report) = supervise(&stack, flags, &[program("correct")]);
        assert_eq!(outcome.exits(0).stdout, bare.stdout, "{driver:?} {flags:?}");
        let is_note = |finding: &Json| finding["severity"] == "note";
        assert!(findings(&report).iter().all(is_note), "{driver:?} {flags:?}: {report:#}");
        assert_eq!(report["kernels"], json!({"add": {"launches": 200}, "idle": {"launches": 1}}));
        assert_eq!(report["calls"]["clSetKernelArg"], json!({"count": 800, "errors": 0}));
    }
}

#[test]
fn streams_arguments_and_status_are_the_program_s_own() {
    let script = r#"read -r line < "$0"; echo "$1 out"; echo "$2 err" >&2; exit 7"#;
    let (outcome, report) =
        supervise(&pocl(), &[], &["sh", "-c", script, "/dev/null", "--log", "a b"]);
    assert_eq!(outcome.exits(7).complains("a b err\n").stdout, "--log out\n");
    assert_eq!(report["exit"], 7);
}

#[test]
fn the_user_s_own_preloads_and_library_path_stay() {
    let stack = pocl().env("LD_PRELOAD", "libm.so.6").env("LD_LIBRARY_PATH", "/opt/mine");
    let script = "echo $LD_PRELOAD $LD_LIBRARY_PATH";
    clscope(&stack, &["run", "--", "sh", "-c", script])
        .exits(0)
        .prints("libm.so.6:/")
        .prints(":/opt/mine\n");
}

#[test]
fn the_error_exit_code_is_for_errors_only() {
    live(&[], "mistake").0.exits(0);
    live(&["--error-exitcode", "9"], "mistake").0.exits(9);
    live(&["--error-exitcode", "9"], "floods").0.exits(0);
}

#[test]
fn without_checks_a_failure_is_only_counted() {
    let (outcome, report) = live(&["--no-check"], "mistake");
    assert_eq!(outcome.exits(0).stderr, "");
    assert_eq!(report["calls"]["clCreateBuffer"], json!({"count": 1, "errors": 1}));
}

#[test]
fn a_repeated_finding_is_shown_once_with_its_count() {
    let (outcome, report) = live(&[], "repeats");
    assert_eq!(outcome.stderr.matches("`size` is 0").count(), 1);
    outcome.complains("lives.c:15 in repeats, 1000 times");
    assert_eq!(finding(&report, "empty-buffer")["count"], 1000);
}

#[test]
fn no_call_is_lost_when_the_program_outruns_the_supervisor() {
    let (outcome, report) = live(&["--log"], "floods");
    assert_eq!(outcome.stderr.matches("clRetainContext(context#1) = CL_SUCCESS\n").count(), 30_000);
    assert!(findings(&report).is_empty(), "{report:#}");
}

#[test]
fn what_was_recorded_survives_sigkill_and_the_call_in_progress_is_named() {
    for flags in [&["--log"][..], &["--no-check"]] {
        let (outcome, report) = live(flags, "is_killed");
        assert_eq!(
            (outcome.status, &report["exit"], &report["signal"]),
            (None, &json!(137), &json!(9))
        );
        let killed = finding(&report, "killed");
        assert_eq!(
            (&killed["call"], &killed["location"]["function"]),
            (&json!("clBuildProgram"), &json!("dies_in_build"))
        );
        assert_eq!(report["calls"]["clCreateProgramWithSource"]["count"], 1);
        let outcome = outcome
            .complains("lives was ended by SIGKILL")
            .complains("clBuildProgram was in progress");
        assert_eq!(outcome.stderr.contains("= program#1\n"), flags == ["--log"]);
        assert!(!outcome.stderr.contains("leak"));
    }
}

#[test]
fn a_crash_ends_clscope_by_the_same_signal() {
    let stack = pocl();
    let mut command = stack.command(CLSCOPE);
    let output = command.args(["run", "--"]).args(way("crashes")).output().unwrap();
    assert_eq!(output.status.signal(), Some(libc::SIGSEGV));
    assert!(String::from_utf8_lossy(&output.stderr).contains("error: lives crashed with SIGSEGV"));
}

#[test]
fn a_crash_in_a_kernel_names_the_kernels_that_were_running() {
    let (outcome, _) = live(&[], "kernel_faults");
    outcome.complains("launched since the last good synchronisation: `stray`");
}

#[test]
fn an_exit_from_inside_a_call_is_not_taken_for_the_program_s_own() {
    let (outcome, report) = live(&[], "exits_in_call");
    assert!(!outcome.exits(2).stderr.contains("leak"));
    assert_eq!(finding(&report, "exited-in-call")["call"], "clBuildProgram");
}

#[test]
fn a_forked_child_is_followed_as_a_process_of_its_own() {
    let (outcome, report) = live(&["--log"], "forks");
    outcome.exits(0).complains("[process 2] clCreateBuffer(context#1,");
    let ids: Vec<_> = findings(&report).iter().map(|finding| &finding["id"]).collect();
    assert_eq!(ids, ["empty-buffer", "wrong-handle", "empty-buffer"]);
}

#[test]
fn each_program_of_a_script_is_followed() {
    let script = r#""$0" mistake; "$0" crashes; "$0" mistake"#;
    let (outcome, report) =
        supervise(&pocl(), &[], &["sh".into(), "-c".into(), script.into(), program("lives")]);
    outcome.exits(0).complains("in 3 processes");
    let mistakes = findings(&report).iter().filter(|finding| finding["id"] == "empty-buffer");
    assert_eq!(mistakes.map(|finding| &finding["count"]).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(finding(&report, "killed")["call"], "clBuildProgram");
}

#[test]
fn a_child_that_outlives_the_run_goes_on_unharmed() {
    let (outcome, report) = live(&[], "is_outlived");
    outcome.exits(0).prints("the child has finished").complains("has outlived the program");
    assert_eq!(findings(&report).len(), 1, "{report:#}");
}

#[test]
fn programs_that_start_after_the_run_work_as_alone_and_a_later_run_tidies_up() {
    let temporary = tempfile::tempdir().unwrap();
    let stack = pocl().env("TMPDIR", temporary.path());
    let script = r#"(while [ -e "${LD_LIBRARY_PATH%%:*}" ]; do sleep 0.01; done; "$0") &
        sleep 0.01"#;
    let command = ["sh".into(), "-c".into(), script.into(), program("correct")];
    for _ in 0..3 {
        let (outcome, _) = supervise(&stack, &[], &command);
        let outcome = outcome.exits(0).prints("sum 1275");
        assert!(!outcome.stderr.contains("ld.so"), "{}", outcome.stderr);
    }
    // The latest run's processes may still have been ending when the next one looked.
    assert!(temporary.path().read_dir().unwrap().count() < 3);
}

#[test]
fn a_program_may_close_every_descriptor() {
    let (outcome, report) = live(&[], "closes_descriptors");
    outcome.exits(0);
    assert_eq!(finding(&report, "empty-buffer")["count"], 1);
}

#[test]
fn a_signal_sent_to_clscope_reaches_the_program() {
    let stack = pocl();
    let mut command = stack.command(CLSCOPE);
    command
        .args(["run", "--"])
        .args(way("awaits_signal"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let ready = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(ready.unwrap().unwrap(), "ready");
    run(Command::new("sh").args(["-c", "kill -TERM $0", &child.id().to_string()])).exits(0);
    assert_eq!(child.wait().unwrap().code(), Some(40));
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_in_the_interposer_lets_the_call_happen_once_and_the_program_go_on() {
    for when in ["before", "after"] {
        let stack = pocl().env("CLSCOPE_TEST_PANIC", when);
        let (outcome, report) = supervise(&stack, &[], &[program("retains")]);
        outcome.exits(0).prints("added 2");
        let message = format!("the interposer has a bug: {when} the call");
        assert_eq!(finding(&report, "not-followed")["message"], message);
        assert_eq!(findings(&report).len(), 1, "{report:#}");
    }
}

#[test]
fn clscope_does_not_grow_with_the_objects_that_the_program_has_released() {
    let (outcome, _) = supervise(&pocl(), &[], &[program("churn")]);
    let peaks: Vec<u64> = outcome.exits(0).stdout.lines().map(|kib| kib.parse().unwrap()).collect();
    // Its table of objects may double once, and its copy of a ring. To keep them would take 40 MB.
    assert!(peaks[1] < peaks[0] + (16 << 10), "{peaks:?}");
}
