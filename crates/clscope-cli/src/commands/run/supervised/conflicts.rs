//! The flags that do not go together, and why.

use anyhow::{Result, bail};

use super::Run;

impl Run {
    pub(super) fn refuse_conflicts(&self) -> Result<()> {
        let given = |is_given: bool, flag| is_given.then_some(flag);
        let sweep = given(self.sweep.is_some(), "--sweep");
        let capture = given(self.capture.is_some(), "--capture");
        let experiment = given(self.sources.is_some(), "--sources")
            .or(given(self.build_options.is_some(), "--build-options"));
        let time_limit = given(self.time_limit.is_some(), "--time-limit");
        let report_every = given(self.report_every.is_some(), "--report-every");
        let breaks = given(self.breaks, "--break");
        for (one, other, reason) in [
            (time_limit, sweep, "--sweep-timeout limits each of its runs"),
            (report_every, sweep, "Ctrl-C gives its report so far"),
            (breaks, sweep, "its runs have no terminal; give one row's rule to --fail"),
            (capture, sweep, "a capture is of one run; give one row's rule to --fail"),
            (
                experiment,
                capture,
                "a capture holds the program's own source and options; `clscope replay` tries \
                 others with --source and --build-options",
            ),
        ] {
            if let Some((one, other)) = one.zip(other) {
                bail!("{one} cannot be used with {other}: {reason}");
            }
        }
        Ok(())
    }
}
