//! The manual's lists of findings and of flags are those of the executable.

use std::collections::BTreeSet;
use std::fs;

use clscope_report::catalog::{self, Entry};
use clscope_testkit::{Stack, root};
use regex::Regex;

use crate::clscope;

fn page(name: &str) -> String {
    fs::read_to_string(root().join("docs").join(name)).unwrap()
}

fn flag() -> Regex {
    Regex::new(r"--[a-z][a-z=-]*").unwrap()
}

/// Each row that the catalogue calls for, after the command under whose heading it stands.
fn rows_of_the_catalogue() -> Vec<(&'static str, String)> {
    let flag = flag();
    let of_run = catalog::entries().map(|Entry { id, severity, summary, needs, .. }| {
        let needs = flag.replace_all(needs, "`$0`");
        ("run", format!("| `{id}` | {severity} | {summary} | {needs} |").replace("|  |", "| |"))
    });
    let of_machine = catalog::machine_entries()
        .map(|entry| (entry.command, format!("| `{}` | {} |", entry.id, entry.summary)));
    of_run.chain(of_machine).collect()
}

#[test]
fn the_page_of_findings_has_each_entry_of_the_catalogue_and_no_others() {
    let page = page("findings.md");
    let mut listed = Vec::new();
    for (command, section) in page.split("\n## `").filter_map(|it| it.split_once("`\n")) {
        let rows = section.lines().filter(|line| line.starts_with("| `"));
        listed.extend(rows.map(|row| (command, row.to_owned())));
    }
    let wanted = rows_of_the_catalogue();
    let (lacking, stale): (Vec<_>, Vec<_>) = (
        wanted.iter().filter(|row| !listed.contains(row)).collect(),
        listed.iter().filter(|row| !wanted.contains(row)).collect(),
    );
    assert!(
        lacking.is_empty() && stale.is_empty(),
        "in docs/findings.md, add {lacking:#?} and remove {stale:#?}"
    );
    assert_eq!(listed.len(), wanted.len(), "a row stands twice");
}

#[test]
fn the_reference_of_run_has_each_of_its_flags() {
    let flags_in = |text: &str| -> BTreeSet<String> {
        let names = flag().find_iter(text).map(|it| it.as_str().to_owned()).collect::<Vec<_>>();
        names.iter().filter_map(|name| name.split('=').next()).map(str::to_owned).collect()
    };
    let help = flags_in(&clscope(&Stack::empty(), &["run", "--help"]).exits(0).stdout);
    let reference = page("reference/run.md");
    let tables = reference.split("\n## ").find(|section| section.starts_with("Flags")).unwrap();
    assert_eq!(Vec::from_iter(help.symmetric_difference(&flags_in(tables))), ["--help"]);
}
