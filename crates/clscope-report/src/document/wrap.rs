//! Breaks text into lines.

use unicode_width::UnicodeWidthStr;

/// An item of a comma-separated list that is longer than this may be broken.
const LONGEST_WHOLE_ITEM: usize = 48;

/// Breaks at spaces. A word longer than `width` stays whole, so that it can be copied.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    if text.width() <= width {
        return vec![text.to_owned()];
    }
    // The short items of a list stay in one piece.
    let pieces = text.split_inclusive(", ").flat_map(|item| {
        let is_short = item.width() <= width.min(LONGEST_WHOLE_ITEM);
        item.split_inclusive(move |c| c == ' ' && !is_short)
    });
    fill(pieces, width)
}

/// Breaks at any space outside backticks.
pub(super) fn wrap_prose(text: &str, width: usize) -> Vec<String> {
    let mut is_in_code = false;
    let ends_a_piece = |c| {
        is_in_code ^= c == '`';
        c == ' ' && !is_in_code
    };
    fill(text.split_inclusive(ends_a_piece), width)
}

fn fill<'a>(pieces: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for piece in pieces {
        if !line.is_empty() && line.width() + piece.trim_end().width() > width {
            lines.push(std::mem::take(&mut line).trim_end().to_owned());
        }
        line += if line.is_empty() { piece.trim_start() } else { piece };
    }
    lines.push(line.trim_end().to_owned());
    lines
}
