//! A run's results for other tools: as SARIF, and as a line for each finding.

use clscope_report::sarif::Log;

use crate::finding::{self, Finding};
use crate::report::Report;

impl Report {
    /// For code scanning.
    pub fn to_sarif(&self) -> Log {
        let has_lost_sight = self.findings.iter().any(|finding| finding.id == "not-followed");
        Log {
            findings: self.findings.clone(),
            program: self.processes.first().map(|process| process.program.clone()),
            is_complete: self.is_attached() && !has_lost_sight && !self.running,
            ..Log::default()
        }
    }

    /// For an editor, with the totals at the end.
    pub fn to_lines(&self) -> String {
        let lines: String = self.findings.iter().map(Finding::to_line).collect();
        lines + &self.last_line()
    }

    /// Closes a run whose findings have all been shown, on a line each.
    pub fn print_short_summary(&self) {
        finding::tell(&self.last_line());
    }

    fn last_line(&self) -> String {
        self.unused_rules().chain([format!("clscope: {}\n", self.outcome())]).collect()
    }
}
