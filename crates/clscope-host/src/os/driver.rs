//! Opens a driver as a loader does, to learn which platforms are its own, or why it has none.
//! Only a child process may open one.

use std::ffi::{CStr, OsStr, c_char, c_void};
use std::mem::{ManuallyDrop, transmute};
use std::path::PathBuf;
use std::ptr::{NonNull, null_mut};

use libloading::Library;

use super::library;

/// More than any driver has, whatever it claims.
const MOST_PLATFORMS: u32 = 64;

type GetFunction = unsafe extern "system" fn(*const c_char) -> *mut c_void;
type GetPlatforms = unsafe extern "system" fn(u32, *mut *mut c_void, *mut u32) -> i32;

/// A library that is never closed.
pub(crate) struct Driver(ManuallyDrop<Library>);

impl Driver {
    /// Fails with the dynamic linker's message.
    pub(crate) fn open(name: &OsStr, lazily: bool) -> Result<Self, String> {
        // SAFETY: this runs the initializers of a library that the loader would run as well.
        unsafe { library::open(name, lazily) }.map(|open| Self(ManuallyDrop::new(open)))
    }

    /// Its platforms or its status. `None` if the library is no installable client driver.
    pub(crate) fn platforms(&self) -> Option<Result<Vec<*mut c_void>, i32>> {
        const GET_PLATFORMS: &CStr = c"clIcdGetPlatformIDsKHR";
        // SAFETY: `cl_khr_icd` gives the functions of these names these types.
        let get_platforms = unsafe {
            let find = self.symbol(c"clGetExtensionFunctionAddress")?;
            let find = transmute::<NonNull<c_void>, GetFunction>(find);
            let found = NonNull::new(find(GET_PLATFORMS.as_ptr())).or(self.symbol(GET_PLATFORMS))?;
            transmute::<NonNull<c_void>, GetPlatforms>(found)
        };
        let mut count = 0;
        // SAFETY: only the count is asked for, and it is writable.
        let mut status = unsafe { get_platforms(0, null_mut(), &raw mut count) };
        let count = count.min(MOST_PLATFORMS);
        let mut platforms = vec![null_mut(); count as usize];
        if status == 0 && count > 0 {
            // SAFETY: there is room for `count` handles.
            status = unsafe { get_platforms(count, platforms.as_mut_ptr(), null_mut()) };
        }
        Some(if status == 0 { Ok(platforms) } else { Err(status) })
    }

    fn symbol(&self, name: &CStr) -> Option<NonNull<c_void>> {
        // SAFETY: any symbol's address is a pointer.
        let symbol = unsafe { self.0.get::<*mut c_void>(name.to_bytes_with_nul()) };
        NonNull::new(*symbol.ok()?)
    }
}

/// The file that the linker takes for a loader of this name. It stays open, and is not called.
pub fn file_of(loader: &OsStr) -> Option<PathBuf> {
    library::file_at(Driver::open(loader, true).ok()?.symbol(c"clGetPlatformIDs")?.as_ptr())
}
