//! Reading, writing, copying and filling buffers.

use std::ops::RangeBounds;

use bytemuck::Pod;

use super::{Queue, enqueue, finished};
use crate::ffi::loader_has;
use crate::flags::MemFlags;
use crate::{Buffer, Error, ErrorCode, Event, Result, info};

/// The size of a `long16`, the largest pattern that `clEnqueueFillBuffer` takes.
const LARGEST_PATTERN: usize = 128;

impl Queue {
    /// Reads the elements from `offset` on into `values`, and blocks until it is done.
    #[track_caller]
    pub fn read<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        offset: usize,
        values: &mut [T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the call blocks, so the driver is done with `values` when it returns.
        finished(unsafe { self.enqueue_read(true, buffer, offset, values, wait) }?)
    }

    /// Writes `values` to the elements from `offset` on, and blocks until it is done.
    #[track_caller]
    pub fn write<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        offset: usize,
        values: &[T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the call blocks, so the driver is done with `values` when it returns.
        finished(unsafe { self.enqueue_write(true, buffer, offset, values, wait) }?)
    }

    /// Copies a `range` of `source` to the elements of `target` from `offset` on.
    #[track_caller]
    pub fn copy<T: Pod>(
        &self,
        source: &Buffer<T>,
        range: impl RangeBounds<usize>,
        target: &Buffer<T>,
        offset: usize,
        wait: &[&Event],
    ) -> Result<Event> {
        let from = source.byte_range(range)?;
        let to = target.byte_span(offset, from.len() / size_of::<T>())?;
        let (reads, writes) = (source.whole_buffer()?, target.whole_buffer()?);
        let (source, target) = (self.own(source)?, self.own(target)?);
        if from.is_empty() {
            return self.marker(wait);
        }
        // Several drivers miss an overlap between a buffer and its sub-buffer.
        if reads.0 == writes.0 && (reads.1 + from.start).abs_diff(writes.1 + to.start) < to.len() {
            let message = "the source and the target of the copy overlap";
            return Err(Error::refused(ErrorCode::MEM_COPY_OVERLAP, message));
        }
        // SAFETY: both ranges lie within live buffers of this context.
        unsafe {
            enqueue!(
                self.after(wait),
                clEnqueueCopyBuffer(source, target, from.start, to.start, to.len())
            )
        }
    }

    /// Sets a `range` of elements to `value`.
    ///
    /// Before OpenCL 1.2, and for elements whose size OpenCL cannot fill with, this copies from a
    /// temporary buffer.
    #[track_caller]
    pub fn fill<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        range: impl RangeBounds<usize>,
        value: T,
        wait: &[&Event],
    ) -> Result<Event> {
        let (bytes, raw, size) = (buffer.byte_range(range)?, self.own(buffer)?, size_of::<T>());
        if bytes.is_empty() {
            return self.marker(wait);
        }
        let can_fill = loader_has!(clEnqueueFillBuffer) && self.is_at_least(1, 2)?;
        if !size.is_power_of_two() || size > LARGEST_PATTERN || !can_fill {
            let source = self.repeated(value, bytes.len() / size)?;
            return self.copy(&source, .., buffer, bytes.start / size, wait);
        }
        let pattern = (&raw const value).cast();
        // SAFETY: the platform has the function, which copies the pattern before it returns, and
        // the range lies within a live buffer of this context.
        unsafe {
            enqueue!(
                self.after(wait),
                clEnqueueFillBuffer(raw, pattern, size, bytes.start, bytes.len())
            )
        }
    }

    #[track_caller]
    fn repeated<T: Pod>(&self, value: T, count: usize) -> Result<Buffer<T>> {
        let mut values = Vec::new();
        if values.try_reserve_exact(count).is_err() {
            let message = format!("the host has no room for {count} elements to fill with");
            return Err(Error::refused(ErrorCode::OUT_OF_HOST_MEMORY, message));
        }
        values.resize(count, value);
        Buffer::from_slice(&self.get(info::queue::Context)?, MemFlags::READ_ONLY, &values)
    }

    /// # Safety
    ///
    /// Nothing else uses `values` until the command has ended.
    #[track_caller]
    pub(super) unsafe fn enqueue_read<T: Pod>(
        &self,
        is_blocking: bool,
        buffer: &Buffer<T>,
        offset: usize,
        values: *mut [T],
        wait: &[&Event],
    ) -> Result<Event> {
        let (bytes, raw) = (buffer.byte_span(offset, values.len())?, self.own(buffer)?);
        // Drivers disagree on whether a transfer of nothing is an error.
        if bytes.is_empty() {
            return self.marker(wait);
        }
        let (blocking, host) = (is_blocking.into(), values.cast());
        // SAFETY: the range is as long as `values`, for which any bytes are valid, and lies within
        // a live buffer of this context.
        unsafe {
            enqueue!(
                self.transfer_after(wait, is_blocking),
                clEnqueueReadBuffer(raw, blocking, bytes.start, bytes.len(), host)
            )
        }
    }

    /// # Safety
    ///
    /// `values` lives, unchanged, until the command has ended.
    #[track_caller]
    pub(super) unsafe fn enqueue_write<T: Pod>(
        &self,
        is_blocking: bool,
        buffer: &Buffer<T>,
        offset: usize,
        values: &[T],
        wait: &[&Event],
    ) -> Result<Event> {
        let (bytes, raw) = (buffer.byte_span(offset, values.len())?, self.own(buffer)?);
        if bytes.is_empty() {
            return self.marker(wait);
        }
        let (blocking, host) = (is_blocking.into(), values.as_ptr().cast());
        // SAFETY: the range is as long as `values`, and lies within a live buffer of this context.
        unsafe {
            enqueue!(
                self.transfer_after(wait, is_blocking),
                clEnqueueWriteBuffer(raw, blocking, bytes.start, bytes.len(), host)
            )
        }
    }
}
