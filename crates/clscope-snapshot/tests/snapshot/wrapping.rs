//! Reports that were wrapped or cut: each value is right or unknown.

use std::fs;

use clscope_snapshot::import;
use clscope_testkit::{root, shared, test_with};

use crate::pastes::REPORTS;
use crate::{Facts, facts, missing_from, read};

type Wrap = fn(&str, usize) -> String;

const WIDTHS: std::ops::RangeInclusive<usize> = 40..=120;

/// These lose no blank, so nearly all can be rejoined.
const FOLDS: [(&str, Wrap); 2] = [
    ("fold", |text, width| fold(text, width, false)),
    ("fold -s", |text, width| fold(text, width, true)),
];

const LOSSY: [(&str, Wrap); 3] = [
    ("terminal", |text, width| each_line(&fold(text, width, false), |it| it.trim_end().into())),
    ("mail", |text, width| each_line(text, |line| fill(line, width))),
    ("quoted", |text, width| each_line(&fold(text, width, true), |it| format!("> {it}"))),
];

/// A web page has reduced each run of blanks to one, so the lengths of lines tell nothing.
const COLLAPSED: [(&str, Wrap); 3] = [
    ("fold, collapsed", |text, width| collapse(&fold(text, width, false))),
    ("mail, collapsed", |text, width| collapse(&each_line(text, |line| fill(line, width)))),
    ("collapsed, mail", |text, width| each_line(&collapse(text), |line| fill(line, width))),
];

fn collapse(text: &str) -> String {
    each_line(text, |line| line.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn advance(column: usize, character: char) -> usize {
    match character {
        '\t' => (column + 1).next_multiple_of(8),
        '\r' => 0,
        _ => column + 1,
    }
}

/// As `fold -w WIDTH`, or with `-s`.
fn fold(text: &str, width: usize, at_blanks: bool) -> String {
    let (mut folded, mut start, mut column) = (String::new(), 0, 0);
    for character in text.chars() {
        while character != '\n' && advance(column, character) > width {
            let blank = folded[start..].rfind([' ', '\t']).filter(|_| at_blanks);
            start = blank.map_or(folded.len(), |at| start + at + 1) + 1;
            folded.insert(start - 1, '\n');
            column = folded[start..].chars().fold(0, advance);
        }
        folded.push(character);
        (start, column) =
            if character == '\n' { (folded.len(), 0) } else { (start, advance(column, character)) };
    }
    folded
}

/// As a mail program: it breaks only between words, and drops the blanks there.
fn fill(line: &str, width: usize) -> String {
    let (mut filled, mut column) = (String::new(), 0);
    for word in line.split_inclusive([' ', '\t']) {
        let is_word = !word.trim().is_empty();
        if is_word && column > 0 && column + word.trim_end().chars().count() > width {
            filled = filled.trim_end().to_owned() + "\n";
            column = 0;
        }
        filled += word;
        column = word.chars().fold(column, advance);
    }
    filled.trim_end().to_owned()
}

/// Asserts that `text` gives nothing but what `whole` has, and a warning if it gives less.
#[track_caller]
fn right_or_unknown(text: &str, whole: &Facts, context: &str) -> Facts {
    let Ok(imported) = import::read(text.as_bytes()) else { return Facts::new() };
    let found = facts(&imported.snapshot);
    assert_eq!(missing_from(whole, &found), [""; 0], "{context}");
    let is_lost = |key: &String| key.ends_with("DEVICE_EXTENSIONS") && !found.contains_key(key);
    assert!(!imported.warnings.is_empty() || !whole.keys().any(is_lost), "{context}: no warning");
    found
}

fn check_folds(name: &str, report: &str) {
    let whole = facts(&read(report).snapshot);
    for width in WIDTHS {
        for (way, wrap) in FOLDS {
            let context = format!("{name}, {way} -w {width}");
            let lost =
                missing_from(&right_or_unknown(&wrap(report, width), &whole, &context), &whole);
            // Where a report is mixed with other output, a text that was broken is given up.
            let is_mixed = name.starts_with("mesa-clover") || name.starts_with("arm-mali");
            let most = if is_mixed { whole.len() / 3 } else { 5 + whole.len() / 50 };
            assert!(lost.len() <= most, "{context} loses {lost:#?}");
        }
    }
}

/// Tries one of the other ways at every third width, and cuts each result at some line.
fn check_other_ways(name: &str, report: &str) {
    let whole = facts(&read(report).snapshot);
    let ways = LOSSY.iter().chain(&FOLDS).cycle().skip(report.len() % 5);
    for (width, (way, wrap)) in WIDTHS.step_by(3).zip(ways) {
        let (wrapped, context) = (wrap(report, width), format!("{name}, {way} at {width}"));
        right_or_unknown(&wrapped, &whole, &context);
        let count = width * 7919 % wrapped.lines().count();
        let cut: String = wrapped.split_inclusive('\n').take(count).collect();
        right_or_unknown(&cut, &whole, &format!("{context}, {count} lines"));
    }
}

fn check_cuts(name: &str, report: &str) {
    let whole = facts(&read(report).snapshot);
    for (number, (at, _)) in report.match_indices('\n').enumerate() {
        right_or_unknown(&report[..=at], &whole, &format!("{name}, {} lines", number + 1));
    }
}

/// Wraps and cuts at random. Early lines are favoured, since few breaks show how they were made.
fn check_wrapped_cuts(name: &str, report: &str) {
    let whole = facts(&read(report).snapshot);
    let mut random = fastrand::Rng::with_seed(1);
    for (way, wrap) in FOLDS.iter().chain(&LOSSY).chain(&COLLAPSED).cycle().take(40) {
        let width = random.usize(WIDTHS);
        let wrapped = wrap(report, width);
        for most in [8, 8, 16, 16, 32, 32, 64, 128] {
            let count = random.usize(1..=most);
            let cut: String = wrapped.split_inclusive('\n').take(count).collect();
            right_or_unknown(&cut, &whole, &format!("{name}, {way} at {width}, {count} lines"));
        }
    }
}

/// Runs `check` on each report, in a thread of its own.
fn check_all(reports: Vec<(String, String)>, check: fn(&str, &str)) {
    assert!(reports.len() >= 4);
    std::thread::scope(|scope| {
        for (name, report) in &reports {
            scope.spawn(move || check(name, report));
        }
    });
}

fn samples() -> Vec<(String, String)> {
    let example = fs::read_to_string(root().join("examples/their-clinfo.txt")).unwrap();
    let of_clinfo = REPORTS.iter().filter(|(report, _)| !report.contains("clscope-snapshot"));
    let reports = of_clinfo.map(|(report, _)| report.clone()).chain([example]);
    reports.enumerate().map(|(number, report)| (format!("sample {number}"), report)).collect()
}

fn dumps() -> Vec<(String, String)> {
    let folder = shared("dumps");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let names = table.lines().skip(1).map(|line| line.split('\t').next().unwrap());
    let text = |name| import::decode(&fs::read(folder.join(name)).unwrap()).into_owned();
    names.map(|name| (name.to_owned(), text(name))).collect()
}

#[test]
fn samples_are_rejoined_at_every_width() {
    check_all(samples(), check_folds);
}

#[test]
fn samples_give_no_wrong_value_however_they_are_wrapped() {
    check_all(samples(), check_other_ways);
}

#[test]
fn samples_give_no_wrong_value_wherever_they_are_cut() {
    check_all(samples(), check_cuts);
}

#[test]
fn samples_give_no_wrong_value_when_both_wrapped_and_cut() {
    // An excerpt may end anywhere, so nothing shows that it was cut at its first break.
    let whole = samples().into_iter().filter(|(_, report)| report.contains("_PROFILE"));
    check_all(whole.collect(), check_wrapped_cuts);
}

#[test_with(shared)]
fn dumps_give_no_wrong_value_when_both_wrapped_and_cut() {
    check_all(dumps(), check_wrapped_cuts);
}

#[test_with(shared)]
fn dumps_are_rejoined_at_every_width() {
    check_all(dumps(), check_folds);
}

#[test_with(shared)]
fn dumps_give_no_wrong_value_however_they_are_wrapped() {
    check_all(dumps(), check_other_ways);
}

#[test_with(shared)]
fn dumps_give_no_wrong_value_wherever_they_are_cut() {
    check_all(dumps(), check_cuts);
}

const CARD: &str = "\
Number of platforms                               1
  Platform Name                                   Example Platform
Number of devices                                 1
  Device Name                                     Example Card 2000
  Global memory size                              150109880320 (139.8GiB)
  Device Extensions                               cl_khr_icd cl_example_magic cl_khr_global_int32_base_atomics cl_khr_fp64

NULL platform behavior
";

#[test]
fn a_name_a_size_and_extensions_are_rejoined() {
    for width in WIDTHS {
        for (way, wrap) in FOLDS {
            let imported = read(wrap(CARD, width));
            assert_eq!(facts(&imported.snapshot), facts(&read(CARD).snapshot), "{way} {width}");
            assert_eq!(imported.warnings, [""; 0], "{way} {width}");
        }
    }
}

#[test]
fn a_break_that_may_or_may_not_be_a_blank_makes_the_value_unknown() {
    let report = "Platform #0: An example platform of some make\n \
        `-- Device #0: Example Graphics Processor 20\n00\n";
    let imported = read(report);
    assert_eq!(imported.snapshot.devices().next().unwrap().name(), "(unknown name)");
    assert!(imported.warnings.contains(&"cannot read the value of CL_DEVICE_NAME".to_owned()));
}

#[test]
fn a_report_that_is_cut_at_its_first_break_has_no_value_there() {
    let imported = read("Number of platforms:\t\t\t\t 1\n  Platform Name:\t\t\t\t AMD\n");
    assert_eq!(imported.snapshot.platforms[0].name(), "(unknown name)");
}

#[test]
fn json_that_is_cut_before_a_device_does_not_say_that_there_is_none() {
    let cut = r#"{ "platforms" : [ { "CL_PLATFORM_NAME" : "P" } ], "devices" : [ { "online" : [ "#;
    let imported = read(cut);
    assert!(imported.snapshot.may_lack_devices && imported.warnings[0].contains("cut off"));
    assert_eq!(read(format!("{cut}] }} ] }}")).warnings, [""; 0]);
}

#[test]
fn a_warning_in_a_wrapped_report_is_not_added_to_a_name() {
    for (_, wrap) in FOLDS.iter().chain(&LOSSY) {
        for width in WIDTHS {
            let noisy =
                CARD.replace("2000\n", "2000\nno display\n").replace("1\n", "1\nno display\n");
            right_or_unknown(
                &wrap(&noisy, width),
                &facts(&read(CARD).snapshot),
                &format!("{width}"),
            );
        }
    }
}
