//! `--from`: every command on a saved report.

use std::fs::{self, File};
use std::path::Path;

use clscope_testkit::{Driver, Outcome, Stack, run, test_on};
use serde_json::Value as Json;

use crate::{CLSCOPE, clscope, document};

const REPORT: &str = "\
Number of platforms                               1
  Platform Name                                   Saved
  Platform Vendor                                 Vendor

  Platform Name                                   Saved
Number of devices                                 2
  Device Name                                     First
  Max compute units                               12
  Device Extensions                               cl_khr_fp64

  Device Name                                     Second
  Max compute units                               3";

/// Runs a command on a file with these contents, on a machine with no driver.
#[track_caller]
fn from(contents: impl AsRef<[u8]>, arguments: &[&str]) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    from_path(file.path(), arguments)
}

#[track_caller]
fn from_path(path: &Path, arguments: &[&str]) -> Outcome {
    clscope(&Stack::empty(), &[arguments, &["--from", path.to_str().unwrap()]].concat())
}

#[test_on(all)]
fn each_form_of_clinfo_gives_the_values_of_the_live_driver(driver: Driver) {
    let stack = Stack::of(driver);
    let live = document("snapshot", &clscope(&stack, &["info", "--json"]).exits(0));
    for form in ["--human", "--raw", "--json"] {
        let outcome = from(run(stack.command("clinfo").arg(form)).stdout, &["info", "--json"]);
        assert_eq!(outcome.stderr, "");
        let saved = document("snapshot", &outcome.exits(0));
        for object in ["/loader", "/platforms/0", "/platforms/0/devices/0"] {
            let properties = |json: &Json| json.pointer(object).unwrap()["properties"].clone();
            assert_is_part_of(
                &properties(&saved),
                &properties(&live),
                &format!("{driver:?} {form}"),
            );
        }
    }
}

#[track_caller]
fn assert_is_part_of(saved: &Json, live: &Json, context: &str) {
    // clinfo hides this bit for half and double precision.
    let shown =
        |value: &Json| value.to_string().replace(",\"CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT\"", "");
    let saved = saved.as_object().unwrap();
    assert!(saved.len() >= 4, "{context}");
    for (name, value) in saved.iter().filter(|(name, _)| !name.starts_with("CL_KERNEL_")) {
        assert_eq!(shown(value), shown(&live[name]), "{name}, {context}");
    }
}

#[test]
fn a_snapshot_reads_back_as_it_was_written() {
    let stack = Stack::of(Driver::Oclgrind);
    for command in ["list", "info", "formats"] {
        let saved = clscope(&stack, &[command, "--json"]).exits(0).stdout;
        assert_eq!(from(&saved, &[command, "--json"]).exits(0).stdout, saved);
    }
}

#[test]
fn a_value_that_was_cut_off_is_unknown() {
    let outcome = from(REPORT, &["get", "max-compute-units"]).exits(0).complains("cut off");
    assert_eq!(outcome.complains("CL_DEVICE_MAX_COMPUTE_UNITS is unknown").stdout, "12\n\n");
    from(REPORT, &["get", "linker-available", "-d", "first"]).exits(1).complains("is unknown");
}

#[test]
fn a_dash_is_standard_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, REPORT).unwrap();
    let mut command = Stack::empty().command(CLSCOPE);
    let output = command.args(["--from", "-"]).stdin(File::open(&file).unwrap()).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("Second"));
}

#[test]
fn a_report_without_devices_gives_no_advice_for_this_machine() {
    let outcome = from("Number of platforms  0\n", &["list"]).exits(1);
    assert_eq!(outcome.stderr, "error: the report has no OpenCL device\n");
}

#[test]
fn what_is_no_report_is_refused_with_status_2() {
    for command in ["list", "clinfo"] {
        from("Dear maintainers\n", &[command]).exits(2).complains("it is not a report");
    }
    from_path("/no/such/file".as_ref(), &["list"]).exits(2).complains("cannot read /no/such/file");
    from_path("/dev/zero".as_ref(), &["list"]).exits(2).complains("larger than 64 MiB");
}
