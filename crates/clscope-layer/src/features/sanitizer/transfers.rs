//! Follows what the host's commands write to buffers.
//!
//! In the host's list, bytes count as written from when their command is enqueued, which can only hide
//! a finding. A shadow is changed by commands that wait for the same events as the program's.

use std::iter;
use std::ops::Range;

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param, Role};

use super::memory::{Buffer, ImageExtent};
use super::shadow::{WRITTEN, WrittenBytes};
use crate::call::args::{
    EnqueueCopyBuffer, EnqueueCopyBufferRect, EnqueueCopyImageToBuffer, EnqueueMapBuffer,
    EnqueueWriteBuffer, EnqueueWriteBufferRect,
};
use crate::call::{Call, ClResult, Event, Mem, Out, Queue};
use crate::chain::{Image, Next, Owned};
use crate::objects;
use crate::tracking::{given_handles, user_events};

/// A rectangle with more rows counts as all the bytes from its first to its last.
const MOST_ROWS: u64 = 1 << 16;
/// So does a write that would take more commands to mark in a shadow.
const MOST_COMMANDS: usize = 512;

/// The bytes that a command writes, and any that it copies them from.
struct Transfer {
    to: Buffer,
    rows: Vec<Range<u64>>,
    from: Option<(Buffer, Vec<Range<u64>>)>,
}

/// Whether it enqueues or records a command that may write to a memory object.
pub(super) fn may_write(function: Function) -> bool {
    use Function as F;
    let takes_memory = function.parameters().iter().any(|parameter| {
        matches!(parameter.role, Role::Handle(kind) | Role::Handles(kind, _) if kind.is_memory())
    });
    let writes_no_buffer = matches!(
        function,
        F::EnqueueReadBuffer
            | F::EnqueueReadBufferRect
            | F::EnqueueCopyBufferToImage
            | F::EnqueueUnmapMemObject
            | F::EnqueueMigrateMemObjects
    );
    let is_command = function.is_enqueue() || function.position(Param::command_buffer).is_some();
    takes_memory && is_command && !writes_no_buffer
}

pub(super) fn follow(call: &mut Call, next: Next) -> CallResult {
    buffers(call).for_each(|buffer| buffer.allocation.integers.forget());
    let result = mark_written(call, next);
    // The source of a write that does not block may not have been filled yet.
    if let Some(EnqueueWriteBuffer { buffer, blocking_write: 1.., size, ptr, .. }) = call.try_args()
        && let Some(Buffer { allocation, .. }) = objects::get(buffer)
        && (result.code, size) == (cl::SUCCESS, allocation.size())
        // Otherwise a command buffer could replace them unseen.
        && allocation.is_followed()
    {
        // SAFETY: the driver has just read so many bytes there.
        allocation.integers.set(unsafe { ptr.bytes(size) });
    }
    result
}

fn mark_written(call: &mut Call, next: Next) -> CallResult {
    let Some(transfer) = Transfer::of(call, next) else { return next.call(call) };
    let Some(waits) = call.wait_list() else {
        return next.call(call);
    };
    let updates = transfer.mark(call.arg(Param::command_queue), waits, next).unwrap_or_else(|_| {
        transfer.to.allocation.stop_following();
        Vec::new()
    });
    // Whatever is ordered after the command must find the shadow up to date.
    call.with_more_waits(updates.iter().map(Owned::handle), |call| next.call(call))
}

/// The rows of a rectangle, where a pitch of 0 means that there is no gap.
fn rectangle(
    origin: [u64; 3],
    region: [u64; 3],
    [row, slice]: [u64; 2],
) -> Option<Vec<Range<u64>>> {
    let row = if row == 0 { region[0] } else { row };
    let slice = if slice == 0 { row.checked_mul(region[1])? } else { slice };
    let at = |y: u64, z: u64| {
        let (y, z) = (origin[1].checked_add(y)?, origin[2].checked_add(z)?);
        let start =
            y.checked_mul(row)?.checked_add(z.checked_mul(slice)?)?.checked_add(origin[0])?;
        Some(start..start.checked_add(region[0])?)
    };
    let whole = at(0, 0)?.start..at(region[1].checked_sub(1)?, region[2].checked_sub(1)?)?.end;
    let count = region[1].checked_mul(region[2])?;
    match count > MOST_ROWS {
        true => Some(vec![whole]),
        false => (0..count).map(|nth| at(nth % region[1], nth / region[1])).collect(),
    }
}

fn row(offset: u64, size: u64) -> Option<Vec<Range<u64>>> {
    Some(iter::once(offset..offset.checked_add(size)?).collect())
}

/// A buffer with some of its rows, counted from the start of its allocation. None if they do not
/// fit, and the driver will refuse the command.
fn place(memory: Mem, rows: Option<Vec<Range<u64>>>) -> Option<(Buffer, Vec<Range<u64>>)> {
    let (buffer, rows): (Buffer, _) = (objects::get(memory)?, rows?);
    let shifted = |row: Range<u64>| {
        (row.end <= buffer.size).then(|| buffer.origin + row.start..buffer.origin + row.end)
    };
    let rows = rows.into_iter().map(shifted).collect::<Option<_>>()?;
    Some((buffer, rows))
}

impl Transfer {
    /// None if the call leaves nothing to mark.
    fn of(call: &Call, next: Next) -> Option<Self> {
        let (to, from) = match call.function {
            Function::EnqueueMapBuffer
                if call.args::<EnqueueMapBuffer>().map_flags == cl::MAP_READ =>
            {
                return None;
            }
            Function::EnqueueWriteBuffer
            | Function::EnqueueFillBuffer
            | Function::EnqueueMapBuffer => (
                place(call.arg(Param::buffer), row(call.arg(Param::offset), call.arg(Param::size))),
                None,
            ),
            Function::EnqueueWriteBufferRect => {
                let it: EnqueueWriteBufferRect = call.args();
                let pitches = [it.buffer_row_pitch, it.buffer_slice_pitch];
                (
                    place(
                        it.buffer,
                        rectangle(it.buffer_origin.peek()?, it.region.peek()?, pitches),
                    ),
                    None,
                )
            }
            Function::EnqueueCopyBuffer => {
                let it: EnqueueCopyBuffer = call.args();
                (
                    place(it.dst_buffer, row(it.dst_offset, it.size)),
                    place(it.src_buffer, row(it.src_offset, it.size)),
                )
            }
            Function::EnqueueCopyBufferRect => {
                let it: EnqueueCopyBufferRect = call.args();
                let region = it.region.peek()?;
                let to = rectangle(
                    it.dst_origin.peek()?,
                    region,
                    [it.dst_row_pitch, it.dst_slice_pitch],
                );
                let from = rectangle(
                    it.src_origin.peek()?,
                    region,
                    [it.src_row_pitch, it.src_slice_pitch],
                );
                let is_exact = region[1].saturating_mul(region[2]) <= MOST_ROWS;
                (place(it.dst_buffer, to), place(it.src_buffer, from).filter(|_| is_exact))
            }
            Function::EnqueueCopyImageToBuffer => {
                let it: EnqueueCopyImageToBuffer = call.args();
                objects::get::<ImageExtent>(it.src_image)?;
                let pixel =
                    next.query(Image(it.src_image), cl::IMAGE_ELEMENT_SIZE).number().ok()?;
                let size = it.region.peek()?.into_iter().try_fold(pixel, u64::checked_mul)?;
                (place(it.dst_buffer, row(it.dst_offset, size)), None)
            }
            // Its writes are not known: it is a native kernel, or is only being recorded.
            _ => {
                buffers(call).for_each(|buffer| buffer.allocation.stop_following());
                return None;
            }
        };
        let (to, rows) = to.filter(|(to, _)| !to.allocation.is_wholly_written())?;
        Some(Self { to, rows, from })
    }

    /// Marks the bytes, and returns the commands that it has enqueued for that.
    fn mark(&self, queue: Queue, waits: &[Event], next: Next) -> ClResult<Vec<Owned<Event>>> {
        let (mut written, mut events, driver) = (Vec::new(), Vec::new(), next.driver());
        let from = self.from.as_ref().filter(|_| self.rows.len() <= MOST_COMMANDS);
        // Behind a user event, the copy may run after writes to its source that are not enqueued yet.
        if let Some((from, _)) = from.filter(|_| user_events::any_is_unset()) {
            from.allocation.shadow(next)?;
        }
        for (nth, row) in self.rows.iter().enumerate() {
            let Some((from, source)) = from.map(|(from, rows)| (from, &rows[nth])) else {
                written.push(row.clone());
                continue;
            };
            match from.allocation.written_in(source) {
                WrittenBytes::Ranges(ranges) => {
                    let moved = |at: u64| at - source.start + row.start;
                    written.extend(ranges.iter().map(|it| moved(it.start)..moved(it.end)));
                }
                WrittenBytes::Shadow(shadow) => {
                    let Some(to) = self.to.allocation.shadow(next)? else { break };
                    let mut event = Event::default();
                    driver.invoke(EnqueueCopyBuffer {
                        command_queue: queue,
                        src_buffer: shadow.handle(),
                        dst_buffer: to.handle(),
                        src_offset: source.start,
                        dst_offset: row.start,
                        size: row.end - row.start,
                        event_wait_list: waits.into(),
                        event: Out::from(&mut event),
                    })?;
                    events.push(driver.own(event));
                }
            }
        }
        let Some(shadow) = self.to.allocation.mark(&written) else { return Ok(events) };
        if let (true, [first, .., last]) = (written.len() > MOST_COMMANDS, &written[..]) {
            written = iter::once(first.start..last.end).collect();
        }
        for range in written.into_iter().filter(|range| !range.is_empty()) {
            let mut event = Event::default();
            shadow.fill(
                queue,
                [range.start, range.end - range.start],
                &[WRITTEN],
                waits,
                Out::from(&mut event),
                next,
            )?;
            events.push(driver.own(event));
        }
        Ok(events)
    }
}

/// Those that a call is given.
fn buffers(call: &Call) -> impl Iterator<Item = Buffer> {
    given_handles::of_kind::<Mem>(call).filter_map(objects::get)
}

#[cfg(test)]
mod tests {
    use super::rectangle;

    #[test]
    fn a_rectangle_has_a_range_for_each_row() {
        assert_eq!(rectangle([1, 1, 0], [2, 2, 1], [10, 0]), Some(vec![11..13, 21..23]));
        assert_eq!(rectangle([0, 0, 1], [4, 1, 2], [0, 0]), Some(vec![4..8, 8..12]));
        assert_eq!(rectangle([0; 3], [4, 0, 1], [0, 0]), None);
        assert_eq!(rectangle([0, u64::MAX, 0], [4, 2, 1], [0, 0]), None);
    }
}
