//! Shared libraries, through `dlopen`.

use std::ffi::{CStr, OsStr, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use libloading::os::unix::{Library, RTLD_LAZY, RTLD_NOW};

/// The name of the call that opens one, for messages.
pub(crate) const OPEN: &str = "dlopen";

/// Opens a library as a loader does, and fails with the dynamic linker's message.
///
/// # Safety
///
/// This runs the library's initializers.
pub(crate) unsafe fn open(name: &OsStr, lazily: bool) -> Result<libloading::Library, String> {
    let binding = if lazily { RTLD_LAZY } else { RTLD_NOW };
    // SAFETY: passed on from the caller.
    let library = unsafe { Library::open(Some(name), binding) };
    library.map(Into::into).map_err(|error| error.to_string())
}

/// The file of the library that has `address` in it.
pub(crate) fn file_at(address: *const c_void) -> Option<PathBuf> {
    // SAFETY: all zeros are a valid `Dl_info`, which `dladdr` fills with null or a C string that
    // lasts as long as the library.
    let name = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address, &raw mut info);
        (!info.dli_fname.is_null()).then(|| CStr::from_ptr(info.dli_fname))?
    };
    (!name.is_empty()).then(|| OsStr::from_bytes(name.to_bytes()).into())
}

/// A function that gives the file behind a library's name.
pub(crate) fn resolver() -> impl Fn(&OsStr) -> Option<PathBuf> {
    #[cfg(target_os = "linux")]
    {
        use crate::os::{libraries::Search, variables::Variables};

        let search = Search::new(&Variables::current());
        move |name| search.resolve(name)?.canonicalize().ok()
    }
    #[cfg(not(target_os = "linux"))]
    crate::os::portable::resolve_path
}
