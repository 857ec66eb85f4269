//! No output may destroy an input, another output, a program or source.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clscope_testkit::{Mock, Outcome, Stack, folder_with, run};
use serde_json::json;
use tempfile::TempDir;

use crate::CLSCOPE;
use crate::diff::node;
use crate::run::{pocl, program};

const RUN_REPORT: &str = include_str!("released/run-1.json");

/// A folder with files of each kind, and with links to some.
fn files() -> TempDir {
    let folder = folder_with(&[
        ("saved.txt", &node(json!({})).to_string()),
        ("run.json", RUN_REPORT),
        ("data.raw", "data"),
        ("old.log", "an old log\n"),
        ("src/k.cl", "#include \"near.inc\"\nkernel void k(void) {}\n"),
        ("src/other.cl", "kernel void other(read_only image2d_t it) {}\n"),
        ("src/near.inc", "#ifdef ELSEWHERE\n#include <far.inc>\n#include CHOSEN\n#endif\n"),
        ("src/chosen.inc", "\n"),
        ("my headers/far.inc", "\n"),
        ("bin/tool", "echo started\n"),
        ("script", "#!/bin/sh\n"),
    ]);
    let links = "cp /bin/true app && chmod +x bin/tool && ln -s app app-link && ln -s new dangling \
                 && ln -s saved.txt soft && ln saved.txt hard && ln data.raw data-link";
    shell(&Stack::empty(), &folder, links).exits(0);
    folder
}

/// Runs a shell command in which `$0` is clscope.
#[track_caller]
fn shell(stack: &Stack, folder: &TempDir, command: &str) -> Outcome {
    let mut shell = stack.command("sh");
    run(shell.args(["-c", command, CLSCOPE]).env("CLSCOPE_TIMEOUT", "300").current_dir(folder))
}

/// All that is in a folder, at any depth.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).ok());
    }
    all
}

/// Each command must fail with its message, print nothing, and leave the folder as it was.
#[track_caller]
fn assert_refused(stack: &Stack, folder: &TempDir, cases: &[(impl AsRef<str>, &str)]) {
    let before = contents(folder.path());
    for (command, message) in cases {
        let command = command.as_ref();
        let outcome = shell(stack, folder, command);
        assert!(outcome.stderr.contains(message), "{command}: {outcome:?}");
        assert_eq!(outcome.exits(2).stdout, "", "{command}");
        assert!(contents(folder.path()) == before, "{command} has changed a file");
    }
}

#[test]
fn a_saved_report_is_not_replaced_by_what_is_made_from_it() {
    let mut cases = Vec::new();
    for command in ["list", "info", "formats", "snapshot", "get name", "require type=gpu"] {
        cases.push((format!("$0 {command} --from saved.txt -o saved.txt"), "which is an input"));
    }
    let others = [
        ("$0 list --from saved.txt -o src/../saved.txt", "which is an input"),
        ("$0 list --from saved.txt -o soft", "-o would overwrite soft, which is an input"),
        ("$0 list --from soft -o saved.txt", "which is an input"),
        ("$0 list --from saved.txt -o hard", "which is an input"),
        ("$0 list --from saved.txt -o /dev/stdout >> saved.txt", "which is an input"),
        ("$0 list --from - -o saved.txt < saved.txt", "which is standard input"),
        ("$0 explain - -o old.log < old.log", "which is standard input"),
        ("$0 diff run.json hard -o saved.txt", "which is an input"),
        ("$0 run --from run.json --report run.json", "which is an input"),
        ("$0 run --as saved.txt --log=soft echo started", "which is an input"),
    ];
    cases.extend(others.map(|(command, message)| (command.to_owned(), message)));
    assert_refused(&Stack::empty(), &files(), &cases);
}

#[test]
fn no_command_replaces_a_program_or_source() {
    let commands = ["list -o", "doctor -o", "verify -o", "explain 0 -o", "build src/k.cl -o"];
    let mut cases = Vec::new();
    for command in commands {
        cases.push((format!("$0 {command} app-link"), "which is a program"));
        cases.push((format!("$0 {command} src/other.cl"), "which is source code"));
    }
    for flag in ["--log=", "--trace ", "--report ", "--sweep --report "] {
        cases.push((format!("$0 run {flag}./app echo started"), "which is a program"));
        cases.push((format!("$0 run {flag}script echo started"), "which is a program"));
    }
    assert_refused(&Stack::empty(), &files(), &cases);
}

#[test]
fn a_run_keeps_its_program_and_the_files_that_it_is_given() {
    const ARGUMENT: &str = "which is among the program's arguments";
    let cases = [
        ("$0 run --log=bin/tool bin/tool", "which is the program"),
        ("PATH=$PWD/bin:$PATH $0 run --trace bin/tool tool", "which is the program"),
        ("$0 run --trace data.raw echo data.raw", ARGUMENT),
        ("$0 run --log=data-link echo --input=data.raw", ARGUMENT),
        ("$0 run --report data.raw echo -i$PWD/data.raw", ARGUMENT),
        ("$0 run --sweep --report data.raw sh -c 'cat <data.raw'", ARGUMENT),
        ("$0 run --report result.json echo --out result.json", ARGUMENT),
        ("$0 run --log=data.raw cat < data.raw", "which is standard input"),
    ];
    assert_refused(&Stack::empty(), &files(), &cases);
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let cases = [
        ("$0 run --log=new --trace ./new echo started", "which is the file of --log"),
        ("$0 run --trace new --report dangling echo started", "which is the file of --trace"),
        ("$0 run --log=data.raw --report data-link echo started", "which is the file of --log"),
        ("$0 run --report new --dump new echo started", "which is the file of --report"),
        ("$0 run --report old.log echo started >> old.log", "which is standard output"),
    ];
    assert_refused(&Stack::empty(), &files(), &cases);
}

#[test]
fn a_program_that_does_not_start_leaves_every_output_untouched() {
    let cases = [
        "$0 run --log=old.log --trace data.raw --report run.json --dump dumps/first ./typo",
        "$0 run --log=new.log --trace new.json --report new.html ./typo",
        "$0 run --sweep --log=old.log --dump dumps ./typo",
    ];
    assert_refused(&Stack::empty(), &files(), &cases.map(|it| (it, "cannot run `./typo`")));
}

#[test]
fn old_outputs_are_replaced_and_streams_are_shared() {
    let (stack, folder) = (Stack::of_mock(&Mock::new()), files());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    shell(&stack, &folder, "$0 run --log=old.log --report run.json --dump a/b ./app data.raw")
        .exits(0);
    assert_eq!(read("old.log"), "");
    assert!(read("run.json").contains("not-attached") && folder.path().join("a/b").is_dir());

    shell(&stack, &folder, "$0 get name -o dangling").exits(0);
    assert_eq!(read("new"), "Mock device\n");
    shell(&stack, &folder, "$0 run --log=/dev/null --trace /dev/null cat /dev/null").exits(0);

    let both = "$0 run --log=/dev/stdout --report /dev/stdout --dump .";
    let command = format!("{both} {} . > both.txt", program("swept").display());
    shell(&pocl(), &folder, &command).exits(0);
    assert!(read("both.txt").contains("= CL_SUCCESS") && read("both.txt").contains("clscope-run"));
}

#[test]
fn a_build_keeps_its_sources_and_all_that_they_may_include() {
    const INCLUDED: &str = "which is included by an input";
    let cases = [
        ("$0 build src/k.cl -o src/k.cl", "-o would overwrite src/k.cl"),
        ("$0 build data.raw -o data-link", "which is an input"),
        ("$0 build src/k.cl --emit out -o src/near.inc", INCLUDED),
        ("$0 build src/k.cl --options '-I \"my headers\"' -o 'my headers/far.inc'", INCLUDED),
        ("$0 build src/k.cl --options '-DCHOSEN=\\\"chosen.inc\\\"' -o src/chosen.inc", INCLUDED),
    ];
    assert_refused(&Stack::empty(), &files(), &cases);
}

#[test]
fn emitting_replaces_only_what_an_earlier_build_has_emitted() {
    let (stack, folder) = (pocl(), files());
    let build = "$0 build --images software --emit out src/other.cl";
    shell(&stack, &folder, &format!("{build} && {build} -o out/report.json")).exits(0);
    let cases = [
        (format!("{build} out/*.cl"), "which is an input"),
        (format!("{build} -o out/*.log"), "which is the file of -o"),
    ];
    assert_refused(&stack, &folder, &cases);
    shell(&stack, &folder, "ln -sf ../app out/*.bin").exits(0);
    assert_refused(&stack, &folder, &[(build, "which is a program")]);
}
