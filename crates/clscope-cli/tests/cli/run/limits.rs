//! Failures that depend on the device. A layer stands in for those that only a GPU has.

use clscope_testkit::{Driver, Stack, compile_library, test_with};

use super::{finding, pocl, program, source, supervise};

/// PoCL, with `function` failing.
fn failing(function: &str, code: i32) -> Stack {
    let flags = [&format!("-DFUNCTION={function}")[..], &format!("-DCODE={code}")];
    pocl().env("OPENCL_LAYERS", compile_library(&source("failing_layer"), &flags))
}

#[track_caller]
fn is_found(stack: &Stack, way: &str, id: &str, texts: &[&str]) {
    let (_, report) = supervise(stack, &[], &[program("limits").into_os_string(), way.into()]);
    let found = finding(&report, id).to_string();
    assert!(texts.iter().all(|text| found.contains(text)), "{found}");
}

#[test]
fn a_fault_names_only_the_kernels_since_the_last_synchronisation() {
    for (code, name) in [(-5, "CL_OUT_OF_RESOURCES (-5)"), (-36, "(-36)"), (-9999, "-9999")] {
        let kernels = r#""launched since the last good synchronisation: `late`""#;
        is_found(&failing("clFinish", code), "two_launches", "earlier-kernel", &[name, kernels]);
    }
}

#[test]
fn an_allocation_that_fails_at_launch_names_the_live_bytes() {
    let texts = ["holds 3 MiB of memory objects, and CL_DEVICE_GLOBAL_MEM_SIZE is", "first use"];
    is_found(&failing("clEnqueueNDRangeKernel", -4), "two_launches", "out-of-memory", &texts);
}

#[test]
fn an_unknown_cause_is_said_to_be_so_and_gets_candidates() {
    let texts =
        ["the cause is not known", "it may be this: ", "clscope explain -6 --call clFinish"];
    is_found(&failing("clFinish", -6), "two_launches", "failed-call", &texts);
}

#[test]
fn too_much_local_or_constant_memory_names_the_limit() {
    let stack = failing("clEnqueueNDRangeKernel", -5);
    is_found(&stack, "local_memory", "local-memory-too-large", &["CL_DEVICE_LOCAL_MEM_SIZE"]);
    let texts = ["`constant int* table`", "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"];
    is_found(&stack, "constant_memory", "constant-memory", &texts);
}

#[test]
fn an_argument_is_named_from_the_source_if_the_driver_never_tells() {
    let texts = ["argument 0, `out`, has not been set, nor has 1 `count`"];
    is_found(&failing("clGetKernelArgInfo", -19), "no_arguments", "unset-argument", &texts);
}

#[test]
fn doubles_on_a_device_without_them_are_named() {
    is_found(
        &Stack::of(Driver::Rusticl),
        "doubles",
        "build-failed",
        &["the device lacks cl_khr_fp64"],
    );
}

#[test]
fn a_device_from_outside_the_context_is_named_beside_those_in_it() {
    let stack = pocl().env("POCL_DEVICES", "pthread basic");
    let texts = ["`device` is device#2 (", "but context#1 has only device#1 ("];
    is_found(&stack, "two_devices", "foreign-device", &texts);
}

#[test_with(conda_forge)]
fn a_feature_that_the_device_lacks_is_named() {
    is_found(&Stack::of(Driver::Pocl7), "missing_feature", "missing-feature", &["has no pipes"]);
}

#[test]
fn asking_whether_memory_is_opengls_is_a_probe() {
    let texts = ["was not made from an OpenGL object", r#""severity":"note""#];
    is_found(&failing("clGetGLObjectInfo", -60), "not_shared", "not-answered", &texts);
}

#[test]
fn asking_for_custom_devices_is_a_probe_even_if_the_driver_refuses_the_type() {
    let (_, report) = supervise(&failing("clGetDeviceIDs", -31), &[], &[program("custom")]);
    assert_eq!(finding(&report, "no-such-device")["severity"], "note");
}
