//! Buffers and sub-buffers.

use std::marker::PhantomData;
use std::ops::{Bound, Deref, Range, RangeBounds};

use bytemuck::Pod;
use clscope_spec::text;

use super::{Contents, Memory, largest_allocation, require_room};
use crate::enums::MemType;
use crate::ffi::{Handle, create};
use crate::flags::MemFlags;
use crate::handle::{Owned, raw_access};
use crate::{Context, Error, ErrorCode, Result, info, object, query};

const CL_BUFFER_CREATE_TYPE_REGION: u32 = 0x1220;

/// An array of `T` that kernels can use. Lengths, offsets and ranges count elements.
///
/// `T` is a number, an array, a [`Vector3`](crate::Vector3), or a `#[repr(C)]` struct that
/// derives [`bytemuck::Pod`].
///
/// ```
/// use clscope::{Buffer, flags::MemFlags, info};
/// # let context = clscope::Context::new(&clscope::devices()?[0])?;
///
/// let buffer = Buffer::from_slice(&context, MemFlags::READ_ONLY, &[1.0f32, 2.0, 3.0])?;
/// assert_eq!(buffer.len()?, 3);
/// assert_eq!(buffer.get(info::memory::Size)?, 12);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Buffer<T> {
    memory: Memory,
    element: PhantomData<fn(T) -> T>,
}

#[expect(clippy::len_without_is_empty, reason = "OpenCL has no empty buffers")]
impl<T: Pod> Buffer<T> {
    const ELEMENT_SIZE: usize = {
        assert!(size_of::<T>() > 0, "a buffer's elements must have a size");
        size_of::<T>()
    };

    /// A buffer of `len` elements whose values are unspecified.
    #[track_caller]
    pub fn new(context: &Context, flags: MemFlags, len: usize) -> Result<Self> {
        // SAFETY: no host memory is used.
        unsafe { Self::create(context, flags, len, Contents::Undefined) }
    }

    /// A buffer that starts as a copy of `values`.
    #[track_caller]
    pub fn from_slice(context: &Context, flags: MemFlags, values: &[T]) -> Result<Self> {
        let contents = Contents::CopyOf(bytemuck::cast_slice(values));
        // SAFETY: the driver copies the values before it returns.
        unsafe { Self::create(context, flags, values.len(), contents) }
    }

    /// A buffer that uses `memory` as its storage, with `CL_MEM_USE_HOST_PTR`.
    ///
    /// # Safety
    ///
    /// `memory` is valid for reads and writes until the driver deletes the buffer: after the last
    /// handle to it, sub-buffers' and kernels' included, is gone and its commands have ended.
    /// Until then, other code touches the memory only while no command uses the buffer.
    #[track_caller]
    pub unsafe fn over_host_memory(
        context: &Context,
        flags: MemFlags,
        memory: *mut [T],
    ) -> Result<Self> {
        // SAFETY: passed on from the caller.
        unsafe { Self::create(context, flags, memory.len(), Contents::host(memory)) }
    }

    /// A buffer that is a part of this one. Needs OpenCL 1.1.
    ///
    /// The part starts at a multiple of `CL_DEVICE_MEM_BASE_ADDR_ALIGN`. With empty `flags` it
    /// inherits this buffer's.
    #[track_caller]
    pub fn sub_buffer(&self, flags: MemFlags, range: impl RangeBounds<usize>) -> Result<Self> {
        let context = self.get(info::memory::Context)?;
        context.require("clCreateSubBuffer", 1, 1)?;
        let bytes = self.byte_range(range)?;
        let region = [bytes.start, bytes.len()];
        let (kind, region) = (CL_BUFFER_CREATE_TYPE_REGION, region.as_ptr().cast());
        // SAFETY: the platform has the function, and `region` is laid out as a `cl_buffer_region`.
        unsafe {
            match create!(clCreateSubBuffer(self.as_raw(), flags.raw(), kind, region)) {
                Ok(raw) => Ok(Self::made(raw, self.hold())),
                Err(error) => Err(explain_offset(error, &context, bytes.start)),
            }
        }
    }

    /// How many whole elements it holds.
    #[track_caller]
    pub fn len(&self) -> Result<usize> {
        Ok(self.get(info::memory::Size)? / Self::ELEMENT_SIZE)
    }

    raw_access!("cl_mem", memory.handle, "It is a buffer, not an image or a pipe.");

    fn wrap(handle: Owned<object::Memory>) -> Self {
        Self { memory: Memory::wrap(handle), element: PhantomData }
    }

    /// # Safety
    ///
    /// `contents` holds `len` elements, for as long as the driver uses them.
    #[track_caller]
    unsafe fn create(
        context: &Context,
        flags: MemFlags,
        len: usize,
        contents: Contents<'_>,
    ) -> Result<Self> {
        let (flags, host) = contents.arguments(flags)?;
        let Some(size @ 1..) = len.checked_mul(Self::ELEMENT_SIZE) else {
            let size = text::counted(Self::ELEMENT_SIZE, "byte");
            let message = format!("a buffer cannot have {len} elements of {size}");
            return Err(Error::refused(ErrorCode::INVALID_BUFFER_SIZE, message));
        };
        require_room(context, size)?;
        // SAFETY: `host` is null, or the caller vouches for its `size` bytes.
        unsafe {
            match create!(clCreateBuffer(context.as_raw(), flags, size, host)) {
                Ok(raw) => Ok(Self::made(raw, context.hold())),
                Err(error) => Err(explain_size(error, context, size)),
            }
        }
    }

    /// The buffer that it is a part of, or else itself, and the byte there at which it starts.
    #[track_caller]
    pub(crate) fn whole_buffer(&self) -> Result<(Handle, usize)> {
        // OpenCL 1.0 has no sub-buffers, and refuses the question.
        match query::raw_link(&self.memory, info::memory::AssociatedMemobject) {
            Ok(whole) if !whole.is_null() => Ok((whole, self.get(info::memory::Offset)?)),
            _ => Ok((self.as_raw(), 0)),
        }
    }

    /// The bytes of a range of elements. A driver's own check of the bounds can overflow.
    #[track_caller]
    pub(crate) fn byte_range(&self, range: impl RangeBounds<usize>) -> Result<Range<usize>> {
        let len = self.len()?;
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => len,
        };
        if start > end || end > len {
            let elements = text::counted(len, "element");
            let message = format!("the range {start}..{end} is not within a buffer of {elements}");
            return Err(Error::refused(ErrorCode::INVALID_VALUE, message));
        }
        Ok(start * Self::ELEMENT_SIZE..end * Self::ELEMENT_SIZE)
    }

    /// The bytes of `count` elements from `offset`.
    #[track_caller]
    pub(crate) fn byte_span(&self, offset: usize, count: usize) -> Result<Range<usize>> {
        self.byte_range(offset..offset.saturating_add(count))
    }
}

fn explain_size(error: Error, context: &Context, size: usize) -> Error {
    let asked = format!("asked for {size} bytes ({})", text::bytes(size as u64));
    match largest_allocation(context) {
        Some(limit) if limit < size as u64 => error
            .because(format!("{asked}, and CL_DEVICE_MAX_MEM_ALLOC_SIZE is {limit}"))
            .with_help(format!("split the data into buffers of at most {}", text::bytes(limit))),
        _ => error.because(asked),
    }
}

fn explain_offset(error: Error, context: &Context, offset: usize) -> Error {
    let devices = context.devices().unwrap_or_default();
    let bits = devices.iter().filter_map(|device| device.get(info::device::MemBaseAddrAlign).ok());
    match bits.min() {
        Some(bits) if error.code() == Some(ErrorCode::MISALIGNED_SUB_BUFFER_OFFSET) => error
            .because(format!(
                "it starts at byte {offset}, and CL_DEVICE_MEM_BASE_ADDR_ALIGN is {bits} bits"
            ))
            .with_help(format!("start at a multiple of {} bytes", bits / 8)),
        _ => error,
    }
}

impl<T> Deref for Buffer<T> {
    type Target = Memory;

    fn deref(&self) -> &Memory {
        &self.memory
    }
}

impl<T: Pod> TryFrom<Memory> for Buffer<T> {
    type Error = Error;

    #[track_caller]
    fn try_from(memory: Memory) -> Result<Self> {
        memory.require_type("a buffer", &[MemType::BUFFER]).map(Self::wrap)
    }
}
