//! What a check decides about a call that has not been made yet.

use clscope_protocol::checks::Verdict;

use crate::finding::Finding;

/// What to do about the call, and what to say.
pub(super) struct CheckResult {
    pub(super) verdict: Verdict,
    pub(super) finding: Option<Finding>,
}

impl From<Verdict> for CheckResult {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, finding: None }
    }
}

impl CheckResult {
    pub(super) fn map_finding(self, change: impl FnOnce(Finding) -> Finding) -> Self {
        Self { finding: self.finding.map(change), ..self }
    }
}
