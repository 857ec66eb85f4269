//! `clscope list`, and the picking of devices.

use clscope_testkit::{Driver, Mock, Stack, test_on};
use serde_json::json;

use crate::{clscope, document};

fn pocl_and_mocks() -> Stack {
    Stack::of(Driver::Pocl).with_mock(&Mock::new().set("DEVICES", 2))
}

#[test]
fn a_device_is_one_row() {
    let expected = "\
Device  Name         Type  OpenCL  Memory  Platform
0:0     Mock device  GPU   1.2     6 GiB   Mock
";
    for arguments in [&[][..], &["list"]] {
        let outcome = clscope(&Stack::of_mock(&Mock::new()), arguments).exits(0);
        assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), (expected, ""));
    }
}

#[test_on(all)]
fn every_real_driver_is_listed(driver: Driver) {
    let outcome = clscope(&Stack::of(driver), &[]).exits(0).prints("\n0:0 ").prints("CPU");
    assert_eq!(outcome.stdout.lines().count(), 2, "{}", outcome.stdout);
}

#[test]
fn picked_devices_keep_their_indexes() {
    let stack = pocl_and_mocks();
    let picked = |arguments: &[&str]| {
        let outcome = clscope(&stack, arguments).exits(0);
        outcome.stdout.lines().skip(1).map(|row| &row[..3]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(picked(&[]), "0:0 0:1 1:0");
    assert_eq!(picked(&["-d", "0:1"]), "0:1");
    assert_eq!(picked(&["-d", "0:"]), "0:0 0:1");
    assert_eq!(picked(&["-d", "1"]), "1:0");
    assert_eq!(picked(&["-d", "cpu"]), "1:0");
    assert_eq!(picked(&["-d", "PoCL", "-d", "0:0", "list"]), "0:0 1:0");

    let json = document("snapshot", &clscope(&stack, &["-d", "0:1", "--json"]));
    assert_eq!(json["platforms"][0]["devices"][0]["index"], 1);
}

#[test]
fn an_unknown_device_gets_the_nearest_names() {
    let stack = pocl_and_mocks();
    clscope(&stack, &["-d", "mokc"]).exits(1).complains("did you mean 0:0 (Mock device) or 0:1");
    let outcome = clscope(&stack, &["-d", "7:0", "--json"]).exits(1).complains("the choice is 0:0");
    assert_eq!(document("snapshot", &outcome)["platforms"], json!([]));
}

#[test]
fn with_no_device_each_command_says_what_is_missing() {
    let cases = [
        (Stack::empty().env("CLSCOPE_LOADER", "/no/such/loader.so"), "no OpenCL loader"),
        (Stack::empty(), "no OpenCL platform"),
        (Stack::of(Driver::Clover), "no OpenCL device: there is none on Clover"),
    ];
    for (stack, complaint) in &cases {
        for command in [&["list"][..], &["info"], &["formats"], &["get", "name"]] {
            clscope(stack, command).exits(1).complains(complaint);
            let outcome = clscope(stack, &[command, &["--json"]].concat()).exits(1);
            assert_eq!(document("snapshot", &outcome)["format"], "clscope-snapshot");
        }
    }
}

#[test]
fn a_drivers_text_stays_text() {
    let stack = Stack::of_mock(&Mock::new().text("DEVICE_NAME", "a\x1b[2J|<b>\n"));
    let text = clscope(&stack, &[]).prints(r"a\x1b[2J|<b>").stdout;
    assert!(!text.contains('\x1b'));
    clscope(&stack, &["--format", "markdown"]).prints(r"| a\\x1b\[2J\|\<b\> |");
    assert_eq!(clscope(&stack, &["get", "name"]).stdout, "a\\x1b[2J|<b>\n");
    let json = document("snapshot", &clscope(&stack, &["--json"]));
    assert_eq!(
        json["platforms"][0]["devices"][0]["properties"]["CL_DEVICE_NAME"],
        "a\x1b[2J|<b>\n"
    );
}

#[test]
fn wrong_usage_exits_2() {
    let stack = Stack::empty();
    clscope(&stack, &["lsit"]).exits(2).complains("list");
    clscope(&stack, &["--timeout", "-1"]).exits(2);
    clscope(&stack, &["--timeout", "nan"]).exits(2).complains("a positive number of seconds");
    clscope(&stack, &["-d", ""]).exits(2);
}
