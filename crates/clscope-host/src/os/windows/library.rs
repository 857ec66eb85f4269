//! Dynamic-link libraries.

use std::error::Error;
use std::ffi::{OsStr, OsString, c_void};
use std::os::windows::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use libloading::os::windows::{LOAD_WITH_ALTERED_SEARCH_PATH, Library};
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GetModuleFileNameW, GetModuleHandleExW,
};

/// The name of the call that opens one, for messages.
pub(crate) const OPEN: &str = "LoadLibraryEx";

const LONGEST_PATH: u32 = 32768;

/// Opens a library as the loader does, and fails with the system's message. Windows always binds at
/// once.
///
/// # Safety
///
/// This runs the library's initializers.
pub(crate) unsafe fn open(name: &OsStr, _lazily: bool) -> Result<libloading::Library, String> {
    // A driver's own dependencies lie beside it.
    let flags = if Path::new(name).is_absolute() { LOAD_WITH_ALTERED_SEARCH_PATH } else { 0 };
    // SAFETY: passed on from the caller.
    let library = unsafe { Library::load_with_flags(name, flags) };
    library.map(Into::into).map_err(|error| error.source().unwrap_or(&error).to_string())
}

/// The file of the library that has `address` in it.
pub(crate) fn file_at(address: *const c_void) -> Option<PathBuf> {
    let (mut module, mut name) = (null_mut(), vec![0; LONGEST_PATH as usize]);
    // SAFETY: with this flag the address is only compared, and the name has the stated room.
    let length = unsafe {
        let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS;
        let is_found = GetModuleHandleExW(flags, address.cast(), &mut module) != 0;
        is_found.then(|| GetModuleFileNameW(module, name.as_mut_ptr(), LONGEST_PATH))?
    };
    (length > 0).then(|| OsString::from_wide(&name[..length as usize]).into())
}

/// A function that gives the file behind a library's name.
pub(crate) fn resolver() -> impl Fn(&OsStr) -> Option<PathBuf> {
    crate::os::portable::resolve_path
}
