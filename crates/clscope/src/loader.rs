//! Opens the OpenCL library at run time.

use std::env;
use std::ffi::{OsStr, OsString, c_void};
use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use libloading::Library;

use crate::ffi::EntryPoints;
use crate::query::{Request, Source, queries};
use crate::{Error, ErrorKind, Result, object};

const OVERRIDE: &str = "CLSCOPE_LOADER";

/// The versioned name goes first: the other comes only with development packages.
const NAMES: &[&str] = if cfg!(windows) {
    &["OpenCL.dll"]
} else if cfg!(target_vendor = "apple") {
    &["/System/Library/Frameworks/OpenCL.framework/OpenCL"]
} else {
    &["libOpenCL.so.1", "libOpenCL.so"]
};

/// The library through which every call goes: the ICD loader, or Apple's framework.
///
/// It is opened at first use and never closed. The variable `CLSCOPE_LOADER` names another
/// library to open in its place.
pub struct Loader {
    path: OsString,
    pub(crate) entry_points: EntryPoints,
    _library: Library,
}

static LOADER: OnceLock<Result<Loader, String>> = OnceLock::new();

impl Loader {
    /// The process's loader. Fails with [`ErrorKind::NoLoader`].
    #[inline]
    #[track_caller]
    pub fn open() -> Result<&'static Self> {
        match LOADER.get_or_init(Self::search) {
            Ok(loader) => Ok(loader),
            Err(reason) => Err(Error::new(ErrorKind::NoLoader, reason)),
        }
    }

    /// The name or path by which it was opened.
    pub fn path(&self) -> &Path {
        self.path.as_ref()
    }

    queries!(object::Loader, "info::loader::Name");

    fn search() -> Result<Self, String> {
        if let Some(path) = env::var_os(OVERRIDE).filter(|path| !path.is_empty()) {
            return Self::load(&path)
                .map_err(|reason| format!("no OpenCL loader where {OVERRIDE} points: {reason}"));
        }
        let mut reasons = Vec::new();
        for name in NAMES {
            match Self::load(name.as_ref()) {
                Ok(loader) => return Ok(loader),
                Err(reason) => reasons.push(reason),
            }
        }
        Err(format!("no OpenCL loader: {}", reasons[0]))
    }

    fn load(path: &OsStr) -> Result<Self, String> {
        // SAFETY: opening a library runs its initializers. This is the system's OpenCL or the
        // user's choice, which is trusted as any library that the program links to would be.
        let library = unsafe { Library::new(path) }.map_err(|error| error.to_string())?;
        // SAFETY: functions with OpenCL's names are OpenCL's, and `Self` keeps the library open.
        let entry_points = unsafe { EntryPoints::find(&library) };
        if entry_points.clGetPlatformIDs.is_none() {
            return Err(format!("{} has no function clGetPlatformIDs", path.display()));
        }
        Ok(Self { path: path.to_owned(), entry_points, _library: library })
    }

    #[cold]
    #[track_caller]
    pub(crate) fn lacks(&self, function: &'static str) -> Error {
        let message = format!("the loader {} does not have {function}", self.path.display());
        Error::new(ErrorKind::Unsupported, message).in_call(function)
    }
}

impl Source<object::Loader> for Loader {
    #[track_caller]
    unsafe fn ask(&self, request: Request) -> Result<i32> {
        type GetInfo = unsafe extern "system" fn(u32, usize, *mut c_void, *mut usize) -> i32;

        let address = self.entry_points.clGetExtensionFunctionAddress.map(|find| {
            // SAFETY: the name is a C string.
            unsafe { find(c"clGetICDLoaderInfoOCLICD".as_ptr()) }
        });
        let Some(address) = address.filter(|address| !address.is_null()) else {
            return Err(self.lacks("clGetICDLoaderInfoOCLICD"));
        };
        // SAFETY: `cl_loader_info` gives the function this type.
        let get_info = unsafe { std::mem::transmute::<*mut c_void, GetInfo>(address) };
        // SAFETY: the caller vouches for the request.
        Ok(unsafe { get_info(request.code, request.capacity, request.value, request.size) })
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Loader").field(&self.path).finish()
    }
}
