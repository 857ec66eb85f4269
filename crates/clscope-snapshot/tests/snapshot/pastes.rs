//! Real output, pasted in every way, cut anywhere, and damaged at random.

use std::sync::LazyLock;

use clscope_snapshot::{import, json};
use clscope_testkit::{Driver, Stack, run};
use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::dialects::AMD;
use crate::{Facts, facts, missing_from, read};

/// A report in each form, with its facts.
pub(crate) static REPORTS: LazyLock<Vec<(String, Facts)>> = LazyLock::new(|| {
    let stack = Stack::of(Driver::Pocl).with(Driver::Rusticl).with(Driver::Clover);
    let clinfo = |flag| run(stack.command("clinfo").arg(flag)).exits(0).stdout;
    let mut reports = ["--human", "--raw", "--json"].map(clinfo).to_vec();
    reports.push(json::to_text(&json::snapshot_to_json(&read(&reports[0]).snapshot)));
    reports.push(AMD.to_owned());
    reports.into_iter().map(|text| (text.clone(), facts(&read(text).snapshot))).collect()
});

type Change = fn(&str) -> String;

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(number, line)| change(number, line) + "\n").collect()
}

fn blanks(text: &str, blank: &str) -> String {
    each_line(text, |_, line| line.split_whitespace().collect::<Vec<_>>().join(blank))
}

/// In the order in which they can happen to a report.
const CHANGES: [(&str, Change); 13] = [
    ("warnings", |text| {
        let warning = |number| ["\n[WARN] libEGL: no \"driver\"", "", ""][number % 3];
        each_line(text, |number, line| format!("{line}{}", warning(number)))
    }),
    ("tabs", |text| text.replace("        ", "\t")),
    ("collapsed", |text| blanks(text, " ")),
    ("colours", |text| each_line(text, |_, line| format!("\x1b[1;32m{line}\x1b[0m\x1b[K"))),
    ("prompt", |text| format!("me@host:~$ clinfo\n{text}\nme@host:~$ ")),
    ("log", |text| {
        each_line(text, |n, line| format!("test\tRun\t2024-05-01T09:{}:01.{n}Z {line}", n % 60))
    }),
    ("markdown", |text| format!("Device Name looks odd:\n\n```text\n{text}\n```\nThanks!\n")),
    ("padded", |text| each_line(text, |_, line| format!("    {line}  "))),
    ("double-spaced", |text| text.replace('\n', "\n\n")),
    ("mail", |text| "You wrote:\n".to_owned() + &each_line(text, |_, line| format!("> > {line}"))),
    ("html", |text| {
        let escaped = text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
        format!("<pre>{escaped}</pre>")
    }),
    ("non-breaking", |text| text.replace(' ', "\u{a0}")),
    ("crlf", |text| text.replace('\n', "\r\n")),
];

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        Encoding::Utf8 => text.into(),
        Encoding::Utf8WithMark => marked.into(),
        Encoding::Utf16Little => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Big => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

#[test]
fn the_forms_of_clinfo_give_the_same_values() {
    let [(_, human), (_, raw), (_, json), ..] = &REPORTS[..] else { unreachable!() };
    assert!(human.len() > 200, "{human:#?}");
    assert_eq!(missing_from(raw, human), [""; 0]);
    assert_eq!(missing_from(human, raw), [""; 0]);
    assert_eq!(json.keys().collect::<Vec<_>>(), raw.keys().collect::<Vec<_>>());
}

#[test]
fn each_way_of_pasting_changes_nothing() {
    for (report, expected) in &*REPORTS {
        for (name, change) in CHANGES {
            let imported = read(change(report));
            assert_eq!(missing_from(&facts(&imported.snapshot), expected), [""; 0], "{name}");
            assert_eq!(imported.warnings, [""; 0], "{name}");
        }
    }
}

#[test]
fn a_missing_last_line_break_loses_nothing() {
    for (report, expected) in &*REPORTS {
        assert_eq!(&facts(&read(report.trim_end()).snapshot), expected);
    }
}

#[test]
fn half_a_report_gives_what_it_has_with_a_warning() {
    for (report, _) in &*REPORTS {
        let imported = read(&report.as_bytes()[..report.len() / 2]);
        assert_eq!(imported.snapshot.devices().count().min(1), 1);
        assert!(imported.warnings[0].contains("cut off"), "{:?}", imported.warnings);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn ways_of_pasting_combine(
        report: Index,
        changes in subsequence(CHANGES.to_vec(), 0..6),
        encoding in select(&[
            Encoding::Utf8, Encoding::Utf8WithMark, Encoding::Utf16Little, Encoding::Utf16Big,
        ]),
    ) {
        let (report, expected) = report.get(&REPORTS);
        let pasted = changes.iter().fold(report.clone(), |text, (_, change)| change(&text));
        let found = facts(&read(encode(&pasted, encoding)).snapshot);
        prop_assert_eq!(missing_from(&found, expected), [""; 0]);
        prop_assert_eq!(found.len(), expected.len());
    }

    #[test]
    fn a_cut_never_gives_a_wrong_value(report: Index, cut: Index) {
        let (report, whole) = report.get(&REPORTS);
        // A cut between two extensions in AMD's last line looks like the report's end.
        let length = if report == AMD { report.rfind("Extensions").unwrap() } else { report.len() };
        if let Ok(imported) = import::read(&report.as_bytes()[..cut.index(length)]) {
            let found = facts(&imported.snapshot);
            prop_assert_eq!(missing_from(whole, &found), [""; 0]);
            let lacks = |key: &String| key.ends_with("DEVICE_EXTENSIONS") && !found.contains_key(key);
            prop_assert!(!imported.warnings.is_empty() || !whole.keys().any(lacks));
        }
    }

    #[test]
    fn damage_never_causes_a_panic_nor_a_snapshot_that_cannot_be_saved(
        report: Index,
        edits in proptest::collection::vec((any::<Index>(), any::<Index>(), 0..60usize), 1..12),
    ) {
        let mut bytes = report.get(&REPORTS).0.clone().into_bytes();
        for (from, to, length) in edits {
            let piece: Vec<_> = bytes[from.index(bytes.len())..].iter().take(length).copied().collect();
            let to = to.index(bytes.len());
            bytes.splice(to..=to, piece);
        }
        if let Ok(imported) = import::read(&bytes) {
            let saved = json::to_text(&json::snapshot_to_json(&imported.snapshot));
            prop_assert_eq!(read(saved).snapshot, imported.snapshot);
        }
    }
}
