//! Calls that one helper function makes for two callers are told apart.

use clscope_testkit::run;
use serde_json::Value as Json;

use super::{c_program, line, own_lines};
use crate::CLSCOPE;
use crate::run::{finding, findings, pocl, supervise};

const FILE: &str = "places.c";

fn lines<const N: usize>(marks: [&str; N]) -> Vec<u64> {
    marks.map(|mark| line(FILE, mark)).into()
}

fn with_id<'a>(report: &'a Json, id: &str) -> Vec<&'a Json> {
    findings(report).iter().filter(|finding| finding["id"] == id).collect()
}

#[test]
fn a_second_mistake_is_shown_however_often_the_first_has_happened() {
    let flags = ["--sanitize=memory", "--profile"];
    let (outcome, report) = supervise(&pocl(), &flags, &[c_program(), "mistakes".into()]);
    let failures = with_id(&report, "uneven-work-groups");
    let failures: Vec<_> = failures.iter().map(|it| (own_lines(it, FILE), &it["count"])).collect();
    let (first, second) = (lines(["LAUNCH", "FAILURE"]), lines(["LAUNCH", "SECOND FAILURE"]));
    assert_eq!(failures, [(first, &300.into()), (second.clone(), &1.into())]);
    outcome.complains(&format!(
        "places.c:{} in main\n   = help: round the global size up to 56",
        second[1]
    ));

    let builds = report["profile"]["builds"].as_array().unwrap();
    let mut builds: Vec<_> = builds.iter().flat_map(|it| own_lines(it, FILE)).collect();
    builds.sort();
    assert_eq!(builds, lines(["BUILD", "SECOND BUILD"]));
}

#[test]
fn a_crash_has_the_stack_of_its_call() {
    let (_, report) = supervise(&pocl(), &[], &[c_program(), "crash".into()]);
    assert_eq!(own_lines(finding(&report, "crashed"), FILE), lines(["CRASH"]));
}

#[test]
fn a_rule_may_name_a_caller() {
    for place in [vec!["LEAK"], vec!["MAKE", "LEAK"]] {
        let place: Vec<_> = place.iter().map(|it| format!("{FILE}:{}", line(FILE, it))).collect();
        let rule = format!("clCreateBuffer:-4@{}", place.join(","));
        let flags = ["--sanitize=memory", "--fail", &rule];
        let (_, report) = supervise(&pocl(), &flags, &[c_program(), "mistakes".into()]);
        assert_eq!(own_lines(finding(&report, "injected-failure"), FILE), lines(["MAKE", "LEAK"]));
    }
}

#[test]
fn the_sweep_has_a_site_for_each_caller() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sweep.json");
    let stack = pocl();
    let mut clscope = stack.command(CLSCOPE);
    clscope.args(["run", "--sanitize=memory", "--sweep=clCreateBuffer", "--report"]).arg(&path);
    clscope.arg(format!("--allow=*@{FILE}:{}", line(FILE, "KEPT")));
    run(clscope.arg(c_program()).arg("mistakes"));
    let sweep: Json = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let rows = sweep["rows"].as_array().unwrap();
    let sites: Vec<_> = rows.iter().map(|row| own_lines(row, FILE)).collect();
    assert_eq!(sites, [lines(["MAKE", "KEPT"]), lines(["MAKE", "LEAK"])]);
    assert_eq!(
        [&rows[0]["allowed"], &rows[1]["allowed"]],
        [&true.into(), &Json::Null],
        "{sweep:#}"
    );
    for (row, site) in rows.iter().zip(sites) {
        assert_eq!(own_lines(finding(row, "injected-failure"), FILE), site);
    }
}
