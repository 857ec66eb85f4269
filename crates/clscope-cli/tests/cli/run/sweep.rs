//! `--sweep`: the outcome of each call site's failure, and the running of the reruns.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use clscope_testkit::{Mock, Outcome, Stack, run};
use serde_json::Value as Json;

use super::{pocl, program, source};
use crate::{CLSCOPE, assert_valid, clscope};

fn mock() -> Stack {
    Stack::of_mock(&Mock::new())
}

#[track_caller]
fn read_report(path: &Path) -> Json {
    let report = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert_valid("sweep", &report);
    report
}

/// The limit is ample, so that a busy machine is not taken for a hang.
#[track_caller]
fn sweep(stack: &Stack, flags: &[&str], command: &[impl AsRef<OsStr>]) -> (Outcome, Json) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sweep.json");
    let mut clscope = stack.command(CLSCOPE);
    clscope.arg("run").args(flags).arg("--report").arg(&path);
    if !flags.contains(&"--sweep-timeout") {
        clscope.args(["--sweep-timeout", "300"]);
    }
    let outcome = run(clscope.arg("--").args(command));
    assert!(path.exists(), "{outcome:?}");
    (outcome, read_report(&path))
}

fn rows(report: &Json) -> &[Json] {
    report["rows"].as_array().unwrap()
}

fn column<'a>(report: &'a Json, key: &str) -> Vec<&'a str> {
    rows(report).iter().map(|row| row[key].as_str().unwrap()).collect()
}

fn is_gone(pid_file: &Path) -> bool {
    let pid = fs::read_to_string(pid_file).unwrap();
    !Path::new("/proc").join(pid.trim()).exists()
}

#[test]
fn each_planted_fault_is_found_at_its_line() {
    let text = fs::read_to_string(source("swept")).unwrap();
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with("//"));
    let expected: Vec<_> =
        lines.filter_map(|(number, line)| Some((number, line.split_once("//: ")?.1))).collect();

    let (outcome, report) = sweep(&pocl(), &["--sweep"], &[program("swept")]);
    let numbers = rows(&report).iter().map(|row| row["location"]["line"].as_u64().unwrap());
    assert_eq!(
        numbers.zip(column(&report, "outcome")).collect::<Vec<_>>(),
        expected,
        "{}",
        outcome.stdout
    );
    let outcome = outcome
        .exits(1)
        .prints("15 failures: 9 handled, 4 ignored, 1 leaked and 1 crashed. Left out: 5 call sites")
        .prints("exit status 1: \"cannot make a buffer\"")
        .prints("3 objects left, exit status 1");
    assert_eq!(outcome.stderr, "");
}

#[test]
fn a_row_s_command_repeats_it_with_the_same_flags_and_the_outputs_are_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("calls.log");
    let log_flag = format!("--log={}", log.display());
    let flags = [
        "--sweep=EnqueueMapBuffer:map_failure",
        "--guard",
        "--fail",
        "clFinish:-5",
        &log_flag,
        "--profile",
    ];
    let script = r#"test "$1" = "it's here" && "$0"; exit"#;
    let swept = program("swept");
    let stack = pocl();
    let (outcome, report) =
        sweep(&stack, &flags, &["sh", "-c", script, swept.to_str().unwrap(), "it's here"]);
    outcome.exits(1).complains("twice");
    assert_eq!(column(&report, "outcome"), ["crashed"]);
    assert_eq!(fs::read_to_string(log).unwrap().matches("clEnqueueMapBuffer(").count(), 1);

    let command = column(&report, "command")[0];
    assert!(command.starts_with("clscope run --guard --fail clFinish:-5 --fail "), "{command}");
    let repeated = run(stack.command("sh").args(["-c", &command.replacen("clscope", CLSCOPE, 1)]));
    repeated.exits(139).complains("clEnqueueMapBuffer failed with CL_MAP_FAILURE");
}

#[test]
fn a_sweep_with_nothing_amiss_exits_with_0_and_error_exitcode_replaces_1() {
    let swept = [program("swept")];
    sweep(&pocl(), &["--sweep=clGetPlatformIDs", "--error-exitcode", "9"], &swept).0.exits(0);
    sweep(&pocl(), &["--sweep=clFinish", "--error-exitcode", "9", "--no-check"], &swept).0.exits(9);
}

#[test]
fn an_emulated_device_holds_for_every_run_and_in_each_row_s_command() {
    let script = "clinfo -l | grep -q 'Device #0: Played' && exec clinfo -l --prop NAME";
    let flags = ["--sweep=clGetDeviceInfo", "--sweep-calls", "5", "--set", "name=Played"];
    let (_, report) = sweep(&mock(), &flags, &["sh", "-c", script]);
    assert_eq!(report["exit"], 0);
    assert!(
        rows(&report).len() > 2 && !column(&report, "outcome").contains(&"not-reached"),
        "{report:#}"
    );
    assert!(column(&report, "command")[0].starts_with("clscope run --set 'name=Played' --fail "));
}

#[test]
fn a_stripped_client_has_the_same_sites_in_every_run() {
    let (_, report) = sweep(&mock(), &["--sweep", "--sweep-calls", "2"], &["clinfo", "-l"]);
    assert!(
        rows(&report).len() > 5 && !column(&report, "outcome").contains(&"not-reached"),
        "{report:#}"
    );
    assert!(column(&report, "rule").iter().all(|rule| rule.contains("@clinfo+0x")), "{report:#}");
    assert!(column(&report, "rule").iter().any(|rule| rule.contains(":2@")), "{report:#}");
    assert_eq!(report["rows"][0]["outcome"], "handled");
    assert!(report["rows"][0]["output"][0].as_str().unwrap().contains("error -6"), "{report:#}");
}

#[test]
fn ffmpeg_handles_a_launch_that_fails() {
    let command = "ffmpeg -v error -init_hw_device opencl=cl:0.0 -filter_hw_device cl \
        -f lavfi -i testsrc2=s=128x96:r=5:d=0.2 \
        -vf format=yuv420p,hwupload,transpose_opencl,hwdownload,format=yuv420p -f md5 -";
    let command: Vec<_> = command.split_whitespace().collect();
    let (outcome, report) =
        sweep(&pocl(), &["--sweep=clEnqueueNDRangeKernel", "--no-check"], &command);
    outcome.exits(0).prints("Failed to enqueue kernel: -5");
    assert_eq!(column(&report, "outcome"), ["handled"]);
}

#[test]
fn every_run_gets_the_same_standard_input() {
    let script =
        r#"echo -l | "$0" run --sweep=clGetPlatformIDs -- sh -c 'read flag && exec clinfo $flag'"#;
    let outcome = run(mock().command("sh").args(["-c", script, CLSCOPE])).exits(0);
    assert!(
        outcome.stdout.contains("handled") && !outcome.stdout.contains("not reached"),
        "{outcome:?}"
    );
}

#[test]
fn a_hung_run_is_killed_with_its_daemon() {
    let folder = tempfile::tempdir().unwrap();
    let pid_file = folder.path().join("pid");
    let flags = ["--sweep", "--sweep-timeout", "8"];
    let (outcome, report) = sweep(&mock(), &flags, &[&program("stubborn"), &pid_file]);
    outcome.exits(1).prints("still running after 8 s: \"still waiting\"");
    assert_eq!(column(&report, "outcome"), ["hung"]);
    assert!(is_gone(&pid_file));
}

#[test]
fn an_interrupted_sweep_reports_what_it_has_and_leaves_nothing_behind() {
    let (folder, temporary) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (pid_file, report) = (folder.path().join("pid"), folder.path().join("sweep.json"));
    let stack = mock().env("TMPDIR", temporary.path());
    let mut command = stack.command(CLSCOPE);
    command.args(["run", "--sweep", "--sweep-timeout", "300", "--report"]).arg(&report);
    command.arg(program("stubborn")).arg(&pid_file).stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !fs::read_to_string(&pid_file).is_ok_and(|pid| pid.ends_with('\n')) {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(10));
    }
    run(stack.command("sh").args(["-c", "kill -TERM $0", &child.id().to_string()])).exits(0);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), None);
    assert!(String::from_utf8_lossy(&output.stdout).contains("Interrupted, with 1 to go"));
    assert_eq!(read_report(&report)["planned"], 1);
    assert!(is_gone(&pid_file));
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
fn a_program_that_cannot_be_swept_is_refused_with_the_reason() {
    let cases: [(&[&str], &str); 5] = [
        (&["--sweep", "true"], "exits with status 0, and no OpenCL call is seen"),
        (&["--sweep", "sh", "-c", "kill -SEGV $$"], "left alone, the program is ended by SIGSEGV"),
        (&["--sweep", "--sweep-timeout", "0.1", "sleep", "1000"], "does not end within 0.1 s"),
        (&["--sweep=clFinish", "clinfo", "-l"], "makes no call of clFinish that succeeds"),
        (&["--sweep", "./no-such-program"], "cannot run `./no-such-program`"),
    ];
    for (arguments, message) in cases {
        clscope(&mock(), &[&["run"], arguments].concat()).exits(2).complains(message);
    }
}
