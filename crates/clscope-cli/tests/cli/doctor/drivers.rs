//! Drivers that load, and then fail alone or together.

use clscope_testkit::{Driver, Loader, Mock, Stack, test_on, test_with};

use super::{Report, assert_cured, good};

/// The order of a folder's files is the file system's. That of this variable is ours.
fn in_order(drivers: [Driver; 2]) -> Stack {
    let libraries = drivers.map(Driver::library).join(":");
    Stack::empty().under(Loader::Khronos).env("OCL_ICD_FILENAMES", libraries)
}

#[test]
fn a_driver_that_crashes_exits_or_hangs_is_named_and_disabled() {
    for (place, fault, id, evidence) in [
        ("LOADING", "CRASHES", "driver-crashed", "SIGSEGV in dlopen"),
        ("DEVICE_IDS", "EXITS", "driver-exited", "exit(3) in clGetDeviceIDs"),
        ("PLATFORM_IDS", "HANGS", "driver-hung", "in clIcdGetPlatformIDsKHR"),
        ("CONTEXT", "CRASHES", "driver-crashed", "SIGSEGV in clCreateContext"),
        ("CONTEXT", "FAILS", "kernel-failed", "CL_OUT_OF_RESOURCES"),
    ] {
        let stack = Stack::of_mock(&good()).with_mock(&Mock::new().fault_at(place, fault));
        assert_cured(&stack, id, evidence, 1);
    }
}

#[test]
fn a_driver_that_the_loader_turns_down_is_named() {
    let without_suffix = Mock::new().fault("CL_PLATFORM_ICD_SUFFIX_KHR", "FAILS");
    assert_cured(
        &Stack::of_mock(&good()).with_mock(&without_suffix),
        "driver-rejected",
        "accept",
        1,
    );
}

#[test]
fn ocl_icd_can_be_told_to_take_a_driver_that_does_not_list_its_extension() {
    let stack = Stack::of_mock(&Mock::new().fault("CL_PLATFORM_EXTENSIONS", "FAILS"));
    let before = Report::of(&stack);
    let (_, command) = before.fix("driver-rejected", "accept").rsplit_once(": ").unwrap();
    assert_eq!(Report::after(command, &stack).working_devices(), 1);
}

#[test]
fn a_layer_that_a_file_registers_is_blamed_and_not_the_drivers() {
    let layer = Mock::new().fault_at("LOADING", "CRASHES").build().display().to_string();
    let folder = clscope_testkit::folder_with(&[("tracer.lay", &layer)]);
    let stack = Stack::of_mock(&good()).under(Loader::Khronos);
    assert_cured(&stack.env("OPENCL_LAYER_PATH", folder.path()), "layer-failed", "tracer.lay", 1);
}

#[test]
fn a_layer_that_crashes_is_blamed_and_not_the_drivers() {
    let layer = Mock::new().fault_at("LOADING", "CRASHES").build();
    for loader in [Loader::OclIcd, Loader::Khronos] {
        let stack = Stack::of_mock(&good()).under(loader).env("OPENCL_LAYERS", &layer);
        assert_cured(&stack, "layer-failed", "SIGSEGV", 1);
    }
}

#[test_with(conda_forge)]
fn intel_comes_back_beside_pocl_once_its_newer_libstdcxx_is_preloaded() {
    assert_cured(&in_order([Driver::Pocl, Driver::Intel]), "old-libstdcxx", "libintelocl.so", 2);
}

#[test_with(conda_forge)]
fn two_pocls_with_different_llvms_clash_in_either_order() {
    for order in [[Driver::Pocl, Driver::Pocl7], [Driver::Pocl7, Driver::Pocl]] {
        let report = Report::of(&in_order(order));
        // The first to load decides which libstdc++ both get, and so how they fail.
        let id = *report.problems().first().unwrap_or_else(|| panic!("{:#}", report.0));
        assert_eq!(id, "drivers-clash", "{:#}", report.0);
        let after = Report::after(report.fix(id, "libLLVM"), &in_order(order));
        assert_eq!((after.problems(), after.working_devices()), (vec![], 1));
    }
}

#[test]
fn rusticl_without_its_variable_is_an_error_alone_and_a_note_beside_a_device() {
    let stack = Stack::empty().with_library(&Driver::Rusticl.library());
    let before = Report::of(&stack);
    assert_eq!(before.finding("rusticl-not-enabled")["severity"], "error");
    let after =
        Report::after(before.fix("rusticl-not-enabled", "RUSTICL_ENABLE is not set"), &stack);
    assert_eq!((after.problems(), after.working_devices()), (vec![], 1));

    let beside = Report::of(&stack.with_mock(&good()));
    assert_eq!(beside.finding("rusticl-not-enabled")["severity"], "note");
}

#[test_on(Pocl, Pocl7)]
fn pocl_without_a_cache_gets_one(driver: Driver) {
    let scratch = tempfile::tempdir().unwrap();
    let variable = if driver == Driver::Pocl { "POCL_CACHE_DIR" } else { "XDG_CACHE_HOME" };
    let stack = Stack::of(driver).env(variable, "/proc/cache").env("TMPDIR", scratch.path());
    assert_cured(&stack, "pocl-cache", "/proc/cache", 1);
}

#[test]
fn a_compiler_that_fails_is_found_by_the_small_kernel() {
    let stack = Stack::of(Driver::Oclgrind).with_mock(&good());
    let stack = stack.env("OCLGRIND_BUILD_OPTIONS", "-Dsquare=(");
    assert_cured(&stack, "kernel-failed", "CL_BUILD_PROGRAM_FAILURE", 1);
}
