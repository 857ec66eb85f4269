//! The entries of the catalogue that the user's text names, for people and as JSON.

use clscope_report::Document;
use clscope_report::catalog::{self, Code, Entry, Example, MachineEntry};
use clscope_report::document::{Span, Tone};
use clscope_spec::text::listed;
use serde_json::{Value, json};

/// Two commands may use one id.
pub(super) struct Findings {
    of_run: Option<&'static Entry>,
    of_machine: Vec<MachineEntry>,
}

impl Findings {
    /// `text` is an id, or a line of `--format short`, which ends in `[id]`.
    pub(super) fn named_by(text: &str) -> Self {
        let text = text.trim();
        let bracketed = text.lines().find_map(|line| line.trim_end().strip_suffix(']'));
        let id = bracketed.and_then(|line| line.rsplit_once('[')).map_or(text, |(_, id)| id);
        let of_machine = catalog::machine_entries().filter(|entry| entry.id == id).collect();
        Self { of_run: catalog::find(id), of_machine }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.of_run.is_none() && self.of_machine.is_empty()
    }

    pub(super) fn to_document(&self) -> Document {
        let mut document = Document::new();
        self.of_run.into_iter().for_each(|entry| add_entry(&mut document, entry));
        for MachineEntry { command, id, summary } in &self.of_machine {
            document.title(format!("{id}: a finding of clscope {command}"));
            document.paragraph(Span::prose(summary));
            document.paragraph(Tone::Faint.of(format!(
                "clscope {command} gives the details for your machine, and the fix where it knows one."
            )));
        }
        document
    }

    pub(super) fn to_json(&self) -> Value {
        let of_machine = self.of_machine.iter().map(|MachineEntry { command, id, summary }| {
            json!({"id": id, "command": command, "summary": summary})
        });
        self.of_run.map(entry_as_json).into_iter().chain(of_machine).collect()
    }
}

/// The ids of all commands.
pub(in crate::commands) fn ids() -> impl Iterator<Item = &'static str> {
    catalog::ids().chain(catalog::machine_entries().map(|entry| entry.id))
}

fn add_entry(document: &mut Document, entry: &Entry) {
    let article = if entry.severity == clscope_report::Severity::Error { "an" } else { "a" };
    let command = format!("clscope run {}", entry.needs);
    document.title(format!("{}: {article} {} of {}", entry.id, entry.severity, command.trim_end()));
    for text in [entry.summary, entry.details].into_iter().filter(|text| !text.is_empty()) {
        document.paragraph(Span::prose(text));
    }
    if !entry.fix.is_empty() {
        document.heading("Fix");
        document.paragraph(Span::prose(entry.fix));
    }
    let Some(example) = entry.example() else { return };
    for (title, code) in [("Faulty", &example.faulty), ("Mended", &example.mended)] {
        document.heading(title);
        document.verbatim(code);
    }
    if let Some(setting) = setting(&example, entry) {
        document.paragraph(Tone::Faint.of(setting));
    }
}

/// What a reader needs in order to try an example.
fn setting(example: &Example, entry: &Entry) -> Option<String> {
    let givens = Some(listed(example.givens(), "and")).filter(|givens| !givens.is_empty());
    let givens = givens.map(|givens| format!("Here {}.", givens.replace('`', "")));
    let flags = Some(example.flags).filter(|flags| *flags != entry.needs);
    let flags = flags.map(|flags| format!("To see it on any device, run it with {flags}."));
    givens.into_iter().chain(flags).reduce(|first, second| format!("{first} {second}"))
}

fn entry_as_json(entry: &Entry) -> Value {
    let code = |Code { kernel, host }: &Code| json!({"kernel": Some(kernel).filter(|it| !it.is_empty()), "host": host});
    let mut json = json!({
        "id": entry.id,
        "command": "run",
        "severity": entry.severity,
        "summary": entry.summary,
    });
    for (key, text) in [("details", entry.details), ("fix", entry.fix), ("needs", entry.needs)] {
        if !text.is_empty() {
            json[key] = json!(text);
        }
    }
    if let Some(example) = entry.example() {
        json["example"] = json!({
            "faulty": code(&example.faulty),
            "mended": code(&example.mended),
            "givens": example.givens(),
            "flags": Vec::from_iter(example.flags.split_whitespace()),
        });
    }
    json
}
