//! Devices.

use std::fmt;

use clscope_spec::text::listed;

use crate::ffi::{Handle, entry_point};
use crate::flags::DeviceType;
use crate::query::{Follow, Request, Source, queries};
use crate::{
    Error, ErrorCode, ErrorKind, Filter, Platform, Property, Result, Version, info, object,
};

/// Something that runs kernels.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Device(Handle);

// SAFETY: a root device lives as long as the process, and its queries are thread-safe.
unsafe impl Send for Device {}
// SAFETY: as above.
unsafe impl Sync for Device {}

/// Every device of every platform. There is at least one.
///
/// A platform that cannot list its devices does not hide the others'. Fails with
/// [`ErrorKind::NoLoader`], [`ErrorKind::NoPlatform`] or [`ErrorKind::NoDevice`].
#[track_caller]
pub fn devices() -> Result<Vec<Device>> {
    let platforms = crate::platforms()?;
    let (mut devices, mut empty) = (Vec::new(), Vec::new());
    for platform in platforms {
        match platform.devices() {
            Ok(found) if !found.is_empty() => devices.extend(found),
            other => empty.push((platform, other.err())),
        }
    }
    if !devices.is_empty() {
        return Ok(devices);
    }
    let platforms = empty.iter().map(|(platform, error)| {
        let reason =
            error.as_ref().map_or(String::new(), |error| format!(" ({})", error.message()));
        format!("`{}`{reason}", platform.name().unwrap_or_default())
    });
    let message = format!("there is no OpenCL device on {}", listed(platforms, "or"));
    let error = Error::new(ErrorKind::NoDevice, message);
    Err(error.in_call("clGetDeviceIDs").with_code(ErrorCode::DEVICE_NOT_FOUND))
}

impl Device {
    /// # Safety
    ///
    /// `id` is a root device.
    pub(crate) unsafe fn new(id: Handle) -> Self {
        Self(id)
    }

    /// A filter that starts with every device.
    pub fn filter<'a>() -> Filter<'a, Self> {
        Filter::new()
    }

    queries!(object::Device, "info::device::MaxComputeUnits");

    /// Its name, without the padding that some drivers add.
    #[track_caller]
    pub fn name(&self) -> Result<String> {
        Ok(self.get(info::device::Name)?.trim().to_owned())
    }

    /// The platform that it belongs to.
    #[track_caller]
    pub fn platform(&self) -> Result<Platform> {
        self.get(info::device::Platform)
    }

    /// Its version of OpenCL: the platform's where the driver's text holds none.
    #[track_caller]
    pub fn version(&self) -> Result<Version> {
        match Version::from_text(&self.get(info::device::Version)?) {
            Some(version) => Ok(version),
            None => self.platform()?.version(),
        }
    }

    /// Whether it lists the extension with exactly this name.
    #[track_caller]
    pub fn has_extension(&self, name: &str) -> Result<bool> {
        Ok(self.get(info::device::Extensions)?.contains(name))
    }

    /// Whether it says that it is a GPU.
    pub fn is_gpu(&self) -> bool {
        self.is(DeviceType::GPU)
    }

    /// Whether it says that it is a CPU.
    pub fn is_cpu(&self) -> bool {
        self.is(DeviceType::CPU)
    }

    pub(crate) fn is(&self, any_of: DeviceType) -> bool {
        self.get(info::device::Type).is_ok_and(|kind| kind.intersects(any_of))
    }

    /// The `cl_device_id`.
    pub fn as_raw(&self) -> *mut std::ffi::c_void {
        self.0
    }
}

impl Source<object::Device> for Device {
    #[inline]
    #[track_caller]
    unsafe fn ask(&self, request: Request) -> Result<i32> {
        let get_info = entry_point!(clGetDeviceInfo)?;
        // SAFETY: the device is valid, and the caller vouches for the request.
        Ok(unsafe { get_info(self.0, request.code, request.capacity, request.value, request.size) })
    }

    fn has(&self, property: &Property) -> bool {
        let has_extension = |name: &str| self.has_extension(name).unwrap_or(false);
        self.version().is_ok_and(|version| property.is_provided(version, has_extension))
    }
}

impl Follow for object::Device {
    type Target = Device;

    unsafe fn follow(handles: &[Handle]) -> Result<Option<Device>> {
        Ok(handles.first().filter(|id| !id.is_null()).copied().map(Device))
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Device").field(&self.name().unwrap_or_default()).finish()
    }
}
