//! The files of `--report`. Each one's ending picks its form.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clscope_host::shell;
use clscope_run::{Report, Results};
use serde_json::json;

use super::Run;
use crate::messages;
use crate::output::{Format, Output, redaction};

impl Run {
    /// Those that are not standard output, which may be named once.
    pub(super) fn report_files(&self) -> Result<Vec<&PathBuf>> {
        let files: Vec<_> = self.report.iter().filter(|path| *path != Path::new("-")).collect();
        ensure!(self.report.len() - files.len() < 2, "--report names standard output twice");
        Ok(files)
    }

    pub(super) fn wants_page(&self) -> bool {
        self.report_outputs().any(|output| output.format() == Format::Html)
    }

    /// Writes every one, each whole or not at all. It may be called again with a later report.
    pub(super) fn write_reports(&self, report: &Report) -> Result<()> {
        let page = || match self.from {
            Some(_) => report.to_page_as_saved(),
            None => report.to_page(&redaction::without_arguments(&self.command)),
        };
        try_each(self.report_outputs(), |output| match output.format() {
            Format::Sarif => output.write_sarif("run", report.to_sarif()),
            _ => output.emit_with(page, || report.to_document(), || json!(report)),
        })
    }

    pub(super) fn write_sweep_reports(&self, results: &mut Results) -> Result<()> {
        // Only JSON may have the program's arguments.
        let json = json!(results);
        let (whole, short) =
            (shell::line(&self.command), redaction::without_arguments(&self.command));
        results.redact(
            |command| command.strip_suffix(&whole).unwrap_or_default().to_owned() + &short,
            |line| redaction::hide_arguments(line, &self.command[1..]),
        );
        let page = || results.to_page(&short);
        try_each(self.report_outputs(), |output| match output.format() {
            Format::Sarif => output.write_sarif("sweep", results.to_sarif()),
            _ => output.emit_with(page, || results.document_with_devices(), || json.clone()),
        })
    }

    fn report_outputs(&self) -> impl Iterator<Item = Output> {
        self.report.iter().map(|path| Output::to_file(path).or_json())
    }
}

/// One file that cannot be written does not cost the others.
fn try_each(
    outputs: impl Iterator<Item = Output>,
    write: impl Fn(Output) -> Result<()>,
) -> Result<()> {
    messages::fail_with_all(outputs.filter_map(|output| write(output).err()))
}
