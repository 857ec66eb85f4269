//! `clscope diff` of two runs' reports.

use std::fs;

use clscope_testkit::{Outcome, Stack, folder_with, run};
use serde_json::{Value as Json, json};

use super::{pocl, program, supervise};
use crate::{CLSCOPE, document};

pub(crate) fn diff(reports: [&Json; 2], flags: &[&str]) -> Outcome {
    let [before, after] = reports.map(Json::to_string);
    let folder = folder_with(&[("before.json", &before), ("after.json", &after)]);
    let stack = Stack::empty();
    let mut command = stack.command(CLSCOPE);
    run(command.current_dir(&folder).args(["diff", "before.json", "after.json"]).args(flags))
}

fn compared(reports: [&Json; 2]) -> Json {
    let outcome = diff(reports, &["--json"]);
    let comparison = document("run-diff", &outcome);
    outcome.exits(i32::from(comparison["same"] == false));
    comparison
}

/// A run on a GPU, in which each kernel is launched a hundred times for so many microseconds.
pub(crate) fn on_gpu(kernels: &[(&str, u64)], findings: Json) -> Json {
    let kernel = |&(name, us): &(&str, u64)| {
        let ns = 1_000 * us;
        let times = json!({
            "launches": 100, "timed_launches": 100, "device_ns": 100 * ns,
            "shortest_ns": ns - ns / 100, "quartiles_ns": [ns, ns, ns + ns / 100], "longest_ns": 2 * ns,
        });
        (name.to_owned(), times)
    };
    json!({
        "format": "clscope-run", "version": 1, "attached": true, "exit": 0, "processes": [], "calls": {},
        "kernels": Json::Object(kernels.iter().map(kernel).collect()),
        "profile": {
            "run_ns": 900_000_000, "advice_threshold_ns": 10_000_000,
            "devices": [{"name": "GPU", "is_cpu": false, "commands": 100}],
            "transfers": {}, "builds": [], "peak_memory_bytes": 4096, "untimed_commands": 0,
        },
        "findings": findings,
    })
}

fn verdicts<'a>(rows: &'a Json, name: &str, figure: &str) -> Vec<(&'a str, &'a str)> {
    let verdict = |row: &'a Json| row.get(figure).unwrap_or(row)["verdict"].as_str().unwrap();
    rows.as_array().unwrap().iter().map(|row| (row[name].as_str().unwrap(), verdict(row))).collect()
}

#[test]
fn a_mended_program_has_fewer_transfers_and_its_advice_has_gone() {
    let report = |more: &[&str]| {
        let slow = program("slow");
        let command = [&[slow.to_str().unwrap(), "transfers"], more].concat();
        supervise(&pocl(), &["--profile"], &command).1
    };
    let (mended, slow) = (report(&["mended"]), report(&[]));
    let comparison = compared([&slow, &mended]);
    let writes = &comparison["transfers"][0];
    assert_eq!(writes["count"], json!({"before": 4000, "after": 8, "verdict": "lower"}));
    assert_eq!(writes["bytes"], json!({"before": 64_000, "after": 64_000, "verdict": "same"}));
    assert_eq!(comparison["kernels"][0]["launches"]["verdict"], "same");
    assert_eq!(comparison["findings"][0]["id"], "small-transfers");
    assert_eq!(comparison["findings"][0]["after"], 0);
    diff([&slow, &mended], &[]).exits(1).prints("4000 -> 8").prints("note: small-transfers");
    diff([&slow, &slow], &[]).exits(0).prints("nothing differs beyond noise");
}

#[test]
fn only_a_change_of_time_beyond_noise_is_claimed() {
    let before = on_gpu(&[("a", 1000), ("b", 1000), ("c", 1000), ("old", 50)], json!([]));
    let after = on_gpu(&[("a", 250), ("b", 1020), ("c", 1200), ("new", 40)], json!([]));
    assert_eq!(
        verdicts(&compared([&before, &after])["kernels"], "name", "device_ns"),
        [
            ("a", "lower"),
            ("c", "higher"),
            ("old", "lower"),
            ("new", "higher"),
            ("b", "within_noise")
        ]
    );
    let text = diff([&before, &after], &[]).stdout;
    let row = |name: &str| text.lines().find(|it| it.starts_with(&format!("{name} "))).unwrap();
    assert!(row("a").ends_with("100 ms -> 25.0 ms  4.0 times faster"), "{text}");
    assert!(
        row("b").ends_with("within noise") && row("c").ends_with("1.20 times slower"),
        "{text}"
    );

    let [mut before, mut after] = [1000, 1200].map(|us| on_gpu(&[("c", us)], json!([])));
    for report in [&mut before, &mut after] {
        report["profile"]["devices"][0]["is_cpu"] = true.into();
    }
    assert_eq!(compared([&before, &after])["same"], true);
}

#[test]
fn a_cold_cache_of_kernels_is_no_difference_and_fewer_builds_are_one() {
    let built = |count: u64, ms: u64, work_ms: u64| {
        let mut report = on_gpu(&[], json!([]));
        let (profile, host_ns) = (&mut report["profile"], 1_000_000 * ms);
        profile["builds"] = json!([{"call": "clBuildProgram", "count": count, "host_ns": host_ns}]);
        (profile["run_ns"], profile["work_ns"]) = (host_ns.into(), (1_000_000 * work_ms).into());
        report
    };
    assert_eq!(compared([&built(1, 3000, 100), &built(1, 50, 120)])["same"], true);
    let fewer = compared([&built(40, 2000, 2050), &built(1, 50, 100)]);
    assert_eq!(
        [&fewer["builds"]["host_ns"]["verdict"], &fewer["work_ns"]["verdict"]],
        ["lower"; 2]
    );
}

#[test]
fn a_finding_that_has_only_moved_stays_and_faint_advice_is_noise() {
    let finding = |id: &str, file: &str, line: u32, lost_ns: Option<u64>| {
        json!({
            "id": id, "severity": "note", "count": line, "title": "t", "message": "m", "lost_ns": lost_ns,
            "location": {"file": file, "line": line, "function": "main"},
        })
    };
    let (faint, clear) = (Some(11_000_000), Some(90_000_000));
    let before = json!([
        finding("leak", "/one/a.c", 7, None),
        finding("frequent-waits", "a.c", 8, faint),
        finding("repeated-build", "a.c", 9, clear),
    ]);
    let after =
        json!([finding("leak", "/two/a.c", 17, None), finding("data-race", "a.c", 1, None)]);
    let comparison = compared([&on_gpu(&[], before), &on_gpu(&[], after)]);
    assert_eq!(
        verdicts(&comparison["findings"], "id", ""),
        [
            ("data-race", "higher"),
            ("repeated-build", "lower"),
            ("frequent-waits", "within_noise"),
            ("leak", "same")
        ]
    );
}

#[test]
fn a_report_of_the_first_release_compares_and_what_else_differs_is_said() {
    let released: Json = serde_json::from_str(include_str!("../released/run-1.json")).unwrap();
    assert_eq!(compared([&released, &released])["same"], true);
    let mut other = released.clone();
    other.as_object_mut().unwrap().remove("profile");
    other["exit"] = 77.into();
    other["devices"] =
        json!([{"name": "\x1b[2J", "platform": "", "driver_version": "", "version": ""}]);
    assert_eq!(compared([&released, &other])["peak_memory_bytes"]["verdict"], "unknown");
    diff([&released, &other], &[])
        .exits(1)
        .prints("after.json has no times")
        .prints("is 77 after")
        .prints(r"\x1b[2J");
}

#[test]
fn anything_but_two_whole_reports_of_runs_is_refused() {
    let report = on_gpu(&[("a", 1)], json!([]));
    let snapshot = serde_json::from_str(include_str!("../released/snapshot-1.json")).unwrap();
    diff([&snapshot, &report], &[]).exits(2).complains("before.json as the report of a run");
    diff([&report, &report], &["after.json"]).exits(2).complains("two at a time");
    diff([&report, &report], &["--all"]).exits(2).complains("do not apply");

    let (text, stack) = (report.to_string(), Stack::empty());
    let folder = folder_with(&[("whole.json", &text)]);
    fs::write(folder.path().join("cut.json"), &text[..text.len() / 2]).unwrap();
    let shell =
        |line: &str| run(stack.command("sh").current_dir(&folder).args(["-c", line, CLSCOPE]));
    shell("$0 diff whole.json cut.json").exits(2).complains("EOF while parsing");
    shell("cat whole.json | $0 diff - whole.json").exits(0).prints("From standard input to");
}
