//! `run --from`: shows the report of an earlier run.

use std::path::Path;
use std::process;

use anyhow::{Context, Result};
use clscope_run::Report;

use super::Run;
use crate::output::{Format, Output};
use crate::{Verdict, saved};

impl Run {
    pub(super) fn show_saved(&self, path: &Path) -> Result<Verdict> {
        let report = saved::bytes(path).and_then(|bytes| Ok(Report::read(&bytes)?));
        let mut report = report.with_context(|| format!("cannot read {}", saved::name(path)))?;
        self.policy()?.apply(&mut report);
        self.write_reports(&report)?;
        let output = Output::default();
        if self.format == Format::Short {
            output.write(report.to_lines())?;
        } else if self.report.is_empty() {
            output.write(report.to_text(output.terminal().colour))?;
        }
        match self.error_exitcode.filter(|_| !report.passes()) {
            Some(code) => process::exit(code.into()),
            None => Ok(Verdict::Yes),
        }
    }
}
