//! Command queues, and the commands that change no data.

mod buffers;
mod images;
mod launch;
mod mapping;
mod rects;
mod scope;
mod submit;

use std::ptr::null_mut;

pub use images::Color;
pub use mapping::{ImageMapping, Mapping};
pub use scope::Scope;
pub(crate) use submit::enqueue;

use crate::bugs::Bug;
use crate::context::same_context;
use crate::ffi::{Handle, call, counted_list, create, loader_has};
use crate::flags::{MemFlags, MigrationFlags, QueueProperties};
use crate::handle::{Hold, Owned, counted, followed, raw_access};
use crate::query::{self, queries, source};
use crate::{Buffer, Context, Device, Error, Event, Memory, Result, info, object};

/// Commands for one device.
///
/// Each command takes a list of events to `wait` for, often empty, and gives its own [`Event`].
/// Reading, writing and mapping block until they are done. All other commands return at once, and
/// so do the transfers of a [`scope`](Self::scope). Waiting for another queue's event flushes that
/// queue, as the specification demands.
///
/// ```
/// use clscope::{Buffer, Context, Queue, flags::MemFlags};
///
/// let device = clscope::devices()?.remove(0);
/// let context = Context::new(&device)?;
/// let queue = Queue::new(&context, &device)?;
///
/// let buffer = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[1, 2, 3, 4])?;
/// queue.fill(&buffer, 1..3, 0, &[])?;
/// let mut values = [0; 4];
/// queue.read(&buffer, 0, &mut values, &[])?;
/// assert_eq!(values, [1, 0, 0, 4]);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Queue {
    handle: Owned<object::Queue>,
}

counted!(Queue, clRetainCommandQueue, clReleaseCommandQueue, parent: |queue| {
    queue.get(info::queue::Context).ok()?.hold()
});
followed!(Queue);
source!(Queue, object::Queue, clGetCommandQueueInfo, |queue| queue.as_raw());

impl Queue {
    /// A queue that runs its commands in order.
    #[track_caller]
    pub fn new(context: &Context, device: &Device) -> Result<Self> {
        Self::create(context, device, QueueProperties::empty(), None)
    }

    /// A queue that profiles its commands, or runs them out of order.
    #[track_caller]
    pub fn with_properties(
        context: &Context,
        device: &Device,
        properties: QueueProperties,
    ) -> Result<Self> {
        Self::create(context, device, properties, None)
    }

    /// A queue of `size` bytes for kernels to enqueue kernels to. Needs OpenCL 2.0.
    ///
    /// It has the two properties that such a queue must have, besides `properties`.
    #[track_caller]
    pub fn on_device(
        context: &Context,
        device: &Device,
        properties: QueueProperties,
        size: u32,
    ) -> Result<Self> {
        let implied = QueueProperties::ON_DEVICE | QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE;
        Self::create(context, device, properties | implied, Some(size))
    }

    queries!(object::Queue, "info::queue::Properties");

    /// Sends the commands so far to the device.
    #[track_caller]
    pub fn flush(&self) -> Result<()> {
        // SAFETY: the queue is live.
        unsafe { call!(clFlush(self.as_raw())) }
    }

    /// Blocks until the commands so far have ended.
    #[track_caller]
    pub fn finish(&self) -> Result<()> {
        // SAFETY: the queue is live.
        unsafe { call!(clFinish(self.as_raw())) }
    }

    /// An event for when all of `wait` are complete, or, with none, all commands so far.
    ///
    /// Before OpenCL 1.2 it always waits for all commands so far, and later ones wait for `wait`.
    #[track_caller]
    pub fn marker(&self, wait: &[&Event]) -> Result<Event> {
        if loader_has!(clEnqueueMarkerWithWaitList) && self.is_at_least(1, 2)? {
            // SAFETY: the platform has the function.
            return unsafe { enqueue!(self.after(wait), clEnqueueMarkerWithWaitList()) };
        }
        // A newer platform may lack `clEnqueueWaitForEvents`, and PoCL exits in it. Any command can
        // carry the wait list.
        if !wait.is_empty() && self.is_at_least(1, 2)? {
            let context = self.get(info::queue::Context)?;
            let scratch = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[0u8; 2])?;
            self.copy(&scratch, ..1, &scratch, 1, wait)?;
            return self.marker(&[]);
        }
        let (submission, mut event) = (self.after(wait)?, null_mut());
        // SAFETY: every platform has these functions, and the events are live.
        unsafe {
            if let (count @ 1.., list) = submission.wait_list() {
                call!(clEnqueueWaitForEvents(self.as_raw(), count, list))?;
            }
            call!(clEnqueueMarker(self.as_raw(), &mut event))?;
            submission.event("clEnqueueMarker", event)
        }
    }

    /// A [`marker`](Self::marker) that all later commands wait for, even out of order.
    #[track_caller]
    pub fn barrier(&self, wait: &[&Event]) -> Result<Event> {
        if loader_has!(clEnqueueBarrierWithWaitList) && self.is_at_least(1, 2)? {
            // SAFETY: the platform has the function.
            return unsafe { enqueue!(self.after(wait), clEnqueueBarrierWithWaitList()) };
        }
        let event = self.marker(wait)?;
        // SAFETY: every platform has this function.
        unsafe { call!(clEnqueueBarrier(self.as_raw())) }?;
        Ok(event)
    }

    /// Moves memory objects to this queue's device, or with
    /// [`HOST`](MigrationFlags::HOST) to the host, ahead of their use. Needs OpenCL 1.2.
    #[track_caller]
    pub fn migrate(
        &self,
        objects: &[&Memory],
        flags: MigrationFlags,
        wait: &[&Event],
    ) -> Result<Event> {
        self.get(info::queue::Context)?.require("clEnqueueMigrateMemObjects", 1, 2)?;
        let handles = self.own_all(objects)?;
        let (count @ 1.., list) = counted_list(&handles) else {
            return self.marker(wait);
        };
        // SAFETY: the platform has the function, and the objects are live ones of this context.
        unsafe { enqueue!(self.after(wait), clEnqueueMigrateMemObjects(count, list, flags.raw())) }
    }

    raw_access!("cl_command_queue", handle);

    fn wrap(handle: Owned<object::Queue>) -> Self {
        Self { handle }
    }

    #[inline]
    pub(crate) fn hold(&self) -> Hold {
        self.handle.hold()
    }

    pub(crate) fn has(&self, wanted: QueueProperties) -> bool {
        self.get(info::queue::Properties).is_ok_and(|properties| properties.contains(wanted))
    }

    #[track_caller]
    fn create(
        context: &Context,
        device: &Device,
        properties: QueueProperties,
        size: Option<u32>,
    ) -> Result<Self> {
        const CALL: &str = "clCreateCommandQueueWithProperties";
        context.require_device(device)?;
        if properties.contains(QueueProperties::ON_DEVICE) {
            context.require(CALL, 2, 0)?;
            if device.get(info::device::QueueOnDeviceMaxSize).unwrap_or(0) == 0 {
                return Err(Error::unsupported(CALL, "a device with queues of its own"));
            }
        }
        let mut list = vec![info::queue::Properties.property().code().into(), properties.raw()];
        if let Some(size) = size {
            list.extend([info::queue::Size.property().code(), size].map(u64::from));
        }
        list.push(0);
        // The older call makes no queue on the device.
        let is_recent = properties.contains(QueueProperties::ON_DEVICE)
            || loader_has!(clCreateCommandQueueWithProperties) && context.is_at_least(2, 0)?;
        let (owner, id) = (context.as_raw(), device.as_raw());
        // SAFETY: the platform has the function, the device is the context's, and the list ends
        // with zero.
        unsafe {
            let created = if is_recent {
                create!(clCreateCommandQueueWithProperties(owner, id, list.as_ptr()))
            } else {
                create!(clCreateCommandQueue(owner, id, properties.raw()))
            };
            match created {
                Ok(raw) => Ok(Self::made(raw, context.hold())),
                Err(error) => Err(explain_properties(error, device, properties)),
            }
        }
    }

    #[track_caller]
    fn is_at_least(&self, major: u32, minor: u32) -> Result<bool> {
        self.get(info::queue::Context)?.is_at_least(major, minor)
    }

    #[track_caller]
    pub(crate) fn raw_context(&self) -> Result<Handle> {
        query::raw_link(self, info::queue::Context)
    }

    /// Whether its context is the one at this address.
    pub(crate) fn is_of(&self, context: usize) -> bool {
        self.raw_context().is_ok_and(|own| own.addr() == context)
    }

    #[track_caller]
    fn has_bug(&self, bug: Bug) -> Result<bool> {
        self.get(info::queue::Context)?.has_bug(bug)
    }

    /// The raw handle of a memory object, if it is of this queue's context.
    #[track_caller]
    pub(crate) fn own(&self, memory: &Memory) -> Result<Handle> {
        same_context("the memory object", memory.raw_context()?, "the queue", self.raw_context()?)?;
        Ok(memory.as_raw())
    }

    #[track_caller]
    pub(crate) fn own_all(&self, objects: &[&Memory]) -> Result<Vec<Handle>> {
        // A closure would take the caller's place in the error.
        let mut handles = Vec::with_capacity(objects.len());
        for object in objects {
            handles.push(self.own(object)?);
        }
        Ok(handles)
    }
}

fn explain_properties(error: Error, device: &Device, wanted: QueueProperties) -> Error {
    match device.get(info::device::QueueOnHostProperties) {
        Ok(offered)
            if !offered.contains(wanted) && !wanted.contains(QueueProperties::ON_DEVICE) =>
        {
            error.because(format!("the device has no queues with {}", wanted.without(offered)))
        }
        _ => error,
    }
}

/// The event of a blocking transfer, unless the transfer failed. Some drivers return success from
/// one whose wait list had failed, and have moved nothing.
#[track_caller]
fn finished(event: Event) -> Result<Event> {
    event.wait()?;
    Ok(event)
}
