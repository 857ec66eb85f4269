//! Any two modes of `run` work together, or are refused with a reason before the program starts.

use std::fs;
use std::path::Path;

use clscope_testkit::{Outcome, run};
use serde_json::Value as Json;

use super::{findings, pocl};
use crate::CLSCOPE;
use crate::clients::ffmpeg;

/// The modes that go with any other. One run with all of them has each pair.
const WITH_ANY: &str = "--sanitize --guard --profile --sample 2 --trace trace.json --log=log \
    --dump dump --images software --as device.json \
    --set max-work-group-size=64 --fail clCreateBuffer:-4:999 --allow rule-not-fired \
    --deny warning --allow leak --report report.json --report report.html";

const NOT_WITH_A_SWEEP: [&str; 3] = ["--time-limit=300", "--break", "--report-every=0.5"];
const NOT_WITH_A_CAPTURE: [&str; 2] = ["--sources=sources", "--build-options=-DEXTRA"];

fn shell(folder: &Path, line: &str) -> Outcome {
    let stack = pocl().caching_in(folder);
    run(stack.command("sh").args(["-ec", line, CLSCOPE]).current_dir(folder))
}

#[test]
fn ffmpeg_filters_alike_under_all_modes_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, shell) = (folder.path(), |line: &str| shell(folder.path(), line));
    let report = || -> Json {
        serde_json::from_slice(&fs::read(folder.join("report.json")).unwrap()).unwrap()
    };
    let ffmpeg = ffmpeg(2, "transpose_opencl").join(" ");
    let bare = shell(&format!(
        "$0 snapshot -o device.json; $0 run --no-check --dump sources -- {ffmpeg}
         echo '// edited' | tee -a sources/*/program-1/source.cl >&2"
    ));
    let bare = bare.exits(0).prints("MD5=");

    let (one_run, experiment) = (NOT_WITH_A_SWEEP.join(" "), NOT_WITH_A_CAPTURE.join(" "));
    for (flags, message) in [
        ("--capture=capture", "saved 6 of 6"),
        (&format!("--no-check {experiment}"), "in the place of the program's source"),
    ] {
        let outcome = shell(&format!("$0 run {flags} {WITH_ANY} {one_run} -- {ffmpeg}"));
        assert_eq!(outcome.exits(0).complains(message).stdout, bare.stdout);
        let report = report();
        assert!(findings(&report).iter().all(|it| it["severity"] == "note"), "{report:#}");
        assert_eq!(report["sanitize"]["checked"], 6);
        assert!(report["kernels"]["transpose"]["device_ns"].as_u64() > Some(0), "{report:#}");
    }
    shell("grep -q transpose log && grep -q transpose trace.json && $0 replay capture").exits(0);

    shell(&format!("$0 run --sweep=clCreateContext {experiment} {WITH_ANY} -- {ffmpeg}")).exits(0);
    let row = &report()["rows"][0];
    assert_eq!(row["outcome"], "handled");
    let command = row["command"].as_str().unwrap().replacen("clscope", "$0", 1);
    shell(&command).complains("clCreateContext failed").complains("no launch to check");
}

#[test]
fn modes_that_do_not_go_together_are_refused_with_a_reason() {
    let folder = tempfile::tempdir().unwrap();
    let with_sweep = NOT_WITH_A_SWEEP.into_iter().chain(["--capture=c"]).map(|it| [it, "--sweep"]);
    for pair in with_sweep.chain(NOT_WITH_A_CAPTURE.map(|it| [it, "--capture=c"])) {
        let outcome = shell(folder.path(), &format!("$0 run {} -- touch started", pair.join(" ")));
        let [one, other] = pair.map(|flag| flag.split('=').next().unwrap());
        outcome.exits(2).complains(&format!("{one} cannot be used with {other}: "));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{pair:?}");
    }
}

#[test]
fn a_value_that_is_taken_for_the_program_gets_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    let shell = |words: &str| shell(folder.path(), &format!("$0 run {words}")).exits(2);
    shell("--sanitize memory -- true").complains("write --sanitize=memory");
    assert!(!shell("--sanitize -- ./missing").stderr.contains("--sanitize="));
}
