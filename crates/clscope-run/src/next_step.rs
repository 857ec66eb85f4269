//! What to try next, when a run has found nothing that accounts for a wrong result or a crash.

use clscope_report::{Finding, Severity};
use clscope_spec::text::printable;

use crate::report::Report;

impl Report {
    /// A line for the summary that says what the run could not see.
    pub(crate) fn next_step(&self) -> Option<String> {
        let is_bare_crash = |it: &Finding| it.id == "crashed" && it.fix.is_none();
        let is_a_lead =
            |it: &Finding| it.severity > Severity::Note && !it.is_leak() && !is_bare_crash(it);
        // Whoever times or captures a run is not looking for a bug in it.
        let has_other_aim = self.profile.is_some() || self.capture.is_some();
        if has_other_aim || self.running || self.findings.iter().any(is_a_lead) {
            return None;
        }
        let help = if self.sanitize.is_some() {
            let place = printable(self.non_blocking_read.as_ref()?);
            format!(
                "the read at {place} does not block; if a result is wrong, check that the host \
                 waits before it looks"
            )
        } else if self.kernels.is_empty() {
            return None;
        } else {
            "kernels were not checked; for a wrong result or a crash, use `clscope run --sanitize`"
                .to_owned()
        };
        Some(format!("help: {help}\n"))
    }
}
