//! A buffer of the sanitizer's, which neither the program nor another feature sees.

use clscope_spec::cl;

use crate::call::args::{CreateBuffer, EnqueueFillBuffer};
use crate::call::{ClResult, Context, Event, HostPtr, Mem, Out, Queue};
use crate::chain::{Next, Owned};
use crate::tracking::HiddenReference;

pub(super) struct OwnBuffer {
    _context_reference: Option<HiddenReference>,
    buffer: Owned<Mem>,
}

impl OwnBuffer {
    pub(super) fn empty(context: Context, size: u64, next: Next) -> ClResult<Self> {
        Self::new(CreateBuffer { context, flags: 0, size, host_ptr: HostPtr::NULL }, next)
    }

    pub(super) fn with_contents(context: Context, contents: &[u8], next: Next) -> ClResult<Self> {
        // SAFETY: the driver copies `size` bytes during the call.
        let host_ptr = unsafe { HostPtr::new(contents.as_ptr() as u64) };
        let (flags, size) = (cl::MEM_COPY_HOST_PTR, contents.len() as u64);
        Self::new(CreateBuffer { context, flags, size, host_ptr }, next)
    }

    fn new(arguments: CreateBuffer, next: Next) -> ClResult<Self> {
        let (context, driver) = (arguments.context, next.driver());
        let count = driver.query(context, cl::CONTEXT_REFERENCE_COUNT);
        let (buffer, is_counted) = count.rises_during(|| driver.invoke(arguments));
        let buffer = driver.own(buffer?);
        Ok(Self { _context_reference: is_counted.then(|| HiddenReference::new(context)), buffer })
    }

    pub(super) fn handle(&self) -> Mem {
        self.buffer.handle()
    }

    /// Enqueues a fill of some of its bytes.
    pub(super) fn fill(
        &self,
        command_queue: Queue,
        [offset, size]: [u64; 2],
        pattern: &[u8],
        waits: &[Event],
        event: Out<Event>,
        next: Next,
    ) -> ClResult<()> {
        let (buffer, pattern, event_wait_list) = (self.handle(), pattern.into(), waits.into());
        let fill = EnqueueFillBuffer {
            command_queue,
            buffer,
            pattern,
            offset,
            size,
            event_wait_list,
            event,
        };
        next.driver().invoke(fill)
    }
}
