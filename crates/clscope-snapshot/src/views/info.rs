//! Every property, in sections.

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_spec::value::NameVersion;
use clscope_spec::{Property, Section, Value, Version, info};

use super::list::remark;
use super::{add_failures, device_title};
use crate::{Answers, DeviceRef, Fault, Platform, Snapshot};

/// What stands before each value.
#[derive(Clone, Copy, Debug)]
pub enum Labels {
    /// Words, such as `Global memory`.
    Words,
    /// The name in C.
    Names,
}

/// Each platform, with its devices before its own details, then the loader.
pub fn info(snapshot: &Snapshot, labels: Labels) -> Document {
    let mut document = Document::new();
    for platform in &snapshot.platforms {
        for device in &platform.devices {
            document.title(device_title(DeviceRef { platform, device }));
            add_answers(&mut document, &device.answers, labels);
        }
        add_platform(&mut document, platform, snapshot.is_partial, labels);
    }
    if let Some(path) = &snapshot.loader.path {
        document.title(format!("Loader: {path}"));
    } else if !snapshot.loader.answers.is_empty() {
        document.title("Loader");
    }
    add_answers(&mut document, &snapshot.loader.answers, labels);
    add_failures(&mut document, snapshot);
    document
}

fn add_platform(document: &mut Document, platform: &Platform, is_partial: bool, labels: Labels) {
    document.title(format!("Platform {}: {}", platform.index, platform.name()));
    remark(platform, is_partial).into_iter().for_each(|remark| document.paragraph(remark));
    add_answers(document, &platform.answers, labels);
}

fn add_answers(document: &mut Document, answers: &Answers, labels: Labels) {
    let mut rows: Vec<_> = answers.iter().collect();
    rows.sort_by_key(|(property, _)| section(property));
    for rows in rows.chunk_by(|a, b| section(a.0) == section(b.0)) {
        match section(rows[0].0) {
            Section::Overview => {}
            other => document.heading(other.title()),
        }
        document.fields(rows.iter().map(|&(property, answer)| {
            let label = match labels {
                Labels::Words => property.label(),
                Labels::Names => property.name(),
            };
            (label, describe(property, answer, answers))
        }));
    }
}

pub(super) fn section(property: &Property) -> Section {
    let is_of_a_kernel = property.object() == clscope_spec::Object::WorkGroup;
    if is_of_a_kernel { Section::Execution } else { property.section() }
}

pub(super) fn describe(
    property: &'static Property,
    answer: &Result<Value, Fault>,
    all: &Answers,
) -> Span {
    match answer {
        Err(fault) => Tone::Bad.of(format!("error: {fault}")),
        Ok(Value::List(items))
            if property.section() == Section::Extensions && !items.is_empty() =>
        {
            extension_versions(items, all).into()
        }
        Ok(value) => match all.unknown_bits(property) {
            Some(bits) => {
                let unknown = property.describe(&Value::Flags(bits));
                format!("{} (unknown: {unknown})", property.describe(value)).into()
            }
            None => property.describe(value).into(),
        },
    }
}

/// Nearly every extension is at 1.0.0 and has just been listed, so only the others are named.
fn extension_versions(items: &[Value], all: &Answers) -> String {
    let is_plain = |item: &&Value| {
        let Value::NameVersion(NameVersion { name, version }) = item else { return false };
        let is_listed = all
            .lists(info::device::Extensions, name)
            .or(all.lists(info::platform::Extensions, name));
        *version == Version::new(1, 0) && is_listed == Some(true)
    };
    let (plain, others): (Vec<_>, Vec<_>) = items.iter().partition(is_plain);
    let mut parts: Vec<_> = others.iter().map(ToString::to_string).collect();
    if !plain.is_empty() {
        parts.push(if others.is_empty() { "all 1.0.0" } else { "all others 1.0.0" }.to_owned());
    }
    parts.join(", ")
}
