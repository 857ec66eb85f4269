//! The buffer commands that stand in for one image command. The first waits for the program's
//! events, each later one for the one before, and the last gives the program its event.

use clscope_spec::cl;
use clscope_spec::function::Param;

use super::event::ImageCommand;
use super::layout::Block;
use crate::call::args::{CreateBuffer, EnqueueCopyBuffer, EnqueueCopyBufferRect};
use crate::call::{Call, ClResult, Event, HostPtr, List, Mem, Out, Queue};
use crate::chain::{Next, Owned};
use crate::objects;

pub(super) struct Steps<'a> {
    next: Next,
    /// The queue, the wait list and the event of the program's call.
    whole: Step<'a>,
    /// The event of the latest step.
    latest: Option<Owned<Event>>,
    /// That of the first, once there is a later one.
    first: Option<Owned<Event>>,
}

/// The arguments that put a command in its place.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) command_queue: Queue,
    pub(super) event_wait_list: List<'a, Event>,
    pub(super) event: Out<'a, Event>,
}

/// A buffer in the context of `image`, which the driver keeps until its commands are done. It has
/// a copy of `contents` unless that is empty.
pub(super) fn staging_buffer(
    image: Mem,
    flags: u64,
    size: u64,
    contents: &[u8],
    next: Next,
) -> ClResult<Owned<Mem>> {
    let context = next.query(image, cl::MEM_CONTEXT).value()?;
    let (flags, host_ptr) = match contents.get(..size as usize) {
        Some(bytes) => {
            // SAFETY: the slice has that size, and with this flag the driver copies it at once.
            (flags | cl::MEM_COPY_HOST_PTR, unsafe { HostPtr::new(bytes.as_ptr() as u64) })
        }
        None => (flags, HostPtr::NULL),
    };
    Ok(next.own(next.invoke(CreateBuffer { context, flags, size, host_ptr })?))
}

impl<'a> Steps<'a> {
    pub(super) fn new(call: &Call<'a>, next: Next) -> Self {
        let whole = Step {
            command_queue: call.arg(Param::command_queue),
            event_wait_list: call.arg(Param::event_wait_list),
            event: call.arg(Param::event),
        };
        Self { next, whole, latest: None, first: None }
    }

    /// Has `enqueue` add a command.
    pub(super) fn add<T>(&mut self, enqueue: impl FnOnce(Step) -> ClResult<T>) -> ClResult<T> {
        let (mut event, previous) =
            (Event::default(), self.latest.as_ref().map(|it| [it.handle()]));
        let event_wait_list =
            previous.as_ref().map_or(self.whole.event_wait_list, |it| it[..].into());
        let value = enqueue(Step { event_wait_list, event: Out::from(&mut event), ..self.whole })?;
        let previous = self.latest.replace(self.next.own(event));
        self.first = self.first.take().or(previous);
        Ok(value)
    }

    /// Adds a command on a rectangle, or else one on each row, by its offsets on both sides. NVIDIA
    /// refuses a rectangle in a buffer that does not end with a whole row, even one that lies inside it.
    pub(super) fn add_rect(
        &mut self,
        [one, other]: [&Block; 2],
        rect: impl FnOnce(Step) -> ClResult<()>,
        row: impl Fn(Step, (u64, u64)) -> ClResult<()>,
    ) -> ClResult<()> {
        match self.add(rect) {
            Err(cl::INVALID_VALUE) => {
                one.rows().zip(other.rows()).try_for_each(|at| self.add(|step| row(step, at)))
            }
            other => other,
        }
    }

    /// Copies a block of one buffer to a block of the same size in another.
    pub(super) fn copy(&mut self, from: (Mem, &Block), to: (Mem, &Block)) -> ClResult<()> {
        let is_one_object = from.0 == to.0;
        let (from, to) = (self.in_root(from)?, self.in_root(to)?);
        if is_one_object || from.0 != to.0 {
            return self.copy_rect(from, to);
        }
        // Within one buffer, a driver takes only one pair of pitches.
        let staging = staging_buffer(from.0, 0, from.1.volume(), &[], self.next)?;
        let between = (staging.handle(), Block::tight(from.1.size, 0));
        self.copy_rect(from, between)?;
        self.copy_rect(between, to)
    }

    /// The same bytes in the buffer that a sub-buffer is part of. PoCL 3.1 crashes when it copies
    /// a rectangle from or to a sub-buffer.
    fn in_root(&self, (buffer, block): (Mem, &Block)) -> ClResult<(Mem, Block)> {
        let (root, offset) = self.next.root_of(buffer)?;
        // Intel's runtime disowns the handle of a released buffer, though sub-buffers keep its bytes.
        if self.next.query(root, cl::MEM_SIZE).number().is_err() {
            return Ok((buffer, *block));
        }
        let [x, y, z] = block.origin;
        Ok((root, Block { origin: [x + offset, y, z], ..*block }))
    }

    fn copy_rect(
        &mut self,
        (src_buffer, from): (Mem, Block),
        (dst_buffer, to): (Mem, Block),
    ) -> ClResult<()> {
        let next = self.next;
        let rect = |Step { command_queue, event_wait_list, event }: Step| {
            next.invoke(EnqueueCopyBufferRect {
                command_queue,
                src_buffer,
                dst_buffer,
                src_origin: (&from.origin).into(),
                dst_origin: (&to.origin).into(),
                region: (&from.size).into(),
                src_row_pitch: from.pitches[0],
                src_slice_pitch: from.pitches[1],
                dst_row_pitch: to.pitches[0],
                dst_slice_pitch: to.pitches[1],
                event_wait_list,
                event,
            })
        };
        let row = |Step { command_queue, event_wait_list, event }: Step,
                   (src_offset, dst_offset)| {
            let size = from.size[0];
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
        };
        self.add_rect([&from, &to], rect, row)
    }

    /// Hands over the last event, as that of a command of this type.
    pub(super) fn finish(self, command_type: u64) {
        if let Some(latest) = self.latest.filter(|_| !self.whole.event.is_null()) {
            objects::insert(latest.handle(), ImageCommand { command_type, first: self.first });
            self.whole.event.set(latest.into_handle());
        }
    }
}
