//! A build's log, read and shown beside its source.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use clscope_spec::build_log::{self, Diagnostic, Sources, Style};

use super::options::Alias;
use super::source::{SourceFile, read_bounded};
use crate::Device;

/// What a program was made from, as far as its log refers to that.
#[derive(Debug)]
pub(super) struct Origin {
    pub(super) source: SourceFile,
    pub(super) headers: Vec<SourceFile>,
    pub(super) aliases: Vec<Alias>,
}

/// What the compiler said for one device.
///
/// It prints each diagnostic at its source line. After a failed build it also prints the lines that
/// are of no known form.
///
/// ```text
/// error: use of undeclared identifier 'radius'
///  --> kernels/blur.cl:7:18
///   |
/// 7 |     for (int i = radius; i > 0; i--) {
///   |                  ^^^^^^
/// ```
#[derive(Clone, Debug)]
pub struct BuildLog {
    device: Device,
    raw: String,
    diagnostics: Vec<Diagnostic>,
    failed: bool,
    origin: Arc<Origin>,
}

impl BuildLog {
    pub(super) fn new(device: Device, raw: String, failed: bool, origin: Arc<Origin>) -> Self {
        let diagnostics = build_log::parse(&origin.translate(&raw), &origin.source.name);
        Self { device, raw, diagnostics, failed, origin }
    }

    /// The device that was built for.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The log as the driver wrote it.
    pub fn raw(&self) -> &str {
        &self.raw
    }

    /// The errors and warnings in it, with the driver's temporary file names replaced by yours.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What it prints, with a terminal's colours.
    pub fn to_colored_string(&self) -> String {
        self.render(Style::Colored)
    }

    fn render(&self, style: Style) -> String {
        let Origin { source, .. } = &*self.origin;
        let include = |path: &str| self.origin.included(path);
        let sources = Sources { name: &source.name, text: &source.text, include: &include };
        build_log::render(
            &self.origin.translate(&self.raw),
            &self.diagnostics,
            self.failed,
            &sources,
            style,
        )
    }
}

impl fmt::Display for BuildLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style::Plain))
    }
}

impl Origin {
    pub(super) fn of(source: SourceFile) -> Self {
        Self { source, headers: Vec::new(), aliases: Vec::new() }
    }

    /// `log` with the paths that the user knows.
    fn translate(&self, log: &str) -> String {
        let replace =
            |log: String, alias: &Alias| log.replace(&alias.for_compiler, &alias.for_user);
        self.aliases.iter().fold(log.to_owned(), replace)
    }

    /// The text of the file that a log calls `path`.
    fn included(&self, path: &str) -> Option<Vec<u8>> {
        let path = Path::new(path);
        // Drivers put the headers that they are handed in a folder of their own.
        if let Some(header) = self.headers.iter().find(|header| path.ends_with(&header.name)) {
            return Some(header.text.clone());
        }
        // A `#line` can name anything, and opening a pipe would block.
        path.is_file().then(|| read_bounded(path).ok())?
    }
}
