//! Buffers and images mapped into the host's address space.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, RangeBounds};
use std::ptr::{null_mut, slice_from_raw_parts_mut};

use bytemuck::Pod;

use super::{Queue, enqueue};
use crate::enums::MemType;
use crate::ffi::create;
use crate::flags::MapFlags;
use crate::{Buffer, Error, ErrorCode, Event, Image, Memory, Region, Result, info};

/// Elements of a buffer, as a slice. Dropping it unmaps them, and waits for that.
#[derive(Debug)]
pub struct Mapping<'a, T> {
    mapped: Mapped<'a>,
    elements: *mut [T],
}

/// A region of an image, row by row. Dropping it unmaps the region, and waits for that.
#[derive(Debug)]
pub struct ImageMapping<'a, T> {
    mapped: Mapped<'a>,
    /// Elements in a row, rows in a slice, and slices.
    size: [usize; 3],
    /// Bytes from one row to the next, and from one slice to the next.
    pitches: [usize; 2],
    element: PhantomData<&'a mut T>,
}

/// A mapping, which is unmapped when this is dropped.
#[derive(Debug)]
struct Mapped<'a> {
    queue: &'a Queue,
    memory: &'a Memory,
    /// Null once it is unmapped.
    start: *mut c_void,
}

impl Queue {
    /// Maps a `range` of elements, and blocks until they can be used.
    ///
    /// ```
    /// # use clscope::{Buffer, Context, Queue, flags::{MapFlags, MemFlags}};
    /// # let device = clscope::devices()?.remove(0);
    /// # let context = Context::new(&device)?;
    /// # let queue = Queue::new(&context, &device)?;
    /// let buffer = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[3, 1, 2])?;
    /// // SAFETY: nothing else uses the buffer.
    /// let mut values = unsafe { queue.map(&buffer, .., MapFlags::READ | MapFlags::WRITE, &[]) }?;
    /// values.sort();
    /// # Ok::<(), clscope::Error>(())
    /// ```
    ///
    /// # Safety
    ///
    /// Handles can be cloned, so no borrow can show that a mapping is alone. While it lives, no
    /// command or other mapping writes to the range, or reads it if `flags` allow writing. The
    /// mapping is changed only if `flags` allow writing.
    #[track_caller]
    pub unsafe fn map<'a, T: Pod>(
        &'a self,
        buffer: &'a Buffer<T>,
        range: impl RangeBounds<usize>,
        flags: MapFlags,
        wait: &[&Event],
    ) -> Result<Mapping<'a, T>> {
        let (bytes, raw) = (buffer.byte_range(range)?, self.own(buffer)?);
        if bytes.is_empty() {
            return Err(Error::refused(
                ErrorCode::INVALID_VALUE,
                "an empty range cannot be mapped",
            ));
        }
        let submission = self.transfer_after(wait, true)?;
        let ((count, list), mut event) = (submission.wait_list(), null_mut());
        let (queue, flags, offset, size) = (self.as_raw(), flags.raw(), bytes.start, bytes.len());
        // SAFETY: the range lies within a live buffer of this context, and the call maps it.
        let mapped = unsafe {
            let start = create!(clEnqueueMapBuffer(
                queue, raw, 1, flags, offset, size, count, list, &mut event
            ))?;
            submission.event("clEnqueueMapBuffer", event)?.wait()?;
            Mapped { queue: self, memory: buffer, start }
        };
        require_aligned::<T>(&[mapped.start.addr()])?;
        let elements = slice_from_raw_parts_mut(mapped.start.cast(), size / size_of::<T>());
        Ok(Mapping { mapped, elements })
    }

    /// Maps a region, or with `None` the whole image, and blocks until it can be used.
    ///
    /// # Safety
    ///
    /// As for [`map`](Self::map).
    #[track_caller]
    pub unsafe fn map_image<'a, T: Pod>(
        &'a self,
        image: &'a Image,
        region: Option<Region>,
        flags: MapFlags,
        wait: &[&Event],
    ) -> Result<ImageMapping<'a, T>> {
        let ((region, bytes), raw) = (image.part(region)?, self.own(image)?);
        let [_, rows, slices] = region.size;
        let (row_size, element) = (bytes / rows / slices, size_of::<T>());
        if row_size.checked_rem(element) != Some(0) {
            let message = format!("a row of {row_size} bytes is not made of elements of {element}");
            return Err(Error::refused(ErrorCode::INVALID_VALUE, message));
        }
        let submission = self.transfer_after(wait, true)?;
        let ((count, list), mut event) = (submission.wait_list(), null_mut());
        let (origin, size) = (region.origin.as_ptr(), region.size.as_ptr());
        let (queue, flags, mut row, mut slice) = (self.as_raw(), flags.raw(), 0, 0);
        // SAFETY: the region lies within a live image of this context, and the call maps it.
        let mapped = unsafe {
            let start = create!(clEnqueueMapImage(
                queue, raw, 1, flags, origin, size, &mut row, &mut slice, count, list, &mut event
            ))?;
            submission.event("clEnqueueMapImage", event)?.wait()?;
            Mapped { queue: self, memory: image, start }
        };
        // The rows of a 1D array are its slices.
        let is_1d_array = image.get(info::memory::Type)? == MemType::IMAGE1D_ARRAY;
        let pitches = if is_1d_array { [slice, 0] } else { [row, slice] };
        require_aligned::<T>(&[mapped.start.addr(), pitches[0], pitches[1]])?;
        let size = [row_size / element, rows, slices];
        Ok(ImageMapping { mapped, size, pitches, element: PhantomData })
    }
}

#[track_caller]
fn require_aligned<T>(addresses: &[usize]) -> Result<()> {
    if addresses.iter().all(|address| address.is_multiple_of(align_of::<T>())) {
        return Ok(());
    }
    let message = format!("the mapping is not aligned for `{}`", std::any::type_name::<T>());
    Err(Error::refused(ErrorCode::MAP_FAILURE, message))
}

impl Mapped<'_> {
    #[track_caller]
    fn unmap(&mut self, wait: &[&Event]) -> Result<Event> {
        let (queue, memory) = (self.queue, self.memory.as_raw());
        // SAFETY: `start` is a mapping of `memory`, whose owner is being consumed or dropped.
        let event =
            unsafe { enqueue!(queue.after(wait), clEnqueueUnmapMemObject(memory, self.start)) }?;
        self.start = null_mut();
        Ok(event)
    }
}

impl Drop for Mapped<'_> {
    fn drop(&mut self) {
        if !self.start.is_null() {
            // Whoever wants to hear of a failure calls `unmap`.
            let _ = self.unmap(&[]).and_then(|event| event.wait());
        }
    }
}

impl<T> Mapping<'_, T> {
    /// Unmaps the elements without blocking.
    #[track_caller]
    pub fn unmap(mut self, wait: &[&Event]) -> Result<Event> {
        self.mapped.unmap(wait)
    }
}

impl<T> Deref for Mapping<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the elements are mapped and aligned, and whoever mapped them rules out writers.
        unsafe { &*self.elements }
    }
}

impl<T> DerefMut for Mapping<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and whoever mapped them for writing rules out readers too.
        unsafe { &mut *self.elements }
    }
}

impl<T> ImageMapping<'_, T> {
    /// Row `y` of slice `z`, both counted from the region's origin.
    ///
    /// # Panics
    ///
    /// If the region has no such row.
    #[track_caller]
    pub fn row(&self, y: usize, z: usize) -> &[T] {
        // SAFETY: the row is mapped and aligned, and whoever mapped it rules out writers.
        unsafe { &*self.row_pointer(y, z) }
    }

    /// Like [`row`](Self::row), to write to.
    #[track_caller]
    pub fn row_mut(&mut self, y: usize, z: usize) -> &mut [T] {
        // SAFETY: as in `row`, and whoever mapped it for writing rules out readers too.
        unsafe { &mut *self.row_pointer(y, z) }
    }

    /// Unmaps the region without blocking.
    #[track_caller]
    pub fn unmap(mut self, wait: &[&Event]) -> Result<Event> {
        self.mapped.unmap(wait)
    }

    #[track_caller]
    fn row_pointer(&self, y: usize, z: usize) -> *mut [T] {
        let [len, rows, slices] = self.size;
        assert!(y < rows && z < slices, "no row ({y}, {z}) in {rows} rows of {slices} slices");
        let start = self.mapped.start.wrapping_byte_add(y * self.pitches[0] + z * self.pitches[1]);
        slice_from_raw_parts_mut(start.cast(), len)
    }
}
