//! A comparison for people, and as JSON.

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_spec::text::{counted, listed};
use clscope_spec::{Property, Value};
use serde_json::{Value as Json, json};

use super::{Change, Comparison, Depth, Difference, Group, Identity, Members, Part};
use crate::Fault;

/// Longer lists of reports and of image formats are cut, unless all is asked for.
const LONGEST_LIST: usize = 16;

/// Two values that are longer than this together get a line each.
const LONGEST_PAIR: usize = 56;

impl Comparison {
    /// For people.
    pub fn to_document(&self, depth: Depth) -> Document {
        let mut document = Document::new();
        document.paragraph(self.headline());
        match &self.groups[..] {
            [] | [_] => {}
            [_, after] if self.reports() == 2 => {
                for difference in &after.differences {
                    document.title(subject(difference));
                    add_changes(&mut document, difference, depth);
                }
            }
            groups => {
                for (group, number) in groups.iter().zip(1..) {
                    add_group(&mut document, number, group, depth);
                }
            }
        }
        document
    }

    pub(super) fn reports(&self) -> usize {
        self.groups.iter().map(|group| group.reports.len()).sum()
    }

    pub(super) fn headline(&self) -> String {
        let limit = if self.is_partial { " in the parts that could be read" } else { "" };
        match (&self.groups[..], self.reports()) {
            ([only], 2) => format!("{} do not differ{limit}.", listed(&only.reports, "and")),
            ([] | [_], total) => format!("The {} do not differ{limit}.", counted(total, "report")),
            ([before, after], 2) => format!("From {} to {}:", before.reports[0], after.reports[0]),
            (groups, total) => {
                let groups = counted(groups.len(), "group");
                format!("{total} reports in {groups}, each compared with the first.")
            }
        }
    }

    /// The document that `docs/schemas/diff.schema.json` describes.
    pub fn to_json(&self) -> Json {
        let difference = |difference: &Difference| {
            let Difference { part, before, after, changes } = difference;
            let changes: Json = changes.iter().map(change_to_json).collect();
            json!({"part": part, "before": before, "after": after, "changes": changes})
        };
        let group = |group: &Group| {
            let differences: Json = group.differences.iter().map(difference).collect();
            json!({"reports": group.reports, "differences": differences})
        };
        let groups: Json = self.groups.iter().map(group).collect();
        let mut json = json!({"format": "clscope-diff", "version": 1, "same": self.is_same(), "groups": groups});
        if self.is_partial {
            json["partial"] = json!(true);
        }
        json
    }
}

pub(super) fn group_title(number: usize, reports: &[String]) -> String {
    format!("Group {number}: {}", counted(reports.len(), "report"))
}

pub(super) fn add_group(document: &mut Document, number: usize, group: &Group, depth: Depth) {
    document.title(group_title(number, &group.reports));
    document.paragraph(cut(&group.reports, depth));
    for difference in &group.differences {
        document.heading(subject(difference));
        add_changes(document, difference, depth);
    }
}

pub(super) fn subject(difference: &Difference) -> String {
    let noun = match difference.part {
        Part::Device => "Device",
        Part::Platform => "Platform",
        Part::Loader => "Loader",
        Part::Failures => "Failures",
    };
    let named = |Identity { index, name }: &Identity| format!("{index} ({name})");
    match (&difference.before, &difference.after) {
        (Some(before), Some(after)) if before == after => format!("{noun} {}", named(before)),
        (Some(before), Some(after)) => format!("{noun} {} -> {}", named(before), named(after)),
        (Some(before), None) => format!("{noun} {} is missing", named(before)),
        (None, Some(after)) => format!("{noun} {} is new", named(after)),
        (None, None) => noun.to_owned(),
    }
}

fn add_changes(document: &mut Document, difference: &Difference, depth: Depth) {
    let mut fields: Vec<(String, Span)> = Vec::new();
    for change in &difference.changes {
        match change {
            Change::Answer(property, before, after) => {
                let [before, after] = [before, after].map(|answer| describe(property, answer));
                let label = property.label().to_owned();
                if before.len() + after.len() <= LONGEST_PAIR {
                    fields.push((label, format!("{before} -> {after}").into()));
                } else {
                    fields.extend([
                        (label, before.into()),
                        (String::new(), format!("-> {after}").into()),
                    ]);
                }
            }
            Change::Members { of, lost, gained } => {
                let (label, words, depth) = match of {
                    Members::Property(property) => {
                        (property.label(), ["lost", "gained"], Depth::All)
                    }
                    Members::ImageFormats => ("Image formats", ["lost", "gained"], depth),
                    Members::FailedDrivers => ("Failed drivers", ["gone", "new"], Depth::All),
                };
                for (word, names) in
                    words.into_iter().zip([lost, gained]).filter(|(_, names)| !names.is_empty())
                {
                    let tone =
                        if matches!(word, "lost" | "new") { Tone::Warning } else { Tone::Good };
                    fields.push((format!("{label}, {word}"), tone.of(cut(names, depth))));
                }
            }
        }
    }
    if !fields.is_empty() {
        document.fields(fields);
    }
}

fn describe(property: &Property, answer: &Result<Value, Fault>) -> String {
    match answer {
        Ok(value) => property.describe(value),
        Err(fault) => format!("error: {fault}"),
    }
}

pub(super) fn cut(names: &[String], depth: Depth) -> String {
    match names.split_at_checked(LONGEST_LIST) {
        Some((shown, more @ [_, _, ..])) if depth == Depth::Lasting => {
            format!("{}, and {} more (see --json)", shown.join(", "), more.len())
        }
        _ => names.join(", "),
    }
}

fn change_to_json(change: &Change) -> Json {
    let answer = |answer: &Result<Value, Fault>| match answer {
        Ok(value) => json!({"value": value}),
        Err(fault) => json!({"error": fault}),
    };
    match change {
        Change::Answer(property, before, after) => {
            json!({"key": property.name(), "before": answer(before), "after": answer(after)})
        }
        Change::Members { of, lost, gained } => {
            let key = match of {
                Members::Property(property) => property.name(),
                Members::ImageFormats => "image_formats",
                Members::FailedDrivers => "failures",
            };
            json!({"key": key, "lost": lost, "gained": gained})
        }
    }
}
