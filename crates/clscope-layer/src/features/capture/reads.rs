//! Reads device memory to the host, a few megabytes at a time.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::{array, mem};

use clscope_protocol::capture::{CHUNK_BYTES, Step};
use clscope_spec::cl;
use twox_hash::XxHash3_128;

use crate::call::args::{
    CreateBuffer, EnqueueCopyBuffer, EnqueueCopyImageToBuffer, EnqueueReadBuffer, EnqueueReadImage,
    EnqueueSVMMemcpy,
};
use crate::call::{ClResult, Event, HostPtr, Mem, Out, Queue};
use crate::chain::{Next, Owned};
use crate::pending::Progress;
use crate::sys::lock;

const LARGEST_AREA: u64 = 4 << 20;
const MOST_SPARES: usize = 16;

/// The host memory of earlier reads. Fresh pages would cost more than the copy into them.
static SPARES: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
static BYTES_IN_USE: AtomicU64 = AtomicU64::new(0);

/// The bytes of all reads that exist.
pub(super) fn bytes_in_use() -> u64 {
    BYTES_IN_USE.load(Relaxed)
}

/// What one command reads.
#[derive(Clone, Copy)]
pub(super) struct Area {
    place: Place,
    pub(super) size: u64,
    /// Its flags forbid the host to read it, so it is copied to a buffer first.
    is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Buffer { buffer: Mem, offset: u64 },
    Image { image: Mem, origin: [u64; 3], region: [u64; 3] },
    Svm { address: u64 },
}

/// The start and the length of each part of `whole`, of which none is longer than `most`.
fn parts(whole: Range<u64>, most: u64) -> impl Iterator<Item = (u64, u64)> + Clone {
    let end = whole.end;
    whole.step_by(most as usize).map(move |start| (start, most.min(end - start)))
}

impl Area {
    fn new(place: Place, size: u64, flags: u64) -> Self {
        let is_hidden = flags & (cl::MEM_HOST_NO_ACCESS | cl::MEM_HOST_WRITE_ONLY) != 0;
        Self { place, size, is_hidden }
    }

    pub(super) fn of_buffer(
        buffer: Mem,
        flags: u64,
        bytes: Range<u64>,
    ) -> impl Iterator<Item = Self> {
        parts(bytes, LARGEST_AREA)
            .map(move |(offset, size)| Self::new(Place::Buffer { buffer, offset }, size, flags))
    }

    pub(super) fn of_svm(addresses: Range<u64>) -> impl Iterator<Item = Self> {
        parts(addresses, LARGEST_AREA)
            .map(|(address, size)| Self::new(Place::Svm { address }, size, 0))
    }

    /// Whole slices if they fit, or else whole rows, or else parts of a row.
    pub(super) fn of_image(
        image: Mem,
        flags: u64,
        extent: [u64; 3],
        pixel_bytes: u64,
    ) -> Vec<Self> {
        let [across, down, deep] = array::from_fn(|axis| {
            let stride = extent[..axis].iter().product::<u64>() * pixel_bytes;
            parts(0..extent[axis], (LARGEST_AREA / stride.max(1)).max(1))
        });
        let mut areas = Vec::new();
        for (z, depth) in deep {
            for (y, height) in down.clone() {
                for (x, width) in across.clone() {
                    let (origin, region) = ([x, y, z], [width, height, depth]);
                    let size = width * height * depth * pixel_bytes;
                    areas.push(Self::new(Place::Image { image, origin, region }, size, flags));
                }
            }
        }
        areas
    }

    /// Enqueues a copy to a new buffer, and returns that with the copy's event.
    fn copy(
        self,
        command_queue: Queue,
        waits: &[Event],
        next: Next,
    ) -> ClResult<(Owned<Mem>, Owned<Event>)> {
        let context = next.query(command_queue, cl::QUEUE_CONTEXT).value()?;
        let (size, host_ptr) = (self.size, HostPtr::NULL);
        let copy = next.own(next.invoke(CreateBuffer { context, flags: 0, size, host_ptr })?);
        let (dst_buffer, dst_offset, mut copied) = (copy.handle(), 0, Event::default());
        let (event_wait_list, event) = (waits.into(), Out::from(&mut copied));
        match &self.place {
            &Place::Buffer { buffer: src_buffer, offset: src_offset } => {
                next.invoke(EnqueueCopyBuffer {
                    command_queue,
                    src_buffer,
                    dst_buffer,
                    src_offset,
                    dst_offset,
                    size,
                    event_wait_list,
                    event,
                })
            }
            Place::Image { image, origin, region } => next.invoke(EnqueueCopyImageToBuffer {
                command_queue,
                src_image: *image,
                dst_buffer,
                src_origin: origin.into(),
                region: region.into(),
                dst_offset,
                event_wait_list,
                event,
            }),
            Place::Svm { .. } => unreachable!("the host may read all of it"),
        }?;
        Ok((copy, next.own(copied)))
    }
}

/// A read that has been enqueued.
pub(super) struct Read {
    pub(super) event: Arc<Owned<Event>>,
    pub(super) size: u64,
    /// The driver writes the front of it until the event has ended.
    room: Vec<u8>,
    /// The copy that is being read, if any. Some drivers do not keep it alive themselves.
    _copy: Option<Owned<Mem>>,
    next: Next,
}

impl Read {
    pub(super) fn enqueue(
        area: Area,
        command_queue: Queue,
        waits: &[Event],
        next: Next,
    ) -> ClResult<Self> {
        let copied = area.is_hidden.then(|| area.copy(command_queue, waits, next)).transpose()?;
        let after_copy = copied.as_ref().map(|(_, event)| event.handle());
        let (place, waits) = match &copied {
            Some((copy, _)) => {
                (Place::Buffer { buffer: copy.handle(), offset: 0 }, after_copy.as_slice())
            }
            None => (area.place, waits),
        };
        let (size, mut read) = (area.size, Event::default());
        let mut room = lock(&SPARES).pop().unwrap_or_default();
        room.resize(room.len().max(size as usize), 0);
        // SAFETY: it has `size` bytes, and is kept until the read has ended.
        let ptr = unsafe { HostPtr::new(room.as_mut_ptr() as u64) };
        let (event_wait_list, event) = (waits.into(), Out::from(&mut read));
        match &place {
            &Place::Buffer { buffer, offset } => next.invoke(EnqueueReadBuffer {
                command_queue,
                buffer,
                blocking_read: 0,
                offset,
                size,
                ptr,
                event_wait_list,
                event,
            }),
            Place::Image { image, origin, region } => next.invoke(EnqueueReadImage {
                command_queue,
                image: *image,
                blocking_read: 0,
                origin: origin.into(),
                region: region.into(),
                row_pitch: 0,
                slice_pitch: 0,
                ptr,
                event_wait_list,
                event,
            }),
            &Place::Svm { address } => next.invoke(EnqueueSVMMemcpy {
                command_queue,
                blocking_copy: 0,
                dst_ptr: ptr,
                // SAFETY: it is in an allocation that the launch uses, which must outlast that.
                src_ptr: unsafe { HostPtr::new(address) },
                size,
                event_wait_list,
                event,
            }),
        }?;
        BYTES_IN_USE.fetch_add(size, Relaxed);
        let (event, _copy) = (Arc::new(next.own(read)), copied.map(|(copy, _)| copy));
        Ok(Self { event, size, room, _copy, next })
    }

    pub(super) fn progress(&self) -> Progress {
        Progress::of(self.event.handle(), self.next)
    }

    /// What the supervisor is told once it is complete. The address holds while `self` lasts.
    pub(super) fn to_step(&self, memory: usize) -> Step {
        let bytes = &self.room[..self.size as usize];
        let hashes = bytes.chunks(CHUNK_BYTES).map(XxHash3_128::oneshot).collect();
        Step::Piece { memory, address: bytes.as_ptr() as u64, length: bytes.len(), hashes }
    }
}

impl Drop for Read {
    fn drop(&mut self) {
        BYTES_IN_USE.fetch_sub(self.size, Relaxed);
        let room = mem::take(&mut self.room);
        if self.progress() == Progress::Pending {
            // The driver has yet to write it.
            return mem::forget(room);
        }
        let mut spares = lock(&SPARES);
        if spares.len() < MOST_SPARES {
            spares.push(room);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Area, LARGEST_AREA, Mem, Place};

    #[test]
    fn an_image_is_read_in_order_and_in_small_parts_whatever_its_shape() {
        for extent in [[3, 2, 1], [1 << 20, 1, 1], [1000, 700, 1], [600, 500, 3], [64, 64, 200]] {
            let mut read = 0;
            for Area { place, size, .. } in Area::of_image(Mem::default(), 0, extent, 16) {
                let Place::Image { origin: [x, y, z], .. } = place else { panic!("{place:?}") };
                assert_eq!(((z * extent[1] + y) * extent[0] + x) * 16, read, "{extent:?}");
                assert!(size <= LARGEST_AREA);
                read += size;
            }
            assert_eq!(read, extent.iter().product::<u64>() * 16);
        }
    }
}
