//! The loader that the dynamic linker would give a program, were the interposer not in its way.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, PathBuf};

use clscope_host::os;

/// The name that programs link, and the one that those which open the loader mostly ask for.
const NAMES: [&str; 2] = ["libOpenCL.so.1", "libOpenCL.so"];

fn chosen() -> Option<OsString> {
    env::var_os("CLSCOPE_LOADER").filter(|name| !name.is_empty())
}

/// The loader's absolute path, and whether the user has chosen it.
pub(crate) fn loader() -> (Option<PathBuf>, bool) {
    match chosen() {
        Some(path) if path.as_bytes().contains(&b'/') => (path::absolute(path).ok(), true),
        Some(name) => (find(&name), true),
        None => (NAMES.iter().find_map(|name| find(name.as_ref())), false),
    }
}

/// The names under which a program would find a loader. It must find no stand-in under another.
pub(super) fn names() -> Vec<&'static str> {
    NAMES.into_iter().filter(|name| chosen().is_some() || find(name.as_ref()).is_some()).collect()
}

/// A loader opens no driver until it is called, and this one never is.
fn find(name: &OsStr) -> Option<PathBuf> {
    path::absolute(os::driver::file_of(name)?).ok()
}
