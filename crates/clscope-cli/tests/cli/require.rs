//! `clscope require`.

use clscope_testkit::{Driver, Mock, Stack};

use crate::{clscope, document};

/// Why the mock's device misses `condition`, if it does.
fn miss(stack: &Stack, condition: &str) -> Option<String> {
    let outcome = clscope(stack, &["require", condition, "--json"]);
    let json = document("require", &outcome);
    let reason = json["devices"][0]["misses"][0]["reason"].as_str().map(str::to_owned);
    assert_eq!(json["met"], reason.is_none());
    outcome.exits(reason.is_some().into());
    reason
}

#[test]
fn each_kind_of_property_can_be_required() {
    let stack = Stack::of_mock(&Mock::new());
    let conditions = [
        "cl_khr_fp64",
        "!cl_khr_fp16",
        "image-support",
        "available=yes",
        "global-mem-size>=6GiB",
        "CL_DEVICE_GLOBAL_MEM_SIZE < 6.5 GB",
        "version>=1.2",
        "version<1.10",
        "version=1.2",
        "type=gpu",
        "type!=CL_DEVICE_TYPE_CPU",
        "name=mock DEVICE",
        "platform-vendor~clscope",
        "max-work-item-sizes>=64",
        "CL_DEVICE_MAX_WORK_GROUP_SIZES=256,128,64",
    ];
    for condition in conditions {
        assert_eq!(miss(&stack, condition), None, "{condition}");
    }
}

#[test]
fn a_miss_says_by_how_much() {
    let stack = Stack::of_mock(&Mock::new());
    let cases = [
        ("global-mem-size>=8GiB", "has 6442450944 (6 GiB), which is 2 GiB short"),
        ("max-compute-units<7", "has 7, which is 1 over"),
        ("max-work-item-sizes>=64,256,1", "has 256, 128, 64, which is 128 short at index 1"),
        ("version>=2.0", "has OpenCL 1.2 mock"),
        ("type=cpu", "has GPU"),
        ("cl_khr_fp16", "lacks it"),
        ("!cl_khr_fp64", "has it"),
        ("pipe-support", "CL_DEVICE_PIPE_SUPPORT needs OpenCL 3.0"),
        ("address-bits!=32", "asking for CL_DEVICE_ADDRESS_BITS failed: CL_INVALID_VALUE"),
    ];
    for (condition, reason) in cases {
        assert_eq!(miss(&stack, condition).as_deref(), Some(reason));
    }
    assert!(miss(&stack, "cl_khr_fp_64").unwrap().contains("did you mean cl_khr_fp64"));
}

#[test]
fn one_device_must_meet_them_all() {
    let stack = Stack::of(Driver::Pocl).with_mock(&Mock::new());
    clscope(&stack, &["require", "type=cpu", "version>=3.0", "__opencl_c_images"])
        .exits(0)
        .prints("\n1:0 ");
    clscope(&stack, &["require", "type=gpu", "version>=3.0"])
        .exits(1)
        .prints("Device 0:0: Mock device\n  version>=3.0    has OpenCL 1.2 mock\n")
        .prints("  type=gpu        has CPU\n");
    clscope(&Stack::empty(), &["require", "!cl_khr_fp64"]).exits(1).complains("no OpenCL platform");
}

#[test]
fn a_condition_that_cannot_be_read_is_a_usage_error() {
    let cases = [
        ("globl-mem-size>=4GiB", "did you mean global-mem-size?"),
        ("cl_device_image_suport", "did you mean CL_DEVICE_IMAGE_SUPPORT"),
        ("global-mem-size", "in quotes"),
        ("global-mem-size>=lots", "expected a size"),
        ("global-mem-size>=", "expected a value"),
        ("version>=new", "expected a version"),
        ("type=gup", "expected default, cpu, gpu"),
        ("type>=gpu", "compared with = or !="),
        ("", "unknown property"),
    ];
    for (condition, complaint) in cases {
        clscope(&Stack::empty(), &["require", condition]).exits(2).complains(complaint);
    }
}
