//! How the command line is read, and what happens where clinfo would crash or give invalid JSON.

use std::os::unix::fs::symlink;

use clscope_testkit::{Mock, Stack, run};
use serde_json::Value as Json;

use super::{any_vendor, assert_same, ours, theirs};
use crate::CLSCOPE;

fn stack() -> Stack {
    Stack::of_mock(&Mock::new().set("DEVICES", 2))
}

#[test]
fn flags_are_read_as_clinfo_reads_them() {
    let lines = [
        "--list --device 0:1",
        "-l -d0:1",
        "-l --raw --human",
        "-l --human --raw",
        "-l --unknown stray -la",
        "--prop device-name --human",
        "--prop image2d",
        "-d",
        "-d 0",
        "-d -1:0",
    ];
    for flags in lines {
        assert_same(&stack(), flags);
    }
    let scripted = any_vendor::stack(1, "1");
    assert_same(&scripted, "--raw --all-props --always-all-props");
    assert_same(&scripted, "--raw -A -a");
    ours(&stack(), "-l --unknown").complains("ignoring unknown command-line parameter --unknown");
}

#[test]
fn prop_and_device_repeat_as_in_clinfo_3_0_25() {
    let stack = any_vendor::stack(1, "22");
    let lines = |flags: &str| -> Vec<String> {
        let mut lines: Vec<_> =
            ours(&stack, flags).exits(0).stdout.lines().map(Into::into).collect();
        lines.sort();
        lines
    };
    let pairs = [
        ("--prop device_name", "--prop max_compute_units", ""),
        ("-d 0:1", "-d 1:0", "--prop device_name"),
    ];
    for (first, second, common) in pairs {
        let mut apart = [first, second].map(|flag| lines(&format!("{flag} {common}"))).concat();
        apart.sort();
        assert!(apart.len() >= 2);
        assert_eq!(lines(&format!("{first} {second} {common}")), apart);
    }
    assert_eq!(lines("-l -d 0:0 -d 0:1 -d 1:0 -d 1:1"), lines("-l"));
}

#[test]
fn help_and_version_end_with_success() {
    for flag in ["-h", "-?", "--help"] {
        ours(&Stack::empty(), flag).exits(0).prints("--null-platform");
    }
    let version = theirs(&Stack::empty(), "-v").stdout;
    for flag in ["-v", "--version"] {
        ours(&Stack::empty(), flag).exits(0).prints(version.trim_end());
    }
}

#[test]
fn the_executable_answers_to_the_name_clinfo() {
    let (stack, folder) = (stack(), tempfile::tempdir().unwrap());
    for (name, flags) in [("clinfo", "-l"), ("clinfo-raw", "-l --raw")] {
        let link = folder.path().join(name);
        symlink(CLSCOPE, &link).unwrap();
        assert_eq!(run(stack.command(link).arg("-l")).stdout, theirs(&stack, flags).stdout);
    }
}

#[test]
fn json_is_valid_where_clinfos_is_not() {
    for flags in ["--json -l", "--json --prop device_name -d 0:1"] {
        assert!(serde_json::from_str::<Json>(&theirs(&stack(), flags).stdout).is_err());
        let json: Json = serde_json::from_str(&ours(&stack(), flags).exits(0).stdout).unwrap();
        assert_eq!(json["devices"][0]["online"][0]["CL_DEVICE_NAME"], "Mock device");
    }
}

#[test]
fn a_crash_costs_only_its_own_line() {
    let stack = Stack::of_mock(&Mock::new().fault("CL_DEVICE_MAX_COMPUTE_UNITS", "CRASHES"));
    let outcome = ours(&stack, "--prop device_max").exits(0).complains("crashed");
    outcome.prints("CL_DEVICE_MAX_COMPUTE_UNITS                     <SIGSEGV").prints("256 128 64");
}

#[test]
fn a_driver_that_crashes_at_once_does_not_hide_the_others() {
    let bad = Mock::new().fault_at("PLATFORM_IDS", "CRASHES");
    ours(&stack().with_mock(&bad), "-l").exits(0).prints("Device #1: Mock device");
}

#[test]
fn an_empty_list_that_a_platform_refuses_is_an_error_as_in_clinfo() {
    let stack = any_vendor::stack(1, "1").env("ANSWER_2038", "").env("FAILING", "empty");
    assert_same(&stack, "-a --prop platform_semaphore_export");
    ours(&stack, "-A --prop platform_semaphore_export").prints("TYPES_KHR : error -30>");
}

#[test]
fn a_drivers_text_cannot_act_on_the_terminal() {
    let stack = Stack::of_mock(&Mock::new().text("DEVICE_NAME", "a\x1b[2J\nb\u{9b}"));
    ours(&stack, "-l").prints("a\\x1b[2J\\nb\\u{9b}");
    ours(&stack, "-l --json").prints("a\\u001b[2J\\nb\\u009b");
}
