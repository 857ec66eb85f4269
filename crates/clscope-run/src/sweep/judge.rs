//! What became of a failure, judged by how its run differs from two undisturbed ones.

use std::collections::BTreeSet;
use std::time::Duration;

use clscope_report::Severity;
use clscope_spec::function::{Returns, Role};
use clscope_spec::text::counted;

use super::results::{FailureOutcome, Row};
use super::runner::Run;
use super::transcript::Transcript;
use crate::ending::{self, Ending};
use crate::failing::{self, FailRule, Target};
use crate::finding::Finding;
use crate::report::Report;

const MOST_LINES_KEPT: usize = 5;
/// A shell gives a child's signal as its own exit status, with this added.
const SIGNAL_BASE: i32 = 128;

/// What the program does when left alone. Whatever differs between the two runs is ignored.
pub(super) struct Baseline<'a> {
    runs: [&'a Run; 2],
    /// What both have printed.
    always_printed: Transcript,
}

/// The signal with which the program has crashed, or a command in its script.
pub(super) fn fault(report: &Report) -> Option<i32> {
    Ending::Signalled(report.exit - SIGNAL_BASE).fault()
}

pub(super) fn has_fired(rule: &FailRule, report: &Report) -> bool {
    let rule = rule.to_string();
    report.injections.iter().any(|injection| injection.rule == rule && injection.fired > 0)
}

impl<'a> Baseline<'a> {
    pub(super) fn of(runs: [&'a Run; 2]) -> Self {
        Self { runs, always_printed: runs[0].transcript.common_with(&runs[1].transcript) }
    }

    fn reports(&self) -> [&Report; 2] {
        self.runs.map(|run| &run.finished.report)
    }

    fn new_lines(&self, run: &Run) -> Vec<String> {
        run.transcript.not_in(&self.runs.map(|usual| &usual.transcript))
    }

    /// How a run has departed from them, if it has.
    pub(super) fn departure(&self, run: &Run) -> Option<String> {
        let report = &run.finished.report;
        if self.reports().iter().all(|usual| usual.exit != report.exit) {
            Some(format!("exit status {}", report.exit))
        } else if !self.new_lines(run).is_empty() {
            Some("new output".to_owned())
        } else if self.has_other_calls(report) {
            Some("made other calls".to_owned())
        } else if !self.always_printed.not_in(&[&run.transcript]).is_empty() {
            Some("printed less".to_owned())
        } else {
            None
        }
    }

    fn has_other_calls(&self, report: &Report) -> bool {
        let [first, second] = self.reports();
        let names: BTreeSet<_> = second.calls.keys().chain(report.calls.keys()).collect();
        names.into_iter().any(|name| {
            let count = |report: &Report| report.calls.get(name).map(|calls| calls.count);
            count(first) == count(second) && count(report) != count(second)
        })
    }

    /// The errors and warnings that are new, and the leaks that have grown, by how much they have.
    fn new_findings(&self, report: &Report) -> Vec<Finding> {
        let beyond_usual = |finding: &Finding| {
            let known = self.reports().into_iter().flat_map(|usual| &usual.findings);
            let alike = known.filter(|known| known.is_of_a_kind_with(finding));
            match alike.map(|known| known.count).max() {
                None => Some(finding.clone()),
                Some(usual) if finding.is_leak() && finding.count > usual => {
                    Some(Finding { count: finding.count - usual, ..finding.clone() })
                }
                Some(_) => None,
            }
        };
        let is_telling = |finding: &&Finding| {
            finding.severity != Severity::Note && finding.id != failing::CARRIED_ON
        };
        report.findings.iter().filter(is_telling).filter_map(beyond_usual).collect()
    }

    /// Fills in a row from the run in which its rule was in force.
    pub(super) fn judge(&self, row: &mut Row, run: &Run, limit: Duration) {
        let report = &run.finished.report;
        row.exit = report.exit;
        row.output = self.new_lines(run);
        row.output.truncate(MOST_LINES_KEPT);
        row.findings = self.new_findings(report);
        (row.outcome, row.detail) = if run.is_timed_out {
            let time = format!("still running after {} s", limit.as_secs_f64());
            (FailureOutcome::Hung, time + &call_in_progress(&row.findings))
        } else if !has_fired(&row.rule, report) {
            (FailureOutcome::NotReached, "the call was not made in this run".to_owned())
        } else if let Some(crash) = self.crash(report) {
            (FailureOutcome::Crashed, crash + &call_in_progress(&row.findings))
        } else {
            self.judge_survivor(run, &row.findings)
        };
    }

    fn crash(&self, report: &Report) -> Option<String> {
        let has_lost_process = self.reports().iter().all(|usual| report.vanished > usual.vanished);
        let lost = has_lost_process.then(|| "a process ended without its exit handlers".to_owned());
        fault(report).or(report.signal).map(ending::signal_name).or(lost)
    }

    fn judge_survivor(&self, run: &Run, findings: &[Finding]) -> (FailureOutcome, String) {
        if let Some(proof) = findings.iter().find(|finding| finding.id == failing::IGNORED) {
            return (FailureOutcome::Ignored, proof.message.clone());
        }
        let Some(departure) = self.departure(run) else {
            return (FailureOutcome::Ignored, "ran as usual".to_owned());
        };
        match findings
            .iter()
            .filter(|finding| finding.is_leak())
            .map(|leak| leak.count)
            .sum::<u64>()
        {
            0 => (FailureOutcome::Handled, departure),
            leaks => {
                (FailureOutcome::Leaked, format!("{} left, {departure}", counted(leaks, "object")))
            }
        }
    }
}

fn call_in_progress(findings: &[Finding]) -> String {
    let endings = findings.iter().filter(|finding| matches!(&*finding.id, "crashed" | "killed"));
    let call = endings.filter_map(|finding| finding.call).next();
    call.map_or(String::new(), |call| format!(" in {}", call.name()))
}

/// Whether a row's run may have gone otherwise only for want of the call's work, with no one
/// having looked at its status. Where a call gives a handle or a count, testing that is as good.
pub(super) fn may_be_unchecked(row: &Row) -> bool {
    let Target { function, code } = row.rule.target;
    let gives_count =
        function.parameters().iter().any(|parameter| parameter.role == Role::CountOut);
    let spellings = [code.raw().to_string(), code.to_string()];
    let names_code = |line: &String| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'));
        words.any(|word| spellings.iter().any(|spelling| spelling == word))
    };
    matches!(row.outcome, FailureOutcome::Handled | FailureOutcome::Leaked)
        && function.returns() == Returns::Status
        && !gives_count
        && !row.output.iter().any(names_code)
}
