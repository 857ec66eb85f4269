//! The drivers of a loader that reads `.icd` files.
//!
//! Apple's framework has no drivers to register, so it counts as a loader of no known kind. The
//! builds of ocl-icd and Khronos' loader for macOS follow the same rules as on Linux.

use std::ffi::OsStr;
use std::path::Path;

use super::icd::{Family, Rules, VENDORS};
use crate::os::variables::Variables;
use crate::os::{Discovered, FILENAMES};

/// Whether [`selecting_only`] keeps the other drivers out.
pub(crate) const CAN_SELECT: bool = true;

/// What the loader in this file finds, unless it is of no known kind.
pub(crate) fn discover(loader: &Path, variables: &Variables) -> Option<Discovered> {
    let rules = Rules::of(loader)?;
    let mut found =
        Discovered { binds_lazily: rules.family == Family::OclIcd, ..Discovered::default() };
    for entry in rules.registry(variables).entries {
        if entry.library.is_empty() {
            found.unusable.push((entry.origin(), "it cannot be read, or names no library".into()));
        } else {
            found.libraries.push(entry.library);
        }
    }
    Some(found)
}

/// Variables under which each loader loads `library` and nothing else. ocl-icd takes the first
/// as a library; the others fail to open it as a folder, and load the second.
pub(crate) fn selecting_only(library: &OsStr) -> [(&'static str, &OsStr); 2] {
    [(VENDORS, library), (FILENAMES, library)]
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use clscope_testkit::folder_with;

    use super::discover;
    use crate::os::variables::Variables;

    #[test]
    fn apples_framework_is_no_file_and_has_no_registered_drivers() {
        let framework = Path::new("/System/Library/Frameworks/OpenCL.framework/OpenCL");
        assert_eq!(discover(framework, &Variables::default()), None);
    }

    #[test]
    fn a_loader_from_a_macos_package_manager_reads_the_folder_that_was_compiled_in() {
        let prefix = folder_with(&[("etc/OpenCL/vendors/pocl.icd", "libpocl.2.dylib\n")]);
        let folder = prefix.path().join("etc/OpenCL/vendors");
        let loader = prefix.path().join("libOpenCL.1.dylib");
        let strings = format!("\0OCL_ICD_VENDORS\0%s/%s\0{}\0", folder.display());
        std::fs::write(&loader, strings).unwrap();

        let variables = [("OCL_ICD_FILENAMES", "/a.dylib:/b.dylib")].into_iter().collect();
        let found = discover(&loader, &variables).unwrap();
        assert_eq!(found.libraries, ["/a.dylib", "/b.dylib", "libpocl.2.dylib"]);
    }
}
