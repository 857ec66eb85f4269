//! Looking at a program while it runs: `--break` and `--report-every`.

use clscope_testkit::run;
use serde_json::Value as Json;

use super::stacks::{c_program, line};
use super::{finding, pocl};
use crate::{CLSCOPE, assert_valid};

#[test]
fn gdb_stops_in_the_call_of_each_new_error() {
    let stack = pocl().env("DEBUGINFOD_URLS", "");
    let mut clscope = stack.command(CLSCOPE);
    clscope.args(["run", "--break", "--sanitize=memory", "--allow"]);
    clscope.arg(format!("*@places.c:{}", line("places.c", "SECOND FAILURE")));
    clscope.args(["--", "gdb", "-nx", "-batch", "-ex=run"]);
    clscope.args(["-ex=backtrace", "-ex=continue", "-ex=backtrace", "-ex=kill"]);
    let shown = run(clscope.arg("--args").arg(c_program()).arg("mistakes")).exits(0).stdout;
    let stops: Vec<_> = shown.split("received signal SIGTRAP").skip(1).collect();
    let [failure, overrun] = stops[..] else { panic!("{shown}") };
    for frame in [
        "clEnqueueNDRangeKernel",
        " in launch ",
        &format!("places.c:{}", line("places.c", "FAILURE")),
    ] {
        assert!(failure.contains(frame), "{shown}");
    }
    assert!(overrun.contains("clFinish") && overrun.contains(" in main "), "{shown}");
}

#[test]
fn the_report_so_far_is_written_while_the_program_runs() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#""$0" mistakes
        until grep -qs out-of-bounds-write ./*.json; do sleep 0.05; done
        cp ./*.json early"#;
    let stack = pocl();
    let mut clscope = stack.command(CLSCOPE);
    clscope.args(["run", "--sanitize=memory", "--report", "run.json", "--report-every", "0.1"]);
    run(clscope.args(["sh", "-c", script]).arg(c_program()).current_dir(&folder)).exits(0);
    let [early, last] = ["early", "run.json"].map(|name| -> Json {
        serde_json::from_slice(&std::fs::read(folder.path().join(name)).unwrap()).unwrap()
    });
    assert_valid("run", &early);
    assert_eq!((&early["running"], &last["running"]), (&true.into(), &Json::Null));
    assert_eq!(early["kernels"]["fill"]["launches"], 1);
    assert_eq!(early["calls"]["clEnqueueNDRangeKernel"], last["calls"]["clEnqueueNDRangeKernel"]);
    assert_eq!(finding(&early, "out-of-bounds-write"), finding(&last, "out-of-bounds-write"));
}
