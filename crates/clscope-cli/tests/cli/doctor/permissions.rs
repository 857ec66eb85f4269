//! Files that exist, behind a folder that this user may not enter.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use clscope_testkit::{Loader, Mock, Stack, compile_library, root};
use tempfile::TempDir;

use super::{Report, good};

/// Restarts the script, for root, without the right to ignore permissions.
const AS_A_USER: &str = r#"[ "$(id -u)" != 0 ] || exec setpriv --inh-caps=-all \
    --bounding-set=-dac_override,-dac_read_search "$0" doctor --json"#;

/// A folder `sdk` with `lib/NAME` in it, which is a copy of `file`. Returns both paths too.
fn sdk_with(name: &str, file: &Path) -> (TempDir, PathBuf, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let sdk = folder.path().join("sdk");
    let copy = sdk.join("lib").join(name);
    fs::create_dir_all(sdk.join("lib")).unwrap();
    fs::copy(file, &copy).unwrap();
    (folder, sdk, copy)
}

/// Asserts that closing `folder` makes `id` the one problem, and that its fix opens it again.
#[track_caller]
fn assert_opened(stack: &Stack, folder: &Path, id: &str, devices: usize) {
    fs::set_permissions(folder, Permissions::from_mode(0o000)).unwrap();
    let before = Report::after(AS_A_USER, stack);
    assert_eq!(before.problems(), [id], "{:#}", before.0);
    assert!(!before.finding(id)["message"].as_str().unwrap().contains("does not exist"));
    let fix = before.fix(id, "").trim_start_matches("sudo ");
    assert_eq!(fix, format!("chmod a+rx {}", folder.display()));

    let after = Report::after(&format!("{fix}\n{AS_A_USER}"), stack);
    assert_eq!((after.problems(), after.working_devices()), (vec![], devices));
    fs::set_permissions(folder, Permissions::from_mode(0o700)).unwrap();
}

#[test]
fn a_library_is_found_behind_its_folder_by_path_by_link_and_by_name() {
    let (folder, sdk, library) = sdk_with("libclosed.so", &Mock::new().build());
    let link = folder.path().join("liblink.so");
    symlink("sdk/lib/libclosed.so", &link).unwrap();
    for name in [library.to_str().unwrap(), link.to_str().unwrap(), "libclosed.so"] {
        let stack = Stack::of_mock(&good()).with_library(name);
        assert_opened(&stack.env("LD_LIBRARY_PATH", sdk.join("lib")), &sdk, "library-denied", 2);
    }
}

#[test]
fn so_is_a_library_that_the_driver_needs() {
    let source = root().join("crates/clscope-testkit/mock/driver.c");
    let needed = compile_library(&source, &["-Wl,-soname,libneeded.so.7"]);
    let driver = compile_library(&source, &["-Wl,--no-as-needed", needed.to_str().unwrap()]);
    let (_folder, sdk, _) = sdk_with("libneeded.so.7", &needed);
    let stack = Stack::of_mock(&good()).with_library(driver.to_str().unwrap());
    assert_opened(&stack.env("LD_LIBRARY_PATH", sdk.join("lib")), &sdk, "library-denied", 2);
}

#[test]
fn so_are_an_icd_file_and_a_vendors_folder() {
    let other = Stack::of_mock(&Mock::new());
    let file = fs::read_dir(other.vendors()).unwrap().next().unwrap().unwrap().path();
    let (_folder, sdk, icd) = sdk_with("closed.icd", &file);
    let stack = Stack::of_mock(&good());
    symlink(icd, stack.vendors().join("link.icd")).unwrap();
    assert_opened(&stack, &sdk, "icd-unreadable", 2);

    let stack = Stack::empty().env("OCL_ICD_VENDORS", sdk.join("lib"));
    // ocl-icd takes what it cannot see to be a folder for a library.
    assert_opened(&stack, &sdk, "library-denied", 1);
    assert_opened(&stack.under(Loader::Khronos), &sdk, "vendors-folder-unreadable", 1);
}
