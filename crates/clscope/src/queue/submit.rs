//! The steps before and after every `clEnqueue*` call.

use super::Queue;
use crate::context::same_context;
use crate::event::gates::{self, Locked};
use crate::ffi::{Handle, counted_list, created};
use crate::{Event, Result};

/// Calls a `clEnqueue*` function with its first argument and its last three left out, and returns
/// the event. It needs an `unsafe` block.
macro_rules! enqueue {
    ($submission:expr, $name:ident($($argument:expr),* $(,)?)) => {{
        let submission = $submission?;
        let (queue, (count, list)) = (submission.queue.as_raw(), submission.wait_list());
        let mut event = std::ptr::null_mut();
        match $crate::ffi::call!($name(queue, $($argument,)* count, list, &mut event)) {
            Ok(()) => submission.event(stringify!($name), event),
            Err(error) => Err(error),
        }
    }};
}
pub(crate) use enqueue;

/// A command that is about to be enqueued, and whose wait list has been checked.
pub(crate) struct Submission<'a> {
    pub(crate) queue: &'a Queue,
    wait: &'a [&'a Event],
    handles: Vec<Handle>,
    gates: Option<Locked>,
}

impl Queue {
    /// Prepares a command that does not block.
    #[inline]
    #[track_caller]
    pub(crate) fn after<'a>(&'a self, wait: &'a [&'a Event]) -> Result<Submission<'a>> {
        let mut gates = Locked::new();
        let mut handles = self.checked(wait)?;
        if let Some(gates) = &mut gates
            && let Some(single) = gates.single_event(self, wait)?
        {
            handles = vec![single];
        }
        Ok(Submission { queue: self, wait, handles, gates })
    }

    /// Prepares a transfer or a mapping, which may block.
    #[track_caller]
    pub(super) fn transfer_after<'a>(
        &'a self,
        wait: &'a [&'a Event],
        is_blocking: bool,
    ) -> Result<Submission<'a>> {
        if !is_blocking {
            return self.after(wait);
        }
        gates::wait_until_open(self, wait);
        Ok(Submission { queue: self, wait, handles: self.checked(wait)?, gates: None })
    }

    /// The raw handles of events, if they are of this queue's context and have not failed.
    #[inline]
    #[track_caller]
    fn checked(&self, events: &[&Event]) -> Result<Vec<Handle>> {
        let mut handles = Vec::new();
        for event in events {
            same_context("an event", event.raw_context()?, "the queue", self.raw_context()?)?;
            // Behind an event that has already failed, PoCL 3.1 hangs and PoCL 7.1 runs the command.
            event.require_no_failure()?;
            // A driver may hold another queue's command back for ever, until that is flushed.
            event.flush_unless_on(self)?;
            handles.push(event.as_raw());
        }
        Ok(handles)
    }
}

impl Submission<'_> {
    #[inline]
    pub(crate) fn wait_list(&self) -> (u32, *const Handle) {
        counted_list(&self.handles)
    }

    /// Whether the command needs an event even if the caller wants none.
    #[inline]
    pub(super) fn needs_event(&self) -> bool {
        self.gates.as_ref().is_some_and(|gates| gates.need_event(self.wait))
    }

    /// # Safety
    ///
    /// `call` has just enqueued this command, and returned `raw` as its event.
    #[inline]
    #[track_caller]
    pub(crate) unsafe fn event(self, call: &'static str, raw: Handle) -> Result<Event> {
        // SAFETY: such a call returns a reference.
        let event = unsafe { Event::made(created(call, raw, 0)?, self.queue.hold()) };
        if let Some(gates) = self.gates {
            gates.add(&event, self.queue, self.wait);
        }
        Ok(event)
    }
}
