//! The catalogue of findings is complete, and its examples are true.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clscope_report::catalog::{self, Example};
use clscope_testkit::{Driver, Stack, compile_program, root, test_on};
use regex::Regex;
use serde_json::Value as Json;

use super::{findings, source, supervise};

/// Faults that no driver of the tests refuses. Only their mended twins are run.
const NEVER_SHOWN: [&str; 3] = ["global-size-too-large", "mapped-twice", "no-default-platform"];

/// Examples that end their process, are about all of it, or need drivers of their own.
const RUN_ALONE: [&str; 6] = [
    "crashed",
    "crashed-after-failure",
    "carried-on",
    "mixed-platforms",
    "out-of-memory",
    "stalled-wait",
];

/// Advice is about a share of the whole run.
fn runs_alone(id: &str) -> bool {
    RUN_ALONE.contains(&id) || catalog::entries().any(|it| it.id == id && it.needs == "--profile")
}

/// PoCL 3.1, unless that lets the fault pass.
fn driver_for(id: &str) -> Driver {
    match id {
        "device-type" | "empty-work-group" | "foreign-device" => Driver::Intel,
        "misaligned-host-pointer" | "pipe-size" | "sampler-modes" => Driver::Intel,
        "command-buffer-queue" | "command-buffer-state" | "unknown-sync-point" => Driver::Intel,
        "global-offset-too-large" => Driver::Rusticl,
        _ => Driver::Pocl,
    }
}

fn stack_for(id: &str) -> Stack {
    let stack = Stack::of(driver_for(id)).env("CLSCOPE_TIMEOUT", "300");
    if id == "mixed-platforms" { stack.with(Driver::Rusticl) } else { stack }
}

fn examples() -> impl Iterator<Item = (&'static str, Example)> {
    catalog::entries().filter_map(|entry| Some((entry.id, entry.example()?)))
}

/// One program with all examples. The lines of each seem to be in a file `ID.faulty` or `ID.mended`.
fn program_of_examples(driver: Driver) -> PathBuf {
    let header = source("examples").with_extension("h");
    // The header's text is part of the source, so that a change to it brings a new build.
    let (mut text, mut list) = (fs::read_to_string(&header).unwrap(), String::new());
    for (id, Example { faulty, mended, .. }) in examples() {
        for (side, code) in [("faulty", faulty), ("mended", mended)] {
            let (function, host) = (format!("{side}_{}", id.replace('-', "_")), code.host);
            text += &format!("static int {function}(void) {{\n#line 1 \"{id}.{side}\"\n");
            text += &format!("{host}\nreturn 0;\n}}\n");
            list += &format!("{{\"{id}.{side}\", {:?}, {function}}},\n", code.kernel);
        }
    }
    text += &format!("#line 1 \"main\"\nstatic const struct example EXAMPLES[] = {{\n{list}}};\n");
    text += "int main(int argc, char **argv) { return run_examples(EXAMPLES, argv + 1); }\n";
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("examples-{driver:?}.c"));
    fs::write(&path, text).unwrap();
    let include = format!("-I{}", header.parent().unwrap().display());
    compile_program(&path, &[&include, "-Wno-unused", "-Wno-extra"])
}

/// Says what is untrue about one side of an example, in a report that may cover others too.
fn untruth(id: &str, side: &str, report: &Json) -> Option<String> {
    let is_own = |finding: &&Json| {
        let file = finding["location"]["file"].as_str().unwrap_or_default();
        runs_alone(id) || Path::new(file).ends_with(format!("{id}.{side}"))
    };
    let own = findings(report).iter().filter(is_own);
    let mut ids: BTreeSet<_> = own.map(|it| it["id"].as_str().unwrap()).collect();
    // The examples leave out their releases.
    ids.retain(|it| *it == id || !["leak", "injected-failure"].contains(it));
    let is_true = if side == "faulty" { ids.contains(id) } else { ids.is_empty() };
    (!is_true).then(|| format!("the {side} example of {id} gets {ids:?}"))
}

#[test_on(Pocl, Intel, Rusticl)]
fn each_faulty_example_gets_its_finding_and_each_mended_one_none(driver: Driver) {
    let mut runs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (id, Example { flags, .. }) in examples().filter(|(id, _)| driver_for(id) == driver) {
        for side in ["faulty", "mended"].into_iter().skip(NEVER_SHOWN.contains(&id).into()) {
            let alone = runs_alone(id).then_some((id, side));
            runs.entry((flags, alone)).or_default().push((id, side));
        }
    }
    let (program, mut untruths) = (program_of_examples(driver), Vec::new());
    for ((flags, alone), sides) in runs {
        let mut command = vec![OsString::from(&program)];
        command.extend(sides.iter().map(|(id, side)| format!("{id}.{side}").into()));
        let flags = Vec::from_iter(flags.split_whitespace());
        let (outcome, report) = supervise(&stack_for(sides[0].0), &flags, &command);
        assert!(alone.is_some() || matches!(outcome.status, Some(0 | 1)), "{}", outcome.stderr);
        untruths.extend(sides.iter().filter_map(|(id, side)| untruth(id, side, &report)));
    }
    assert!(untruths.is_empty(), "{untruths:#?}");
}

/// The strings in these files and folders that have the form of an id.
fn ids_in(paths: &[&str]) -> BTreeSet<String> {
    // A string with a hyphen counts anywhere, and a single word where it is plainly an id.
    let forms = r#""([a-z]+(?:-[a-z0-9]+)+)"|(?:id: |Finding::new\(|id = )"([a-z]+)""#;
    let (pattern, mut ids) = (Regex::new(forms).unwrap(), BTreeSet::new());
    let mut unread = Vec::from_iter(paths.iter().map(|path| root().join("crates").join(path)));
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension() == Some("rs".as_ref())
            && !path.to_str().unwrap().contains("/tests")
        {
            let text = fs::read_to_string(path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            ids.extend(pattern.captures_iter(code).map(|found| found.extract::<1>().1[0].into()));
        }
    }
    ids
}

/// Ids that the search cannot see.
const PLAIN_WORDS: [&str; 3] = ["leak", "crashed", "killed"];

/// Other strings that it takes for ids.
const NOT_IDS: [&str; 9] = [
    "clscope-run",
    "clscope-run-diff",
    "clscope-sweep",
    "debuginfod-find",
    "dpkg-query",
    "kebab-case",
    "ld-linux",
    "signal-witness",
    "sub-device",
];

#[test]
fn the_catalogue_has_the_ids_that_run_gives_and_no_others() {
    let found = ids_in(&[
        "clscope-run/src",
        "clscope-spec/src/launch",
        "clscope-host/src/build/findings.rs",
    ]);
    let found = found.iter().map(String::as_str).filter(|id| !NOT_IDS.contains(id));
    let (made, listed) =
        (BTreeSet::from_iter(found.chain(PLAIN_WORDS)), BTreeSet::from_iter(catalog::ids()));
    assert_eq!(listed.len(), catalog::ids().count(), "an id has two entries");
    let (lacking, stale) = (&made - &listed, &listed - &made);
    assert!(lacking.is_empty(), "add {lacking:?} to clscope-report/src/catalog, or to NOT_IDS");
    assert!(stale.is_empty(), "no code gives {stale:?}");
}

#[test]
fn the_catalogue_has_the_ids_that_doctor_gives_and_no_others() {
    let own = catalog::machine_entries().filter(|entry| entry.command == "doctor");
    let listed = BTreeSet::from_iter(own.map(|entry| entry.id.to_owned()));
    assert_eq!(ids_in(&["clscope-host/src/doctor/rules"]), listed);
}
