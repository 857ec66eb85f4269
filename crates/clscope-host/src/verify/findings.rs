//! Turns failed checks into findings. One fault may fail hundreds, so like failures share one.

use std::collections::BTreeMap;

use super::suite::{Name, Omission, Topic, Wrong};
use clscope_report::{Finding, Severity};
use clscope_snapshot::DeviceRef;
use clscope_spec::text::{counted, listed};

use super::session::{Failure, Session};
use crate::images::ImagesMode;
use crate::worker::WorkerExit;

/// How many of a driver's or a compiler's lines are kept.
const OUTPUT_LINES: usize = 8;
/// How many types, formats or samplers a message names.
const MOST_NAMED: usize = 8;

/// A finding with its evidence, which is from the first of its checks.
pub(super) struct Problem {
    pub(super) finding: Finding,
    pub(super) checks: Vec<Name>,
    /// The mode under which all of those checks pass.
    pub(super) cure: Option<ImagesMode>,
    pub(super) wrong: Option<Wrong>,
    pub(super) output: String,
}

/// What the failures of one fault have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey<'a> {
    topic: Topic,
    id: &'static str,
    cure: Option<ImagesMode>,
    operations: Vec<&'a String>,
    /// All that fail on the same image. A wrong border fails other samplers than a wrong layer.
    cases: Vec<&'a str>,
}

pub(super) fn of(
    device: DeviceRef,
    session: &Session,
    cures: &BTreeMap<Name, ImagesMode>,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (GroupKey { id, cure, .. }, (failure, checks)) in groups(session, cures) {
        let message = describe(&checks, failure);
        let fix = cure.map(|mode| format!("clscope run --images {mode} -- PROGRAM"));
        let mut problem = Problem::new(id, Severity::Error, message, fix).shown_by(failure);
        let subject = if checks.len() == 1 { "This check passes" } else { "These checks pass" };
        problem.finding.notes.extend(cure.map(|mode| format!("{subject} with --images {mode}.")));
        problems.push(Problem { checks, cure, ..problem });
    }
    if let Some(failure) = &session.obstacle {
        let verb = if session.checks.is_empty() { "start" } else { "go on" };
        let message = format!("The checks cannot {verb}: {}.", cause(failure));
        let fix = Some("clscope doctor".into());
        problems
            .push(Problem::new("device-unusable", Severity::Error, message, fix).shown_by(failure));
    }
    if session.is_stuck {
        let message = "The device hangs in one check after another, so the rest were left out.";
        problems.push(Problem::new("device-stuck", Severity::Error, message.into(), None));
    }
    problems.extend(session.omissions.iter().map(|omission| note(device, omission)));
    problems
}

/// The checks of each fault, with the first one's failure.
fn groups<'a>(
    session: &'a Session,
    cures: &BTreeMap<Name, ImagesMode>,
) -> BTreeMap<GroupKey<'a>, (&'a Failure, Vec<Name>)> {
    let image = |name: &'a Name| (name.topic, &name.image_type, &name.format);
    let mut cases: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (name, _) in session.failures() {
        cases.entry(image(name)).or_default().extend(name.case.as_deref());
    }
    let mut groups: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
    for (name, failure) in session.failures() {
        let key = GroupKey {
            topic: name.topic,
            id: id(name.topic, failure),
            cure: cures.get(name).copied(),
            operations: match failure {
                Failure::Wrong(wrong) => wrong.operations.iter().collect(),
                Failure::Lost { call, .. } => call.iter().collect(),
                Failure::Refused { .. } => Vec::new(),
            },
            cases: cases[&image(name)].clone(),
        };
        groups.entry(key).or_insert((failure, Vec::new())).1.push(name.clone());
    }
    groups
}

impl Problem {
    fn new(id: &'static str, severity: Severity, message: String, fix: Option<String>) -> Self {
        let finding =
            Finding { fix, fix_is_script: true, ..Finding::new(id, message).severity(severity) };
        Self { finding, checks: Vec::new(), cure: None, wrong: None, output: String::new() }
    }

    /// A compiler's first lines say most, and a dying driver's last.
    fn shown_by(mut self, failure: &Failure) -> Self {
        match failure {
            Failure::Wrong(wrong) => self.wrong = Some(wrong.clone()),
            Failure::Refused { output, .. } => {
                self.output = output.lines().take(OUTPUT_LINES).collect::<Vec<_>>().join("\n");
            }
            Failure::Lost { output, .. } => {
                let lines: Vec<_> = output.trim().lines().collect();
                self.output = lines[lines.len().saturating_sub(OUTPUT_LINES)..].join("\n");
            }
        }
        self
    }
}

fn id(topic: Topic, failure: &Failure) -> &'static str {
    match (failure, topic) {
        (Failure::Lost { ending: WorkerExit::TimedOut(_), .. }, _) => "hang",
        (Failure::Lost { .. }, _) => "crash",
        (Failure::Refused { .. }, _) => "call-failed",
        (Failure::Wrong(_), Topic::Build) => "wrong-launch",
        (Failure::Wrong(_), Topic::Transfers) => "wrong-transfer",
        (Failure::Wrong(_), Topic::Arithmetic) => "wrong-arithmetic",
        (Failure::Wrong(_), Topic::LocalMemory) => "wrong-local-memory",
        (Failure::Wrong(_), Topic::Atomics) => "wrong-atomics",
        (Failure::Wrong(_), Topic::ImageQueries) => "wrong-image-query",
        (Failure::Wrong(_), Topic::ImageTransfers) => "wrong-image-transfer",
        (Failure::Wrong(_), Topic::ImageReads) => "wrong-image-read",
        (Failure::Wrong(_), Topic::ImageWrites) => "wrong-image-write",
        (Failure::Wrong(_), Topic::Sampling) => "wrong-sampling",
    }
}

/// `failure` is that of the first of `checks`.
fn describe(checks: &[Name], failure: &Failure) -> String {
    let (first, cause) = (&checks[0], cause(failure));
    if checks.len() == 1 {
        return format!("The check of {first} fails: {cause}.");
    }
    let spread = [
        distinct(checks, "on", |name| &name.image_type),
        distinct(checks, "in", |name| &name.format),
        distinct(checks, "with", |name| &name.case),
    ];
    let spread = spread.into_iter().flatten().collect::<Vec<_>>().join("; ");
    format!("{} checks of {} fail: {spread}. In the first, {cause}.", checks.len(), first.topic)
}

/// The values that `part` has among `checks`, as `on image2d_t and image3d_t`.
fn distinct(checks: &[Name], word: &str, part: fn(&Name) -> &Option<String>) -> Option<String> {
    let mut values = Vec::new();
    for value in checks.iter().flat_map(part) {
        if !values.contains(value) {
            values.push(value.clone());
        }
    }
    (!values.is_empty()).then(|| format!("{word} {}", abridged(values)))
}

fn abridged(mut values: Vec<String>) -> String {
    if values.len() > MOST_NAMED {
        let others = values.split_off(MOST_NAMED - 1);
        values.push(counted(others.len(), "other"));
    }
    listed(values, "and")
}

fn cause(failure: &Failure) -> String {
    match failure {
        Failure::Wrong(Wrong { wrong, compared, operations, .. }) => {
            let verb = if *wrong == 1 { "is" } else { "are" };
            let count = format!("{wrong} of {compared} values {verb} wrong");
            match operations.is_empty() {
                true => count,
                false => format!("{count}, from {}", listed(operations, "and")),
            }
        }
        Failure::Refused { message, .. } => message.clone(),
        Failure::Lost { ending, call, .. } => {
            let call = call.as_ref().map(|call| format!(" in {call}")).unwrap_or_default();
            match ending {
                WorkerExit::TimedOut(_) => format!("the driver gives {ending}{call}"),
                WorkerExit::BrokenChannel => format!("{ending}{call}"),
                _ => format!("the driver ends the process with {ending}{call}"),
            }
        }
    }
}

fn note(device: DeviceRef, omission: &Omission) -> Problem {
    let (id, message, fix) = match omission {
        Omission::NoCompiler => {
            ("no-compiler", "The device has no compiler, so no kernel was run.".into(), None)
        }
        Omission::NoImages => (
            "no-images",
            "The device has no images. clscope can supply them, and check those.".into(),
            Some(format!("clscope verify -d {device} --images software")),
        ),
        Omission::UnknownFormats(formats) => {
            let formats = abridged(formats.clone());
            ("formats-not-checked", format!("There is no reference for {formats}."), None)
        }
    };
    Problem::new(id, Severity::Note, message, fix)
}
