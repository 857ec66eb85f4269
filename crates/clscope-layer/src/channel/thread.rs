//! Each thread's ring, from its first call to its end.

use std::cell::{Cell, Ref, RefCell};
use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Release};

use clscope_protocol::events::{Exiting, ModulesLoaded, ScriptFrame, ThreadStarted};
use clscope_protocol::{Clock, Message, Module, Request, ThreadRing};
use clscope_spec::function::Function;

use super::connection::Connection;
use super::process::Process;
use crate::call::{return_writer, take_writer};
use crate::stacks::{Entry, Runtimes, Traced, Tracer};
use crate::sys::{self, NoCancellation, linker, small_stack, thread_sanitizer};

thread_local! {
    // Without a destructor, so that it can still be used from other libraries' destructors.
    static CURRENT: Cell<*mut Thread> = const { Cell::new(ptr::null_mut()) };
}

pub(crate) struct Thread {
    pub(crate) process: &'static Process,
    pub(crate) ring: &'static ThreadRing,
    /// The kernel's id for it.
    pub(crate) id: u32,
    pub(crate) has_small_stack: bool,
    is_stopped: Cell<bool>,
    /// The length of its conversations, until someone takes that.
    pub(crate) stopped_ticks: Cell<u64>,
    /// Where the call in progress has entered the interposer, unless it has taken a fast path.
    entry: Cell<Option<Entry>>,
    /// Whether the tracer's stack is that call's.
    has_stack: Cell<bool>,
    tracer: RefCell<Tracer>,
}

/// While this lasts, a thread's stack is that of the call which has begun.
pub(crate) struct Entered<'a> {
    thread: &'a Thread,
    outer: Option<Entry>,
}

impl Drop for Entered<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.thread.entry.set(self.outer);
        self.thread.has_stack.set(false);
    }
}

/// A thread's conversation with the supervisor. It has one at a time.
pub(crate) struct Stop<'a> {
    thread: &'a Thread,
    pub(crate) connection: Connection,
    start: u64,
}

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        let Self { thread, start, .. } = *self;
        thread.is_stopped.set(false);
        thread.stopped_ticks.update(|ticks| ticks + thread.now().saturating_sub(start));
    }
}

impl Thread {
    /// This thread, if it has made a call and is followed. The borrow must end before it does.
    #[inline(always)]
    pub(crate) fn current<'a>() -> Option<&'a Self> {
        // SAFETY: it is null, or a box that only this thread's exit frees.
        unsafe { CURRENT.get().as_ref() }.filter(|thread| !thread.process.is_abandoned())
    }

    /// This thread, unless the call in progress is one that the supervisor has asked for.
    pub(crate) fn unless_stopped<'a>() -> Option<&'a Self> {
        Self::current().filter(|thread| !thread.is_stopped())
    }

    /// The thread that runs the exit handlers of a followed process. It may have made no call.
    pub(crate) fn exiting<'a>() -> Option<&'a Self> {
        Self::current().or_else(|| Process::has_begun().then(Self::start)?)
    }

    /// Starts to follow this thread, if there is a supervisor to tell.
    #[cold]
    pub(crate) fn start<'a>() -> Option<&'a Self> {
        let _no_cancellation = NoCancellation::new();
        let key = exit_key();
        let process = Process::get()?;
        let Some((ring, previous)) = process.take_ring() else {
            process.abandon();
            return None;
        };
        let id = rustix::thread::gettid().as_raw_pid() as u32;
        let has_small_stack = small_stack::is_small();
        let (is_stopped, stopped_ticks, entry, has_stack, tracer) = Default::default();
        let thread = Box::new(Self {
            process,
            ring,
            id,
            has_small_stack,
            is_stopped,
            stopped_ticks,
            entry,
            has_stack,
            tracer,
        });
        let name = rustix::thread::name().unwrap_or_default().to_string_lossy().into_owned();
        thread.send(&ThreadStarted { thread: id, name, previous });
        thread.announce_modules();
        CURRENT.set(Box::into_raw(thread));
        // SAFETY: the key has been made, and its destructor ignores the value.
        unsafe { libc::pthread_setspecific(key, CURRENT.get().cast()) };
        Self::current()
    }

    /// The time by the run's clock.
    #[inline]
    pub(crate) fn now(&self) -> u64 {
        self.process.identity.clock.now()
    }

    /// Runs a call of `function`, and adds its time to the totals. Also returns its start and end.
    #[inline(always)]
    pub(crate) fn time<T>(
        &self,
        function: Function,
        clock: Clock,
        call: impl FnOnce() -> T,
    ) -> (T, (u64, u64)) {
        let start = clock.now();
        let result = call();
        let end = clock.now();
        self.ring.counters(function).count_ticks(end.saturating_sub(start));
        (result, (start, end))
    }

    /// Sends a request. Returns none if the supervisor is out of reach, or is itself waiting for
    /// this thread, as it is when one of its calls has run a callback.
    pub(crate) fn stop(&self, request: &Request) -> Option<Stop<'_>> {
        let start = self.now();
        let connection = (!self.is_stopped()).then(|| self.process.connect(request))??;
        self.is_stopped.set(true);
        Some(Stop { thread: self, connection, start })
    }

    /// Whether it is in a conversation, so that any call in progress is the supervisor's.
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// Appends a record to the ring, waiting for room if there is none.
    #[inline]
    pub(crate) fn push(&self, record: &[u64]) {
        let drained =
            || self.stop(&Request::Drain).is_some_and(|stop| stop.connection.reply().is_ok());
        if !(self.ring.push(record) || (drained() && self.ring.push(record))) {
            self.ring.set_lost_contact(&rustix::io::Errno::NOBUFS.into());
            self.process.abandon();
        }
    }

    /// Sends an event, and goes on at once.
    #[inline]
    pub(crate) fn send(&self, event: &impl Message) {
        let mut writer = take_writer();
        self.push(writer.event(self.now(), event));
        return_writer(writer);
    }

    #[inline(always)]
    pub(crate) fn enter(&self, entry: Entry) -> Entered<'_> {
        self.has_stack.set(false);
        Entered { thread: self, outer: self.entry.replace(Some(entry)) }
    }

    /// The frames that have led to the call in progress, or else to here. The supervisor can name
    /// them all. The borrow must end before the next call.
    pub(crate) fn stack(&self) -> Ref<'_, [u64]> {
        let entry = self.entry.get();
        if !self.has_stack.replace(entry.is_some()) {
            self.tracer.borrow_mut().take(entry, self);
        }
        Ref::map(self.tracer.borrow(), Tracer::stack)
    }
}

impl Traced for Thread {
    fn own_module(&self) -> &Module {
        &self.process.identity.own
    }

    fn runtimes(&self) -> &Runtimes {
        &self.process.identity.runtimes
    }

    fn announce_frame(&self, frame: &ScriptFrame) {
        self.send(frame);
    }

    fn announce_modules(&self) {
        let generation = linker::generation();
        if self.process.announced.load(Acquire) != generation {
            self.send(&ModulesLoaded(linker::modules()));
            self.process.announced.store(generation, Release);
        }
    }
}

/// The key whose destructor ends a thread. Its first use also hooks `fork` and `exit`.
fn exit_key() -> libc::pthread_key_t {
    static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();
    *KEY.get_or_init(|| {
        let mut key = libc::pthread_key_t::MAX;
        // SAFETY: the handlers last as long as the process, since the library is never unloaded.
        unsafe {
            libc::pthread_key_create(&mut key, Some(on_thread_exit));
            libc::pthread_atfork(None, None, Some(on_fork_in_child));
        }
        sys::atexit(on_exit);
        key
    })
}

extern "C" fn on_thread_exit(_: *mut c_void) {
    let _hidden = thread_sanitizer::hide();
    let current = CURRENT.replace(ptr::null_mut());
    if !current.is_null() {
        // SAFETY: `start` made the box, and an exiting thread is in no call that borrows it.
        let Thread { process, ring, id, .. } = *unsafe { Box::from_raw(current) };
        process.return_ring(ring, id);
    }
    drop(take_writer());
}

extern "C" fn on_fork_in_child() {
    CURRENT.set(ptr::null_mut());
    Process::forget();
}

extern "C" fn on_exit() {
    let _hidden = thread_sanitizer::hide();
    if let Some(thread) = Thread::exiting() {
        thread.send(&Exiting { in_call: thread.ring.in_progress().is_some() });
    }
}
