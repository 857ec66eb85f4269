//! What the tests share: the real drivers, a mock driver, and a C compiler.
//!
//! A loader reads its variables once, so a choice of drivers is a [`Stack`] that is applied to a
//! child process. `scripts/setup-tests` installs all that is needed here, and whatever is missing
//! fails the test.

#![forbid(unsafe_code)]

mod c;
mod drivers;
mod loaders;
mod mock;
mod process;
mod stack;
mod watchdog;

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use c::{compile_library, compile_program};
pub use drivers::Driver;
pub use loaders::Loader;
pub use mock::Mock;
pub use process::{Outcome, in_child, run};
pub use stack::Stack;

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in the workspace")
}

/// Where `scripts/setup-tests` puts what does not come from the distribution.
pub fn tools() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    variable("CLSCOPE_TEST_TOOLS")
        .or_else(|| Some(cache?.join("clscope-tests")))
        .expect("HOME or CLSCOPE_TEST_TOOLS is set")
}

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
/// Where it is absent, this says that the test is skipped.
pub fn shared(path: &str) -> Option<PathBuf> {
    let path = root().join("../shared").join(path);
    if !path.exists() {
        // Not `eprintln!`, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped: {} is absent", path.display());
        return None;
    }
    Some(path)
}
