//! Saving snapshots, and reading saved reports.

mod dialects;
mod dumps;
mod other_tools;
mod pastes;
mod refusals;
mod snapshot_json;
mod wrapping;

use std::collections::BTreeMap;

use clscope_snapshot::import::{self, Imported};
use clscope_snapshot::{Answers, Snapshot};

/// Each answer as text, under a key such as `0:1 CL_DEVICE_NAME`.
type Facts = BTreeMap<String, String>;

#[track_caller]
fn read(report: impl AsRef<[u8]>) -> Imported {
    import::read(report.as_ref()).unwrap()
}

/// Spacing within values is left out, since pastes lose it.
fn facts(snapshot: &Snapshot) -> Facts {
    let mut facts = Facts::new();
    let mut add = |place: String, answers: &Answers| {
        for (property, answer) in answers.iter() {
            let text = answer.as_ref().map_or_else(|fault| format!("<{fault}>"), |v| v.to_string());
            let words: Vec<_> = text.split_whitespace().collect();
            facts.insert(format!("{place} {property}"), words.join(" "));
        }
    };
    add("loader".to_owned(), &snapshot.loader.answers);
    snapshot.platforms.iter().for_each(|it| add(it.index.to_string(), &it.answers));
    snapshot.devices().for_each(|it| add(it.to_string(), &it.device.answers));
    facts
}

/// The facts of `left` that `right` lacks or contradicts.
fn missing_from(right: &Facts, left: &Facts) -> Vec<String> {
    let differing = left.iter().filter(|(key, value)| right.get(*key) != Some(value));
    differing.map(|(key, value)| format!("{key}: {value} against {:?}", right.get(key))).collect()
}
