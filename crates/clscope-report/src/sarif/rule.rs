//! An entry of the catalogue as a rule.

use serde_json::{Value, json};

use super::message;
use crate::catalog::{self, Code, Entry};

/// A report from a later release may have an id that this one cannot describe.
pub(super) fn of(id: &str) -> Value {
    let Some(entry) = catalog::find(id) else { return json!({"id": id}) };
    let text = |parts: &[&str]| parts.join(" ").trim().replace("  ", " ");
    let help = text(&[entry.summary, entry.details, entry.fix]);
    json!({
        "id": id,
        "shortDescription": message::of(entry.summary),
        "fullDescription": message::of(&text(&[entry.summary, entry.details])),
        "help": {"text": help, "markdown": format!("{help}\n{}", example(entry))},
        "defaultConfiguration": {"level": entry.severity},
    })
}

fn example(entry: &Entry) -> String {
    let block = |name, code: &Code| format!("\n{name}:\n\n```c\n{code}\n```\n");
    let both = |it: catalog::Example| block("Faulty", &it.faulty) + &block("Mended", &it.mended);
    entry.example().map(both).unwrap_or_default()
}
