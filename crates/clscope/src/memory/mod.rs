//! Memory objects: what buffers, images and pipes have in common.

mod buffer;
mod geometry;
mod image;
mod pipe;
mod rect;

use std::ffi::c_void;
use std::ptr::null_mut;

pub use buffer::Buffer;
pub use geometry::{ImageShape, Region};
pub use image::Image;
pub(crate) use image::require_size;
pub use pipe::Pipe;
pub use rect::Rect;

use crate::bugs::Bug;
use crate::enums::MemType;
use crate::ffi::Handle;
use crate::flags::MemFlags;
use crate::handle::{Hold, Owned, counted, followed, raw_access};
use crate::query::{self, queries, source};
use crate::{Context, Error, ErrorCode, Result, info, object};

/// Any memory object.
///
/// [`Buffer`], [`Image`] and [`Pipe`] dereference to it, and `try_from` leads back to them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Memory {
    handle: Owned<object::Memory>,
}

counted!(Memory, clRetainMemObject, clReleaseMemObject, parent: |memory| {
    match memory.get(info::memory::AssociatedMemobject) {
        Ok(Some(parent)) => parent.hold(),
        _ => memory.get(info::memory::Context).ok()?.hold(),
    }
});
followed!(Memory);
source!(Memory, object::Memory, clGetMemObjectInfo, |memory| memory.as_raw());

impl Memory {
    queries!(object::Memory, "info::memory::Size");

    /// The host memory that it lies over, if it was made with `CL_MEM_USE_HOST_PTR`.
    ///
    /// A driver may work on a copy. Mapping the object brings the host's bytes up to date.
    ///
    /// # Safety
    ///
    /// While the slice lives, that memory stays allocated and initialized, and no command or other
    /// code writes to it.
    #[track_caller]
    pub unsafe fn host_bytes(&self) -> Result<Option<&[u8]>> {
        let start = self.get(info::memory::HostPtr)?;
        // Some drivers also give the pointer that was only copied from, which may be long gone.
        if start.is_null() || !self.get(info::memory::Flags)?.contains(MemFlags::USE_HOST_PTR) {
            return Ok(None);
        }
        let mut size = self.get(info::memory::Size)?;
        // An image's size may count padding that exists only on the device.
        if let Ok(image) = Image::try_from(self.clone()) {
            size = size.min(image.host_size()?);
        }
        // SAFETY: the object was made over this many bytes, and the caller vouches for them.
        Ok(Some(unsafe { std::slice::from_raw_parts(start.cast(), size) }))
    }

    raw_access!("cl_mem", handle);

    fn wrap(handle: Owned<object::Memory>) -> Self {
        Self { handle }
    }

    #[inline]
    pub(crate) fn hold(&self) -> Hold {
        self.handle.hold()
    }

    #[track_caller]
    pub(crate) fn raw_context(&self) -> Result<Handle> {
        query::raw_link(self, info::memory::Context)
    }

    /// Its reference, if its type is one of `types`, which `what` sums up.
    #[track_caller]
    fn require_type(self, what: &str, types: &[MemType]) -> Result<Owned<object::Memory>> {
        let found = self.get(info::memory::Type)?;
        if types.contains(&found) {
            return Ok(self.handle);
        }
        let message = format!("the memory object is a {found}, not {what}");
        Err(Error::refused(ErrorCode::INVALID_MEM_OBJECT, message))
    }
}

/// What a new memory object starts with.
#[derive(Clone, Copy)]
enum Contents<'a> {
    Undefined,
    CopyOf(&'a [u8]),
    /// The host memory that it lies over.
    Host(*mut [u8]),
}

impl Contents<'_> {
    /// The flags and the host pointer that ask for these contents.
    #[track_caller]
    fn arguments(self, flags: MemFlags) -> Result<(u64, *mut c_void)> {
        let (implied, pointer) = match self {
            Self::Undefined => (MemFlags::empty(), null_mut()),
            Self::CopyOf(bytes) => (MemFlags::COPY_HOST_PTR, bytes.as_ptr().cast_mut().cast()),
            Self::Host(bytes) => (MemFlags::USE_HOST_PTR, bytes.cast()),
        };
        let refused = match self {
            Self::Undefined => flags & (MemFlags::COPY_HOST_PTR | MemFlags::USE_HOST_PTR),
            // A vendor's flag can make the driver read the pointer as something else.
            Self::CopyOf(_) => flags.without(implied | harmless_flags()),
            Self::Host(_) => flags & MemFlags::COPY_HOST_PTR,
        };
        if refused.is_empty() {
            return Ok(((flags | implied).raw(), pointer));
        }
        let message = format!("this function cannot be used with {refused}");
        Err(Error::refused(ErrorCode::INVALID_HOST_PTR, message)
            .with_help("`from_slice` copies host memory, and `over_host_memory` uses it in place"))
    }

    fn size(self) -> Option<usize> {
        match self {
            Self::Undefined => None,
            Self::CopyOf(bytes) => Some(bytes.len()),
            Self::Host(bytes) => Some(bytes.len()),
        }
    }

    fn host<T>(memory: *mut [T]) -> Self {
        Self::Host(std::ptr::slice_from_raw_parts_mut(memory.cast(), memory.len() * size_of::<T>()))
    }
}

/// Fails where the driver would abort for lack of `size` bytes of the host's memory.
#[track_caller]
fn require_room(context: &Context, size: usize) -> Result<()> {
    const ALWAYS_FITS: usize = 1 << 28;
    let fits = || {
        let mut trial = Vec::<u8>::new();
        let is_reserved = trial.try_reserve_exact(size).is_ok();
        std::hint::black_box(trial);
        is_reserved
    };
    if size > ALWAYS_FITS && context.has_bug(Bug::ThrowsWithoutMemory)? && !fits() {
        let limit = largest_allocation(context).unwrap_or(0);
        let message = format!(
            "the host has no room for {size} bytes, and CL_DEVICE_MAX_MEM_ALLOC_SIZE is {limit}"
        );
        return Err(Error::refused(ErrorCode::MEM_OBJECT_ALLOCATION_FAILURE, message));
    }
    Ok(())
}

/// The highest `CL_DEVICE_MAX_MEM_ALLOC_SIZE` of a context's devices.
fn largest_allocation(context: &Context) -> Option<u64> {
    let devices = context.devices().ok()?;
    devices.iter().filter_map(|device| device.get(info::device::MaxMemAllocSize).ok()).max()
}

fn harmless_flags() -> MemFlags {
    let device = MemFlags::READ_WRITE | MemFlags::READ_ONLY | MemFlags::WRITE_ONLY;
    let host = MemFlags::HOST_READ_ONLY | MemFlags::HOST_WRITE_ONLY | MemFlags::HOST_NO_ACCESS;
    device | host | MemFlags::ALLOC_HOST_PTR | MemFlags::IMMUTABLE_EXT
}
