//! Builds as findings, for SARIF and for editors.

use std::path::Path;

use clscope::SourceFile;
use clscope_report::{Finding, KernelLocation, Related, Severity};
use clscope_spec::build_log::Sources;
use clscope_spec::text::listed;

use super::report::{Diagnostic, Location, Status};
use super::{Build, Builds};

impl Builds<'_> {
    /// Each error and warning, once for all the devices that have given it.
    pub fn findings(&self) -> Vec<Finding> {
        let mut all: Vec<(Finding, Vec<&str>)> = Vec::new();
        for build in &self.builds {
            let device = build.device.name();
            for finding in build.findings() {
                match all.iter_mut().find(|(known, _)| *known == finding) {
                    Some((_, devices)) if devices.contains(&device) => {}
                    Some((_, devices)) => devices.push(device),
                    None => all.push((finding, vec![device])),
                }
            }
        }
        let has_choice = self.snapshot.devices().nth(1).is_some();
        let named = all.into_iter().map(|(mut finding, devices)| {
            if has_choice {
                finding.message += &format!(" (on {})", listed(devices, "and"));
            }
            finding
        });
        named.collect()
    }

    /// What has kept drivers from being tried at all.
    pub fn failures(&self) -> Vec<String> {
        self.snapshot.failures.iter().map(ToString::to_string).collect()
    }
}

impl Build<'_> {
    fn findings(&self) -> Vec<Finding> {
        let report = &self.report;
        let mut found: Vec<_> = report.diagnostics.iter().map(|it| self.finding(it)).collect();
        // A compiler that crashes or refuses its options need not say anything.
        if report.status != Status::Built && found.iter().all(|it| it.severity != Severity::Error) {
            let finding = Finding::new("build-failed", report.message.clone().unwrap_or_default());
            let diagnostics = Some(report.rendered.clone()).filter(|log| !log.is_empty());
            found.push(Finding {
                diagnostics,
                kernel_location: Some(self.start().into()),
                ..finding
            });
        }
        found
    }

    fn finding(&self, diagnostic: &Diagnostic) -> Finding {
        let (id, severity) = match &*diagnostic.severity {
            "error" => ("build-failed", Severity::Error),
            "warning" => ("build-warning", Severity::Warning),
            _ => ("build-warning", Severity::Note),
        };
        let includes = diagnostic.included_from.iter().map(|at| ("included from here", Some(at)));
        let notes = diagnostic.notes.iter().map(|note| (&*note.message, note.location.as_ref()));
        let related = includes.chain(notes).map(|(label, at)| Related {
            label: label.to_owned(),
            kernel_location: at.map(|at| self.quoted(at)),
            ..Related::default()
        });
        let own = diagnostic.location.as_ref().map_or_else(|| self.start(), |at| self.quoted(at));
        Finding {
            kernel_location: Some(own.into()),
            related: related.collect(),
            ..Finding::new(id, &diagnostic.message).severity(severity)
        }
    }

    /// A place with the text of its line, by which SARIF's columns count characters and not bytes.
    fn quoted(&self, at: &Location) -> KernelLocation {
        // A `#line` can name anything, and opening a pipe would block.
        let read = |path: &Path| {
            Some(path.is_file().then(|| SourceFile::read(path))?.ok()?.text().to_vec())
        };
        let (name, text) = (self.file.display().to_string(), read(self.file).unwrap_or_default());
        let sources = Sources { name: &name, text: &text, include: &|path| read(path.as_ref()) };
        let source = sources.line(&at.file, at.line).and_then(|line| String::from_utf8(line).ok());
        KernelLocation { source, ..place(at) }
    }

    /// Stands for the whole file, where a linker or a driver names no line.
    fn start(&self) -> KernelLocation {
        place(&Location { file: self.file.display().to_string(), line: 1, column: None })
    }
}

fn place(Location { file, line, column }: &Location) -> KernelLocation {
    let number = |number: usize| u32::try_from(number).unwrap_or(0);
    let (file, line, column) = (Some(file.clone()), number(*line), column.map_or(0, number));
    KernelLocation { file, line, column, ..KernelLocation::default() }
}
