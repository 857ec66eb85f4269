//! Platforms: one for each driver that the loader found.

use std::fmt;
use std::ptr::null_mut;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::ffi::{Handle, c_string, entry_point, loader_has};
use crate::flags::DeviceType;
use crate::query::{self, Follow, Request, Source, queries};
use crate::{Device, Error, ErrorCode, ErrorKind, Filter, Result, Version, info, object};

/// One implementation of OpenCL.
///
/// A platform has no device's properties:
///
/// ```compile_fail,E0277
/// clscope::platforms()?[0].get(clscope::info::device::MaxComputeUnits)?;
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Platform(Handle);

// SAFETY: a platform lives as long as the process, and its queries are thread-safe.
unsafe impl Send for Platform {}
// SAFETY: as above.
unsafe impl Sync for Platform {}

/// Every platform, in the loader's order. There is at least one.
///
/// Fails with [`ErrorKind::NoLoader`] or [`ErrorKind::NoPlatform`].
#[track_caller]
pub fn platforms() -> Result<Vec<Platform>> {
    const CALL: &str = "clGetPlatformIDs";
    let get_ids = entry_point!(clGetPlatformIDs)?;
    let _alone = enumeration();
    // SAFETY: `list` passes room for `capacity` handles.
    let found = query::list(CALL, null_mut(), |capacity, ids, count| unsafe {
        get_ids(capacity, ids, count)
    });
    let platforms: Vec<_> = match found {
        Ok(ids) => ids.into_iter().filter(|id| !id.is_null()).map(Platform).collect(),
        Err(error) if error.code() == Some(ErrorCode::PLATFORM_NOT_FOUND_KHR) => Vec::new(),
        Err(error) => return Err(error),
    };
    if platforms.is_empty() {
        let error = Error::new(ErrorKind::NoPlatform, "the OpenCL loader found no driver");
        return Err(error.in_call(CALL).with_code(ErrorCode::PLATFORM_NOT_FOUND_KHR));
    }
    Ok(platforms)
}

/// Drivers start up at the first enumeration, and some show a second thread no devices meanwhile.
fn enumeration() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Platform {
    /// A filter that starts with every platform.
    pub fn filter<'a>() -> Filter<'a, Self> {
        Filter::new()
    }

    /// Its devices, in the driver's order. There may be none.
    #[track_caller]
    pub fn devices(&self) -> Result<Vec<Device>> {
        let _alone = enumeration();
        let mut ids = self.device_ids(DeviceType::ALL)?;
        // "All" leaves out custom devices. Drivers that know of none may refuse the question.
        for id in self.device_ids(DeviceType::CUSTOM).unwrap_or_default() {
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        // SAFETY: the driver just named these devices.
        Ok(ids
            .into_iter()
            .filter(|id| !id.is_null())
            .map(|id| unsafe { Device::new(id) })
            .collect())
    }

    #[track_caller]
    fn device_ids(&self, kind: DeviceType) -> Result<Vec<Handle>> {
        let get_ids = entry_point!(clGetDeviceIDs)?;
        let found = query::list("clGetDeviceIDs", null_mut(), |capacity, ids, count| {
            // SAFETY: `list` passes room for `capacity` handles.
            unsafe { get_ids(self.0, kind.raw(), capacity, ids, count) }
        });
        match found {
            Err(error) if error.code() == Some(ErrorCode::DEVICE_NOT_FOUND) => Ok(Vec::new()),
            other => other,
        }
    }

    queries!(object::Platform, "info::platform::Vendor");

    /// Its name, without the padding that some drivers add.
    #[track_caller]
    pub fn name(&self) -> Result<String> {
        Ok(self.get(info::platform::Name)?.trim().to_owned())
    }

    /// Its version of OpenCL: 1.0 where the driver's text holds none.
    #[track_caller]
    pub fn version(&self) -> Result<Version> {
        Ok(Version::from_text(&self.get(info::platform::Version)?).unwrap_or(Version::new(1, 0)))
    }

    /// Whether it lists the extension with exactly this name.
    #[track_caller]
    pub fn has_extension(&self, name: &str) -> Result<bool> {
        Ok(self.get(info::platform::Extensions)?.contains(name))
    }

    /// The `cl_platform_id`.
    pub fn as_raw(&self) -> *mut std::ffi::c_void {
        self.0
    }

    /// A platform that other code found. Platforms have no owner.
    ///
    /// # Safety
    ///
    /// `raw` is a `cl_platform_id` of the same [`Loader`](crate::Loader).
    pub unsafe fn from_raw(raw: *mut std::ffi::c_void) -> Self {
        Self(raw)
    }

    /// The function of an extension.
    ///
    /// # Safety
    ///
    /// `F` is the type of a pointer to that function.
    #[track_caller]
    pub(crate) unsafe fn extension_function<F>(&self, name: &'static str) -> Result<F> {
        let c_name = c_string("the function's name", name)?;
        // SAFETY: the platform has the functions, and the name is a C string.
        let address = unsafe {
            if self.version()? < Version::new(1, 2) {
                null_mut()
            } else if loader_has!(clGetExtensionFunctionAddressForPlatform) {
                entry_point!(clGetExtensionFunctionAddressForPlatform)?(self.0, c_name.as_ptr())
            } else {
                entry_point!(clGetExtensionFunctionAddress)?(c_name.as_ptr())
            }
        };
        if address.is_null() {
            return Err(Error::unsupported(name, "a platform that gives its address"));
        }
        // SAFETY: the caller vouches for the type.
        Ok(unsafe { std::mem::transmute_copy(&address) })
    }
}

impl Source<object::Platform> for Platform {
    #[inline]
    #[track_caller]
    unsafe fn ask(&self, request: Request) -> Result<i32> {
        let get_info = entry_point!(clGetPlatformInfo)?;
        // SAFETY: the platform is valid, and the caller vouches for the request.
        Ok(unsafe { get_info(self.0, request.code, request.capacity, request.value, request.size) })
    }
}

impl Follow for object::Platform {
    type Target = Platform;

    unsafe fn follow(handles: &[Handle]) -> Result<Option<Platform>> {
        Ok(handles.first().filter(|id| !id.is_null()).copied().map(Platform))
    }
}

impl fmt::Debug for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Platform").field(&self.name().unwrap_or_default()).finish()
    }
}
