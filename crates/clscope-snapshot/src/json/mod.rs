//! JSON: how every document is laid out, and the snapshot's own format.

mod read;
mod values;
mod write;

pub use read::{ReadError, read_snapshot};
use serde_json::Value as Json;
pub use values::value_from_json;
pub use write::snapshot_to_json;

/// A snapshot's `format`.
const SNAPSHOT_FORMAT: &str = "clscope-snapshot";

/// The `version` that is written, and the highest that is read.
const SNAPSHOT_VERSION: u64 = 1;

/// What fits in this many bytes stays on one line.
const INLINE: usize = 200;

/// A whole document as text: indented, with short arrays and objects on one line each.
pub fn to_text(document: &Json) -> String {
    let mut text = String::new();
    lay_out(document, 0, &mut text);
    safe_for_terminals(text) + "\n"
}

/// Escapes the characters that JSON allows bare, but that a terminal would act on.
pub(crate) fn safe_for_terminals(text: String) -> String {
    let escape = |c: char| match clscope_spec::text::acts_on_a_terminal(c) && c != '\n' {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    if text.bytes().any(|byte| byte >= 0x7f) { text.chars().map(escape).collect() } else { text }
}

fn lay_out(value: &Json, depth: usize, text: &mut String) {
    let (brackets, members): (_, Vec<_>) = match value {
        Json::Array(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
        Json::Object(map) => {
            (['{', '}'], map.iter().map(|(key, item)| (Some(key), item)).collect())
        }
        scalar => return text.push_str(&scalar.to_string()),
    };
    let is_inline = depth > 0 && fits(value, &mut INLINE.clone()) || members.is_empty();
    let line_break =
        |depth| if is_inline { String::new() } else { format!("\n{}", "  ".repeat(depth)) };
    text.push(brackets[0]);
    for (index, (key, member)) in members.into_iter().enumerate() {
        if index > 0 {
            text.push_str(if is_inline { ", " } else { "," });
        }
        text.push_str(&line_break(depth + 1));
        if let Some(key) = key {
            text.push_str(&format!("{}: ", Json::from(key.as_str())));
        }
        lay_out(member, depth + 1, text);
    }
    text.push_str(&line_break(depth));
    text.push(brackets[1]);
}

/// Takes about the length of `value` from `room`, and stops as soon as that runs out.
fn fits(value: &Json, room: &mut usize) -> bool {
    fn take(length: usize, room: &mut usize) -> bool {
        room.checked_sub(length + 2).map(|left| *room = left).is_some()
    }
    match value {
        Json::Array(items) => items.iter().all(|item| fits(item, room)),
        Json::Object(map) => {
            map.iter().all(|(key, item)| take(key.len(), room) && fits(item, room))
        }
        Json::String(string) => take(string.len(), room),
        _ => take(4, room),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn short_parts_stay_on_one_line_and_controls_are_escaped() {
        let long = "x".repeat(300);
        let document = json!({"a": {"b": [1, 2]}, "c": [long], "d": "\u{9b}é\u{1b}", "e": {}});
        let text = super::to_text(&document);
        let expected = format!(
            "{{\n  \"a\": {{\"b\": [1, 2]}},\n  \"c\": [\n    \"{long}\"\n  ],\n  \"d\": \"\\u009bé\\u001b\",\n  \"e\": {{}}\n}}\n"
        );
        assert_eq!(text, expected);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), document);
    }
}
