//! What the program sees.

use std::fs;

use clscope_testkit::{Driver, Loader, Stack, run, shared, test_with};
use serde_json::Value as Json;

use super::{CARD, way};
use crate::CLSCOPE;
use crate::run::{finding, pocl, supervise};

/// Parts of the names of the properties that name a device or limit it.
const LIMITS: [&str; 8] =
    ["_NAME", "_VENDOR", "_VERSION", "_TYPE", "_MAX_", "_MEM_", "_SUPPORT", "_BITS"];

fn two_platforms() -> Stack {
    pocl().with(Driver::Rusticl)
}

/// The properties of the first device of a report, with its platform's.
fn first_device(
    stack: &Stack,
    report: impl AsRef<std::ffi::OsStr>,
) -> serde_json::Map<String, Json> {
    let info = run(stack.command(CLSCOPE).args(["info", "--json", "--from"]).arg(report)).exits(0);
    let snapshot: Json = serde_json::from_str(&info.stdout).unwrap();
    let mut platforms = snapshot["platforms"].as_array().unwrap().iter();
    let platform = platforms.find(|platform| platform["devices"][0].is_object()).unwrap();
    let parts = [&platform["properties"], &platform["devices"][0]["properties"]];
    parts.into_iter().flat_map(|part| part.as_object().unwrap().clone()).collect()
}

#[test]
fn devices_are_chosen_by_their_emulated_type_and_the_others_are_hidden() {
    let stack = two_platforms().env("POCL_DEVICES", "pthread basic");
    for real in ["basic", "llvmpipe"] {
        let (outcome, report) =
            supervise(&stack, &["--as", CARD, "-d", real], &way("emulated", "selection"));
        outcome.exits(0).complains("the program sees no other device");
        assert!(report["play"]["devices"][0]["real_name"].as_str().unwrap().starts_with(real));
    }
}

#[test]
fn queries_have_the_emulated_values_sizes_and_errors() {
    supervise(&pocl(), &["--as", CARD], &way("emulated", "queries")).0.exits(0);
}

#[test]
fn a_context_without_a_platform_goes_by_the_emulated_type_under_each_loader() {
    for loader in Loader::ALL {
        let command = way("emulated", "default_platform");
        supervise(&pocl().under(loader), &["--set", "type=gpu"], &command).0.exits(0);
    }
}

#[test]
fn a_program_that_takes_a_changed_device_at_its_word_gets_no_error() {
    let parts = |assignment| {
        supervise(&pocl(), &["--set", assignment], &way("emulated", "trusting")).0.exits(0).stdout
    };
    assert_eq!(parts("max-work-group-size=2"), "1\n");
    assert_eq!(parts("max-compute-units=4000"), "0\n");
}

#[test_with(conda_forge)]
fn a_suggested_local_size_fits_the_emulated_limit() {
    let (stack, flags) = (Stack::of(Driver::Intel), ["--set", "max-work-group-size=6"]);
    assert_eq!(supervise(&stack, &flags, &way("emulated", "suggestion")).0.exits(0).stdout, "4\n");
}

#[test]
fn set_alone_changes_every_device_and_hides_none() {
    let (stack, flags) = (two_platforms(), ["--set", "name=Changed", "--set", "type=gpu"]);
    let listed = supervise(&stack, &flags, &["clinfo", "-l"]).0.exits(0).stdout;
    assert_eq!(listed.matches("Device #0: Changed").count(), 2, "{listed}");
}

#[test]
fn a_name_can_be_taken_away_though_some_devices_lack_it() {
    for name in ["__opencl_c_fp64", "__opencl_c_pipes"] {
        let flags = ["--set", &format!("{name}=false")];
        let printed = supervise(&two_platforms(), &flags, &["clinfo", "--raw"]).0.exits(0).stdout;
        let mut of_devices = printed.lines().filter(|line| line.contains(" CL_DEVICE_"));
        assert_eq!(of_devices.find(|line| line.contains(name)), None);
    }
}

#[test]
fn a_program_with_other_devices_than_clscope_s_gets_a_warning() {
    let command = ["env", "POCL_DEVICES=basic", "clinfo", "-l"];
    for flags in [["--as", CARD], ["--set", "max-work-group-size=8"]] {
        let (_, report) = supervise(&pocl(), &flags, &command);
        assert_eq!(finding(&report, "not-played")["severity"], "warning");
    }
}

#[test]
fn the_start_and_the_report_say_what_is_emulated_and_what_gave_way() {
    let (outcome, report) = supervise(&pocl(), &["--as", CARD], &["clinfo", "-l"]);
    outcome
        .prints("Example Card")
        .complains("plays 0:0 (Example Card) of ")
        .complains("CL_DEVICE_EXTENSIONS: cl_example_magic")
        .complains("--as-device picks another of the file's: 0:1 (Example Giant)");
    assert_eq!(report["play"]["devices"][0]["left_out"][0]["names"][0], "cl_example_magic");

    let flags = ["--as", CARD, "--as-device", "giant", "--set", "max-compute-units=7"];
    let (outcome, report) = supervise(&pocl(), &flags, &["clinfo", "-l"]);
    outcome
        .prints("Example Giant")
        .complains("CL_DEVICE_GLOBAL_MEM_SIZE: 1125899906842624 (1 PiB) -> ");
    let (play, cut) = (&report["play"], &report["play"]["devices"][0]["cut_down"][0]);
    assert_eq!(play["set"][0], "max-compute-units=7");
    assert_eq!(play["devices"][0]["saved_index"], "0:1");
    assert_eq!(cut["wanted"], 1u64 << 50);
    assert!(cut["played"].as_u64().unwrap() < 1 << 50);
}

#[test_with(shared)]
fn clinfo_prints_each_saved_device_but_for_what_was_cut_down() {
    let dumps = shared("dumps");
    let (stack, folder) = (pocl(), tempfile::tempdir().unwrap());
    let files = fs::read_dir(dumps).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| !file.ends_with("expected.tsv")) {
        let flags = ["--as", file.to_str().unwrap()];
        let (outcome, report) = supervise(&stack, &flags, &["clinfo", "--raw", "--all-props"]);
        let printed = folder.path().join("printed.txt");
        fs::write(&printed, outcome.exits(0).stdout).unwrap();
        let (mut expected, seen) = (first_device(&stack, &file), first_device(&stack, &printed));
        let role = &report["play"]["devices"][0];
        for cut in role["cut_down"].as_array().unwrap() {
            expected.insert(cut["property"].as_str().unwrap().to_owned(), cut["played"].clone());
        }
        let mut compared = 0;
        for (name, value) in &expected {
            let is_list = value.as_array().is_some_and(|items| !items.iter().any(Json::is_number));
            let is_limit = LIMITS.iter().any(|part| name.contains(part));
            if let Some(seen) =
                seen.get(name).filter(|_| is_limit && (!is_list || name == "CL_DEVICE_TYPE"))
            {
                let trimmed =
                    |value: &Json| value.as_str().map_or(value.clone(), |it| it.trim().into());
                assert_eq!(trimmed(seen), trimmed(value), "{name} of {file:?}");
                compared += 1;
            }
        }
        assert_eq!(seen["CL_DEVICE_NAME"], expected["CL_DEVICE_NAME"], "{file:?}");
        assert!(compared >= 20, "only {compared} of {file:?}");
    }
}

#[test]
fn bad_input_exits_with_2_before_the_program_starts() {
    let folder = clscope_testkit::folder_with(&[("prose.txt", "It does not work.\n")]);
    let prose = folder.path().join("prose.txt").display().to_string();
    let cases: [(&[&str], &str); 8] = [
        (&["--set", "max-work-groop-size=1"], "did you mean max-work-group-size"),
        (&["--set", "image-support=7"], "CL_DEVICE_IMAGE_SUPPORT takes true or false"),
        (&["--set", "cl_khr_fp46=false"], "cl_khr_fp64"),
        (&["--as", "/no/such/file"], "cannot read /no/such/file"),
        (&["--as", &prose], "cannot read"),
        (&["--as", CARD, "--as-device", "3:0"], "the choice is 0:0 (Example Card) or 0:1"),
        (&["--as", CARD, "-d", "gpu"], "no device matches `gpu`"),
        (&["--as-device", "gpu"], "--as <FILE>"),
    ];
    let refuses = |stack: Stack, flags: &[&str], complaint| {
        let outcome =
            run(stack.command(CLSCOPE).arg("run").args(flags).args(["--", "echo", "ran"]));
        assert_eq!(outcome.exits(2).complains(complaint).stdout, "");
    };
    for (flags, complaint) in cases {
        refuses(pocl(), flags, complaint);
    }
    refuses(Stack::empty(), &["--as", CARD], "there is no OpenCL device");
}
