//! Events: waiting for commands, timing them, and holding them back.

pub(crate) mod gates;

use std::ops::Deref;
use std::time::Duration;

use crate::enums::ExecutionStatus;
use crate::ffi::{Handle, call, create};
use crate::flags::QueueProperties;
use crate::handle::{Owned, counted, raw_access};
use crate::query::{self, queries, source};
use crate::{Context, Error, ErrorCode, ErrorKind, Queue, Result, info, object};

/// The progress of one command. Dropping it does not stop the command.
///
/// ```
/// use clscope::flags::{MemFlags, QueueProperties};
/// use clscope::{Buffer, Context, Queue};
/// # let device = clscope::devices()?.remove(0);
/// # let context = Context::new(&device)?;
///
/// let queue = Queue::with_properties(&context, &device, QueueProperties::PROFILING_ENABLE)?;
/// let buffer = Buffer::<f32>::new(&context, MemFlags::READ_WRITE, 1 << 20)?;
/// let filled = queue.fill(&buffer, .., 1.0, &[])?;
/// filled.wait()?;
/// println!("the fill took {:?}", filled.profile()?.running);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    handle: Owned<object::Event>,
}

/// How long a command spent in each state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// In the queue, until the host submitted it to the device.
    pub queued: Duration,
    /// Submitted, until the device started it.
    pub submitted: Duration,
    /// Running on the device.
    pub running: Duration,
}

counted!(Event, clRetainEvent, clReleaseEvent, parent: |event| {
    match event.get(info::event::CommandQueue).ok()? {
        Some(queue) => queue.hold(),
        None => event.get(info::event::Context).ok()?.hold(),
    }
});
source!(Event, object::Event, clGetEventInfo, |event| event.as_raw());
source!(Event, object::Profiling, clGetEventProfilingInfo, |event| event.as_raw());

impl Event {
    /// Blocks until the command has ended. Fails if the command did.
    #[track_caller]
    pub fn wait(&self) -> Result<()> {
        // SAFETY: the list holds one live event.
        let waited = unsafe { call!(clWaitForEvents(1, &self.as_raw())) };
        // OpenCL 1.0 has no code for a wait that ends because the command failed.
        self.require_no_failure().and(waited)
    }

    /// How long the command took. It must be complete, on a queue with
    /// [`PROFILING_ENABLE`](QueueProperties::PROFILING_ENABLE).
    #[track_caller]
    pub fn profile(&self) -> Result<Profile> {
        self.require_times()?;
        let queued = self.get(info::profiling::Queued)?;
        let submit = self.get(info::profiling::Submit)?;
        let start = self.get(info::profiling::Start)?;
        let end = self.get(info::profiling::End)?;
        // Some drivers take the times from two clocks, so they can be out of order.
        let between = |from: u64, to: u64| Duration::from_nanos(to.saturating_sub(from));
        Ok(Profile {
            queued: between(queued, submit),
            submitted: between(submit, start),
            running: between(start, end),
        })
    }

    queries!(object::Event | object::Profiling, "info::event::CommandExecutionStatus");

    raw_access!("cl_event", handle);

    fn wrap(handle: Owned<object::Event>) -> Self {
        Self { handle }
    }

    /// A negative status is an error code, and one above zero a command that has yet to end.
    #[track_caller]
    pub(crate) fn status(&self) -> Result<ExecutionStatus> {
        self.get(info::event::CommandExecutionStatus)
    }

    #[track_caller]
    fn new_user(context: &Context) -> Result<Self> {
        context.require("clCreateUserEvent", 1, 1)?;
        // SAFETY: the platform has the function, which gives a reference.
        unsafe { Ok(Self::made(create!(clCreateUserEvent(context.as_raw()))?, context.hold())) }
    }

    /// It comes from [`new_user`](Self::new_user).
    #[track_caller]
    fn set_status(&self, status: i32) -> Result<()> {
        // SAFETY: this is a live user event, so its platform has the function.
        unsafe { call!(clSetUserEventStatus(self.as_raw(), status)) }
    }

    fn is_pending(&self) -> bool {
        self.status().is_ok_and(|status| status.raw() > 0)
    }

    fn is_complete(&self) -> bool {
        self.status().is_ok_and(|status| status == ExecutionStatus::COMPLETE)
    }

    fn has_failed(&self) -> bool {
        self.status().is_ok_and(|status| status.raw() < 0)
    }

    #[track_caller]
    pub(crate) fn require_no_failure(&self) -> Result<()> {
        let status = self.status()?.raw();
        if status >= 0 {
            return Ok(());
        }
        let command = self.get(info::event::CommandType)?;
        let code = ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
        let fault = format!("{command} ended with status {}", ErrorCode::from_raw(status));
        Err(Error::new(ErrorKind::Command, fault).with_code(code))
    }

    /// Sends its command to the device, unless that is on the queue `except`.
    #[track_caller]
    pub(crate) fn flush_unless_on(&self, except: &Queue) -> Result<()> {
        let queue = query::raw_link(self, info::event::CommandQueue)?;
        if queue.is_null() || queue == except.as_raw() {
            return Ok(());
        }
        // SAFETY: an event keeps its queue alive.
        unsafe { call!(clFlush(queue)) }
    }

    /// Its `cl_context`, which on OpenCL 1.0 only its queue knows.
    #[track_caller]
    pub(crate) fn raw_context(&self) -> Result<Handle> {
        query::raw_link(self, info::event::Context)
            .or_else(|error| self.get(info::event::CommandQueue)?.ok_or(error)?.raw_context())
    }

    /// Some drivers answer with zeros where they have no times.
    #[track_caller]
    pub(crate) fn require_times(&self) -> Result<()> {
        let (fault, help) = match self.get(info::event::CommandQueue)? {
            None => ("a user event has no times", "time the commands that wait for it"),
            Some(queue) if !queue.has(QueueProperties::PROFILING_ENABLE) => (
                "the queue was made without CL_QUEUE_PROFILING_ENABLE",
                "make it with `Queue::with_properties`",
            ),
            Some(_) if self.status()? != ExecutionStatus::COMPLETE => {
                ("the command is not complete", "wait for the event first")
            }
            Some(_) => return Ok(()),
        };
        Err(Error::refused(ErrorCode::PROFILING_INFO_NOT_AVAILABLE, fault).with_help(help))
    }
}

/// An event that the host completes, to hold back the commands that wait for it.
///
/// One that is dropped before it is complete fails, so that nothing waits for it for ever. Intel's CPU
/// runtime cannot survive that on an out-of-order queue, where commands behind one are refused.
///
/// ```
/// # use clscope::{Buffer, Context, Queue, UserEvent, flags::MemFlags};
/// # let device = clscope::devices()?.remove(0);
/// # let context = Context::new(&device)?;
/// # let queue = Queue::new(&context, &device)?;
/// # let buffer = Buffer::<u32>::new(&context, MemFlags::READ_WRITE, 16)?;
/// let go = UserEvent::new(&context)?;
/// let filled = queue.fill(&buffer, .., 7, &[&go])?;
/// go.complete()?;
/// filled.wait()?;
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Debug)]
pub struct UserEvent {
    event: Event,
    is_set: bool,
}

impl UserEvent {
    /// An event that is not yet complete. Needs OpenCL 1.1.
    #[track_caller]
    pub fn new(context: &Context) -> Result<Self> {
        let event = Event::new_user(context)?;
        gates::add(&event, context)?;
        Ok(Self { event, is_set: false })
    }

    /// Lets the commands that wait for it run.
    #[track_caller]
    pub fn complete(mut self) -> Result<()> {
        self.set(ExecutionStatus::COMPLETE.raw())
    }

    /// Ends the commands that wait for it, without running them. `code` is negative.
    #[track_caller]
    pub fn fail(mut self, code: ErrorCode) -> Result<()> {
        if code.raw() >= 0 {
            let message = format!("{} is no error code: those are negative", code.raw());
            return Err(Error::refused(ErrorCode::INVALID_VALUE, message));
        }
        self.set(code.raw())
    }

    #[track_caller]
    fn set(&mut self, status: i32) -> Result<()> {
        self.is_set = true;
        gates::set(&self.event, status)
    }
}

impl Deref for UserEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

impl Drop for UserEvent {
    fn drop(&mut self) {
        if !self.is_set {
            // It fails only if other code has set the status, which serves as well.
            let _ = self.set(ErrorCode::INVALID_EVENT.raw());
        }
    }
}
