//! The results of a sweep: its table, and the `clscope-sweep` document.

use std::fmt;

use clscope_report::document::{Span, Tone};
use clscope_report::{Document, Frame};
use clscope_spec::text::{counted, listed};
use serde::{Serialize, Serializer};

use super::sites::CallSite;
use crate::devices;
use crate::failing::FailRule;
use crate::finding::Finding;
use crate::report::Device;
use crate::symbols::Location;

const MOST_QUOTED_CHARACTERS: usize = 100;

/// What became of one failure, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum FailureOutcome {
    NotReached,
    Handled,
    Leaked,
    Ignored,
    Hung,
    Crashed,
}

impl FailureOutcome {
    const ALL: [Self; 6] =
        [Self::Handled, Self::Ignored, Self::Leaked, Self::Crashed, Self::Hung, Self::NotReached];

    pub(super) fn name(self) -> &'static str {
        self.presentation().0
    }

    fn presentation(self) -> (&'static str, Tone) {
        match self {
            Self::NotReached => ("not reached", Tone::Faint),
            Self::Handled => ("handled", Tone::Good),
            Self::Leaked => ("leaked", Tone::Warning),
            Self::Ignored => ("ignored", Tone::Bad),
            Self::Hung => ("hung", Tone::Bad),
            Self::Crashed => ("crashed", Tone::Bad),
        }
    }
}

impl fmt::Display for FailureOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One call that was failed.
#[derive(Debug, Serialize)]
pub(super) struct Row {
    #[serde(serialize_with = "as_text")]
    pub(super) rule: FailRule,
    pub(super) call: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) location: Option<Location>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) stack: Vec<Frame>,
    /// How often an undisturbed run calls the function from there.
    calls: u64,
    pub(super) outcome: FailureOutcome,
    /// `--allow` accepts that outcome.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) allowed: bool,
    pub(super) detail: String,
    pub(super) exit: i32,
    /// The first lines that an undisturbed run does not print.
    pub(super) output: Vec<String>,
    pub(super) findings: Vec<Finding>,
    /// Repeats it by itself, in a shell.
    pub(super) command: String,
}

fn as_text<S: Serializer>(rule: &FailRule, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(rule)
}

impl Row {
    /// Before its run.
    pub(super) fn new(rule: FailRule, site: &CallSite, command: String) -> Self {
        Self {
            call: site.function.name(),
            code: rule.target.given_code().map(|code| code.to_string()),
            rule,
            location: site.frames.location(),
            stack: site.frames.outer.clone(),
            calls: site.calls,
            outcome: FailureOutcome::NotReached,
            allowed: false,
            detail: String::new(),
            exit: 0,
            output: Vec::new(),
            findings: Vec::new(),
            command,
        }
    }

    pub(super) fn is_fault(&self) -> bool {
        self.outcome > FailureOutcome::Handled && !self.allowed
    }

    fn cells(&self) -> Vec<Span> {
        let (name, tone) = self.outcome.presentation();
        let mut then = self.detail.clone();
        if let Some(line) = self.output.first().filter(|_| self.outcome != FailureOutcome::Ignored)
        {
            let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
            let start: String = line.chars().take(MOST_QUOTED_CHARACTERS).collect();
            then += &format!(": \"{start}{}\"", if start.len() < line.len() { "..." } else { "" });
        }
        let outcome =
            if self.allowed { Tone::Faint.of(format!("{name}, allowed")) } else { tone.of(name) };
        vec![outcome, self.rule.to_string().into(), then.into()]
    }
}

/// What became of each failure. It serializes as the `clscope-sweep` document.
#[derive(Debug, Serialize)]
pub struct Results {
    format: &'static str,
    version: u32,
    /// How many rows there were to be. An interrupted sweep has fewer.
    pub(super) planned: usize,
    /// The exit status of an undisturbed run.
    exit: i32,
    timeout_seconds: f64,
    /// The call sites that were left out, because they release.
    pub(super) releases: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) devices: Vec<Device>,
    pub(super) rows: Vec<Row>,
}

impl Results {
    pub(super) fn new(exit: i32, timeout_seconds: f64) -> Self {
        let (planned, releases, devices, rows) = Default::default();
        Self {
            format: "clscope-sweep",
            version: 1,
            planned,
            exit,
            timeout_seconds,
            releases,
            devices,
            rows,
        }
    }

    /// Whether any failure was ignored, or led to a leak, a crash or a hang.
    pub fn has_faults(&self) -> bool {
        self.rows.iter().any(Row::is_fault)
    }

    /// Rewrites what may repeat the program's arguments: each row's command and each line of output.
    pub fn redact(&mut self, command: impl Fn(&str) -> String, output: impl Fn(&str) -> String) {
        for row in &mut self.rows {
            row.command = command(&row.command);
            row.output.iter_mut().for_each(|line| *line = output(line));
        }
    }

    /// The table, the totals, and the command that repeats the worst row.
    pub fn document(&self) -> Document {
        let mut document = self.table();
        document.paragraph(self.totals());
        if let Some(worst) = self.rows.iter().rev().max_by_key(|row| row.outcome) {
            document.paragraph("To repeat a row by itself, give its rule to --fail:");
            document.verbatim(&worst.command);
        }
        document
    }

    /// The same and the devices, for Markdown.
    pub fn document_with_devices(&self) -> Document {
        let mut document = self.document();
        devices::add_table(&mut document, &self.devices);
        document
    }

    pub(super) fn table(&self) -> Document {
        let mut document = Document::new();
        if !self.rows.is_empty() {
            document
                .table(["Outcome", "--fail", "Then"], self.rows.iter().map(Row::cells).collect());
        }
        document
    }

    pub(super) fn totals(&self) -> String {
        let tally = |outcome: FailureOutcome| {
            let count = self.rows.iter().filter(|row| row.outcome == outcome).count();
            (count > 0).then(|| format!("{count} {outcome}"))
        };
        let mut text = counted(self.rows.len(), "failure");
        if !self.rows.is_empty() {
            text +=
                &format!(": {}", listed(FailureOutcome::ALL.into_iter().filter_map(tally), "and"));
        }
        if self.rows.len() < self.planned {
            text += &format!(". Interrupted, with {} to go", self.planned - self.rows.len());
        }
        if self.releases > 0 {
            text += &format!(". Left out: {} that release", counted(self.releases, "call site"));
        }
        text + "."
    }
}
