//! Where the tests find what is not in the repository. The attributes' build script reads this too.

use std::env;
use std::path::{Path, PathBuf};

/// The root of the workspace.
pub fn root() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|folder| folder.join("Cargo.lock").exists()).expect("the workspace is locked")
}

/// Where `scripts/setup-tests` puts what does not come from the distribution.
pub fn tools() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    variable("CLSCOPE_TEST_TOOLS")
        .or_else(|| Some(cache?.join("clscope-tests")))
        .expect("HOME or CLSCOPE_TEST_TOOLS is set")
}
