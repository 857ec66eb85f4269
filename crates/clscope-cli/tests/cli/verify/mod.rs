//! `clscope verify`.

mod drivers;
mod images;
mod sabotage;

use clscope_testkit::{Driver, Mock, Stack, run, test_with};
use serde_json::Value as Json;

use crate::{CLSCOPE, clscope, document};

/// The report on a stack's one device.
struct Report(Json);

impl Report {
    /// Also asserts that the exit status agrees with it.
    #[track_caller]
    fn of(stack: &Stack, flags: &[&str]) -> Self {
        let outcome = clscope(stack, &[&["verify", "--json"], flags].concat());
        let json = document("verify", &outcome);
        outcome.exits(if json["passed"] == true { 0 } else { 1 });
        Self(json)
    }

    fn findings(&self) -> &[Json] {
        self.0["findings"].as_array().unwrap()
    }

    fn ids(&self) -> Vec<&str> {
        self.findings().iter().map(|finding| finding["id"].as_str().unwrap()).collect()
    }

    /// The first finding whose message has `words`.
    #[track_caller]
    fn finding(&self, words: &str) -> &Json {
        let has_words = |finding: &&Json| finding["message"].as_str().unwrap().contains(words);
        let found = self.findings().iter().find(has_words);
        found.unwrap_or_else(|| panic!("no {words:?} in {:#?}", self.messages()))
    }

    fn messages(&self) -> Vec<&Json> {
        self.findings().iter().map(|finding| &finding["message"]).collect()
    }

    /// How many checks are `passed`, `failed` or `skipped`.
    fn count(&self, status: &str) -> u64 {
        let topics = self.0["devices"][0]["topics"].as_object().unwrap();
        topics.values().map(|counts| counts[status].as_u64().unwrap()).sum()
    }

    #[track_caller]
    fn assert_passes_at_least(&self, checks: u64) {
        assert_eq!(self.0["passed"], true, "{:#?}", self.messages());
        assert_eq!((self.count("failed"), self.count("skipped")), (0, 0));
        assert!(self.count("passed") >= checks, "only {} checks", self.count("passed"));
    }
}

#[test]
fn without_a_device_nothing_passes() {
    assert_eq!(Report::of(&Stack::empty(), &[]).0["passed"], false);
    clscope(&Stack::of(Driver::Oclgrind), &["verify", "-d", "7:0"]).exits(1).complains("7:0");
}

#[test_with(conda_forge)]
fn a_device_that_crashes_at_once_costs_no_other_device() {
    let stack = Stack::of_mock(&Mock::new().fault_at("CONTEXT", "CRASHES")).with(Driver::Intel);
    let report = Report::of(&stack, &[]);
    assert_eq!(report.ids(), ["device-unusable"]);
    assert_eq!(report.finding("SIGSEGV")["device"], "0:0");
    assert_eq!(report.0["devices"][1]["passed"], true);
    Report::of(&stack, &["-d", "cpu"]).assert_passes_at_least(100);
}

#[test]
fn an_unwritable_file_is_refused_before_any_check_runs() {
    let stack = Stack::of_mock(&Mock::new().fault_at("LOADING", "PRINTS"));
    let outcome = clscope(&stack, &["verify", "-o", "/nowhere/report.json"]).exits(2);
    assert_eq!(outcome.complains("cannot write /nowhere/report.json").stderr.lines().count(), 1);
}

#[test_with(conda_forge)]
fn progress_shows_at_a_terminal_only() {
    let stack = Stack::of(Driver::Intel).env("TERM", "xterm");
    let line = format!("stty cols 100 rows 24; '{CLSCOPE}' verify");
    let outcome = run(stack.command("script").args(["-qec", &line, "/dev/null"]));
    outcome.exits(0).prints("device 0:0 [").prints("building kernels").prints("Passed all");
    assert_eq!(clscope(&stack, &["verify"]).exits(0).stderr, "");
}
