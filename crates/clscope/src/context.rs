//! Contexts, and the image formats that they support.

use std::ptr::null_mut;

use crate::enums::{ChannelOrder, ChannelType, MemType};
use crate::ffi::{Handle, entry_point};
use crate::flags::MemFlags;
use crate::{Device, ImageFormat, Result, check, query};

const CL_CONTEXT_PLATFORM: isize = 0x1084;

/// Devices that share memory objects, programs and events.
#[derive(Debug)]
pub struct Context(Handle);

impl Context {
    /// A context for one device.
    #[track_caller]
    pub fn new(device: &Device) -> Result<Self> {
        let create = entry_point!(clCreateContext)?;
        let properties = [CL_CONTEXT_PLATFORM, device.platform()?.as_raw() as isize, 0];
        let mut status = 0;
        // SAFETY: the property list ends with zero, and there is one valid device.
        let handle = unsafe {
            create(properties.as_ptr(), 1, &device.as_raw(), None, null_mut(), &mut status)
        };
        check("clCreateContext", status)?;
        Ok(Self(handle))
    }

    /// The formats that images of this type can have, for this kind of access.
    ///
    /// [`MemType::IMAGES`] and [`MemFlags::IMAGE_ACCESS`] list all that can be asked for.
    #[track_caller]
    pub fn image_formats(&self, image_type: MemType, access: MemFlags) -> Result<Vec<ImageFormat>> {
        let get_formats = entry_point!(clGetSupportedImageFormats)?;
        let blank = ImageFormat::new(ChannelOrder::from_raw(0), ChannelType::from_raw(0));
        query::list("clGetSupportedImageFormats", blank, |capacity, formats, count| {
            // SAFETY: `list` passes room for `capacity` formats, which are laid out as in C.
            unsafe {
                get_formats(self.0, access.raw(), image_type.raw(), capacity, formats.cast(), count)
            }
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Ok(release) = entry_point!(clReleaseContext) {
            // SAFETY: this gives up the reference that `new` got.
            unsafe { release(self.0) };
        }
    }
}
