//! Finds a JSON document in pasted text, and mends one that was cut off.

use std::borrow::Cow;

use memchr::memmem;

use super::ImportError;

/// Reports nest about seven deep.
const MAX_DEPTH: usize = 64;

/// The members of a snapshot that may be partial. Half a list of extensions would mislead.
const DIVISIBLE: &[&str] = &["loader", "platforms", "devices", "properties", "errors"];

/// Where each member named `key` starts, and the text of its value.
pub(super) fn members<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    memmem::find_iter(text.as_bytes(), key).filter_map(move |at| {
        let value = text[at + key.len()..].strip_prefix('"')?.trim_start().strip_prefix(':')?;
        text[..at].ends_with('"').then(|| (at - 1, value.trim_start()))
    })
}

/// `text` without the lines that are no part of a JSON document, such as a driver's warnings.
pub(super) fn without_noise(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| is_json(line.trim())).collect()
}

fn is_json(line: &str) -> bool {
    let item = line.trim_matches(['{', '}', '[', ']', ',', ' ']);
    line.starts_with('}')
        || line.contains("\":")
        || line.contains("\" :")
        || matches!(item, "" | "true" | "false" | "null")
        || item.starts_with('"') && item.ends_with('"')
        || item.parse::<f64>().is_ok()
}

/// Refuses nesting that no report has.
pub(super) fn check_depth(text: &str) -> Result<(), ImportError> {
    let mut depth = 0usize;
    for (_, mark) in marks(text) {
        match mark {
            b'{' | b'[' if depth == MAX_DEPTH => return Err(ImportError::TooDeep),
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// Whether some bracket is still open at the end.
pub(super) fn is_cut(text: &str) -> bool {
    let steps = marks(text).map(|(_, mark)| match mark {
        b'{' | b'[' => 1,
        b'}' | b']' => -1,
        _ => 0isize,
    });
    steps.sum::<isize>() > 0
}

/// Refuses a snapshot whose tree would take much more memory than a real one of its size. The
/// unit is the room for one value, about 100 bytes. Real snapshots have 10 bytes of text or more for
/// each, even without white space.
pub(super) fn check_density(text: &str) -> Result<(), ImportError> {
    const ALWAYS_ALLOWED: usize = 1 << 15;
    const LEAST_BYTES_EACH: usize = 8;
    const MOST: usize = 1 << 21;
    // An array or an object starts with room for this many.
    const OPENING: usize = 4;

    let units = marks(text).map(|(_, mark)| match mark {
        b'{' | b'[' => OPENING,
        b',' => 1,
        _ => 0,
    });
    let allowed = MOST.min(ALWAYS_ALLOWED + text.len() / LEAST_BYTES_EACH);
    if units.sum::<usize>() > allowed { Err(ImportError::TooDense) } else { Ok(()) }
}

/// The brackets and commas outside strings, and where they are.
fn marks(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = is_in_string,
            b'"' => is_in_string = !is_in_string,
            b'\n' => is_in_string = false,
            b'{' | b'}' | b'[' | b']' | b',' => return !is_in_string,
            _ => {}
        }
        false
    })
}

/// Where the object begins that has a member at `member`.
pub(super) fn object_start(text: &str, member: usize) -> Option<usize> {
    let mut depth = 0usize;
    text[..member].bytes().rposition(|byte| {
        match byte {
            b'{' if depth == 0 => return true,
            b'{' => depth -= 1,
            b'}' => depth += 1,
            _ => {}
        }
        false
    })
}

/// The snapshot that opens `text`. One that was cut off is closed after its last whole member,
/// and is then owned.
pub(super) fn snapshot(text: &str) -> Cow<'_, str> {
    // For each open bracket: its counterpart, and whether what it holds may be partial.
    let mut open: Vec<(char, bool)> = Vec::new();
    let (mut end, mut depth_at_end) = (0, 0);
    let mut previous = 0;
    for (at, mark) in marks(text) {
        let is_in_divisible = open.last().is_none_or(|(_, is_divisible)| *is_divisible);
        match mark {
            b'{' | b'[' => {
                let key = text[previous..at].split('"').nth(1);
                let is_divisible =
                    is_in_divisible && key.is_none_or(|key| DIVISIBLE.contains(&key));
                open.push((if mark == b'{' { '}' } else { ']' }, is_divisible));
            }
            b',' if is_in_divisible => (end, depth_at_end) = (at, open.len()),
            b',' => {}
            _ => {
                open.pop();
                match open.last() {
                    None => return Cow::Borrowed(&text[..=at]),
                    Some((_, true)) => (end, depth_at_end) = (at + 1, open.len()),
                    Some((_, false)) => {}
                }
            }
        }
        previous = at;
    }
    let closers = open.iter().take(depth_at_end).rev().map(|(closer, _)| *closer);
    Cow::Owned(text[..end].chars().chain(closers).collect())
}

#[cfg(test)]
mod tests {
    use super::{snapshot, without_noise};

    #[test]
    fn a_document_ends_at_its_own_bracket() {
        assert_eq!(snapshot(r#"{"a": "}\"", "b": [{}]} thanks }"#), r#"{"a": "}\"", "b": [{}]}"#);
    }

    #[test]
    fn a_value_that_was_cut_is_left_out_whole() {
        let cut = r#"{"platforms": [{"properties": {"A": 1, "B": ["x", "y""#;
        assert_eq!(snapshot(cut), r#"{"platforms": [{"properties": {"A": 1}}]}"#);
    }

    #[test]
    fn warnings_between_lines_are_dropped() {
        let text = "{\n[warn] no \"GPU\"\n  \"a\": [\n1,\nMESA: error\n\"b\"\n]\n}\n";
        assert_eq!(without_noise(text), "{\n  \"a\": [\n1,\n\"b\"\n]\n}\n");
    }
}
