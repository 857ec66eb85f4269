//! Reading, writing, copying and filling images. A region of `None` is the whole image.

use bytemuck::Pod;

use super::{Queue, enqueue, finished};
use crate::bugs::Bug;
use crate::enums::{ChannelType, MemType};
use crate::ffi::Handle;
use crate::flags::MemFlags;
use crate::memory::require_size;
use crate::{Buffer, Error, ErrorCode, Event, Image, Region, Result, info};

/// Red, green, blue and alpha, of the kind that a kernel would write to the image.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Color {
    /// For normalized and floating-point channels.
    Float([f32; 4]),
    /// For `CL_SIGNED_INT*` channels.
    Signed([i32; 4]),
    /// For `CL_UNSIGNED_INT*` channels.
    Unsigned([u32; 4]),
}

impl Color {
    /// Its bits, if channels of this type read them as they are meant.
    #[track_caller]
    fn bits_for(self, data_type: ChannelType) -> Result<[u32; 4]> {
        let wanted = match data_type.name() {
            Some(name) if name.starts_with("CL_SIGNED_INT") => "Signed",
            Some(name) if name.starts_with("CL_UNSIGNED_INT") => "Unsigned",
            _ => "Float",
        };
        let (given, bits) = match self {
            Self::Float(channels) => ("Float", channels.map(f32::to_bits)),
            Self::Signed(channels) => ("Signed", channels.map(i32::cast_unsigned)),
            Self::Unsigned(channels) => ("Unsigned", channels),
        };
        if given == wanted {
            return Ok(bits);
        }
        let message =
            format!("a {data_type} image takes a `Color::{wanted}`, not a `Color::{given}`");
        Err(Error::refused(ErrorCode::INVALID_VALUE, message))
    }
}

impl Queue {
    /// Reads a region, or with `None` the whole image, into `pixels`, and blocks until it is done.
    #[track_caller]
    pub fn read_image<T: Pod>(
        &self,
        image: &Image,
        region: Option<Region>,
        pixels: &mut [T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the call blocks, so the driver is done with `pixels` when it returns.
        finished(unsafe { self.enqueue_read_image(true, image, region, pixels, wait) }?)
    }

    /// Writes `pixels` to a region, or with `None` the whole image, and blocks until it is done.
    #[track_caller]
    pub fn write_image<T: Pod>(
        &self,
        image: &Image,
        region: Option<Region>,
        pixels: &[T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the call blocks, so the driver is done with `pixels` when it returns.
        finished(unsafe { self.enqueue_write_image(true, image, region, pixels, wait) }?)
    }

    /// Copies a region of `source`, or with `None` all of it, to `origin` in `target`, which has
    /// the same format.
    #[track_caller]
    pub fn copy_image(
        &self,
        source: &Image,
        region: Option<Region>,
        target: &Image,
        origin: [usize; 3],
        wait: &[&Event],
    ) -> Result<Event> {
        let (from, bytes) = source.part(region)?;
        let (to, _) = target.part(Some(Region::new(origin, from.size)))?;
        let formats = (source.get(info::image::Format)?, target.get(info::image::Format)?);
        if formats.0 != formats.1 {
            let message = format!("the source is {}, and the target is {}", formats.0, formats.1);
            return Err(Error::refused(ErrorCode::IMAGE_FORMAT_MISMATCH, message));
        }
        let types = [source.get(info::memory::Type)?, target.get(info::memory::Type)?];
        let handles = (self.own(source)?, self.own(target)?);
        if types[0] != types[1]
            && types.contains(&MemType::IMAGE1D_ARRAY)
            && self.has_bug(Bug::MixesUpArrayPitches)?
        {
            let context = self.get(info::queue::Context)?;
            let pixels = Buffer::<u8>::new(&context, MemFlags::READ_WRITE, bytes)?;
            let read = self.copy_image_to_buffer(source, Some(from), &pixels, 0, wait)?;
            return self.copy_buffer_to_image(&pixels, 0, target, Some(to), &[&read]);
        }
        let (source, target) = handles;
        let (from, to, size) = (from.origin.as_ptr(), origin.as_ptr(), from.size.as_ptr());
        // SAFETY: both regions lie within live images of this context.
        unsafe { enqueue!(self.after(wait), clEnqueueCopyImage(source, target, from, to, size)) }
    }

    /// Copies a region of `image`, or with `None` all of it, to the elements of `buffer` from
    /// `offset` on, without padding.
    #[track_caller]
    pub fn copy_image_to_buffer<T: Pod>(
        &self,
        image: &Image,
        region: Option<Region>,
        buffer: &Buffer<T>,
        offset: usize,
        wait: &[&Event],
    ) -> Result<Event> {
        let (region, bytes) = image.part(region)?;
        let (buffer, offset) = self.place_pixels(buffer, offset, bytes)?;
        let raw = self.own(image)?;
        if image.get(info::memory::Type)? == MemType::IMAGE1D_BUFFER
            && self.has_bug(Bug::CrashesOnBufferImageCopies)?
            && let Some(pixels) = image.get(info::memory::AssociatedMemobject)?
        {
            let (pixels, start) = (pixels.as_raw(), bytes / region.size[0] * region.origin[0]);
            let copy = self.after(wait);
            // SAFETY: the image's pixels are the first bytes of that buffer.
            return unsafe {
                enqueue!(copy, clEnqueueCopyBuffer(pixels, buffer, start, offset, bytes))
            };
        }
        let (origin, size) = (region.origin.as_ptr(), region.size.as_ptr());
        // SAFETY: the region and its bytes lie within live objects of this context.
        unsafe {
            enqueue!(
                self.after(wait),
                clEnqueueCopyImageToBuffer(raw, buffer, origin, size, offset)
            )
        }
    }

    /// Copies the elements of `buffer` from `offset` on to a region of `image`, or with `None` to
    /// all of it.
    #[track_caller]
    pub fn copy_buffer_to_image<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        offset: usize,
        image: &Image,
        region: Option<Region>,
        wait: &[&Event],
    ) -> Result<Event> {
        let (region, bytes) = image.part(region)?;
        let (buffer, offset) = self.place_pixels(buffer, offset, bytes)?;
        let image = self.own(image)?;
        let (origin, size) = (region.origin.as_ptr(), region.size.as_ptr());
        // SAFETY: the region and its bytes lie within live objects of this context.
        unsafe {
            enqueue!(
                self.after(wait),
                clEnqueueCopyBufferToImage(buffer, image, offset, origin, size)
            )
        }
    }

    /// Sets a region, or with `None` the whole image, to `color`. Needs OpenCL 1.2.
    #[track_caller]
    pub fn fill_image(
        &self,
        image: &Image,
        region: Option<Region>,
        color: Color,
        wait: &[&Event],
    ) -> Result<Event> {
        self.get(info::queue::Context)?.require("clEnqueueFillImage", 1, 2)?;
        let (region, _) = image.part(region)?;
        let bits = color.bits_for(image.get(info::image::Format)?.data_type)?;
        let (image, color) = (self.own(image)?, bits.as_ptr().cast());
        let (origin, size) = (region.origin.as_ptr(), region.size.as_ptr());
        // SAFETY: the platform has the function, which copies the colour before it returns, and
        // the region lies within a live image of this context.
        unsafe { enqueue!(self.after(wait), clEnqueueFillImage(image, color, origin, size)) }
    }

    /// Where `bytes` from element `offset` lie in the whole buffer: PoCL 3.1 and rusticl mishandle
    /// a sub-buffer in a copy to or from an image.
    #[track_caller]
    fn place_pixels<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        offset: usize,
        bytes: usize,
    ) -> Result<(Handle, usize)> {
        let start = buffer.byte_span(offset, bytes.div_ceil(size_of::<T>()))?.start;
        self.own(buffer)?;
        let (whole, origin) = buffer.whole_buffer()?;
        Ok((whole, origin + start))
    }

    /// # Safety
    ///
    /// Nothing else uses `pixels` until the command has ended.
    #[track_caller]
    pub(super) unsafe fn enqueue_read_image<T: Pod>(
        &self,
        is_blocking: bool,
        image: &Image,
        region: Option<Region>,
        pixels: *mut [T],
        wait: &[&Event],
    ) -> Result<Event> {
        let (region, bytes) = image.part(region)?;
        require_size(region, bytes, pixels.len() * size_of::<T>())?;
        let (image, blocking, host) = (self.own(image)?, is_blocking.into(), pixels.cast());
        let (origin, size) = (region.origin.as_ptr(), region.size.as_ptr());
        // SAFETY: the region is as large as `pixels`, for which any bytes are valid, and lies
        // within a live image of this context.
        unsafe {
            enqueue!(
                self.transfer_after(wait, is_blocking),
                clEnqueueReadImage(image, blocking, origin, size, 0, 0, host)
            )
        }
    }

    /// # Safety
    ///
    /// `pixels` lives, unchanged, until the command has ended.
    #[track_caller]
    pub(super) unsafe fn enqueue_write_image<T: Pod>(
        &self,
        is_blocking: bool,
        image: &Image,
        region: Option<Region>,
        pixels: &[T],
        wait: &[&Event],
    ) -> Result<Event> {
        let (region, bytes) = image.part(region)?;
        require_size(region, bytes, size_of_val(pixels))?;
        let (image, blocking, host) =
            (self.own(image)?, is_blocking.into(), pixels.as_ptr().cast());
        let (origin, size) = (region.origin.as_ptr(), region.size.as_ptr());
        // SAFETY: the region is as large as `pixels`, and lies within a live image of this context.
        unsafe {
            enqueue!(
                self.transfer_after(wait, is_blocking),
                clEnqueueWriteImage(image, blocking, origin, size, 0, 0, host)
            )
        }
    }
}
