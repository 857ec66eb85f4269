//! Opens a driver as a loader does, to learn which platforms are its own, or why it has none.
//! Only a child process may use this.

use std::ffi::{CStr, CString, OsStr, c_char, c_void};
use std::mem::transmute;
use std::os::unix::ffi::OsStrExt;
use std::ptr::{NonNull, null_mut};

use super::icd::Family;

/// More than any driver has, whatever it claims.
const MOST_PLATFORMS: u32 = 64;

type GetFunction = unsafe extern "C" fn(*const c_char) -> *mut c_void;
type GetPlatforms = unsafe extern "C" fn(u32, *mut *mut c_void, *mut u32) -> i32;

/// A library that is never closed.
pub(crate) struct Driver(NonNull<c_void>);

impl Driver {
    /// Fails with the linker's words.
    pub(crate) fn open(library: &OsStr, family: Family) -> Result<Self, String> {
        let name = CString::new(library.as_bytes()).map_err(|error| error.to_string())?;
        let binding = if family == Family::OclIcd { libc::RTLD_LAZY } else { libc::RTLD_NOW };
        // SAFETY: this runs the initializers of a library that the loader would run as well.
        let handle = unsafe { libc::dlopen(name.as_ptr(), binding) };
        // SAFETY: after a failure, `dlerror` gives a C string that lasts until this thread's next.
        NonNull::new(handle)
            .map(Self)
            .ok_or_else(|| unsafe { text(libc::dlerror()) }.to_string_lossy().into())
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
        // SAFETY: the library is open, and the name is a C string.
        NonNull::new(unsafe { libc::dlsym(self.0.as_ptr(), name.as_ptr()) })
    }
}

/// The file that the linker took for a library that is already open.
pub(crate) fn file_of(library: &OsStr) -> Option<std::path::PathBuf> {
    let symbol = Driver::open(library, Family::OclIcd).ok()?.symbol(c"clGetPlatformIDs")?;
    // SAFETY: all zeros are a valid `Dl_info`, which `dladdr` fills with a C string that lasts as
    // long as the library.
    let name = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(symbol.as_ptr(), &raw mut info);
        text(info.dli_fname)
    };
    (!name.is_empty()).then(|| name.into())
}

/// # Safety
///
/// `string` is null or a C string that outlives the result.
unsafe fn text<'a>(string: *const c_char) -> &'a OsStr {
    if string.is_null() {
        return OsStr::new("");
    }
    // SAFETY: passed on from the caller.
    OsStr::from_bytes(unsafe { CStr::from_ptr(string) }.to_bytes())
}
