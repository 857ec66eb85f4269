//! A driver that crashes, exits, hangs or prints costs nothing but itself.

use clscope_testkit::{Driver, Loader, Mock, Stack, test_with};
use serde_json::{Value as Json, json};

use crate::{clscope, document};

fn named(name: &str) -> Mock {
    Mock::new().text("PLATFORM_NAME", name).text("DEVICE_NAME", name)
}

fn beside_a_good_one(bad: &Mock) -> Stack {
    Stack::of_mock(bad).with_mock(&named("Good"))
}

#[track_caller]
fn snapshot(stack: &Stack, arguments: &[&str]) -> Json {
    document("snapshot", &clscope(stack, &[arguments, &["--json"]].concat()).exits(0))
}

fn platforms(snapshot: &Json) -> &[Json] {
    snapshot["platforms"].as_array().unwrap()
}

#[track_caller]
fn platform<'a>(snapshot: &'a Json, name: &str) -> &'a Json {
    let is_named = |platform: &&Json| platform["properties"]["CL_PLATFORM_NAME"] == name;
    platforms(snapshot).iter().find(is_named).unwrap_or_else(|| panic!("no {name}: {snapshot:#}"))
}

#[track_caller]
fn assert_has_its_device(snapshot: &Json, name: &str) {
    let device = &platform(snapshot, name)["devices"][0];
    assert_eq!(device["properties"]["CL_DEVICE_NAME"], name, "{snapshot:#}");
}

#[test]
fn each_way_to_die_names_the_library_and_the_call_under_each_loader() {
    let cases = [
        ("LOADING", "CRASHES", "crashed", "SIGSEGV in dlopen"),
        ("LOADING", "EXITS", "exited", "exit(3) in dlopen"),
        ("PLATFORM_IDS", "CRASHES", "crashed", "SIGSEGV in clIcdGetPlatformIDsKHR"),
        (
            "PLATFORM_IDS",
            "FAILS",
            "not-loaded",
            "clIcdGetPlatformIDsKHR gives CL_OUT_OF_HOST_MEMORY",
        ),
        ("DEVICE_IDS", "CRASHES", "crashed", "SIGSEGV in clGetDeviceIDs"),
        ("DEVICE_IDS", "EXITS", "exited", "exit(3) in clGetDeviceIDs"),
    ];
    for loader in Loader::ALL {
        for (place, fault, kind, detail) in cases {
            let bad = named("Bad").fault_at(place, fault);
            let snapshot = snapshot(&beside_a_good_one(&bad).under(loader), &["list"]);
            let expected = json!([{"driver": bad.build(), "kind": kind, "detail": detail}]);
            assert_eq!(snapshot["failures"], expected, "{loader:?}");
            assert_has_its_device(&snapshot, "Good");
        }
    }
}

#[test]
fn a_real_driver_is_reported_whole_and_marked_beside_one_that_crashes_at_load() {
    let alone = snapshot(&Stack::of(Driver::Oclgrind), &["info"]);
    let stack = Stack::of(Driver::Oclgrind).with_mock(&named("Bad").fault_at("LOADING", "CRASHES"));
    let beside = snapshot(&stack, &["info"]);
    assert_eq!(platforms(&beside)[0]["devices"], platforms(&alone)[0]["devices"]);
    assert_eq!(platforms(&beside)[0]["isolated"], true);
    assert_eq!(beside["loader"], alone["loader"]);
    clscope(&stack, &["list"]).exits(0).prints("(isolated)").prints("SIGSEGV");
}

#[test]
fn a_driver_with_two_names_is_isolated_once() {
    let stack = beside_a_good_one(&named("Bad").fault_at("LOADING", "CRASHES"));
    let alias = stack.vendors().join("alias.so");
    std::os::unix::fs::symlink(named("Good").build(), &alias).unwrap();
    let stack = stack.under(Loader::Cuda).env("OCL_ICD_FILENAMES", alias);
    assert_eq!(platforms(&snapshot(&stack, &["list"])).len(), 1);
}

#[test]
fn a_crash_on_one_property_costs_that_property_and_moves_no_index() {
    let property = "CL_DEVICE_MAX_COMPUTE_UNITS";
    // ocl-icd puts the platform with more GPUs first, so the good one is not reached at first.
    let bad = named("Bad").set("DEVICES", 2).fault(property, "CRASHES");
    let stack = beside_a_good_one(&bad);
    let snapshot = snapshot(&stack, &["info"]);
    for device in platforms(&snapshot)[0]["devices"].as_array().unwrap() {
        assert_eq!(device["errors"][property], format!("SIGSEGV in clGetDeviceInfo({property})"));
        assert_eq!(device["properties"]["CL_DEVICE_MAX_WORK_GROUP_SIZE"], 256);
    }
    assert_eq!(snapshot["failures"][0]["driver"], json!(bad.build()));
    assert!(platforms(&snapshot).iter().all(|platform| platform["isolated"] != true));
    assert_eq!(clscope(&stack, &["get", "max-compute-units"]).exits(0).stdout, "\n\n7\n");

    let stack = beside_a_good_one(&named("Bad").set("DEVICES", 2).fault("CL_DEVICE_NAME", "EXITS"));
    assert_eq!(clscope(&stack, &["get", "max-compute-units", "-d", "1:0"]).stdout, "7\n");
}

#[test]
fn a_hang_on_one_property_costs_that_property() {
    let bad = named("Bad").fault("CL_DEVICE_MAX_COMPUTE_UNITS", "HANGS");
    let snapshot = snapshot(&beside_a_good_one(&bad), &["info", "--timeout", "2"]);
    let device = &platform(&snapshot, "Bad")["devices"][0];
    assert_eq!(device["properties"]["CL_DEVICE_MAX_WORK_GROUP_SIZE"], 256);
    let detail = "no answer for 1 s in clGetDeviceInfo(CL_DEVICE_MAX_COMPUTE_UNITS)";
    let expected = json!([{"driver": bad.build(), "kind": "timed-out", "detail": detail}]);
    assert_eq!(snapshot["failures"], expected);
    assert_has_its_device(&snapshot, "Good");
}

#[test]
fn a_device_that_crashes_on_every_property_is_given_up_on() {
    let bad = named("Bad").fault_at("DEVICE_INFO", "CRASHES");
    let snapshot = snapshot(&beside_a_good_one(&bad), &["info"]);
    assert_eq!(snapshot["failures"].as_array().unwrap().len(), 32);
    assert_has_its_device(&snapshot, "Good");
}

#[test]
fn a_crash_while_making_a_context_costs_that_devices_formats() {
    let bad = named("Bad").fault_at("CONTEXT", "CRASHES");
    let snapshot = snapshot(&beside_a_good_one(&bad), &["formats"]);
    assert_eq!(snapshot["failures"][0]["detail"], "SIGSEGV in clCreateContext");
    assert_eq!(platform(&snapshot, "Good")["devices"][0]["image_formats"][0]["order"], "CL_RGBA");
}

#[test]
fn a_driver_that_would_hang_at_exit_is_not_waited_for() {
    let stack = Stack::of_mock(&named("Slow").fault_at("UNLOADING", "HANGS"));
    assert_eq!(snapshot(&stack, &["list"])["failures"], json!([]));
}

#[test]
fn a_16_tib_answer_costs_that_property() {
    let bad = named("Bad").fault("CL_DEVICE_VENDOR", "NEEDS_ABSURD");
    let snapshot = snapshot(&beside_a_good_one(&bad), &["list"]);
    assert!(platform(&snapshot, "Bad")["devices"][0]["errors"]["CL_DEVICE_VENDOR"].is_string());
    assert_has_its_device(&snapshot, "Bad");
    assert_has_its_device(&snapshot, "Good");
}

#[test]
fn what_a_driver_prints_goes_to_standard_error() {
    let stack = Stack::of_mock(&named("Loud").fault_at("LOADING", "PRINTS"));
    let outcome = clscope(&stack, &["get", "name"]).exits(0);
    assert_eq!((&*outcome.stdout, &*outcome.stderr), ("Loud\n", "noise from the driver\n"));
}

#[test]
fn a_driver_that_prints_without_end_times_out_and_is_cut_short() {
    let stack = beside_a_good_one(&named("Bad").fault_at("LOADING", "FLOODS"));
    let outcome = clscope(&stack, &["list", "--timeout", "1"]).exits(0).prints("Good");
    assert!(outcome.prints("dlopen").stderr.len() < 200_000);
}

#[test]
fn a_library_that_is_gone_is_a_failure_beside_the_devices() {
    let snapshot =
        snapshot(&Stack::of_mock(&named("Good")).with_library("/gone/lib.so"), &["list"]);
    assert_eq!(snapshot["failures"][0]["driver"], "/gone/lib.so");
    assert_eq!(snapshot["failures"][0]["kind"], "not-loaded");
    assert_ne!(platform(&snapshot, "Good")["isolated"], true);
}

#[test_with(conda_forge)]
fn intel_comes_last_and_marked_when_pocls_older_libstdcxx_hides_it() {
    let order = format!("{}:{}", Driver::Pocl.library(), Driver::Intel.library());
    let stack = Stack::empty().under(Loader::Khronos).env("OCL_ICD_FILENAMES", order);
    let snapshot = snapshot(&stack, &["list"]);
    let [pocl, intel] = platforms(&snapshot) else { panic!("{snapshot:#}") };
    assert_ne!(pocl["isolated"], true);
    assert_eq!(intel["isolated"], true);
    assert_eq!(intel["devices"].as_array().unwrap().len(), 1);
    assert!(snapshot["failures"][0]["detail"].as_str().unwrap().contains("libstdc++"));
}

#[test]
fn a_driver_that_is_its_own_loader_is_resumed_too() {
    let bad = named("Bad").set("STANDALONE", 1).fault("CL_DEVICE_VENDOR", "CRASHES");
    let snapshot = snapshot(&Stack::empty().env("CLSCOPE_LOADER", bad.build()), &["list"]);
    assert_eq!(platforms(&snapshot)[0]["devices"][0]["properties"]["CL_DRIVER_VERSION"], "1.0");
    assert_eq!(snapshot["failures"][0]["driver"], "Bad");
}
