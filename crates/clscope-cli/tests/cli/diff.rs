//! `clscope diff`.

use std::fs;

use clscope_testkit::{Driver, Outcome, Stack, folder_with, root, run, test_with};
use serde_json::{Value as Json, json};

use crate::{CLSCOPE, clscope, document};

/// A GPU with these properties in the place of its usual ones. Null leaves one out.
pub(crate) fn gpu(changes: Json) -> Json {
    let mut properties = json!({
        "CL_DEVICE_NAME": "GPU", "CL_DEVICE_TYPE": ["CL_DEVICE_TYPE_GPU"], "CL_DRIVER_VERSION": "1.0",
        "CL_DEVICE_GLOBAL_MEM_SIZE": 8u64 << 30, "CL_DEVICE_MAX_SAMPLERS": 16,
        "CL_DEVICE_EXTENSIONS": ["cl_a", "cl_b"], "CL_DEVICE_PCI_BUS_ID_NV": 1,
    });
    let map = properties.as_object_mut().unwrap();
    map.extend(changes.as_object().unwrap().clone());
    map.retain(|_, value| !value.is_null());
    json!({"properties": properties})
}

/// A machine with one platform for each of these named devices.
pub(crate) fn machine(platforms: &[(&str, Json)]) -> Json {
    let platform = |(name, device): &(_, _)| json!({"properties": {"CL_PLATFORM_NAME": name}, "devices": [device]});
    json!({"format": "clscope-snapshot", "version": 1, "platforms": platforms.iter().map(platform).collect::<Json>()})
}

pub(crate) fn node(changes: Json) -> Json {
    machine(&[("Vendor", gpu(changes))])
}

/// Compares the reports, in files named by their positions.
pub(crate) fn diff(reports: &[Json], flags: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<_> = (0..reports.len()).map(|position| position.to_string()).collect();
    for (name, report) in names.iter().zip(reports) {
        fs::write(folder.path().join(name), report.to_string()).unwrap();
    }
    run(Stack::empty().command(CLSCOPE).arg("diff").args(names).args(flags).current_dir(&folder))
}

fn groups(reports: &[Json]) -> Json {
    let json = document("diff", &diff(reports, &["--json"]));
    json["groups"].as_array().unwrap().iter().map(|group| group["reports"].clone()).collect()
}

#[test]
fn versions_and_limits_come_first_then_extensions() {
    let after = json!({
        "CL_DEVICE_MAX_SAMPLERS": 32, "CL_DEVICE_EXTENSIONS": ["cl_c", "cl_a"],
        "CL_DEVICE_GLOBAL_MEM_SIZE": 4u64 << 30, "CL_DRIVER_VERSION": "2.0",
    });
    let expected = "\
From 0 to 1:

Device 0:0 (GPU)
  Driver version         1.0 -> 2.0
  Global memory          8589934592 (8 GiB) -> 4294967296 (4 GiB)
  Extensions, lost       cl_b
  Extensions, gained     cl_c
  Samplers per kernel    16 -> 32
";
    assert_eq!(diff(&[node(json!({})), node(after)], &[]).exits(1).stdout, expected);
}

#[test]
fn what_changes_from_run_to_run_counts_only_when_asked() {
    let rebooted =
        json!({"CL_DEVICE_GLOBAL_MEM_SIZE": (8u64 << 30) - 4096, "CL_DEVICE_PCI_BUS_ID_NV": 2});
    let reports = [node(json!({})), node(rebooted)];
    diff(&reports, &[]).exits(0).prints("0 and 1 do not differ");
    diff(&reports, &["--all"]).exits(1).prints("Global memory").prints("PCI bus");
}

#[test]
fn order_spacing_and_unknown_values_are_no_difference() {
    let pasted = json!({"CL_DEVICE_EXTENSIONS": ["cl_b", "cl_a"], "CL_DRIVER_VERSION": " 1.0 ", "CL_DEVICE_MAX_SAMPLERS": null});
    diff(&[node(json!({})), node(pasted)], &["--all"]).exits(0);
}

#[test]
fn an_empty_list_that_clinfo_failed_to_fetch_is_no_difference() {
    let mut failed = node(json!({}));
    failed["platforms"][0]["devices"][0]["errors"] =
        json!({"CL_DEVICE_ILS_WITH_VERSION": "CL_INVALID_VALUE"});
    let listing = |items| node(json!({"CL_DEVICE_ILS_WITH_VERSION": items}));
    diff(&[failed.clone(), listing(json!([]))], &[]).exits(0);
    diff(&[failed, listing(json!([{"name": "SPIR-V", "version": 1 << 22}]))], &[]).exits(1);
}

#[test]
fn devices_pair_by_what_they_are_and_not_by_index() {
    let cpu = gpu(json!({"CL_DEVICE_NAME": "CPU", "CL_DEVICE_TYPE": ["CL_DEVICE_TYPE_CPU"]}));
    let before = machine(&[("PoCL", cpu.clone()), ("Vendor", gpu(json!({})))]);
    diff(&[before.clone(), machine(&[("Vendor", gpu(json!({}))), ("PoCL", cpu)])], &[]).exits(0);

    let reports = [before, machine(&[("Rival", gpu(json!({"CL_DEVICE_NAME": "Other GPU"})))])];
    diff(&reports, &[])
        .exits(1)
        .prints("Device 0:0 (CPU) is missing")
        .prints("Device 1:0 (GPU) -> 0:0 (Other GPU)")
        .prints("Platform 1 (Vendor) -> 0 (Rival)");
    assert!(!diff(&reports, &["-d", "gpu"]).exits(1).stdout.contains("CPU"));
    diff(&reports, &["-d", "fpga"]).exits(2).complains("no device of any report matches `fpga`");
}

#[test]
fn a_cluster_falls_into_groups_with_the_largest_first() {
    let old = || node(json!({"CL_DRIVER_VERSION": "0.9"}));
    let usual = |bus: u64| {
        node(json!({"CL_DEVICE_PCI_BUS_ID_NV": bus, "CL_DEVICE_GLOBAL_MEM_SIZE": (8 << 30) + bus}))
    };
    let reports = [old(), usual(1), machine(&[]), usual(2), old(), usual(3)];
    assert_eq!(groups(&reports), json!([["1", "3", "5"], ["0", "4"], ["2"]]));
    diff(&reports, &[])
        .exits(1)
        .prints("6 reports in 3 groups")
        .prints("Driver version  1.0 -> 0.9")
        .prints("Device 0:0 (GPU) is missing");
    diff(&[usual(1), usual(2), usual(3)], &[]).exits(0).prints("The 3 reports do not differ");
}

#[test]
fn a_report_that_shows_little_does_not_hide_a_difference() {
    let reports = [json!(null), json!(16), json!(32)]
        .map(|samplers| node(json!({"CL_DEVICE_MAX_SAMPLERS": samplers})));
    assert_eq!(groups(&reports), json!([["0", "1"], ["2"]]));
}

#[test_with(conda_forge)]
fn an_upgrade_of_pocl_gains_formats() {
    let snapshot = |driver| document("snapshot", &clscope(&Stack::of(driver), &["snapshot"]));
    let json = document(
        "diff",
        &diff(&[snapshot(Driver::Pocl), snapshot(Driver::Pocl7)], &["--json"]).exits(1),
    );
    let changes = json["groups"][1]["differences"][0]["changes"].as_array().unwrap();
    let formats = changes.iter().find(|change| change["key"] == "image_formats").unwrap();
    assert!(formats["gained"].as_array().unwrap().contains(&json!("RG FLOAT")), "{formats}");
}

#[test]
fn every_unreadable_file_is_named() {
    let outcome = diff(&[json!("no report"), node(json!({})), json!([])], &["missing"]).exits(2);
    outcome.complains("cannot read 0").complains("cannot read 2").complains("cannot read missing");
}

#[test]
fn a_slight_difference_in_memory_counts_between_two_models() {
    let card =
        |name, size: u64| node(json!({"CL_DEVICE_NAME": name, "CL_DEVICE_GLOBAL_MEM_SIZE": size}));
    let (size, less) = (8 << 30, (8 << 30) - 4096);
    diff(&[card("A", size), card("B", less)], &[]).exits(1).prints("Global memory");
    diff(&[card("A", size), card("A", less)], &[]).exits(0);
    let upgraded = diff(&[card("A (LLVM 15)", size), card("A (LLVM 16)", less)], &[]).exits(1);
    assert!(!upgraded.stdout.contains("Global memory"), "{}", upgraded.stdout);
}

#[test]
fn an_incomplete_report_is_never_shown_as_the_same_machine() {
    let whole = "Number of platforms  1\nPlatform Name  P\nNumber of devices  1\nDevice Name  D\n\
        Max compute units  4\nDevice Extensions  cl_khr_fp64\n";
    let cut = whole.split("Device Extensions").next().unwrap();
    let folder = folder_with(&[("whole", whole), ("cut", cut)]);
    let clscope = |line: &str| {
        run(Stack::empty().command(CLSCOPE).args(line.split(' ')).current_dir(&folder)).exits(0)
    };
    clscope("snapshot --from cut -o cut.json");
    for (file, warning) in [("cut", "the report is cut off"), ("cut.json", "an incomplete report")]
    {
        for format in ["html", "markdown"] {
            let shown = clscope(&format!("diff whole {file} --format {format}")).prints(warning);
            let shown = shown.prints("do not differ in the parts that could be read").stdout;
            assert!(!shown.contains("verdict good"));
            clscope(&format!("info --from {file} --format {format}")).prints(warning);
        }
    }
    clscope("diff whole whole --format html").prints("verdict good");
}

#[test]
fn a_device_is_missing_only_from_a_report_that_could_not_have_lost_it() {
    let report = |names: &[&str]| {
        let device = |name| format!("Device Name  {name}\nDevice Extensions  cl_khr_fp64\n");
        let devices: String = names.iter().map(device).collect();
        let count = names.len();
        format!("Number of platforms  1\nPlatform Name  P\nNumber of devices  {count}\n{devices}")
    };
    let (two, other) = (report(&["A", "B"]), report(&["A", "C"]));
    let cut = two.split("Device Name  B").next().unwrap();
    let one = report(&["A"]).replace("Device Extensions  cl_khr_fp64\n", "");
    let folder = folder_with(&[("two", &two), ("other", &other), ("cut", cut), ("one", &one)]);
    let clscope = |line: &str| {
        run(Stack::empty().command(CLSCOPE).args(line.split(' ')).current_dir(&folder))
    };
    clscope("snapshot --from cut -o cut.json").exits(0);
    clscope("snapshot --from one -o one.json").exits(0);
    for line in ["diff two cut", "diff cut two", "diff two cut.json"] {
        clscope(line).exits(0).prints("do not differ in the parts that could be read");
    }
    clscope("diff two one").exits(1).prints("Device 0:1 (B) is missing");
    clscope("diff one.json two").exits(1).prints("Device 0:1 (B) is new");
    clscope("diff cut two other").exits(1).prints("3 reports in 2 groups");
}

#[test]
fn a_bit_that_amds_clinfo_does_not_show_is_unknown() {
    let report = root().join("crates/clscope-snapshot/tests/snapshot/amd.txt");
    let clscope = |arguments: &[&str]| {
        run(Stack::empty().command(CLSCOPE).args(arguments).arg("--from").arg(&report))
    };
    clscope(&["require", "single-fp-config=fma"]).exits(0);
    clscope(&["require", "single-fp-config!=soft-float"]).exits(1).prints("does not show this bit");
    clscope(&["info"]).prints("unknown: ");

    let saved = document("snapshot", &clscope(&["snapshot"]));
    let mut live = saved.clone();
    let device = live["platforms"][1]["devices"][0].as_object_mut().unwrap();
    device.remove("unknown_bits").unwrap();
    let bits = device["properties"]["CL_DEVICE_SINGLE_FP_CONFIG"].as_array_mut().unwrap();
    bits.push(json!("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"));
    diff(&[saved, live], &[]).exits(0);
}
