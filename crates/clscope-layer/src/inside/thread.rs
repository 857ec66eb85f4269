//! Each thread's ring, and each process's link to the supervisor. A forked child starts afresh.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::{c_int, c_uint, c_void};
use std::fs::{self, OpenOptions};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::sync::{Mutex, OnceLock};
use std::{env, process, ptr};

use super::call::{Call, Next};
use super::consult::consult;
use super::inject::Injector;
use super::setup::Setup;
use super::{dynamic, lock, stack};
use clscope_protocol::CallResult;
use clscope_protocol::{Header, MappedRing, Note, RecordWriter, Reply, Request};
use clscope_spec::function::Function;

/// After so many like failures at one place, the rest are counted without stopping the thread.
const MOST_EXPLAINED: u32 = 200;

unsafe extern "C" {
    safe fn gettid() -> u32;
    pub(super) safe fn atexit(handler: extern "C" fn()) -> c_int;
    safe fn pthread_atfork(
        before: Option<extern "C" fn()>,
        in_parent: Option<extern "C" fn()>,
        in_child: Option<extern "C" fn()>,
    ) -> c_int;
    safe fn pthread_key_create(key: &mut c_uint, on_exit: extern "C" fn(*mut c_void)) -> c_int;
    safe fn pthread_setspecific(key: c_uint, value: *const c_void) -> c_int;
}

thread_local! {
    // Without a destructor, so that it can still be used from other libraries' destructors.
    static CURRENT: Cell<*mut Thread> = const { Cell::new(ptr::null_mut()) };
}

/// Replaced in a forked child, where its locks may be held by threads that no longer exist.
static LINK: AtomicPtr<OnceLock<Option<Link>>> = AtomicPtr::new(ptr::null_mut());

/// What the threads of a process share.
pub(super) struct Link {
    pub(super) process: u32,
    pub(super) injector: Injector,
    is_abandoned: AtomicBool,
    /// The rings of threads that have ended.
    spare_rings: Mutex<Vec<MappedRing>>,
    /// The [`dynamic::generation`] of the modules that the supervisor knows.
    announced: Mutex<u64>,
    failures: Mutex<HashMap<(Function, i32, u64), u32>>,
}

impl Link {
    fn existing() -> Option<&'static OnceLock<Option<Self>>> {
        // SAFETY: it is null, or points to a cell that is never freed.
        unsafe { LINK.load(Acquire).as_ref() }
    }

    fn get(setup: &'static Setup) -> Option<&'static Self> {
        if Self::existing().is_none() {
            // Threads that lose this race leak a few bytes, once.
            let cell = Box::into_raw(Box::default());
            let _ = LINK.compare_exchange(ptr::null_mut(), cell, AcqRel, Acquire);
        }
        let link = Self::existing()?.get_or_init(|| Self::connect(setup)).as_ref();
        link.filter(|link| !link.is_abandoned.load(Relaxed))
    }

    fn connect(setup: &'static Setup) -> Option<Self> {
        let program = env::current_exe().unwrap_or_default();
        let hello = Request::Hello {
            pid: process::id(),
            program,
            loader: setup.loader.clone().map(Into::into),
        };
        let Reply::Welcome { process } = consult(setup, &hello).ok()? else { return None };
        Some(Self {
            process,
            injector: Injector::default(),
            is_abandoned: AtomicBool::new(false),
            spare_rings: Mutex::default(),
            announced: Mutex::default(),
            failures: Mutex::default(),
        })
    }

    fn ring(&self, setup: &'static Setup) -> Option<MappedRing> {
        if let Some(ring) = lock(&self.spare_rings).pop() {
            return Some(ring);
        }
        let reply = consult(setup, &Request::ThreadRing { process: self.process }).ok()?;
        let Reply::ThreadRing { path } = reply else { return None };
        let file = OpenOptions::new().read(true).write(true).open(&path).ok()?;
        let _ = fs::remove_file(path);
        MappedRing::new(&file).ok()
    }

    /// Stops observing for good: a table of handles that has missed calls would mislead.
    pub(super) fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    /// Whether a failed call is still worth stopping for.
    pub(super) fn is_worth_explaining(&self, header: &Header) -> bool {
        lock(&self.failures).get(&failure_key(header)).is_none_or(|&count| count < MOST_EXPLAINED)
    }

    /// Counts a failure only once the supervisor has heard of it, so that of many threads that
    /// fail at once, none that does not stop can get there first.
    pub(super) fn count_explained(&self, header: &Header) {
        *lock(&self.failures).entry(failure_key(header)).or_default() += 1;
    }
}

fn failure_key(header: &Header) -> (Function, i32, u64) {
    (header.function, header.outcome.code, header.caller)
}

pub(super) struct Thread {
    pub(super) setup: &'static Setup,
    pub(super) link: &'static Link,
    pub(super) ring: MappedRing,
    pub(super) id: u32,
    /// Taken for the length of a call. A callback's call finds an empty one.
    pub(super) writer: Cell<RecordWriter>,
    is_consulting: Cell<bool>,
}

impl Thread {
    /// This thread, or none if there is no supervisor to tell.
    #[inline(always)]
    pub(super) fn current<'a>(caller: u64) -> Option<&'a Self> {
        Self::existing().or_else(|| Self::start(caller))
    }

    /// This thread, if it has made a call. The borrow must end before the thread does.
    #[inline(always)]
    pub(super) fn existing<'a>() -> Option<&'a Self> {
        // SAFETY: it is null, or a box that only this thread's exit frees.
        unsafe { CURRENT.get().as_ref() }.filter(|thread| !thread.link.is_abandoned.load(Relaxed))
    }

    /// This thread, unless the call in progress is one that the supervisor has asked for.
    pub(super) fn unless_consulting<'a>() -> Option<&'a Self> {
        Self::existing().filter(|thread| !thread.is_consulting())
    }

    #[cold]
    fn start<'a>(caller: u64) -> Option<&'a Self> {
        let setup = Setup::get(caller);
        let key = exit_key();
        let link = Link::get(setup)?;
        let Some(ring) = link.ring(setup) else {
            link.abandon();
            return None;
        };
        let (writer, is_consulting) = Default::default();
        let thread = Box::new(Self { setup, link, ring, id: gettid(), writer, is_consulting });
        let name = fs::read_to_string("/proc/thread-self/comm").unwrap_or_default();
        thread.note(&Note::Thread { thread: thread.id, name: name.trim_end().to_owned() });
        thread.announce_modules();
        CURRENT.set(Box::into_raw(thread));
        pthread_setspecific(key, CURRENT.get().cast());
        Self::existing()
    }

    /// Sends a call through the features to the driver. Gives its start and end if calls are timed.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    #[inline(always)]
    pub(super) unsafe fn forward(&self, call: &mut Call) -> (CallResult, (u64, u64)) {
        let settings = &self.setup.settings;
        let start = if settings.timed { settings.clock.now() } else { 0 };
        // SAFETY: as the caller promises.
        let outcome = unsafe { Next::first(self.setup).call(call) };
        if !settings.timed {
            return (outcome, (0, 0));
        }
        let end = settings.clock.now();
        self.ring.counters(call.function).count_ticks(end.saturating_sub(start));
        (outcome, (start, end))
    }

    /// Stops until the supervisor has replied. Gives none if it cannot.
    pub(super) fn consult(&self, request: &Request) -> Option<Reply> {
        // One of the supervisor's own calls has run a callback, and it is waiting for that call.
        if self.is_consulting.replace(true) {
            return None;
        }
        let reply = consult(self.setup, request);
        self.is_consulting.set(false);
        reply.ok()
    }

    /// Hands over the record of a call that has returned. Says whether the supervisor has it.
    pub(super) fn await_supervisor(&self, record: &[u64]) -> bool {
        let request = Request::Returned { process: self.link.process, record: record.to_vec() };
        self.consult(&request).is_some()
    }

    /// Whether the call in progress is one that the supervisor has asked for.
    pub(super) fn is_consulting(&self) -> bool {
        self.is_consulting.get()
    }

    /// Hands over a note and stops, so that the supervisor can ask the driver about it.
    pub(super) fn await_note(&self, note: &Note) {
        let mut writer = RecordWriter::default();
        let record = writer.note(self.setup.settings.clock.now(), note);
        if !self.await_supervisor(record) {
            self.push(record);
        }
    }

    /// Appends a record to the ring, waiting for room if there is none.
    #[inline]
    pub(super) fn push(&self, record: &[u64]) {
        let drained = || self.consult(&Request::Drain).is_some();
        if !(self.ring.push(record) || (drained() && self.ring.push(record))) {
            self.link.abandon();
        }
    }

    pub(super) fn note(&self, note: &Note) {
        let mut writer = self.writer.take();
        self.push(writer.note(self.setup.settings.clock.now(), note));
        self.writer.set(writer);
    }

    /// The return addresses that have led here, all of which the supervisor can name.
    pub(super) fn stack(&self) -> Vec<u64> {
        self.announce_modules();
        stack::backtrace(&self.setup.own)
    }

    /// Tells the supervisor what is loaded, if that has changed, so it can name any address.
    pub(super) fn announce_modules(&self) {
        let generation = dynamic::generation();
        if *lock(&self.link.announced) != generation {
            self.note(&Note::Modules { modules: dynamic::modules() });
            *lock(&self.link.announced) = generation;
        }
    }
}

/// Whether the call in progress is one of the supervisor's, which the program never sees.
pub(super) fn is_supervisors_call() -> bool {
    Thread::existing().is_some_and(Thread::is_consulting)
}

/// The key whose destructor ends a thread. Its first use also hooks `fork` and `exit`.
fn exit_key() -> c_uint {
    static KEY: OnceLock<c_uint> = OnceLock::new();
    *KEY.get_or_init(|| {
        let mut key = c_uint::MAX;
        pthread_key_create(&mut key, on_thread_exit);
        pthread_atfork(None, None, Some(on_fork_in_child));
        atexit(on_exit);
        key
    })
}

extern "C" fn on_thread_exit(_: *mut c_void) {
    let current = CURRENT.replace(ptr::null_mut());
    if !current.is_null() {
        // SAFETY: `start` made the box, and an exiting thread is in no call that borrows it.
        let Thread { link, ring, .. } = *unsafe { Box::from_raw(current) };
        lock(&link.spare_rings).push(ring);
    }
}

/// Leaks the parent's state, since a driver may fork in the middle of a call that borrows it.
extern "C" fn on_fork_in_child() {
    CURRENT.set(ptr::null_mut());
    LINK.store(ptr::null_mut(), Release);
}

extern "C" fn on_exit() {
    if let Some(thread) = Link::existing().and_then(|_| Thread::current(0)) {
        thread.note(&Note::Exiting { in_call: thread.ring.in_progress().is_some() });
    }
}
