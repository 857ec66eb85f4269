//! Reads saved reports, as people paste them: snapshots, every form of clinfo, and AMD's clinfo.
//!
//! `text`, `margin` and `wrapping` undo the pasting. Each form then has a reader, which feeds a
//! `builder::Builder`. All run in linear time. A value is read right or left unknown.

mod builder;
mod foreign;
mod json;
mod json_text;
mod labels;
mod lines;
mod list;
mod margin;
mod pairs;
mod raw;
mod text;
mod values;
mod wrapping;

use std::borrow::Cow;

use clscope_spec::{Property, info};
use memchr::memmem;
use serde_json::Value as Json;

use self::builder::Builder;
use self::lines::Dialect;
pub use self::text::decode;
use crate::json::{ReadError, read_snapshot};
use crate::{Fault, Snapshot};

/// The size of the largest file that is read.
pub const MAX_SIZE: usize = 64 << 20;

/// Fewer properties than this, with no heading, are taken for prose.
const MIN_FACTS: usize = 3;

const AMD_LANDMARKS: [&Property; 3] = [
    info::platform::Profile.property(),
    info::device::Type.property(),
    info::device::MaxWorkItemDimensions.property(),
];

/// A saved report.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// What it says. What it does not say is absent.
    pub snapshot: Snapshot,
    /// What its reader should know, such as that it was cut off.
    pub warnings: Vec<String>,
}

/// Why a file gives no snapshot. Each message continues "cannot read FILE: ".
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ImportError {
    #[error("it is larger than 64 MiB, which no report is")]
    TooLarge,
    #[error("it is nested more deeply than any report")]
    TooDeep,
    #[error("it has more values than any snapshot of its size")]
    TooDense,
    #[error("it has more than {} platforms and devices", builder::MAX_OBJECTS)]
    TooMany,
    #[error("it is empty, so it is not a report")]
    Empty,
    #[error("it is not a report: expected a clscope snapshot or the output of clinfo")]
    NotAReport,
    #[error("the snapshot in it is not valid JSON: {0}")]
    Syntax(String),
    #[error(transparent)]
    Snapshot(#[from] ReadError),
}

/// Reads a report of any kind.
pub fn read(bytes: &[u8]) -> Result<Imported, ImportError> {
    let mut imported = read_verbatim(bytes)?;
    for answers in imported.snapshot.answers_mut() {
        for fault in answers.faults_mut() {
            if let Fault::Other(message) = fault
                && let Some(code) = values::error_code(message)
            {
                *fault = Fault::Code(code);
            }
        }
    }
    Ok(imported)
}

/// Like [`read`], but a property that failed keeps clinfo's message in the place of its code.
pub fn read_verbatim(bytes: &[u8]) -> Result<Imported, ImportError> {
    if bytes.len() > MAX_SIZE {
        return Err(ImportError::TooLarge);
    }
    let decoded = text::decode(bytes);
    // Tidying could change the strings of a snapshot that needs none.
    if own_format(&decoded).is_some()
        && json_text::check_density(&decoded).is_ok()
        && let Ok(json) = serde_json::from_str::<Json>(&decoded)
        && json.get("format").is_some()
    {
        return snapshot(&json, Vec::new());
    }
    let tidied = text::tidy(&decoded);
    if tidied.trim().is_empty() {
        return Err(ImportError::Empty);
    }
    let text = margin::strip(&tidied);
    let json = wrapping::rejoin_json(&text);
    if let Some(start) = own_format(&json).and_then(|at| json_text::object_start(&json, at)) {
        return pasted_snapshot(&json_text::without_noise(&json[start..]));
    }
    let lines = wrapping::rejoin(&text);
    if let Some(imported) = headed(&lines) {
        return imported;
    }
    if let Some(builder) = clinfo_json(&json)?.or_else(|| headless(&lines, &text)) {
        return builder.finish();
    }
    if text.trim_start().starts_with(['[', '{']) {
        json_text::check_depth(&text)?;
    }
    Err(ImportError::NotAReport)
}

/// Where `text` has the `format` of one of clscope's documents.
fn own_format(text: &str) -> Option<usize> {
    let mut formats = json_text::members(text, "format");
    formats.find(|(_, value)| value.starts_with("\"clscope-")).map(|(at, _)| at)
}

fn snapshot(json: &Json, mut warnings: Vec<String>) -> Result<Imported, ImportError> {
    let snapshot = read_snapshot(json, &mut warnings)?;
    if snapshot.platforms.len() + snapshot.devices().count() > builder::MAX_OBJECTS {
        return Err(ImportError::TooMany);
    }
    Ok(Imported { snapshot, warnings })
}

fn pasted_snapshot(text: &str) -> Result<Imported, ImportError> {
    json_text::check_depth(text)?;
    let document = json_text::snapshot(text);
    json_text::check_density(&document)?;
    let mut json: Json =
        serde_json::from_str(&document).map_err(|error| ImportError::Syntax(error.to_string()))?;
    let (mut warnings, mut is_cut) = (Vec::new(), false);
    if let Cow::Borrowed(document) = document {
        if own_format(&text[document.len()..]).is_some() {
            warnings.push("there are several reports: this is the first".to_owned());
        }
    } else {
        is_cut = true;
        warnings.push("the snapshot is cut off: the rest is unknown".to_owned());
        let last = json.get_mut("platforms").and_then(|all| all.as_array_mut()?.last_mut());
        if let Some(Json::Object(platform)) = last {
            platform.entry("devices").or_insert(Json::Array(Vec::new()));
        }
    }
    let mut imported = snapshot(&json, warnings)?;
    imported.snapshot.is_partial |= is_cut;
    imported.snapshot.may_lack_devices |= is_cut;
    Ok(imported)
}

/// Reads the reports that open with a count of platforms, and gives the first that has a device.
fn headed(text: &str) -> Option<Result<Imported, ImportError>> {
    let starts = headings(text);
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let mut reports = starts.iter().zip(ends).enumerate().filter_map(|(index, (&start, end))| {
        let report = &text[start..end];
        let builder = match report.trim_start() {
            raw if raw.starts_with('#') => raw::read(report),
            amd if amd.lines().next()?.contains(':') => lines::read(report, Dialect::Amd),
            _ => lines::read(report, Dialect::Clinfo),
        };
        builder.is_report().then_some((index, builder))
    });
    let mut chosen = reports.next()?;
    if !chosen.1.has_device() {
        chosen = reports.find(|(_, builder)| builder.has_device()).unwrap_or(chosen);
    }
    let (index, builder) = chosen;
    Some(builder.finish().map(|mut imported| {
        if starts.len() > 1 {
            let (count, number) = (starts.len(), index + 1);
            imported.warnings.push(format!("there are {count} reports: this is number {number}"));
        }
        imported
    }))
}

/// Where the lines start that count platforms.
fn headings(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    for label in ["Number of platforms", "#PLATFORMS"] {
        starts.extend(memmem::find_iter(text.as_bytes(), label).filter_map(|at| {
            let before = text[..at].trim_end_matches([' ', '\t']);
            (before.is_empty() || before.ends_with('\n')).then_some(())?;
            lines::count(text[at..].lines().next()?, label).map(|_| before.len())
        }));
    }
    starts.sort_unstable();
    starts
}

fn clinfo_json(text: &str) -> Result<Option<Builder>, ImportError> {
    let is_array = |(_, value): &(usize, &str)| value.starts_with('[');
    let Some((_, platforms)) = json_text::members(text, "platforms").find(is_array) else {
        return Ok(None);
    };
    let has = |key| json_text::members(text, key).next().is_some();
    // Without a loader that describes itself, a machine with no driver gives no more than this.
    let is_bare = || text.split_whitespace().flat_map(str::chars).eq(r#"{"platforms":[]}"#.chars());
    if !(platforms.contains("\"CL_") || has("online") || has("icd_loader") || is_bare()) {
        return Ok(None);
    }
    let text = json_text::without_noise(text);
    json_text::check_depth(&text)?;
    Ok(Some(json::read(&text)?).filter(Builder::is_report))
}

/// Reads what has no heading: the output of `-d`, `--prop` or `-l`, an excerpt, or another program's
/// list. That last is read from `verbatim`, the text before its lines were rejoined.
fn headless(text: &str, verbatim: &str) -> Option<Builder> {
    let raw = raw::read(text);
    // Tags leave no doubt, even on a single line.
    let raw = (raw.has_device() || raw.facts() >= MIN_FACTS).then_some(raw);
    // Labels such as `Name:` and `Max compute units:` are those of many programs.
    let is_amds = |amd: &Builder| AMD_LANDMARKS.into_iter().any(|property| amd.has(property));
    let amd = Some(lines::read(text, Dialect::Amd)).filter(is_amds);
    let excerpts =
        amd.into_iter().chain([lines::read(text, Dialect::Clinfo), pairs::read(verbatim)]);
    let excerpts = excerpts.filter(|excerpt| excerpt.facts() >= MIN_FACTS);
    let list = Some(list::read(text)).filter(Builder::is_report);
    excerpts.chain(raw).chain(list).max_by_key(Builder::facts).or_else(|| list::read_raw(text))
}
