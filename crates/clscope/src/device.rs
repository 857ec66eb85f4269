//! Devices.

use std::fmt;
use std::sync::Arc;

use clscope_spec::text::listed;

use crate::ffi::{Handle, entry_point};
use crate::flags::DeviceType;
use crate::handle::{Owned, counted};
use crate::query::{self, Follow, Request, Source, queries};
use crate::{
    Borrowed, Error, ErrorCode, ErrorKind, Filter, Key, Platform, Property, Result, Version, info,
    object,
};

/// Something that runs kernels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Device {
    id: Handle,
    /// Only a sub-device counts references, and platforms before OpenCL 1.2 cannot be asked to.
    reference: Option<Owned<object::Device>>,
}

counted!(Device, clRetainDevice, clReleaseDevice, parent: |device| {
    Arc::new(device.get(info::device::ParentDevice).ok()??)
});

// SAFETY: a device's queries are thread-safe.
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
        Self { id, reference: None }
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

    /// Whether it has a feature that came with the version `since`, and that OpenCL 3.0 made
    /// optional under `key`.
    #[track_caller]
    pub(crate) fn has_optional_feature(
        &self,
        since: Version,
        key: Key<object::Device, bool>,
    ) -> Result<bool> {
        match self.version()? {
            version if version >= Version::new(3, 0) => self.get(key),
            version => Ok(version >= since),
        }
    }

    /// The `cl_device_id`, which is valid for as long as `self` lives.
    pub fn as_raw(&self) -> *mut std::ffi::c_void {
        self.id
    }

    /// The `cl_device_id`. That of a sub-device has a reference that the caller must release.
    pub fn into_raw(self) -> *mut std::ffi::c_void {
        self.reference.map_or(self.id, Owned::into_raw)
    }

    /// Takes over a device from other code.
    ///
    /// # Safety
    ///
    /// `raw` is a live `cl_device_id` of the same [`Loader`](crate::Loader). If it is a
    /// sub-device, the caller gives up one reference to it.
    pub unsafe fn from_raw(raw: *mut std::ffi::c_void) -> Self {
        // SAFETY: passed on from the caller.
        Self { id: raw, reference: unsafe { is_sub_device(raw).then(|| Owned::from_raw(raw)) } }
    }

    /// Uses other code's device without taking a reference.
    ///
    /// # Safety
    ///
    /// `raw` is a `cl_device_id` of the same [`Loader`](crate::Loader) that lives throughout `'a`.
    pub unsafe fn borrow_raw<'a>(raw: *mut std::ffi::c_void) -> Borrowed<'a, Self> {
        // SAFETY: passed on from the caller.
        let reference = unsafe { is_sub_device(raw).then(|| Owned::unowned(raw)) };
        Borrowed::new(Self { id: raw, reference })
    }
}

/// # Safety
///
/// `id` is a live device.
unsafe fn is_sub_device(id: Handle) -> bool {
    let parent = query::raw_link(&Device { id, reference: None }, info::device::ParentDevice);
    parent.is_ok_and(|parent| !parent.is_null())
}

impl Source<object::Device> for Device {
    #[inline]
    #[track_caller]
    unsafe fn ask(&self, request: Request) -> Result<i32> {
        let get_info = entry_point!(clGetDeviceInfo)?;
        // SAFETY: the device is valid, and the caller vouches for the request.
        Ok(unsafe {
            get_info(self.id, request.code, request.capacity, request.value, request.size)
        })
    }

    fn has(&self, property: &Property) -> bool {
        let has_extension = |name: &str| self.has_extension(name).unwrap_or(false);
        self.version().is_ok_and(|version| property.is_provided(version, has_extension))
    }
}

impl Follow for object::Device {
    type Target = Device;

    #[track_caller]
    unsafe fn follow(handles: &[Handle]) -> Result<Option<Device>> {
        let Some(&id) = handles.first().filter(|id| !id.is_null()) else {
            return Ok(None);
        };
        // SAFETY: the device is live, and a platform with sub-devices counts references.
        let reference = unsafe { if is_sub_device(id) { Some(Owned::retain(id)?) } else { None } };
        Ok(Some(Device { id, reference }))
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Device").field(&self.name().unwrap_or_default()).finish()
    }
}
