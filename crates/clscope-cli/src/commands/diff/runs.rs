//! `clscope diff` of two reports of `run`.

use anyhow::{Context, Result, bail, ensure};
use clscope_run::{Report, RunComparison};
use serde_json::json;

use super::Diff;
use crate::{Verdict, saved};

/// Whether any of these files is a run's report.
pub(super) fn is_among(contents: &[Result<Vec<u8>>]) -> bool {
    contents.iter().flatten().any(|bytes| Report::is_in(bytes))
}

impl Diff {
    pub(super) fn compare_runs(&self, contents: Vec<Result<Vec<u8>>>) -> Result<Verdict> {
        let names = Vec::from_iter(self.files.iter().map(|path| saved::name(path)));
        let [before, after] = &names[..] else {
            bail!("reports of `run` are compared two at a time: give the earlier, then the later");
        };
        let has_device_flags = self.all || !self.machine.selectors().is_empty();
        ensure!(!has_device_flags, "--all and -d do not apply to reports of `run`");
        let read = |(bytes, name): (Result<Vec<u8>>, _)| {
            let report = bytes.and_then(|bytes| Ok(Report::read(&bytes)?));
            report.with_context(|| format!("cannot read {name} as the report of a run"))
        };
        let reports = contents.into_iter().zip(&names).map(read).collect::<Result<Vec<_>>>()?;
        let comparison = RunComparison::new([(before, &reports[0]), (after, &reports[1])]);
        self.output.emit_with(
            || comparison.to_page(),
            || comparison.to_document(),
            || json!(comparison),
        )?;
        Ok(comparison.is_same().into())
    }
}
