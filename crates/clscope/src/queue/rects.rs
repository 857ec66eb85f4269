//! Reading, writing and copying boxes of elements in buffers. All of it needs OpenCL 1.1.

use std::ptr::{from_mut, from_ref};

use bytemuck::Pod;

use super::{Queue, enqueue, finished};
use crate::bugs::Bug;
use crate::ffi::Handle;
use crate::{Buffer, Error, ErrorCode, Event, Rect, Result, info};

/// Where a box starts in the host's memory.
static CORNER: [usize; 3] = [0; 3];

/// A [`Rect`] in a buffer, as OpenCL takes it: the first dimension and the pitches count bytes.
struct Placed {
    buffer: Handle,
    origin: [usize; 3],
    size: [usize; 3],
    row_pitch: usize,
    slice_pitch: usize,
}

/// Moves a box between a buffer and a slice, and blocks. It checks the platform, the buffer and
/// the slice's length. It needs an `unsafe` block.
macro_rules! transfer {
    ($queue:expr, $wait:expr, $name:ident($buffer:expr, $rect:expr, $values:expr)) => {{
        let Placed { buffer, origin, size, row_pitch, slice_pitch } =
            $queue.place(stringify!($name), $buffer, $rect)?;
        let values = $values;
        $rect.require_len(values.len())?;
        let (origin, corner, size) = (origin.as_ptr(), CORNER.as_ptr(), size.as_ptr());
        finished(enqueue!(
            $queue.transfer_after($wait, true),
            $name(buffer, 1, origin, corner, size, row_pitch, slice_pitch, 0, 0, values.cast())
        )?)
    }};
}

impl Queue {
    /// Reads a box of elements into `values`, row after row, and blocks until it is done.
    ///
    /// Needs OpenCL 1.1. [`Rect`] has an example.
    #[track_caller]
    pub fn read_rect<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        rect: Rect,
        values: &mut [T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: any bytes are valid for `values`.
        unsafe { transfer!(self, wait, clEnqueueReadBufferRect(buffer, rect, from_mut(values))) }
    }

    /// Writes `values`, row after row, to a box of elements, and blocks until it is done.
    ///
    /// Needs OpenCL 1.1.
    #[track_caller]
    pub fn write_rect<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        rect: Rect,
        values: &[T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the driver only reads `values`.
        unsafe { transfer!(self, wait, clEnqueueWriteBufferRect(buffer, rect, from_ref(values))) }
    }

    /// Copies the box `from` in `source` to the box `to`, of the same size, in `target`.
    ///
    /// Needs OpenCL 1.1.
    #[track_caller]
    pub fn copy_rect<T: Pod>(
        &self,
        source: &Buffer<T>,
        from: Rect,
        target: &Buffer<T>,
        to: Rect,
        wait: &[&Event],
    ) -> Result<Event> {
        const CALL: &str = "clEnqueueCopyBufferRect";
        if from.region.size != to.region.size {
            let message = format!("{from} cannot be copied to {to}");
            return Err(Error::refused(ErrorCode::INVALID_VALUE, message));
        }
        let (mut from, mut to) = (self.place(CALL, source, from)?, self.place(CALL, target, to)?);
        for (placed, buffer) in [(&mut from, source), (&mut to, target)] {
            let (whole, offset) = buffer.whole_buffer()?;
            if whole != placed.buffer && self.has_bug(Bug::CrashesOnSubBufferRects)? {
                placed.buffer = whole;
                placed.origin[0] += offset;
            }
        }
        // SAFETY: `place` has checked the platform and both buffers.
        unsafe {
            enqueue!(
                self.after(wait),
                clEnqueueCopyBufferRect(
                    from.buffer,
                    to.buffer,
                    from.origin.as_ptr(),
                    to.origin.as_ptr(),
                    from.size.as_ptr(),
                    from.row_pitch,
                    from.slice_pitch,
                    to.row_pitch,
                    to.slice_pitch,
                )
            )
        }
    }

    /// Fails unless the platform has `call`, and `rect` lies within a buffer of this context.
    #[track_caller]
    fn place<T: Pod>(&self, call: &'static str, buffer: &Buffer<T>, rect: Rect) -> Result<Placed> {
        self.get(info::queue::Context)?.require(call, 1, 1)?;
        rect.require_within(buffer.len()?)?;
        let in_bytes = |[x, y, z]: [usize; 3]| [x * size_of::<T>(), y, z];
        let [row_pitch, rows, _] = in_bytes(rect.grid);
        Ok(Placed {
            buffer: self.own(buffer)?,
            origin: in_bytes(rect.region.origin),
            size: in_bytes(rect.region.size),
            row_pitch,
            slice_pitch: row_pitch * rows,
        })
    }
}
