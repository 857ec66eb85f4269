//! `run --from`: the report of an earlier run.

use std::fs;

use clscope_testkit::{Outcome, Stack, folder_with};
use serde_json::{Value as Json, json};

use super::{pocl, program, supervise};
use crate::snapshot::assert_keeps;
use crate::{assert_valid, clscope};

/// `run --report` of release 0.1.0 wrote this file. It must never be changed.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/released/run-1.json");

fn released() -> Json {
    serde_json::from_slice(&fs::read(RELEASED).unwrap()).unwrap()
}

fn show(text: &str, flags: &[&str]) -> Outcome {
    let folder = folder_with(&[("run.json", text)]);
    let file = folder.path().join("run.json");
    clscope(&Stack::empty(), &[&["run", "--from", file.to_str().unwrap()], flags].concat())
}

/// What `--report` makes of a saved report, in a file of this name.
fn converted(report: &Json, name: &str) -> String {
    let folder = folder_with(&[]);
    let file = folder.path().join(name);
    show(&report.to_string(), &["--report", file.to_str().unwrap()]).exits(0);
    fs::read_to_string(file).unwrap()
}

#[test]
fn a_report_of_version_1_opens_whole() {
    let old = released();
    assert_valid("run", &old);
    assert_keeps(&old, &serde_json::from_str(&converted(&old, "again.json")).unwrap(), "");
    clscope(&Stack::empty(), &["run", "--from", RELEASED])
        .exits(0)
        .prints("plays 0:1 (Example Giant) of their-clinfo.txt")
        .prints("  --> blur.c:18 in apply_blur")
        .prints("Peak device memory");
}

#[test]
fn a_saved_report_shows_what_its_run_showed() {
    let (live, report) = supervise(&pocl(), &["--profile"], &[program("workload")]);
    let saved = show(&report.to_string(), &["--error-exitcode", "7"]).exits(7);
    let (shown, totals) = live.stderr.split_once("clscope: ").unwrap();
    assert!(shown.lines().count() > 20, "{shown}");
    // A saved report has the count of repeats in the finding itself.
    for line in shown.lines().filter(|line| !line.ends_with(" times")) {
        assert!(saved.stdout.contains(line), "no {line:?} in {}", saved.stdout);
    }
    saved.prints(&format!("{}. The program exited with status 0.", totals.trim()));
    assert_eq!(serde_json::from_str::<Json>(&converted(&report, "again.json")).unwrap(), report);
}

#[test]
fn keys_of_later_releases_are_ignored_and_a_later_version_is_refused_by_name() {
    let mut report = released();
    report["new"] = json!({"key": [1]});
    report["findings"][0]["call"] = "clFuture".into();
    show(&report.to_string(), &[]).exits(0);
    show(r#"{"format": "clscope-run", "version": 2}"#, &[])
        .exits(2)
        .complains("a clscope-run of version 2, and this clscope reads up to version 1");
}

#[test]
fn a_report_in_markdown_has_the_findings_in_a_block_and_the_profile_in_tables() {
    let markdown = converted(&released(), "run.md");
    let parts: Vec<_> = markdown.split("```").collect();
    assert!(parts[1].contains("\n  --> blur.c:18 in apply_blur\n"), "{markdown}");
    assert!(parts[2].contains("| darken |") && parts[2].ends_with("SIGTERM.\n"), "{markdown}");
}

#[test]
fn a_report_opens_as_it_was_pasted() {
    let plain = show(&released().to_string(), &[]).exits(0).stdout;
    let pasted = format!("\u{feff}Here it is:\r\n```json\r\n{:#}\r\n```\r\n", released());
    assert_eq!(show(&pasted, &[]).exits(0).stdout, plain);
}

#[test]
fn what_is_no_report_is_refused_with_the_cause() {
    let whole = released().to_string();
    for (text, cause) in [
        ("", "EOF while parsing"),
        (&whole[..whole.len() / 2], "EOF while parsing"),
        (r#"{"format": "clscope-snapshot", "version": 1}"#, r#"is "clscope-snapshot", not"#),
        (r#"{"format": "clscope-run", "version": 1}"#, "missing field `attached`"),
    ] {
        show(text, &[]).exits(2).complains("cannot read").complains(cause);
    }
    show(&whole, &["--", "./app"]).exits(2).complains("cannot be used with");
}

#[test]
fn a_hostile_report_stays_text_and_opens_no_file() {
    let secret = folder_with(&[("secret.c", "the secret line\n")]);
    let mut report = released();
    let finding = &mut report["findings"][0];
    finding["location"] = json!({"file": secret.path().join("secret.c"), "line": 1});
    for key in ["id", "title", "message", "fix", "diagnostics"] {
        finding[key] = "<blink>\x1b]0;".into();
    }
    for name in ["<blink>\x1b]0;", "other"] {
        report["calls"][name] = json!({"count": u64::MAX, "errors": u64::MAX});
        report["kernels"][name] = json!({
            "launches": u64::MAX, "timed_launches": 0,
            "device_ns": u64::MAX, "shortest_ns": 0, "longest_ns": 0,
        });
    }
    let text = show(&report.to_string(), &[]).exits(0).prints(r"<blink>\x1b]0;").stdout;
    let page = converted(&report, "run.html");
    assert!(page.contains("secret.c:1") && !page.contains("the secret line"));
    assert!(!page.contains("<blink>") && !page.contains('\x1b') && !text.contains('\x1b'));
}
