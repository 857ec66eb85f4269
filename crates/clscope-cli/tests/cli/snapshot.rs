//! `clscope snapshot`.

use std::fs;

use clscope_testkit::{Driver, Mock, Stack, folder_with, test_on, test_with};
use serde_json::Value as Json;

use crate::{assert_valid, clscope, document};

#[test_on(all)]
fn a_snapshot_gives_what_the_machine_gave(driver: Driver) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved.txt");
    let file = file.to_str().unwrap();
    let stack = Stack::of(driver);
    clscope(&stack, &["snapshot", "-o", file]).exits(0);
    let again = clscope(&Stack::empty(), &["snapshot", "--from", file]).exits(0);
    assert_eq!((&again.stdout, again.stderr.as_str()), (&fs::read_to_string(file).unwrap(), ""));
    let device = document("snapshot", &again)["platforms"][0]["devices"][0].take();
    assert!(
        device["properties"]["CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE"].as_u64() > Some(0)
    );

    for command in [&["list"][..], &["formats"], &["get", "extensions"]] {
        let saved = clscope(&Stack::empty(), &[command, &["--from", file]].concat()).exits(0);
        assert_eq!(saved.stdout, clscope(&stack, command).stdout, "{driver:?} {command:?}");
    }
    clscope(&stack, &["diff", file]).exits(0).prints("and this machine do not differ");
}

#[test_with(conda_forge)]
fn anonymizing_drops_identifiers_and_names() {
    let mock = Mock::new().text("VERSION", "OpenCL 1.2 in /home/someone/src by erin on erins-box");
    let stack = Stack::of(Driver::Intel)
        .with_mock(&mock)
        .env("USER", "erin")
        .env("HOSTNAME", "erins-box.lan");
    let plain = clscope(&stack, &["snapshot"]).exits(0).prints("CL_DEVICE_UUID_KHR").prints("erin");
    let hidden = clscope(&stack, &["snapshot", "--anonymize"]).exits(0);
    let hidden = hidden.prints("OpenCL 1.2 in /home/USER/src by USER on HOST");
    assert!(!hidden.stdout.contains("UUID_KHR") && !hidden.stdout.contains("erin"));

    let formats = |outcome| {
        document("snapshot", outcome)["platforms"][1]["devices"][0]["image_formats"].take()
    };
    assert_eq!(formats(&hidden), formats(&plain));
}

#[test_with(shared)]
fn anonymizing_drops_bus_addresses_from_other_peoples_reports() {
    let dump = clscope_testkit::shared("dumps/nvidia-h200-and-pocl.txt");
    let arguments = ["snapshot", "--from", dump.to_str().unwrap()];
    clscope(&Stack::empty(), &arguments).exits(0).prints("0000:00:06.0");
    let hidden = clscope(&Stack::empty(), &[&arguments[..], &["--anonymize"]].concat()).exits(0);
    assert!(!hidden.prints("NVIDIA H200").stdout.contains("CL_DEVICE_PCI_"));
}

/// Asserts that `new` has all that `old` has. Later releases may add keys.
#[track_caller]
pub(crate) fn assert_keeps(old: &Json, new: &Json, path: &str) {
    match (old, new) {
        (Json::Object(members), Json::Object(_)) => {
            for (key, member) in members {
                assert_keeps(member, &new[key], &format!("{path}/{key}"));
            }
        }
        (Json::Array(items), Json::Array(others)) if items.len() == others.len() => {
            for (index, (item, other)) in items.iter().zip(others).enumerate() {
                assert_keeps(item, other, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// `snapshot --anonymize` of release 0.1.0 wrote this file. It must never be changed.
#[test]
fn a_snapshot_of_version_1_opens_whole() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/released/snapshot-1.json");
    let mut old: Json = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    assert_valid("snapshot", &old);
    let stack = Stack::empty();
    let again = clscope(&stack, &["snapshot", "--from", file]).exits(0);
    assert_eq!(again.stderr, "");
    let new = document("snapshot", &again);
    for part in ["loader", "platforms", "failures"] {
        assert_keeps(&old[part], &new[part], part);
    }

    let listed = clscope(&stack, &["list", "--from", file]).exits(0);
    listed.prints("rusticl").prints("Intel(R) OpenCL").prints("libabsent.so did not load");
    clscope(&stack, &["formats", "--from", file]).exits(0).prints("HALF_FLOAT");
    clscope(&stack, &["diff", "--all", file, file]).exits(0);

    // Without its white space, too.
    old["platforms"][0]["devices"][0]["properties"]["CL_DEVICE_MAX_COMPUTE_UNITS"] = 4321.into();
    let folder = folder_with(&[("changed.json", &old.to_string())]);
    let changed = folder.path().join("changed.json");
    clscope(&stack, &["diff", file, changed.to_str().unwrap()]).exits(1).prints("4321");
}
