//! Loaders and their variables.

use std::fs;

use clscope_testkit::{Loader, Mock, Stack, run, test_with, tools};

use super::{Report, assert_cured, good};
use crate::CLSCOPE;

const VENDORS: &str = "OCL_ICD_VENDORS";

#[test]
fn the_drivers_that_are_expected_are_those_that_each_loader_loads() {
    let library = Mock::new().build().display().to_string();
    for loader in Loader::ALL {
        let stack = Stack::of_mock(&good()).under(loader);
        let folder = stack.vendors().display();
        for script in [
            format!("export {VENDORS}='{folder}'"),
            format!("export {VENDORS}='{folder}/00.icd'"),
            format!("export {VENDORS}='{library}'"),
            format!("export {VENDORS}=00.icd OPENCL_VENDOR_PATH='{folder}'"),
            format!("export OCL_ICD_FILENAMES='{library}'"),
            format!("export OCL_ICD_FILENAMES='{library}' {VENDORS}="),
        ] {
            // ocl-icd would turn to the system's drivers.
            if loader == Loader::OclIcd && script.ends_with('=') {
                continue;
            }
            let listing = run(stack.command("sh").args(["-c", &format!("{script}; clinfo -l")]));
            let expected = Report::after(&script, &stack).0["drivers"].as_array().unwrap().len();
            assert_eq!(
                expected,
                listing.stdout.matches("Platform #").count(),
                "{loader:?} {script}"
            );
        }
    }
}

#[test]
fn forms_of_the_vendors_variable_that_only_ocl_icd_takes_are_rewritten() {
    for loader in [Loader::Khronos, Loader::Cuda] {
        let stack = Stack::of_mock(&good()).under(loader);
        let file = stack.vendors().join("00.icd");
        assert_cured(&stack.env(VENDORS, file), "variable-misread", "not an .icd file", 1);

        let stack = Stack::empty().under(loader).env(VENDORS, good().build());
        assert_cured(&stack, "variable-misread", "not a library", 1);

        let report = Report::of(&Stack::empty().under(loader).env(VENDORS, ""));
        assert_eq!(report.fix("variable-misread", "empty"), "unset OCL_ICD_VENDORS");
    }
}

#[test]
fn cudas_loader_needs_a_slash_after_the_folder() {
    let stack = Stack::of_mock(&good()).under(Loader::Cuda);
    let folder = stack.vendors().to_owned();
    assert_cured(&stack.env(VENDORS, folder), "variable-misread", "needs a /", 1);
}

#[test]
fn a_library_in_the_variable_that_ocl_icd_ignores_is_registered() {
    let stack = Stack::of_mock(&good());
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("libother.so");
    fs::copy(Mock::new().build(), &library).unwrap();
    assert_cured(&stack.env("OCL_ICD_FILENAMES", library), "variable-ignored", "libother.so", 2);
}

#[test]
fn the_folder_variable_that_khronos_ignores_is_replaced() {
    let stack = Stack::of_mock(&good()).under(Loader::Khronos);
    let script = format!("export OPENCL_VENDOR_PATH=\"${VENDORS}\"; unset {VENDORS}");
    let before = Report::after(&script, &stack);
    let fix = before.fix("variable-ignored", "OPENCL_VENDOR_PATH");
    let after = Report::after(&format!("{script}\n{fix}"), &stack);
    assert_eq!((after.problems(), &after.0["devices"][0]["platform"]), (vec![], &"Good".into()));
}

#[test]
fn cudas_loader_is_put_behind_the_systems_when_a_layer_is_wanted() {
    let stack = Stack::of_mock(&good()).under(Loader::Cuda);
    assert_eq!(Report::of(&stack).finding("loader-shadowed")["severity"], "note");
    assert_cured(&stack.env("OPENCL_LAYERS", "liblayer.so"), "variable-ignored", "liblayer.so", 1);
}

#[test]
fn a_variable_that_leads_nowhere_is_unset() {
    for (loader, value, id) in [
        (Loader::OclIcd, "/gone", "library-missing"),
        (Loader::Khronos, "/gone", "vendors-folder-unreadable"),
    ] {
        let report = Report::of(&Stack::empty().under(loader).env(VENDORS, value));
        assert_eq!(report.problems(), [id]);
        assert!(report.fix(id, "/gone").ends_with("unset OCL_ICD_VENDORS"));
    }
    let report = Report::of(&Stack::empty());
    assert_eq!(report.fix("drivers-hidden", "libpocl"), "unset OCL_ICD_VENDORS");
}

#[test]
fn a_loader_that_cannot_be_opened_is_the_one_problem() {
    let stack = Stack::of_mock(&good()).env("CLSCOPE_LOADER", "/gone/libOpenCL.so.1");
    assert_cured(&stack, "no-loader", "/gone/libOpenCL.so.1", 1);
    run(stack.command(CLSCOPE).arg("list")).exits(1).complains("clscope doctor");
}

#[test_with(conda_forge)]
fn condas_loader_reads_its_own_folder_and_the_folders_in_it() {
    let loader = tools().join("intel/lib/libOpenCL.so.1");
    let stack = Stack::empty().env("CLSCOPE_LOADER", loader);
    let report = Report::after(&format!("unset {VENDORS}"), &stack);
    assert!(report.fix("conda-hides-drivers", "libpocl").ends_with("ocl-icd-system"));

    // That package adds a link to the system's folder.
    let linked = Stack::of_mock(&good());
    std::os::unix::fs::symlink(linked.vendors(), stack.vendors().join("ocl-icd-system")).unwrap();
    let report = Report::of(&stack);
    assert_eq!((report.0["drivers"].as_array().unwrap().len(), report.working_devices()), (1, 1));
}
