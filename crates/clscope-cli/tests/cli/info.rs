//! `clscope info`.

use clscope_testkit::{Driver, Mock, Stack, test_with};
use serde_json::{Value as Json, json};

use crate::{clscope, document};

fn device(mock: &Mock) -> Json {
    let outcome = clscope(&Stack::of_mock(mock), &["info", "--json"]).exits(0);
    document("snapshot", &outcome)["platforms"][0]["devices"][0].take()
}

/// The lines, with each run of spaces as one.
fn squeezed(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn json_holds_raw_values_and_the_drivers_spacing() {
    let device = device(&Mock::new());
    let properties = &device["properties"];
    assert_eq!(properties["CL_DEVICE_GLOBAL_MEM_SIZE"], 6u64 << 30);
    assert_eq!(properties["CL_DEVICE_IMAGE_SUPPORT"], true);
    assert_eq!(properties["CL_DEVICE_TYPE"], json!(["CL_DEVICE_TYPE_GPU"]));
    assert_eq!(properties["CL_DEVICE_MAX_WORK_ITEM_SIZES"], json!([256, 128, 64]));
    assert_eq!(properties["CL_DEVICE_EXTENSIONS"], json!(["cl_khr_fp64", "cl_khr_fp16_extra"]));
    assert_eq!(device["raw"]["CL_DEVICE_EXTENSIONS"], "cl_khr_fp64  cl_khr_fp16_extra ");
    assert_eq!(device.get("image_formats"), None);
}

#[test]
fn a_failed_property_shows_its_error_in_place() {
    let mock = Mock::new().fault("CL_DEVICE_MAX_COMPUTE_UNITS", "FAILS");
    assert_eq!(device(&mock)["errors"]["CL_DEVICE_MAX_COMPUTE_UNITS"], "CL_OUT_OF_RESOURCES");
    let lines = squeezed(&clscope(&Stack::of_mock(&mock), &["info"]).exits(0).stdout);
    assert!(lines.contains(&"Compute units error: CL_OUT_OF_RESOURCES".into()), "{lines:#?}");
    assert!(lines.contains(&"Global memory 6442450944 (6 GiB)".into()), "{lines:#?}");
}

#[test]
fn a_property_that_the_version_lacks_is_not_asked() {
    const SUB_GROUPS: &str = "CL_DEVICE_MAX_NUM_SUB_GROUPS";
    let old = device(&Mock::new().fault(SUB_GROUPS, "CRASHES"));
    assert_eq!((old["properties"].get(SUB_GROUPS), old["errors"].get(SUB_GROUPS)), (None, None));
    assert_eq!(
        device(&Mock::new().text("VERSION", "OpenCL 2.1 mock"))["properties"][SUB_GROUPS],
        8
    );
}

#[test_with(conda_forge)]
fn text_fits_the_terminal_and_leads_with_the_useful_facts() {
    for width in [60, 80, 120] {
        let stack = Stack::of(Driver::Intel).env("COLUMNS", width.to_string());
        let text = clscope(&stack, &["info"]).exits(0).stdout;
        // A name is never split, so a line that ends in its only word of value may be longer.
        let can_break = |line: &&str| line.rsplit("  ").next().unwrap().contains(' ');
        let long: Vec<_> =
            text.lines().filter(can_break).filter(|line| line.chars().count() > width).collect();
        assert!(long.is_empty(), "{long:#?}");
        assert!(text.starts_with("Device 0:0: "));
        assert!(text.find("Global memory") < text.find("Work-groups and kernels"));
    }
}

#[test]
fn names_can_take_the_place_of_labels() {
    let stack = Stack::of_mock(&Mock::new());
    clscope(&stack, &["info", "--names", "--format", "markdown"])
        .prints("## Device 0:0: Mock device\n")
        .prints("| CL_DEVICE_MAX_COMPUTE_UNITS | 7 |\n");
}
