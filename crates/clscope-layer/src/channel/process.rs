//! What the threads of a process share. A forked child starts afresh.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};
use std::sync::{Mutex, OnceLock};
use std::{process, ptr, slice};

use clscope_protocol::{Address, Clock, MappedRing, Module, Reply, Request, ThreadRing};
use clscope_spec::function::Function;

use super::connection::Connection;
use crate::stacks::Runtimes;
use crate::sys::{NoCancellation, linker, lock};

/// After so many like failures at one place, the rest are counted without stopping the thread.
const MOST_EXPLAINED: u32 = 200;
/// Most programs make their calls from a few threads. Further rings take memory only as they fill.
const POPULATED_RINGS: u64 = 4;

/// What a process needs to greet the supervisor. Its children inherit it.
pub(crate) struct Identity {
    pub(crate) address: Address,
    pub(crate) clock: Clock,
    /// The interposer's own library.
    pub(crate) own: Module,
    pub(crate) loader: Option<OsString>,
    pub(crate) runtimes: Runtimes,
}

static IDENTITY: OnceLock<Identity> = OnceLock::new();

/// A ring of this process or of its parent, in which to say that contact was lost.
static ANY_RING: OnceLock<&'static ThreadRing> = OnceLock::new();

/// Replaced in a forked child, where its locks may be held by threads that no longer exist.
static CURRENT: AtomicPtr<OnceLock<Option<Process>>> = AtomicPtr::new(ptr::null_mut());

/// A function, an error code and a stack.
pub(super) type Failure = (Function, i32, Vec<u64>);

pub(crate) struct Process {
    /// The number by which the supervisor knows it.
    pub(crate) number: u32,
    pub(crate) identity: &'static Identity,
    is_abandoned: AtomicBool,
    /// The rings of threads that have ended, each with that thread's id.
    spare_rings: Mutex<Vec<(&'static ThreadRing, u32)>>,
    ring_count: AtomicU64,
    /// The [`linker::generation`] of the modules that the supervisor knows.
    pub(super) announced: AtomicU64,
    explained: Mutex<HashMap<Failure, u32>>,
    counters: OnceLock<&'static [AtomicU64]>,
}

/// Lets threads be followed from now on.
pub(crate) fn configure(identity: Identity) {
    IDENTITY.get_or_init(|| identity);
}

/// Tells whoever can still hear it that the supervisor is out of reach.
pub(crate) fn report_lost_contact(error: &io::Error) {
    if let Some(ring) = ANY_RING.get() {
        ring.set_lost_contact(error);
    } else if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) {
        // Those two mean that the run is over, and the supervisor has named who outlived it.
        let pid = process::id();
        let line = format!(
            "clscope: process {pid} cannot reach clscope, so its OpenCL calls go unseen: {error}\n"
        );
        let _ = rustix::io::write(io::stderr(), line.as_bytes());
    }
}

impl Process {
    /// Whether this process has tried to greet the supervisor.
    pub(super) fn has_begun() -> bool {
        Self::cell().is_some()
    }

    fn cell() -> Option<&'static OnceLock<Option<Self>>> {
        // SAFETY: it is null, or points to a cell that is never freed.
        unsafe { CURRENT.load(Acquire).as_ref() }
    }

    /// This process, unless it is not followed.
    pub(super) fn get() -> Option<&'static Self> {
        let identity = IDENTITY.get()?;
        if !Self::has_begun() {
            // Threads that lose this race leak a few bytes, once.
            let cell = Box::into_raw(Box::default());
            let _ = CURRENT.compare_exchange(ptr::null_mut(), cell, AcqRel, Acquire);
        }
        let process = Self::cell()?.get_or_init(|| Self::greet(identity)).as_ref();
        process.filter(|process| !process.is_abandoned())
    }

    /// Leaks the parent's state, since a driver may fork in the middle of a call that borrows it.
    pub(super) fn forget() {
        CURRENT.store(ptr::null_mut(), Release);
    }

    fn greet(identity: &'static Identity) -> Option<Self> {
        let program = linker::executable().unwrap_or_default();
        let hello = Request::Hello { pid: process::id(), program, loader: identity.loader.clone() };
        let connection =
            Connection::open(&identity.address, &hello).inspect_err(report_lost_contact);
        let Reply::Welcome { process } = connection.ok()?.reply().ok()? else { return None };
        let (is_abandoned, spare_rings, ring_count, announced, explained, counters) =
            Default::default();
        Some(Self {
            number: process,
            identity,
            is_abandoned,
            spare_rings,
            ring_count,
            announced,
            explained,
            counters,
        })
    }

    /// Starts a conversation. If that fails, the supervisor learns that it has missed something.
    pub(super) fn connect(&self, request: &Request) -> Option<Connection> {
        Connection::open(&self.identity.address, request).inspect_err(report_lost_contact).ok()
    }

    fn file(&self, request: &Request) -> Option<File> {
        self.connect(request)?.file().inspect_err(report_lost_contact).ok()?
    }

    /// A ring for a new thread, and the thread that had it before.
    pub(super) fn take_ring(&self) -> Option<(&'static ThreadRing, Option<u32>)> {
        if let Some((ring, previous)) = lock(&self.spare_rings).pop() {
            return Some((ring, Some(previous)));
        }
        let file = self.file(&Request::Ring { process: self.number })?;
        let is_early = self.ring_count.fetch_add(1, Relaxed) < POPULATED_RINGS;
        let mapped = if is_early { MappedRing::populated(&file) } else { MappedRing::new(&file) };
        let mapped = mapped.inspect_err(report_lost_contact).ok()?;
        let ring: &ThreadRing = Box::leak(Box::new(mapped));
        ANY_RING.get_or_init(|| ring);
        Some((ring, None))
    }

    pub(super) fn return_ring(&self, ring: &'static ThreadRing, thread: u32) {
        lock(&self.spare_rings).push((ring, thread));
    }

    /// The counters that all processes of the run share.
    pub(crate) fn shared_counters(&self) -> &[AtomicU64] {
        let map = || {
            let _no_cancellation = NoCancellation::new();
            let file = self.file(&Request::Counters)?;
            let length = file.metadata().ok()?.len() as usize;
            let start = clscope_protocol::map_shared(&file, length).ok()?;
            // SAFETY: the mapping is page-aligned, has that length, and is never unmapped.
            Some(unsafe {
                slice::from_raw_parts(start.cast().as_ptr(), length / size_of::<AtomicU64>())
            })
        };
        self.counters.get_or_init(|| map().unwrap_or_default())
    }

    /// Stops following for good: a table of handles that has missed calls would mislead.
    pub(crate) fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    /// Whether a failed call is still worth stopping for.
    pub(crate) fn is_worth_explaining(&self, failure: &Failure) -> bool {
        lock(&self.explained).get(failure).is_none_or(|&count| count < MOST_EXPLAINED)
    }

    /// Counts a failure only once the supervisor has heard of it, so that of many threads that
    /// fail at once, none that does not stop can get there first.
    pub(crate) fn count_explained(&self, failure: Failure) {
        *lock(&self.explained).entry(failure).or_default() += 1;
    }
}
