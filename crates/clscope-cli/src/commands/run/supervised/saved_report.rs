//! `run --from`: shows the report of an earlier run.

use std::path::Path;
use std::process;

use anyhow::{Context, Result};
use clscope_run::Report;

use super::Run;
use crate::output::Output;
use crate::{Verdict, saved};

impl Run {
    pub(super) fn show_saved(&self, path: &Path) -> Result<Verdict> {
        let report = saved::bytes(path).and_then(|bytes| Ok(Report::read(&bytes)?));
        let report = report.with_context(|| format!("cannot read {}", saved::name(path)))?;
        if self.report.is_some() {
            self.write_report(&report, || report.to_page_as_saved())?;
        } else {
            let output = Output::default();
            output.write(report.to_text(output.terminal().colour))?;
        }
        match self.error_exitcode.filter(|_| !report.passes()) {
            Some(code) => process::exit(code.into()),
            None => Ok(Verdict::Yes),
        }
    }
}
