//! The same output on real drivers and loaders.

use std::fs;

use clscope_testkit::{Driver, Loader, Stack, shared, test_on, test_with};

use super::{assert_same, assert_same_text, ours, theirs};

#[test_on(all)]
fn on_driver(driver: Driver) {
    let stack = Stack::of(driver);
    for flags in ["", "-l", "--raw", "--json", "--raw -a", "--raw -A", "-a", "--prop mem"] {
        assert_same(&stack, flags);
    }
}

#[test]
fn on_several_drivers_under_each_loader() {
    for loader in [Loader::OclIcd, Loader::Khronos] {
        let stack = Stack::of(Driver::Oclgrind).with(Driver::Rusticl).under(loader);
        for flags in ["", "-l", "--raw", "--json", "-d 1:0", "--prop name", "-l --raw --offline"] {
            assert_same(&stack, flags);
        }
    }
}

#[test]
fn on_a_platform_without_devices() {
    let stack = Stack::of(Driver::Clover);
    for flags in ["", "-l", "--raw", "--json", "--null-platform"] {
        assert_same(&stack, flags);
    }
}

#[test]
fn with_no_driver_under_each_loader() {
    for loader in [Loader::OclIcd, Loader::Khronos] {
        for flags in ["", "-l", "--raw", "--json", "--prop name", "--null-platform"] {
            assert_same(&Stack::empty().under(loader), flags);
        }
    }
}

#[test_with(conda_forge)]
fn a_driver_that_works_only_alone_is_left_out_with_a_warning() {
    // PoCL comes first, and brings a C++ library that is too old for Intel's runtime.
    let stack = Stack::of(Driver::Intel).under(Loader::Khronos);
    let stack = stack.env("OCL_ICD_FILENAMES", Driver::Pocl.library());
    assert_same(&stack, "-l");
    ours(&stack, "-l").complains("works only alone");
}

#[test]
fn the_null_platform_fails_under_khronos_loader() {
    let stack = Stack::of(Driver::Oclgrind).under(Loader::Khronos);
    theirs(&stack, "--null-platform -l").exits(1);
    ours(&stack, "--null-platform -l").exits(1).complains("CL_INVALID_PLATFORM");
}

#[test]
fn a_saved_report_of_any_form_gives_the_raw_form_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("report");
    for driver in [Driver::Pocl, Driver::Oclgrind] {
        let stack = Stack::of(driver);
        let raw = theirs(&stack, "--raw").stdout;
        for form in ["--human", "--raw", "--json"] {
            fs::write(&file, theirs(&stack, form).stdout).unwrap();
            let again = ours(&Stack::empty(), &format!("--raw --from {}", file.display()));
            assert_same_text(&again.exits(0).stdout, &raw, form);
        }
    }
}

#[test_with(shared)]
fn the_forms_of_an_nvidia_machine_turn_into_each_other() {
    let raw = shared("dumps/nvidia-h200-and-pocl.raw");
    let human = raw.with_extension("txt");
    for (from, flag, to) in [(&raw, "--human", &human), (&human, "--raw", &raw)] {
        let converted = ours(&Stack::empty(), &format!("{flag} --from {}", from.display()));
        let expected = fs::read_to_string(to).unwrap();
        let expected = expected.split("NULL platform behavior").next().unwrap();
        assert_same_text(&converted.exits(0).stdout, expected, flag);
    }
}
