//! Rejoins wrapped JSON, where only the breaks inside a string or a number matter.

use std::borrow::Cow;

use super::WIDEST;
use super::breaks::{Break, Wrapping, dedent, is_name, pairs, widest};
use super::line::Line;
use crate::import::text::DAMAGED;

/// `text` without the line breaks that wrapping has put into the JSON in it.
pub(in crate::import) fn rejoin_json(text: &str) -> Cow<'_, str> {
    if !text.contains('"') {
        return Cow::Borrowed(text);
    }
    // clinfo writes one line, and clscope writes no line break into a string.
    let is_broken = |line: &str| ends_in_string(line, false) || line.contains("\" : ");
    if widest(text, is_member) > WIDEST || !text.lines().filter(|it| is_member(it)).any(is_broken) {
        return Cow::Borrowed(text);
    }
    let text = &*dedent(text, |line| line.contains('"'));
    let width = widest(text, is_member);
    let start = text.find('{').map_or(0, |at| text[..at].rfind('\n').map_or(0, |at| at + 1));
    let (before, json) = text.split_at(start);
    let mut wrapping = Wrapping::with_width(width);
    let no_label = Line::default();
    for (last, next) in pairs(json) {
        wrapping.check_names(wrapping.break_between(&no_label, last, next), last, next);
    }
    if !json.contains("\n ") {
        wrapping.note_no_indentation();
    }

    let mut joined = before.to_owned();
    joined += json.lines().next().unwrap_or_default();
    let mut is_in_string = false;
    for (last, next) in pairs(json) {
        is_in_string = ends_in_string(last, is_in_string);
        match wrapping.break_between(&no_label, last, next) {
            None if !is_in_string && (last.ends_with(':') || next.starts_with(':')) => {
                joined.push(' ')
            }
            None => {
                joined.extend(is_in_string.then_some(DAMAGED));
                joined.push('\n');
                is_in_string = false;
            }
            Some(Break::Tight) if is_in_string && splits_name(last, next) => {}
            Some(at) if is_in_string => match wrapping.glue(at, last) {
                Some(glue) => joined += glue,
                None => joined.push(DAMAGED),
            },
            // Punctuation stands between any two values, so this can only be inside one.
            Some(Break::Tight) => {}
            Some(_) => joined.push(' '),
        }
        joined += next;
    }
    Cow::Owned(joined)
}

fn is_member(line: &str) -> bool {
    line.contains("\"CL_") || line.contains("\" : ")
}

/// Whether a break in a string is at its edge, or inside a key or a constant, which has no blank.
fn splits_name(last: &str, next: &str) -> bool {
    const KEYS: [&str; 6] = ["platforms", "devices", "online", "offline", "icd_loader", "raw"];
    let front = last.rsplit('"').next().unwrap_or_default();
    let back = next.split('"').next().unwrap_or_default();
    let name = format!("{front}{back}");
    front.is_empty()
        || back.is_empty()
        || name.starts_with("CL_") && is_name(&name)
        || KEYS.contains(&name.as_str())
}

fn ends_in_string(line: &str, starts_in_string: bool) -> bool {
    let quotes = line.matches('"').count() - line.matches("\\\"").count();
    starts_in_string != (quotes % 2 == 1)
}
