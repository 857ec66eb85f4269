//! `clscope get`.

use clscope_testkit::{Driver, Mock, Stack, test_with};

use crate::{clscope, document};

#[test]
fn values_are_bare_and_one_line_a_device() {
    let stack = Stack::of_mock(&Mock::new().set("DEVICES", 2));
    let cases = [
        ("CL_DEVICE_MAX_COMPUTE_UNITS", "7"),
        ("max-compute-units", "7"),
        ("global_mem_size", "6442450944"),
        ("image-support", "true"),
        ("type", "CL_DEVICE_TYPE_GPU"),
        ("extensions", "cl_khr_fp64 cl_khr_fp16_extra"),
        ("name", "Mock device"),
        ("platform-name", "Mock"),
        ("driver-version", "1.0"),
        ("icdl-name", "OpenCL ICD Loader"),
        ("max-work-item-sizes", "256 128 64"),
        ("CL_DEVICE_MAX_WORK_GROUP_SIZES", "256 128 64"),
    ];
    for (name, value) in cases {
        assert_eq!(clscope(&stack, &["get", name]).exits(0).stdout, format!("{value}\n{value}\n"));
    }
}

#[test_with(conda_forge)]
fn a_promoted_property_has_one_key_and_both_names() {
    let stack = Stack::of(Driver::Intel);
    let uuid = clscope(&stack, &["get", "CL_DEVICE_UUID_KHR"]).exits(0).stdout;
    let json = document("snapshot", &clscope(&stack, &["get", "CL_DEVICE_UUID", "--json"]));
    assert_eq!(json["platforms"][0]["devices"][0]["properties"]["CL_DEVICE_UUID_KHR"], uuid.trim());
}

#[test]
fn a_device_without_the_value_gets_an_empty_line_and_a_reason() {
    let stack = Stack::of(Driver::Pocl).with_mock(&Mock::new());
    let outcome = clscope(&stack, &["get", "numeric-version"]).exits(0);
    assert_eq!(outcome.complains("CL_DEVICE_NUMERIC_VERSION needs OpenCL 3.0").stdout, "\n3.0.0\n");
    clscope(&stack, &["get", "address-bits", "-d", "mock"]).exits(1).complains("CL_INVALID_VALUE");
}

#[test]
fn an_unknown_property_gets_the_nearest_names() {
    let stack = Stack::empty();
    clscope(&stack, &["get", "max-compute-unit"])
        .exits(2)
        .complains("did you mean max-compute-units?");
    clscope(&stack, &["get", "CL_DEVICE_NAEM"]).exits(2).complains("did you mean CL_DEVICE_NAME");
    clscope(&stack, &["get", "zzz"]).exits(2).complains("clscope info --names");
}
