//! Compares the output that a page shows with the real one.
//!
//! White space and measurements do not count. `...` stands for any text within a line, and alone
//! on a line for any lines.

use std::sync::LazyLock;

use regex::Regex;

use super::block::Marks;

const ELISION: &str = "...";

/// A time, a rate or a share.
static MEASUREMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b\d+(\.\d+)?( ([num]?s|([KMGT]i)?B/s)\b|%)").unwrap());

pub(super) fn matches(shown: &str, real: &str, marks: &Marks) -> bool {
    let shown = marks.varies.iter().fold(shown.to_owned(), |text, it| text.replace(it, ELISION));
    let [shown, real] = [&shown, real].map(|text| MEASUREMENT.replace_all(text, "MEASURED"));
    let lines = shown.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_found = |pattern: String| Regex::new(&pattern).unwrap().is_match(&real);
    if marks.is_in_any_order {
        let mut lines = lines.filter(|line| *line != ELISION);
        return lines.all(|line| is_found(format!(r"(?m)^\s*{}\s*$", line_pattern(line))));
    }
    let pattern_of = |line| match line {
        ELISION => r"(?:(?s:.*)\s)?".to_owned(),
        _ => line_pattern(line) + r"\s+",
    };
    is_found(format!(r"\A\s*{}\s*\z", lines.map(pattern_of).collect::<String>()))
}

fn line_pattern(line: &str) -> String {
    let word_pattern = |word: &str| regex::escape(word).replace(&regex::escape(ELISION), ".*");
    line.split_whitespace().map(word_pattern).collect::<Vec<_>>().join(r"\s+")
}

#[test]
fn only_what_is_elided_or_measured_may_differ() {
    let marks = Marks::default();
    for (shown, real, is_alike) in [
        ("a  b\n\nc\n", "a b c\n", true),
        ("a b\n", "ab\n", false),
        ("a\n", "a\nb\n", false),
        ("", "a\n", false),
        ("a\n...\nz\n", "a\nb\nc\nz\n", true),
        ("a\n...\nz\n", "a\nz\n", true),
        ("a\n...\nz\n", "a\nxyz\n", false),
        ("a ... z\n", "a b c z\n", true),
        ("a ... z\n", "a b\nc z\n", false),
        ("blur 3 1.40 s 99.5%\n", "blur 3 971 ms 100%\n", true),
        ("blur 3 1.40 s\n", "blur 4 1.40 s\n", false),
        ("4 KiB (1+1)\n", "8 KiB (1+1)\n", false),
    ] {
        assert_eq!(matches(shown, real, &marks), is_alike, "{shown:?} and {real:?}");
    }
}

#[test]
fn marks_let_a_text_vary_and_lines_change_places() {
    let mut marks = Marks::default();
    marks.varies.push("H200".into());
    assert!(matches("on H200:\n", "on a CPU:\n", &marks));
    assert!(!matches("b\na\n", "a\nb\n", &marks));
    marks.is_in_any_order = true;
    assert!(matches("b\na\n", "a\nb\n", &marks));
    assert!(!matches("b\nc\n", "a\nb\n", &marks));
}
