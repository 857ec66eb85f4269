//! What `run` says when a program finds no platform.

use clscope_testkit::{Driver, Stack, compile_program, root, test_with};

use super::{ROOT, Report, good};
use crate::clscope;

fn asks(flags: &[&str]) -> String {
    let source = root().join("crates/clscope-cli/tests/cli/doctor/asks.c");
    compile_program(&source, flags).display().to_string()
}

#[test]
fn run_says_why_a_program_finds_no_platform() {
    let stack = Stack::empty().with_library("/gone/lib.so").env(ROOT, "/dev/null");
    clscope(&stack, &["run", "--", "clinfo", "-l"])
        .complains("/gone/lib.so")
        .complains(".disabled");
}

#[test]
fn the_programs_own_environment_is_examined() {
    let stack = Stack::of_mock(&good()).env(ROOT, "/dev/null");
    let broken = Stack::empty().with_library("/gone/lib.so");
    let variable = format!("OCL_ICD_VENDORS={}", broken.vendors().display());
    clscope(&stack, &["run", "--", "env", &variable, &asks(&[])]).complains("/gone/lib.so");
}

#[test]
fn a_cause_within_the_program_is_not_passed_on_to_doctor() {
    let (stack, empty) = (Stack::of_mock(&good()).env(ROOT, "/dev/null"), Stack::empty());
    let outcome = clscope(&stack, &["run", "--", &asks(&[]), empty.vendors().to_str().unwrap()]);
    let outcome = outcome.complains("a variable that it sets").complains("OCL_ICD_DEBUG");
    assert!(!outcome.stderr.contains("clscope doctor"), "{outcome:?}");
}

#[test_with(conda_forge)]
fn a_program_whose_libstdcxx_is_too_old_for_the_driver_is_told_which_to_preload() {
    let stack = || Stack::of(Driver::Intel).env(ROOT, "/dev/null");
    let in_cxx = asks(&["-Wl,--no-as-needed", "-l:libstdc++.so.6"]);
    let outcome = clscope(&stack(), &["run", "--", &in_cxx]).prints("status -1001");
    let words = outcome.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("libstdc++.so.6") && words.contains("is too old for"), "{words}");
    assert!(!words.contains("clscope doctor"), "{words}");

    let (_, rest) = words.split_once("export LD_PRELOAD=").unwrap();
    let (newer, _) = rest.split_once('"').unwrap();
    let cured = stack().env("LD_PRELOAD", newer.trim_matches('\''));
    clscope(&cured, &["run", "--", &in_cxx]).prints("status 0");
    clscope(&stack(), &["run", "--", &asks(&[])]).prints("status 0");

    let report = Report::of(&stack());
    assert_eq!(report.finding("old-libstdcxx")["severity"], "note");
    assert!(report.fix("old-libstdcxx", "programs in C++").contains(newer));
    assert!(Report::of(&cured).findings().all(|finding| finding["id"] != "old-libstdcxx"));
}
