//! `--allow`, `--deny` and `--suppressions`.

use clscope_testkit::{Outcome, folder_with, run};
use serde_json::{Value as Json, json};

use super::stacks::{c_program, line};
use super::{findings, pocl, supervise};
use crate::CLSCOPE;

fn judge(flags: &[&str]) -> (Outcome, Json) {
    let flags = [&["--sanitize=memory", "--error-exitcode", "7"], flags].concat();
    supervise(&pocl(), &flags, &[c_program(), "mistakes".into()])
}

fn verdicts(report: &Json) -> Vec<String> {
    let verdict = |it: &Json| format!("{} {}", it["severity"], it["id"]).replace('"', "");
    findings(report).iter().map(verdict).collect()
}

#[test]
fn a_project_accepts_what_it_knows_and_fails_on_the_rest() {
    let known = format!("uneven-work-groups@places.c:{}", line("places.c", "FAILURE"));
    let text = format!("\u{feff}# Known.\r\n\r\n{known}\r\nleak@make # A cache.\r\ndata-race\r\n");
    let folder = folder_with(&[("known.txt", &text)]);
    let file = folder.path().join("known.txt").display().to_string();
    let flags = ["--suppressions", &file, "--allow", "out-of-bounds-write@fill"];

    let (outcome, report) = judge(&flags);
    assert_eq!(verdicts(&report), ["error uneven-work-groups"]);
    assert_eq!(report["allowed"][1], json!({"rule": known, "findings": 1}));
    let said = outcome.exits(7).complains("the rule `data-race` has allowed nothing").stderr;
    assert!(said.ends_with("1 error (3 more allowed)\n") && !said.contains("size 100"), "{said}");

    let (outcome, _) = judge(&["--allow", "*@places.c", "--deny", "warning"]);
    outcome.exits(0).complains("no findings (4 allowed)");
}

#[test]
fn what_is_denied_is_an_error_in_a_saved_report_too() {
    let errors = ["--allow", "uneven-work-groups", "--allow", "out-of-bounds-write"];
    let (outcome, report) = judge(&errors);
    outcome.exits(0).complains("warning: 1 buffer leaked");
    let (outcome, denied) = judge(&[&errors[..], &["--deny", "warning"]].concat());
    outcome.exits(7).complains("error: 1 buffer leaked");
    assert_eq!([verdicts(&report), verdicts(&denied)], [["warning leak"], ["error leak"]]);

    let folder = folder_with(&[("run.json", &report.to_string())]);
    for (flag, status) in [("--deny", 7), ("--allow", 0)] {
        let flags = ["run", "--from", "run.json", "--error-exitcode", "7", flag, "leak"];
        let shown = run(pocl().command(CLSCOPE).args(flags).current_dir(&folder)).exits(status);
        assert_eq!(shown.stdout.contains("leaked"), status == 7, "{shown:?}");
    }
}

#[test]
fn a_bad_rule_is_refused_before_the_program_starts() {
    let folder = folder_with(&[("bad.txt", "leak\n\ndata-rase\n"), ("good.txt", "leak\n")]);
    let cases: [(&[&str], _); 6] = [
        (&["--allow", "leek"], "--allow leek: no finding has the id `leek`; did you mean leak?"),
        (&["--deny", "warnings"], "did you mean warning"),
        (&["--deny", "leak@a.c"], "it takes no place"),
        (&["--suppressions", "bad.txt"], "cannot read bad.txt: line 3: no finding has the id"),
        (&["--suppressions", "none.txt"], "cannot read none.txt: No such file"),
        (&["--suppressions", "good.txt", "--report", "good.txt"], "an input"),
    ];
    for (flags, complaint) in cases {
        let stack = pocl();
        let mut clscope = stack.command(CLSCOPE);
        clscope.arg("run").args(flags).args(["touch", "started"]).current_dir(&folder);
        run(&mut clscope).exits(2).complains(complaint);
    }
    assert!(!folder.path().join("started").exists());
}
