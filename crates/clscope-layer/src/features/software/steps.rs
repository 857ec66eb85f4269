//! The buffer commands that stand in for one image command. The first waits for the program's
//! events, each later one for the one before, and the last gives the program its event.

use std::ptr;

use super::event::{EVENTS, Origin};
use super::layout::Block;
use crate::inside::call::{Call, Next};
use crate::inside::cl;
use crate::inside::query::Coded;
use clscope_spec::function::Function;
use clscope_spec::function::Param;

pub(super) struct Steps {
    next: Next,
    queue: u64,
    /// The length and address of the program's wait list.
    wait_list: [u64; 2],
    /// Where the program wants its event, or 0.
    wanted_event: u64,
    /// The event of the latest step.
    latest: Option<u64>,
    /// That of the first, once there is a later one.
    first: Option<u64>,
}

/// A buffer that we made, which the driver keeps until the commands that use it are done.
pub(super) struct Staging {
    pub(super) handle: u64,
    next: Next,
}

/// The whole buffer that this one is, or is part of, and its offset there.
///
/// # Safety
/// The buffer must be live.
pub(super) unsafe fn root_of(buffer: u64, next: Next) -> Coded<(u64, u64)> {
    // SAFETY: as the caller promises.
    let ask = |name| unsafe { next.number(Function::GetMemObjectInfo, &[buffer, name]) };
    Ok(match ask(cl::MEM_ASSOCIATED_MEMOBJECT)? {
        0 => (buffer, 0),
        root => (root, ask(cl::MEM_OFFSET)?),
    })
}

impl Steps {
    /// # Safety
    /// The call must be an enqueue with valid arguments.
    pub(super) unsafe fn new(call: &Call, next: Next) -> Self {
        let at = call.function.position(Param::num_events_in_wait_list).expect("it is an enqueue");
        Self {
            next,
            queue: call.arguments[0],
            wait_list: [call.arguments[at], call.arguments[at + 1]],
            wanted_event: call.arguments[at + 2],
            latest: None,
            first: None,
        }
    }

    /// Enqueues a command. `middle` is its arguments between the queue and the wait list.
    ///
    /// # Safety
    /// They must be valid for it.
    pub(super) unsafe fn add(&mut self, function: Function, middle: &[u64]) -> Coded<u64> {
        let mut event = 0u64;
        let wait_list = match &self.latest {
            Some(previous) => [1, ptr::from_ref(previous) as u64],
            None => self.wait_list,
        };
        let mut arguments = [&[self.queue], middle, &wait_list, &[&raw mut event as u64]].concat();
        arguments.resize(function.parameters().len(), 0);
        // SAFETY: as the callers of this function and of `new` promise.
        let value = unsafe { self.next.own_call(function, &mut arguments) }.result()?;
        let previous = self.latest.replace(event);
        match self.first {
            None => self.first = previous,
            Some(_) => self.release(previous),
        }
        Ok(value)
    }

    /// Enqueues a command on a rectangle, or else `by_row` with each of `rows`. NVIDIA refuses a
    /// rectangle in a buffer that does not end with a whole row, even one that lies inside it.
    ///
    /// # Safety
    /// The arguments must be valid for their commands.
    pub(super) unsafe fn add_rect(
        &mut self,
        function: Function,
        middle: &[u64],
        by_row: Function,
        mut rows: impl Iterator<Item = [u64; 5]>,
    ) -> Coded<u64> {
        // SAFETY: as the caller promises.
        unsafe {
            match self.add(function, middle) {
                Err(cl::INVALID_VALUE) => rows.try_fold(0, |_, row| self.add(by_row, &row)),
                other => other,
            }
        }
    }

    /// Copies a block of one buffer to a block of the same size in another.
    ///
    /// # Safety
    /// Both handles must be live.
    pub(super) unsafe fn copy(&mut self, from: (u64, &Block), to: (u64, &Block)) -> Coded<u64> {
        // SAFETY: as the caller promises, and the staging buffer has the block's size.
        unsafe {
            let is_one_object = from.0 == to.0;
            let (from, to) = (self.in_root(from)?, self.in_root(to)?);
            if is_one_object || from.0 != to.0 {
                return self.copy_rect(from, to);
            }
            // Within one buffer, a driver takes only one pair of pitches.
            let staging = Staging::new(self.next, from.0, 0, from.1.volume(), 0)?;
            let between = (staging.handle, Block::tight(from.1.size, 0));
            self.copy_rect(from, between)?;
            self.copy_rect(between, to)
        }
    }

    /// The same bytes in the buffer that a sub-buffer is part of. PoCL 3.1 crashes when it copies
    /// a rectangle from or to a sub-buffer.
    unsafe fn in_root(&self, (buffer, block): (u64, &Block)) -> Coded<(u64, Block)> {
        // SAFETY: the buffer is live.
        let (root, offset) = unsafe { root_of(buffer, self.next) }?;
        // Intel's runtime disowns the handle of a released buffer, though sub-buffers keep its bytes.
        // SAFETY: they keep the object too.
        if unsafe { self.next.number(Function::GetMemObjectInfo, &[root, cl::MEM_SIZE]) }.is_err() {
            return Ok((buffer, *block));
        }
        let [x, y, z] = block.origin;
        Ok((root, Block { origin: [x + offset, y, z], ..*block }))
    }

    unsafe fn copy_rect(&mut self, from: (u64, Block), to: (u64, Block)) -> Coded<u64> {
        let ((source, from), (target, to)) = (from, to);
        let boxes = [&from.origin, &to.origin, &from.size].map(|triple| triple.as_ptr() as u64);
        let middle = [&[source, target][..], &boxes, &from.pitches, &to.pitches].concat();
        let rows =
            from.rows().zip(to.rows()).map(|(at, to)| [source, target, at, to, from.size[0]]);
        // SAFETY: both buffers are live, and the blocks outlive the call.
        unsafe {
            self.add_rect(
                Function::EnqueueCopyBufferRect,
                &middle,
                Function::EnqueueCopyBuffer,
                rows,
            )
        }
    }

    /// Hands over the last event, as that of a command of this type.
    pub(super) fn finish(mut self, command_type: u64) {
        if self.wanted_event != 0
            && let Some(event) = self.latest.take()
        {
            EVENTS.insert(
                event,
                Origin { command_type: command_type as u32, first: self.first.take() },
            );
            // SAFETY: as the caller of `new` promises.
            unsafe { (self.wanted_event as *mut u64).write_unaligned(event) };
        }
    }

    fn release(&self, event: Option<u64>) {
        if let Some(event) = event {
            // SAFETY: we hold the only reference.
            unsafe { self.next.own_call(Function::ReleaseEvent, &mut [event]) };
        }
    }
}

impl Drop for Steps {
    fn drop(&mut self) {
        self.release(self.first);
        self.release(self.latest);
    }
}

impl Staging {
    /// A buffer in the context of `image`.
    ///
    /// # Safety
    /// The image must be live, and `host` must suit the flags and the size.
    pub(super) unsafe fn new(
        next: Next,
        image: u64,
        flags: u64,
        size: u64,
        host: u64,
    ) -> Coded<Self> {
        // SAFETY: as the caller promises.
        let handle = unsafe {
            let context = next.number(Function::GetMemObjectInfo, &[image, cl::MEM_CONTEXT])?;
            next.own_call(Function::CreateBuffer, &mut [context, flags, size, host, 0]).result()?
        };
        Ok(Self { handle, next })
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // SAFETY: we hold the only reference.
        unsafe { self.next.own_call(Function::ReleaseMemObject, &mut [self.handle]) };
    }
}
