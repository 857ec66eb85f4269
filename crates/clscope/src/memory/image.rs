//! Images of all six types.

use std::ffi::c_void;
use std::ops::Deref;
use std::ptr::null_mut;

use bytemuck::Pod;
use clscope_spec::text;

use super::{Buffer, Contents, ImageShape, Memory, Region, require_room};
use crate::context::same_context;
use crate::enums::MemType;
use crate::ffi::{Handle, create, loader_has};
use crate::flags::MemFlags;
use crate::handle::{Owned, raw_access};
use crate::query::{queries, source};
use crate::{Context, Error, ErrorCode, ImageFormat, Key, Result, info, object};

/// Four channels of 32 bits.
const LARGEST_PIXEL: usize = 16;

/// Pixels that kernels read through a sampler, or write.
///
/// On the host, pixels lie row after row with no padding, in a slice of any plain type: `[u8; 4]`,
/// `u32` and `u8` all serve for `CL_RGBA` with `CL_UNORM_INT8`.
///
/// ```
/// use clscope::enums::{ChannelOrder, ChannelType};
/// use clscope::{Image, ImageFormat, ImageShape, flags::MemFlags, info};
/// # let context = clscope::Context::new(&clscope::devices()?[0])?;
///
/// let format = ImageFormat::new(ChannelOrder::RGBA, ChannelType::UNORM_INT8);
/// let shape = ImageShape::Image2d { width: 4, height: 2 };
/// let image = Image::from_slice(&context, MemFlags::READ_ONLY, format, shape, &[[0u8; 4]; 8])?;
/// assert_eq!(image.get(info::image::Height)?, 2);
/// assert_eq!(image.get(info::memory::MapCount)?, 0);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    memory: Memory,
}

source!(Image, object::Image, clGetImageInfo, |image| image.as_raw());
source!(Image, object::Memory, clGetMemObjectInfo, |image| image.as_raw());

impl Image {
    /// An image whose pixels are unspecified.
    #[track_caller]
    pub fn new(
        context: &Context,
        flags: MemFlags,
        format: ImageFormat,
        shape: ImageShape,
    ) -> Result<Self> {
        // SAFETY: no host memory is used.
        unsafe { Plan::new(context, flags, format, shape).create(Contents::Undefined) }
    }

    /// An image that starts as a copy of `pixels`.
    #[track_caller]
    pub fn from_slice<T: Pod>(
        context: &Context,
        flags: MemFlags,
        format: ImageFormat,
        shape: ImageShape,
        pixels: &[T],
    ) -> Result<Self> {
        let contents = Contents::CopyOf(bytemuck::cast_slice(pixels));
        // SAFETY: the driver copies the pixels before it returns.
        unsafe { Plan::new(context, flags, format, shape).create(contents) }
    }

    /// An image that uses `memory` as its storage, with `CL_MEM_USE_HOST_PTR`.
    ///
    /// # Safety
    ///
    /// As for [`Buffer::over_host_memory`].
    #[track_caller]
    pub unsafe fn over_host_memory<T: Pod>(
        context: &Context,
        flags: MemFlags,
        format: ImageFormat,
        shape: ImageShape,
        memory: *mut [T],
    ) -> Result<Self> {
        // SAFETY: passed on from the caller.
        unsafe { Plan::new(context, flags, format, shape).create(Contents::host(memory)) }
    }

    /// An `image1d_buffer_t` whose pixels are the first `width` in `buffer`. Needs OpenCL 1.2.
    #[track_caller]
    pub fn from_buffer<T: Pod>(
        context: &Context,
        flags: MemFlags,
        format: ImageFormat,
        width: usize,
        buffer: &Buffer<T>,
    ) -> Result<Self> {
        same_context("the buffer", buffer.raw_context()?, "the image", context.as_raw())?;
        let mut plan = Plan::new(context, flags, format, ImageShape::Image1d { width });
        (plan.mem_type, plan.buffer) = (MemType::IMAGE1D_BUFFER, Some(&**buffer));
        let (needed, size) = (plan.packed_size()?, buffer.get(info::memory::Size)?);
        if needed > size {
            let message = format!("{} take {needed} bytes, and the buffer has {size}", plan.region);
            return Err(Error::refused(ErrorCode::INVALID_IMAGE_SIZE, message));
        }
        // SAFETY: no host memory is used, and the buffer is live and large enough.
        unsafe { plan.create(Contents::Undefined) }
    }

    queries!(object::Image | object::Memory | object::GlTexture, "info::image::Width");

    /// All of its pixels.
    #[track_caller]
    pub fn region(&self) -> Result<Region> {
        use info::image::{ArraySize, Depth, Height, Width};

        let width = self.get(Width)?;
        let size = match self.get(info::memory::Type)? {
            MemType::IMAGE1D_ARRAY => [width, self.get(ArraySize)?, 1],
            MemType::IMAGE2D => [width, self.get(Height)?, 1],
            MemType::IMAGE2D_ARRAY => [width, self.get(Height)?, self.get(ArraySize)?],
            MemType::IMAGE3D => [width, self.get(Height)?, self.get(Depth)?],
            _ => [width, 1, 1],
        };
        Ok(Region { origin: [0; 3], size })
    }

    raw_access!("cl_mem", memory.handle, "It is an image.");

    fn wrap(handle: Owned<object::Memory>) -> Self {
        Self { memory: Memory::wrap(handle) }
    }

    /// `region`, or else the whole, and the size of its pixels without padding.
    #[track_caller]
    pub(crate) fn part(&self, region: Option<Region>) -> Result<(Region, usize)> {
        let whole = self.region()?;
        let region = region.unwrap_or(whole);
        match region.packed_size(self.get(info::image::ElementSize)?) {
            Some(size @ 1..) if region.is_within(whole.size) => Ok((region, size)),
            _ => {
                let message = format!("{region} are not within an image of {whole}");
                Err(Error::refused(ErrorCode::INVALID_VALUE, message))
            }
        }
    }

    /// The size of the host memory that it lies over, by its pitches.
    #[track_caller]
    pub(super) fn host_size(&self) -> Result<usize> {
        let (Region { size: [_, rows, slices], .. }, packed) = self.part(None)?;
        let (pitch, count) = match self.get(info::memory::Type)? {
            MemType::IMAGE1D_ARRAY => (info::image::SlicePitch, rows),
            MemType::IMAGE2D_ARRAY | MemType::IMAGE3D => (info::image::SlicePitch, slices),
            _ => (info::image::RowPitch, rows),
        };
        // Oclgrind gives a pitch of zero for "no padding".
        Ok(self.get(pitch)?.saturating_mul(count).max(packed))
    }
}

/// An image to be made.
struct Plan<'a> {
    context: &'a Context,
    flags: MemFlags,
    format: ImageFormat,
    mem_type: MemType,
    region: Region,
    buffer: Option<&'a Memory>,
}

/// A `cl_image_desc`.
#[repr(C)]
struct Descriptor {
    image_type: u32,
    width: usize,
    height: usize,
    depth: usize,
    array_size: usize,
    row_pitch: usize,
    slice_pitch: usize,
    num_mip_levels: u32,
    num_samples: u32,
    buffer: Handle,
}

impl<'a> Plan<'a> {
    fn new(context: &'a Context, flags: MemFlags, format: ImageFormat, shape: ImageShape) -> Self {
        let (mem_type, region) = (shape.mem_type(), shape.region());
        Self { context, flags, format, mem_type, region, buffer: None }
    }

    /// # Safety
    ///
    /// `contents` stays valid for as long as the driver uses it.
    #[track_caller]
    unsafe fn create(&self, contents: Contents<'_>) -> Result<Image> {
        let (flags, host) = contents.arguments(self.flags)?;
        // Oclgrind makes an image whose size overflows, with the memory of what is left over.
        if !matches!(self.region.packed_size(LARGEST_PIXEL), Some(1..)) {
            let message = format!("an image cannot have {}", self.region);
            return Err(Error::refused(ErrorCode::INVALID_IMAGE_SIZE, message));
        }
        if let Some(given) = contents.size() {
            require_size(self.region, self.packed_size()?, given)?;
        }
        require_room(self.context, self.packed_size().unwrap_or(0))?;
        let parent = self.buffer.map_or_else(|| self.context.hold(), Memory::hold);
        // SAFETY: `host` is null or holds all of the pixels.
        match unsafe { self.call(flags, host) } {
            // SAFETY: the call gave a reference to an image.
            Ok(raw) => Ok(unsafe { Image::made(raw, parent) }),
            Err(error) if error.code().is_some() => Err(self.explain(error)),
            Err(error) => Err(error),
        }
    }

    /// # Safety
    ///
    /// `host` is what `flags` call for.
    #[track_caller]
    unsafe fn call(&self, flags: u64, host: *mut c_void) -> Result<Handle> {
        let (context, format) = (self.context.as_raw(), (&raw const self.format).cast());
        let [width, height, depth] = self.region.size;
        let is_old = !(loader_has!(clCreateImage) && self.context.is_at_least(1, 2)?);
        // SAFETY: the platform has each function, the structures are laid out as in C, pitches of
        // zero mean no padding, and the caller vouches for `host`.
        unsafe {
            match self.mem_type {
                MemType::IMAGE2D if is_old => {
                    create!(clCreateImage2D(context, flags, format, width, height, 0, host))
                }
                MemType::IMAGE3D if is_old => {
                    create!(clCreateImage3D(
                        context, flags, format, width, height, depth, 0, 0, host
                    ))
                }
                _ => {
                    self.context.require("clCreateImage", 1, 2)?;
                    let descriptor = self.descriptor();
                    let descriptor = (&raw const descriptor).cast();
                    create!(clCreateImage(context, flags, format, descriptor, host))
                }
            }
        }
    }

    fn descriptor(&self) -> Descriptor {
        let [width, second, third] = self.region.size;
        let (height, depth, array_size) = match self.mem_type {
            MemType::IMAGE1D_ARRAY => (0, 0, second),
            MemType::IMAGE2D => (second, 0, 0),
            MemType::IMAGE2D_ARRAY => (second, 0, third),
            MemType::IMAGE3D => (second, third, 0),
            _ => (0, 0, 0),
        };
        Descriptor {
            image_type: self.mem_type.raw(),
            width,
            height,
            depth,
            array_size,
            row_pitch: 0,
            slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: self.buffer.map_or(null_mut(), Memory::as_raw),
        }
    }

    #[track_caller]
    fn packed_size(&self) -> Result<usize> {
        let Some(pixel_size) = self.format.bytes_per_pixel() else {
            let message = format!("the format {} has no known size of pixel", self.format);
            return Err(Error::refused(ErrorCode::INVALID_IMAGE_FORMAT_DESCRIPTOR, message));
        };
        Ok(self.region.packed_size(pixel_size).unwrap_or(usize::MAX))
    }

    /// Drivers mix up the codes for a bad size and a bad format, so this looks at both.
    fn explain(&self, error: Error) -> Error {
        if let Some(excess) = self.exceeded_limit() {
            return error.because(excess);
        }
        let Self { format, mem_type, region, .. } = self;
        let access = self.flags & (MemFlags::READ_ONLY | MemFlags::WRITE_ONLY);
        let access = if access.is_empty() { MemFlags::READ_WRITE } else { access };
        let formats = match self.context.image_formats(*mem_type, access) {
            Ok(formats) if !formats.contains(format) => formats,
            _ => return error.because(format!("asked for a {mem_type} of {region} in {format}")),
        };
        let error = error.because(format!("there is no format {format} for a {access} {mem_type}"));
        let same_type = formats.iter().filter(|other| other.data_type == format.data_type);
        match same_type.map(|other| other.order).collect::<Vec<_>>().as_slice() {
            [] => error.with_help("`Context::image_formats` lists the formats that there are"),
            orders => error.with_help(format!(
                "{} works with {}",
                format.data_type,
                text::listed(orders, "and")
            )),
        }
    }

    fn exceeded_limit(&self) -> Option<String> {
        use info::device::{
            Image2dMaxHeight, Image2dMaxWidth, Image3dMaxDepth, Image3dMaxHeight, Image3dMaxWidth,
            ImageMaxArraySize, ImageMaxBufferSize,
        };

        let keys: &[Key<object::Device, usize>] = match self.mem_type {
            MemType::IMAGE1D_BUFFER => &[ImageMaxBufferSize],
            MemType::IMAGE1D_ARRAY => &[Image2dMaxWidth, ImageMaxArraySize],
            MemType::IMAGE2D_ARRAY => &[Image2dMaxWidth, Image2dMaxHeight, ImageMaxArraySize],
            MemType::IMAGE3D => &[Image3dMaxWidth, Image3dMaxHeight, Image3dMaxDepth],
            _ => &[Image2dMaxWidth, Image2dMaxHeight],
        };
        let devices = self.context.devices().ok()?;
        keys.iter().zip(self.region.size).find_map(|(&key, size)| {
            let limit = devices.iter().filter_map(|device| device.get(key).ok()).max()?;
            let name = key.property();
            (size > limit).then(|| format!("asked for {}, and {name} is {limit}", self.region))
        })
    }
}

/// Fails unless host memory of `given` bytes is the `needed` size for `region`.
#[track_caller]
pub(crate) fn require_size(region: Region, needed: usize, given: usize) -> Result<()> {
    if given == needed {
        return Ok(());
    }
    let message = format!("{region} take {needed} bytes, and the slice has {given}");
    Err(Error::refused(ErrorCode::INVALID_VALUE, message))
}

impl Deref for Image {
    type Target = Memory;

    fn deref(&self) -> &Memory {
        &self.memory
    }
}

impl TryFrom<Memory> for Image {
    type Error = Error;

    #[track_caller]
    fn try_from(memory: Memory) -> Result<Self> {
        memory.require_type("an image", MemType::IMAGES).map(Self::wrap)
    }
}
