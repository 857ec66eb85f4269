//! Contexts, and what their platform can be asked to do.

use std::collections::HashSet;
use std::iter::successors;
use std::ptr::null_mut;
use std::sync::Arc;

use crate::enums::{ChannelOrder, ChannelType, MemType};
use crate::ffi::{Handle, counted_list, create, entry_point};
use crate::flags::MemFlags;
use crate::handle::{Hold, Owned, counted, followed, raw_access};
use crate::query::{self, Request, Source, queries};
use crate::{Device, Error, ErrorCode, ImageFormat, Platform, Result, Version, info, object};

const CL_CONTEXT_PLATFORM: isize = 0x1084;

/// Devices that share memory objects, programs and events.
///
/// ```
/// use clscope::{Context, info};
///
/// let device = clscope::devices()?.remove(0);
/// let context = Context::new(&device)?;
/// assert_eq!(context.get(info::context::Devices)?, [device]);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Context {
    handle: Owned<object::Context>,
}

counted!(Context, clRetainContext, clReleaseContext, parent: |context| Arc::new(context.devices().ok()?));
followed!(Context);

impl Context {
    /// A context for one device.
    #[track_caller]
    pub fn new(device: &Device) -> Result<Self> {
        Self::with_devices(std::slice::from_ref(device))
    }

    /// A context for several devices of one platform. One that is listed twice counts once.
    #[track_caller]
    pub fn with_devices(devices: &[Device]) -> Result<Self> {
        // SAFETY: there are no properties.
        unsafe { Self::with_properties(devices, &[]) }
    }

    /// A context with more properties than `CL_CONTEXT_PLATFORM`, such as `CL_GL_CONTEXT_KHR`.
    ///
    /// # Safety
    ///
    /// Each value is what its property calls for. Many are pointers, which the driver follows.
    #[track_caller]
    pub unsafe fn with_properties(
        devices: &[Device],
        properties: &[(isize, isize)],
    ) -> Result<Self> {
        let mut list = vec![CL_CONTEXT_PLATFORM, common_platform(devices)?.as_raw() as isize];
        list.extend(properties.iter().flat_map(|&(name, value)| [name, value]));
        list.push(0);
        // A repeat is to be ignored, and Intel's runtime crashes on one.
        let mut seen = HashSet::new();
        let ids: Vec<_> =
            devices.iter().map(Device::as_raw).filter(|id| seen.insert(*id)).collect();
        let (count, ids) = counted_list(&ids);
        // SAFETY: the list ends with zero, the caller vouches for its values, and the devices are
        // live ones of its platform.
        unsafe {
            let raw = create!(clCreateContext(list.as_ptr(), count, ids, None, null_mut()))?;
            Ok(Self::made(raw, Arc::new(devices.to_vec())))
        }
    }

    queries!(object::Context, "info::context::Devices");

    /// The formats that images of this type can have, for this kind of access.
    ///
    /// [`MemType::IMAGES`] and [`MemFlags::IMAGE_ACCESS`] list all that can be asked for.
    #[track_caller]
    pub fn image_formats(&self, image_type: MemType, access: MemFlags) -> Result<Vec<ImageFormat>> {
        let get_formats = entry_point!(clGetSupportedImageFormats)?;
        let blank = ImageFormat::new(ChannelOrder::from_raw(0), ChannelType::from_raw(0));
        let (context, access, image_type) = (self.as_raw(), access.raw(), image_type.raw());
        query::list("clGetSupportedImageFormats", blank, |capacity, formats, count| {
            // SAFETY: `list` passes room for `capacity` formats, which are laid out as in C.
            unsafe { get_formats(context, access, image_type, capacity, formats.cast(), count) }
        })
    }

    raw_access!("cl_context", handle);

    fn wrap(handle: Owned<object::Context>) -> Self {
        Self { handle }
    }

    #[inline]
    pub(crate) fn hold(&self) -> Hold {
        self.handle.hold()
    }

    #[track_caller]
    pub(crate) fn devices(&self) -> Result<Vec<Device>> {
        self.get(info::context::Devices)
    }

    #[track_caller]
    pub(crate) fn platform(&self) -> Result<Platform> {
        common_platform(&self.devices()?)
    }

    /// Whether the platform has the functions of this version.
    #[track_caller]
    pub(crate) fn is_at_least(&self, major: u32, minor: u32) -> Result<bool> {
        Ok(self.platform()?.version()? >= Version::new(major, minor))
    }

    /// Fails unless the platform has `call`, which came with this version. The loader would jump
    /// through a slot that an older driver's table does not have.
    #[track_caller]
    pub(crate) fn require(&self, call: &'static str, major: u32, minor: u32) -> Result<()> {
        let (version, needed) = (self.platform()?.version()?, Version::new(major, minor));
        if version >= needed {
            return Ok(());
        }
        Err(Error::unsupported(call, format!("OpenCL {needed}, and the platform has {version}")))
    }

    /// Fails unless some device has the optional `feature`. Drivers without it leave `call` out,
    /// or abort in it, whatever their version.
    #[track_caller]
    pub(crate) fn require_feature(
        &self,
        call: &'static str,
        feature: &str,
        has: impl Fn(&Device) -> Result<bool>,
    ) -> Result<()> {
        if self.devices()?.iter().any(|device| has(device).unwrap_or(false)) {
            return Ok(());
        }
        Err(Error::unsupported(call, format!("a device with {feature}")))
    }

    /// Fails unless `device` is one of its own. A driver may crash on another driver's device.
    #[track_caller]
    pub(crate) fn require_device(&self, device: &Device) -> Result<()> {
        let members = self.devices()?;
        // PoCL lists the root in the place of a sub-device.
        let parent = |device: &Device| device.get(info::device::ParentDevice).ok()?;
        let is_below_member = || successors(parent(device), parent).any(|up| members.contains(&up));
        if members.contains(device) || is_below_member() {
            return Ok(());
        }
        let message = format!("`{}` is not a device of the context", device.name()?);
        Err(Error::refused(ErrorCode::INVALID_DEVICE, message))
    }
}

/// Fails unless `what`, whose context is `found`, belongs to the `owner`'s context. A driver may
/// crash on another driver's object.
#[inline]
#[track_caller]
pub(crate) fn same_context(what: &str, found: Handle, owner: &str, wanted: Handle) -> Result<()> {
    if found == wanted {
        return Ok(());
    }
    let message = format!("{what} belongs to context {found:p}, and {owner} to context {wanted:p}");
    Err(Error::refused(ErrorCode::INVALID_CONTEXT, message))
}

#[track_caller]
fn common_platform(devices: &[Device]) -> Result<Platform> {
    let Some((first, others)) = devices.split_first() else {
        return Err(Error::refused(ErrorCode::INVALID_VALUE, "a context needs a device"));
    };
    let platform = first.platform()?;
    for other in others {
        if other.platform()? != platform {
            let (first, other) = (first.name()?, other.name()?);
            let message = format!("`{first}` and `{other}` are devices of different platforms");
            return Err(Error::refused(ErrorCode::INVALID_DEVICE, message));
        }
    }
    Ok(platform)
}

impl Source<object::Context> for Context {
    #[track_caller]
    unsafe fn ask(&self, request: Request) -> Result<i32> {
        if request.code == info::context::NumDevices.property().code() && !self.is_at_least(1, 1)? {
            let count = self.devices()?.len() as u32;
            // SAFETY: the caller vouches for the request.
            return Ok(unsafe { request.answer(&count.to_ne_bytes()) });
        }
        let get_info = entry_point!(clGetContextInfo)?;
        let Request { code, capacity, value, size } = request;
        // SAFETY: the context is live, and the caller vouches for the request.
        Ok(unsafe { get_info(self.as_raw(), code, capacity, value, size) })
    }
}
