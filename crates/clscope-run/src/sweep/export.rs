//! A sweep's faults for other tools: as SARIF, and as a line each.

use clscope_report::Severity;
use clscope_report::sarif::Log;
use clscope_spec::function::Function;

use super::results::{FailureOutcome, Results, Row};
use crate::failing;
use crate::finding::Finding;

impl Results {
    /// For code scanning.
    pub fn to_sarif(&self) -> Log {
        let is_complete = self.rows.len() == self.planned;
        Log { findings: self.faults().collect(), is_complete, ..Log::default() }
    }

    /// For an editor, with the totals at the end.
    pub fn to_lines(&self) -> String {
        let lines: String = self.faults().map(|fault| fault.to_line()).collect();
        format!("{lines}clscope: {}\n", self.totals())
    }

    fn faults(&self) -> impl Iterator<Item = Finding> {
        self.rows.iter().filter(|row| row.is_fault()).filter_map(Row::fault)
    }
}

impl Row {
    /// It stands at the failed call, which is where the program must change.
    pub(super) fn fault(&self) -> Option<Finding> {
        let (id, severity, what) = match self.outcome {
            FailureOutcome::NotReached | FailureOutcome::Handled => return None,
            FailureOutcome::Leaked => ("leaked-after-failure", Severity::Warning, "leaks after"),
            FailureOutcome::Ignored => (failing::IGNORED, Severity::Error, "ignores"),
            FailureOutcome::Hung => ("hung-after-failure", Severity::Error, "hangs after"),
            FailureOutcome::Crashed => ("crashed-after-failure", Severity::Error, "crashes after"),
        };
        let finding = Finding::new(id, &self.detail)
            .severity(severity)
            .title(format!("the program {what} a failure of {}", self.call))
            .fix(format!("repeat it with --fail {}", self.rule));
        let call = Function::from_name(self.call);
        Some(Finding {
            call,
            location: self.location.clone(),
            stack: self.stack.clone(),
            ..finding
        })
    }
}
