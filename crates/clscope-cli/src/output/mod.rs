//! Where results go and in what form: `--format`, `--json` and `-o`.

mod conflicts;
pub(crate) mod file;
pub(crate) mod mentions;
pub(crate) mod redaction;

use std::env;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use clscope_report::Document;
use clscope_report::document::Terminal;
use clscope_report::page::Page;
use clscope_report::sarif::Log;
use clscope_snapshot::json;

pub(crate) use self::conflicts::Outputs;
use self::file::{check_replaceable, replace_file};
use crate::messages;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    Html,
    #[value(hide = true)]
    Sarif,
    #[value(hide = true)]
    Short,
}

const NO_PLACES: &str = "this command has no findings in source code: only `build` and `run` write SARIF or short lines";

impl Format {
    /// Takes and lists just `formats`, even those that most commands hide.
    pub(crate) fn parser(formats: &[Self]) -> impl TypedValueParser<Value = Self> + use<> {
        let names = formats.iter().filter_map(Self::to_possible_value).map(|it| it.hide(false));
        PossibleValuesParser::new(names).try_map(|name| Self::from_str(&name, false))
    }

    /// The one that a file's ending stands for.
    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "md" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            "sarif" => Some(Self::Sarif),
            _ => None,
        }
    }
}

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// The form of the result; without it, FILE's ending .json, .md or .html decides
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Write to FILE, which is replaced only once the new one is whole
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    file: Option<PathBuf>,
}

impl Output {
    /// As with `-o path`.
    pub(crate) fn to_file(path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..Self::default() }
    }

    pub(crate) fn format(&self) -> Format {
        self.chosen_format().unwrap_or(Format::Text)
    }

    /// For a command whose result is JSON unless the flags ask otherwise.
    pub(crate) fn or_json(self) -> Self {
        Self { format: self.chosen_format().or(Some(Format::Json)), ..self }
    }

    fn chosen_format(&self) -> Option<Format> {
        let by_ending = || Format::of_file(self.file()?);
        self.json.then_some(Format::Json).or(self.format).or_else(by_ending)
    }

    /// Fails, before any work, if the result has nowhere to go or would replace one of `inputs`.
    pub(crate) fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        ensure!(!matches!(self.format(), Format::Sarif | Format::Short), NO_PLACES);
        self.outputs()?.protect("an input", inputs)?;
        self.check_writable()
    }

    /// Only the first of those two, and for any format.
    pub(crate) fn check_writable(&self) -> Result<()> {
        self.file().map_or(Ok(()), check_replaceable)
    }

    /// The file of `-o`, for a command that has more outputs or inputs to compare with it.
    pub(crate) fn outputs(&self) -> Result<Outputs> {
        let mut outputs = Outputs::default();
        self.file().map(|file| outputs.add("-o", file)).transpose()?;
        Ok(outputs)
    }

    /// Writes the result, making only the form that is wanted. `title` is for a page.
    pub(crate) fn emit(
        &self,
        title: &str,
        document: impl Fn() -> Document,
        json: impl FnOnce() -> serde_json::Value,
    ) -> Result<()> {
        let page = || {
            let mut page = Page::new(title);
            page.add(&document());
            page
        };
        self.emit_with(page, &document, json)
    }

    /// The same for a result that has a page of its own. The page gets any warning that it lacks
    /// and that the text has, in the document or on standard error.
    pub(crate) fn emit_with(
        &self,
        page: impl FnOnce() -> Page,
        document: impl FnOnce() -> Document,
        json: impl FnOnce() -> serde_json::Value,
    ) -> Result<()> {
        let with_warnings = |document: Document| document.with_warnings(&messages::kept());
        self.write(match self.format() {
            Format::Text => document().to_text(self.terminal()),
            Format::Markdown => with_warnings(document()).to_markdown(),
            Format::Html => page().with_warnings_of(&with_warnings(document())).to_html(),
            Format::Json => json::to_text(&json()),
            Format::Sarif | Format::Short => bail!(NO_PLACES),
        })
    }

    /// The file's name goes into the category, so that several logs can be uploaded side by side.
    pub(crate) fn write_sarif(&self, command: &str, mut log: Log) -> Result<()> {
        log.warnings.extend(messages::kept().iter().cloned());
        let name = self.file().and_then(Path::file_stem).map(|it| format!("/{}", it.display()));
        let category = format!("clscope-{command}{}", name.unwrap_or_default());
        self.write(json::to_text(&log.to_json(&category)))
    }

    pub(crate) fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        match self.file() {
            Some(path) => replace_file(path, contents.as_ref()),
            None => print(contents.as_ref()),
        }
    }

    pub(crate) fn terminal(&self) -> Terminal {
        if self.file().is_some() {
            return Terminal::default();
        }
        let told = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured =
            || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        Terminal {
            width: told.filter(|width| *width > 0).or_else(measured),
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }
    }

    fn file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| *path != Path::new("-"))
    }
}

/// Writes to standard output.
pub(crate) fn print(contents: &[u8]) -> Result<()> {
    // A console on Windows has to be told to obey escape codes. Elsewhere this changes nothing.
    let mut stdout = AutoStream::always(io::stdout().lock());
    let written = stdout.write_all(contents).and_then(|()| stdout.flush());
    unless_closed(written).context("cannot write to standard output")
}

/// A reader that has gone has had all that it wanted.
pub(crate) fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
