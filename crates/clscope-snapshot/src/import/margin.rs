//! Removes what logs and mail programs put before each line: quote marks, time stamps, job names.
//!
//! No list of such margins could be complete, so they are learnt: whatever precedes a line that
//! only a report can hold is a margin, and is removed wherever its shape recurs.

use std::borrow::Cow;

use memchr::memmem;

/// A margin longer than this is prose that mentions a label.
const MAX_LENGTH: usize = 256;
/// Bounds the work for each line.
const MAX_SHAPES: usize = 8;

/// Tells from the text after a label whether the line is really a report's.
type Check = fn(&str) -> bool;

const LANDMARKS: &[(&str, Check)] = &[
    ("Number of platforms", is_count),
    ("Number of devices", is_count),
    ("Max compute units", is_count),
    ("Platform Profile", |rest| rest.trim_end().ends_with("_PROFILE")),
    ("#PLATFORMS", is_count),
    ("\"platforms\"", |rest| rest.trim_start().starts_with(':')),
];

fn is_count(rest: &str) -> bool {
    rest.trim_start_matches(':').trim().parse::<u32>().is_ok()
}

/// A margin with each run of digits reduced to `0`, and without its blanks.
#[derive(PartialEq)]
struct Shape(Vec<u8>);

impl Shape {
    fn of(margin: &str) -> Self {
        let mut shape = Vec::new();
        for word in margin.split_ascii_whitespace() {
            let mut word: Vec<u8> =
                word.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
            word.dedup_by(|next, previous| *next == b'0' && *previous == b'0');
            shape.extend(word);
        }
        Self(shape)
    }

    /// The rest of `line`, if it opens with a margin of this shape.
    fn strip<'a>(&self, line: &'a str) -> Option<&'a str> {
        let mut rest = line.as_bytes();
        for &expected in &self.0 {
            rest = rest.trim_ascii_start();
            let length = match expected {
                b'0' => rest.iter().take_while(|byte| byte.is_ascii_digit()).count(),
                _ => usize::from(rest.first() == Some(&expected)),
            };
            if length == 0 {
                return None;
            }
            rest = &rest[length..];
        }
        line.get(line.len() - rest.len()..)
    }
}

/// `text` without its margins, line for line.
pub(super) fn strip(text: &str) -> Cow<'_, str> {
    let shapes = learn(text);
    if shapes.is_empty() && !text.starts_with('>') && !text.contains("\n>") {
        return Cow::Borrowed(text);
    }
    let mut previous = "";
    let strip_line = |line| {
        // Wrapping can move the end of `<… error -30>` to the start of a line.
        let ends_message = !previous.starts_with('>')
            && previous.trim_end().ends_with(|last: char| last.is_ascii_digit())
            && [">\n", ">\""].iter().any(|end| str::starts_with(line, end));
        previous = line;
        let line = if ends_message { line } else { unquote(line) };
        shapes.iter().find_map(|shape| shape.strip(line)).unwrap_or(line)
    };
    text.split_inclusive('\n').map(strip_line).collect()
}

/// Quote marks vary in depth and spacing within one mail, so they are not part of a shape.
fn unquote(line: &str) -> &str {
    let marks = line.len() - line.trim_start_matches(['>', ' ']).len();
    line[..marks].rfind('>').map_or(line, |last| &line[last + 1..])
}

/// The shapes of the margins in `text`, longest first.
fn learn(text: &str) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (label, check) in LANDMARKS {
        for at in memmem::find_iter(text.as_bytes(), label).take(MAX_SHAPES) {
            let rest = text[at + label.len()..].split('\n').next().unwrap_or_default();
            let before = text[..at].rsplit('\n').next().unwrap_or_default();
            // JSON on one line may have other members before its landmark.
            let margin = unquote(before).split(['{', '"']).next().unwrap_or_default();
            if margin.len() > MAX_LENGTH || !check(rest) {
                continue;
            }
            let shape = Shape::of(margin);
            if !shape.0.is_empty() && !shapes.contains(&shape) && shapes.len() < MAX_SHAPES {
                shapes.push(shape);
            }
        }
    }
    shapes.sort_by_key(|shape| std::cmp::Reverse(shape.0.len()));
    shapes
}

#[cfg(test)]
mod tests {
    use super::strip;

    #[test]
    fn a_time_stamp_is_removed_whatever_its_digits() {
        let log = "[9.98] job| Number of platforms 1\n[10.0] job|   Platform Name A\nother\n";
        assert_eq!(strip(log), " Number of platforms 1\n   Platform Name A\nother\n");
    }

    #[test]
    fn prose_that_mentions_a_label_teaches_nothing() {
        let mail = "The Number of platforms is wrong\nThe Device Name too\n";
        assert_eq!(strip(mail), mail);
    }

    #[test]
    fn quote_marks_go_at_any_depth() {
        assert_eq!(strip(">> a\n> > b > c\n>\n"), " a\n b > c\n\n");
    }
}
