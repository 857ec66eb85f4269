//! Wording that every crate needs: foreign text made safe, sizes, and near misses.

use std::borrow::Cow;
use std::fmt::Write;

/// `text` on one line, with what a terminal would act on spelt out, as in `\x1b`.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, acts_on_a_terminal)
}

/// Like [`printable`], for text whose line breaks and tabs are meant, such as a build log.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    let acts = |c| acts_on_a_terminal(c) && c != '\n' && c != '\t';
    if text.contains("\r\n") {
        return escape(&text.replace("\r\n", "\n"), acts).into_owned().into();
    }
    escape(text, acts)
}

/// Control characters, and those that break or reorder a line.
pub fn acts_on_a_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, acts: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.chars().any(&acts) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        // Writing to a `String` cannot fail.
        let _ = match c {
            _ if !acts(c) => escaped.write_char(c),
            '\n' | '\r' | '\t' => write!(escaped, "{}", c.escape_default()),
            '\0'..='\x7f' => write!(escaped, "\\x{:02x}", u32::from(c)),
            _ => write!(escaped, "{}", c.escape_unicode()),
        };
    }
    escaped.into()
}

/// A size in the largest binary unit that it fills, to four digits: `48 KiB`, `23.54 GiB`.
pub fn bytes(count: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let step = count.checked_ilog2().unwrap_or(0) / 10;
    let scaled = count as f64 / (1u64 << (10 * step)) as f64;
    let decimals = 3 - (scaled as u32).checked_ilog10().unwrap_or(0) as usize;
    let number = format!("{scaled:.decimals$}");
    let number =
        if decimals > 0 { number.trim_end_matches('0').trim_end_matches('.') } else { &number };
    format!("{number} {}", UNITS[step as usize])
}

/// A time to three digits, in the largest unit that it fills.
pub fn duration(nanoseconds: u64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let mut scaled = units.into_iter().map(|(size, unit)| (nanoseconds as f64 / size, unit));
    match scaled.find(|(value, _)| *value >= 0.9995) {
        Some((value @ ..9.995, unit)) => format!("{value:.2} {unit}"),
        Some((value @ ..99.95, unit)) => format!("{value:.1} {unit}"),
        Some((value, unit)) => format!("{value:.0} {unit}"),
        None => format!("{nanoseconds} ns"),
    }
}

/// The sizes of a launch or an image, as in `1920x1080`.
pub fn sizes(sizes: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(sizes.into_iter().map(|size| size.to_string())).join("x")
}

/// `1 device`, `2 devices`, `3 launches`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == "1" { "" } else { ending })
}

/// `a`, `a or b`, `a, b or c`, with `conjunction` in the place of `or`.
pub fn listed(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The three candidates, at most, that `wanted` is most likely a slip for, best first.
/// Case and punctuation do not count.
pub fn nearest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    const LEAST_LIKENESS: f64 = 0.5;
    const LARGEST_GAP_TO_BEST: f64 = 0.15;
    const LONGEST_NAME: usize = 256;

    let wanted = letters(wanted);
    if wanted.is_empty() || wanted.len() > LONGEST_NAME {
        return Vec::new();
    }
    let mut scored: Vec<_> =
        candidates.into_iter().map(|name| (likeness(&wanted, &letters(name)), name)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup_by_key(|(_, name)| *name);
    let best = scored.first().map_or(0.0, |(score, _)| *score);
    let close = |score: f64| score >= LEAST_LIKENESS.max(best - LARGEST_GAP_TO_BEST);
    scored.into_iter().take(3).filter(|(score, _)| close(*score)).map(|(_, name)| name).collect()
}

/// `text` without case and punctuation.
pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// From 0 to 1. A part of a name counts for more than its share of the letters.
fn likeness(wanted: &str, name: &str) -> f64 {
    let by_edits = strsim::normalized_damerau_levenshtein(wanted, name);
    let is_part = wanted.len() >= 3 && name.contains(wanted);
    if is_part { 0.6 + 0.4 * by_edits } else { by_edits }
}

#[cfg(test)]
mod tests {
    use super::{bytes, listed, nearest, printable, printable_lines};

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}\u{202e}é"), r"a\x1b[2J\n\u{9b}\u{202e}é");
        assert_eq!(printable_lines("a\r\n\tb\rc"), "a\n\tb\\rc");
    }

    #[test]
    fn sizes_have_at_most_four_digits() {
        let cases = [
            (0, "0 B"),
            (1000, "1000 B"),
            (49152, "48 KiB"),
            (102_400, "100 KiB"),
            (25_273_536_512, "23.54 GiB"),
            (u64::MAX, "16 EiB"),
        ];
        for (count, text) in cases {
            assert_eq!(bytes(count), text);
        }
    }

    #[test]
    fn lists_read_as_prose() {
        assert_eq!(listed(["a"], "or"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }

    #[test]
    fn slips_and_parts_find_their_names() {
        let names = ["max-compute-units", "max-samplers", "global-mem-size", "name"];
        assert_eq!(nearest("max_compute_unit", names), ["max-compute-units"]);
        assert_eq!(nearest("compute", names), ["max-compute-units"]);
        assert_eq!(nearest("nmae", names), ["name"]);
        assert!(nearest("zebra", names).is_empty());
    }

    #[test]
    fn a_duration_keeps_three_digits_across_its_units() {
        let cases = [
            (0, "0 ns"),
            (999, "999 ns"),
            (1_000, "1.00 us"),
            (9_999, "10.0 us"),
            (999_600, "1.00 ms"),
            (8_120_000, "8.12 ms"),
            (3_600_000_000_000, "3600 s"),
        ];
        for (nanoseconds, text) in cases {
            assert_eq!(super::duration(nanoseconds), text);
        }
    }
}
