//! The forms and ages of clinfo's output.

use crate::{facts, read};

pub(crate) const AMD: &str = include_str!("amd.txt");

/// Asserts that the report has each of `expected`, and lacks those whose value is `?`.
#[track_caller]
pub(crate) fn assert_facts(report: &str, expected: &[(&str, &str)]) {
    let facts = facts(&read(report).snapshot);
    for (key, value) in expected {
        assert_eq!(facts.get(*key).map_or("?", String::as_str), *value, "{key} in {facts:#?}");
    }
}

#[test]
fn amds_clinfo_is_read() {
    assert_eq!(read(AMD).warnings, [""; 0]);
    assert_facts(
        AMD,
        &[
            ("0 CL_PLATFORM_PROFILE", "FULL_PROFILE"),
            ("1 CL_PLATFORM_VENDOR", "Second vendor"),
            ("1:0 CL_DEVICE_NAME", "gfx803"),
            ("1:0 CL_DEVICE_VENDOR_ID", "4098"),
            ("1:0 CL_DEVICE_TOPOLOGY_AMD", "0000:83:00.1"),
            ("1:0 CL_DEVICE_MAX_WORK_ITEM_SIZES", "1024 512 256"),
            (
                "1:0 CL_DEVICE_SINGLE_FP_CONFIG",
                "CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA",
            ),
            ("1:0 CL_DEVICE_LOCAL_MEM_TYPE", "CL_LOCAL"),
            ("1:0 CL_DEVICE_ERROR_CORRECTION_SUPPORT", "false"),
            ("1:0 CL_DEVICE_ENDIAN_LITTLE", "true"),
            ("1:0 CL_DEVICE_QUEUE_ON_HOST_PROPERTIES", "CL_QUEUE_PROFILING_ENABLE"),
            ("1:0 CL_DEVICE_IMAGE2D_MAX_WIDTH", "?"),
            ("1:1 CL_DEVICE_VENDOR_ID", "4098"),
            ("1:1 CL_DEVICE_IMAGE_SUPPORT", "?"),
        ],
    );
}

#[test]
fn rocminfo_pasted_alongside_adds_nothing() {
    let rocminfo = "Agent 1\n  Name:    other\n  Profile:    BASE_PROFILE\n  Device Type:    CPU\n";
    let pasted = format!("{rocminfo}{AMD}{rocminfo}");
    assert_eq!(read(pasted), read(AMD));
    assert!(clscope_snapshot::import::read(rocminfo.repeat(3).as_bytes()).is_err());
}

#[test]
fn a_platform_whose_name_was_edited_in_one_place_keeps_its_devices() {
    let edited = AMD.replacen("Example\n", "Redacted\n", 2);
    assert_facts(&edited, &[("1:0 CL_DEVICE_NAME", "gfx803"), ("2 CL_PLATFORM_NAME", "?")]);
}

#[test]
fn the_wording_of_2014_is_read() {
    let report = "Number of platforms   1\n  Platform Name   P\n  Platform Vendor   V\n\n\
        Platform Name   P\nNumber of devices   1\n  Device Name   D\n\
        Max work item size[0]   64\n  Max work item size[1]   32\n\
        Preferred work group size multiple   16\n\
        Half-precision   Floating-point support   (n/a)\n\
        Global memory size   8372871168 ( 7.798GB)\n  Global Memory cache line   64 bytes\n\
        Device Topology (NV)   PCI-E, 04:01.2\n  Max 1D image size   65536 pixels\n";
    assert_facts(
        report,
        &[
            ("0:0 CL_DEVICE_MAX_WORK_ITEM_SIZES", "64 32"),
            ("0:0 CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", "16"),
            ("0:0 CL_DEVICE_HALF_FP_CONFIG", "?"),
            ("0:0 CL_DEVICE_GLOBAL_MEM_SIZE", "8372871168"),
            ("0:0 CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE", "64"),
            ("0:0 CL_DEVICE_PCI_SLOT_ID_NV", "10"),
            ("0:0 CL_DEVICE_PCI_DOMAIN_ID_NV", "?"),
            ("0:0 CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", "65536"),
        ],
    );
}

#[test]
fn an_unknown_label_is_not_taken_for_a_shorter_one() {
    let report = "Device Name   D\nDevice Vendor Motto      fast\nDevice Vendor   V\n\
        Max compute units   4\n";
    assert_facts(report, &[("0:0 CL_DEVICE_VENDOR", "V")]);
}

#[test]
fn a_list_or_a_bit_set_with_lines_left_out_is_unknown() {
    let report = "Device Name   D\nDevice OpenCL C features   a   0x400000 (1.0.0)\n....\n\
        Execution capabilities\n  Run OpenCL kernels   Yes\n\
        Max compute units   4\nImage support   No\n";
    let keys = ["0:0 CL_DEVICE_OPENCL_C_FEATURES", "0:0 CL_DEVICE_EXECUTION_CAPABILITIES"];
    assert_facts(report, &keys.map(|key| (key, "?")));
}

#[test]
fn a_list_under_an_unknown_label_is_not_added_to_the_one_before() {
    let report = "Device Name   D\nDevice OpenCL C features   a   0x400000 (1.0.0)\n\
        Device Dialects   b   0x400000 (1.0.0)\n   c   0x400000 (1.0.0)\nMax compute units   4\n";
    assert_facts(report, &[("0:0 CL_DEVICE_OPENCL_C_FEATURES", "a 1.0.0")]);
}

#[test]
fn a_last_line_without_its_break_counts_only_if_it_shows_its_end() {
    let head = "Device Name  D\nDevice Vendor  V\nMax compute units  4\nLocal memory size  ";
    let key = "0:0 CL_DEVICE_LOCAL_MEM_SIZE";
    assert_facts(&format!("{head}49152 (48KiB)"), &[(key, "49152")]);
    assert_facts(&format!("{head}491"), &[(key, "?")]);
}

#[test]
fn wrapped_extensions_are_joined() {
    let report = "Device Name  D\nMax compute units  4\nDevice Extensions  cl_khr_fp16\n\
        cl_khr_fp64 cl_khr_local_int32_base_ato\nmics cl_khr_icd\nThanks\n";
    let joined = "cl_khr_fp16 cl_khr_fp64 cl_khr_local_int32_base_atomics cl_khr_icd";
    assert_facts(report, &[("0:0 CL_DEVICE_EXTENSIONS", joined)]);
}

#[test]
fn json_that_is_not_valid_is_read() {
    let report = r#"{ "platforms" : [ { "CL_PLATFORM_NAME" : "P" } ], "devices" : [ { "online" : [,
        { "CL_DEVICE_NAME" : "The "big" one", "CL_DEVICE_P2P_DEVICES_AMD" : [ 0x12, 0x34 ],
        "CL_DEVICE_ILS_WITH_VERSION" : <printDeviceInfo:213: get number of X : error -30>,
        "CL_DEVICE_GLOBAL_MEM_SIZE" : 12warning: low on memory
        34, "CL_DEVICE_MAX_COMPUTE_UNITS" : 4 } ], "offline" : [ { "CL_DEVICE_NAME" : "O" } ] } ] }"#;
    assert_facts(
        report,
        &[
            ("0:0 CL_DEVICE_NAME", "The \"big\" one"),
            ("0:0 CL_DEVICE_P2P_DEVICES_AMD", "0x12 0x34"),
            ("0:0 CL_DEVICE_ILS_WITH_VERSION", "<CL_INVALID_VALUE>"),
            ("0:0 CL_DEVICE_GLOBAL_MEM_SIZE", "?"),
            ("0:0 CL_DEVICE_MAX_COMPUTE_UNITS", "4"),
            ("0:1 CL_DEVICE_NAME", "?"),
        ],
    );
    let warning = "cannot read the value of CL_DEVICE_GLOBAL_MEM_SIZE".to_owned();
    assert!(read(report).warnings.contains(&warning));
}

#[test]
fn lists_of_names_are_read() {
    let human = "Platform #0: A\nPlatform #1: B\nnoise\n +-- Device #0: X\n `-- Device #1: Y: 2";
    let raw = "0: A\n1: B\n1.0: X\n1.1: Y: 2\n";
    for report in [human, raw] {
        assert_facts(report, &[("0 CL_PLATFORM_NAME", "A"), ("1:1 CL_DEVICE_NAME", "Y: 2")]);
    }
}

#[test]
fn the_tags_of_prop_tell_devices_apart() {
    let report = "[NV/0] CL_DEVICE_MAX_COMPUTE_UNITS 1\n[NV/1] CL_DEVICE_MAX_COMPUTE_UNITS 2\n\
        [POCL/0] CL_DEVICE_MAX_COMPUTE_UNITS 3\n";
    let units = "CL_DEVICE_MAX_COMPUTE_UNITS";
    assert_facts(report, &[(&format!("0:1 {units}"), "2"), (&format!("1:0 {units}"), "3")]);
}

#[test]
fn a_machine_without_drivers_is_a_report() {
    for report in ["Number of platforms   0", "#PLATFORMS 0\n", r#"{ "platforms" : [ ] }"#] {
        let imported = read(report);
        assert_eq!((imported.snapshot.platforms.len(), imported.warnings.len()), (0, 0));
    }
}

#[test]
fn of_several_reports_the_first_with_a_device_is_read() {
    let imported = read(format!("Before:\nNumber of platforms  0\nAfter:\n{AMD}{AMD}"));
    assert_eq!(imported.snapshot, read(AMD).snapshot);
    assert_eq!(imported.warnings, ["there are 3 reports: this is number 2"]);
}

#[test]
fn filtered_output_keeps_each_device_once_and_under_its_platform() {
    let report = "Number of platforms   2\n  Platform Name   A\n  Platform Name   B\n  \
        Platform Name   A\n  Platform Name   B\n  Device Name   D\n  Max compute units   12\n    \
        Platform Name   B\n    Device Name   D\n";
    let imported = read(report);
    let keys = ["0 CL_PLATFORM_NAME", "1 CL_PLATFORM_NAME"];
    let expected = [&keys[..], &["1:0 CL_DEVICE_MAX_COMPUTE_UNITS", "1:0 CL_DEVICE_NAME"]].concat();
    assert_eq!(Vec::from_iter(facts(&imported.snapshot).into_keys()), expected);

    let one = "Number of platforms   1\n  Platform Name   A\n  Device Name   D\n";
    assert_eq!(read(one).warnings, ["the report is cut off: it lacks some properties of 1 device"]);
}

#[test]
fn a_device_does_not_take_its_platforms_version() {
    let report = "Platform Name   P\nPlatform Version   OpenCL 2.1\nDevice Name   D\n";
    assert_eq!(read(report).snapshot.devices().next().unwrap().version(), None);
}

#[test]
fn the_rows_of_clinfo_3_0_25_are_read() {
    let bits = "    Global Load/Store No\n    Global Add Yes\n    Global Min/Max No\n".repeat(2);
    let human = format!(
        "Device Name   D\nExternal memory assume linear img handle types  DMA buffer\n\
        Single-precision Floating-point atomic capabilities  \n{bits}\
        Scheduling controls (ARM)   Compute unit limit\n"
    );
    let raw = "[A/0] CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR  \
        CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR\n[A/0] CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT  \
        CL_GLOBAL_FP_ATOMIC_ADD_EXT | CL_GLOBAL_FP_ATOMIC_ADD_EXT\n";
    let linear = "0:0 CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR";
    // Neither form shows the local bits.
    let atomics = "0:0 CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT";
    for report in [&human, raw] {
        assert_facts(report, &[(linear, "CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR"), (atomics, "?")]);
        assert!(!read(report).warnings.concat().contains("cannot read"));
    }
    let controls = "0:0 CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM";
    assert_facts(&human, &[(controls, "CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM")]);

    let json = r#"{ "platforms" : [ { "CL_PLATFORM_NAME" : "P" } ], "devices" : [ { "online" : [ {
        "CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT" : { "raw" : 131072, "config" : [  ] } } ] } ] }"#;
    assert_facts(json, &[(atomics, "CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT")]);
    let names = r#"{ "platforms" : [ "P", "Q" ], "devices" : [ { "online" : [ ] }, { "online" : [ "D", "E" ] } ] }"#;
    assert_facts(names, &[("1 CL_PLATFORM_NAME", "Q"), ("1:1 CL_DEVICE_NAME", "E")]);
}
