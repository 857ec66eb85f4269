//! What the tests share: the real drivers, a mock driver, and compilers.
//!
//! A loader reads its variables once, so a choice of drivers is a [`Stack`] that is applied to a
//! child process. `scripts/setup-tests` installs all that is needed here. What [`macro@test_on`] and
//! [`macro@test_with`] name may be absent, and anything else that is missing fails the test.

#![forbid(unsafe_code)]

mod c;
mod drivers;
mod loaders;
mod mock;
mod places;
mod process;
mod rust;
mod stack;
mod watchdog;

use std::path::PathBuf;
use std::thread;

pub use c::{compile_library, compile_program};
pub use clscope_testkit_macros::{test_on, test_with};
pub use drivers::Driver;
pub use loaders::{Loader, old_loader};
pub use mock::Mock;
pub use places::{root, tools};
pub use process::{Outcome, in_child, run};
pub use rust::{example, rustc};
pub use stack::Stack;

/// A temporary folder with these files, given as relative paths and their text.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// A path in `../shared`, a folder of other people's files that is no part of the project.
#[track_caller]
pub fn shared(path: &str) -> PathBuf {
    assert_test_is_named(&["with_shared"], "#[test_with(shared)]");
    root().join("../shared").join(path)
}

/// Fails a test that uses what a machine may lack, without the attribute that would ignore it there.
#[track_caller]
fn assert_test_is_named(names: &[&str], attribute: &str) {
    // The harness names each test's thread after the test.
    if let Some(test) = thread::current().name().filter(|name| *name != "main") {
        let is_marked = names.iter().any(|name| test.ends_with(&format!("::{name}")));
        assert!(is_marked, "write {attribute} in place of #[test] above {test}");
    }
}
