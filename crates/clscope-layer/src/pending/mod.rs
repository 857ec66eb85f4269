//! Commands that a feature has to look at once they have ended.
//!
//! They are polled from the program's own calls. Callbacks would bring the driver's threads into
//! the interposer, and could come after the program has gone. What a command holds meanwhile is
//! released before the program can depend on it.

mod backlog;
mod events;
mod finish;
mod occasion;
mod read_back;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::{mem, panic, process};

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use self::backlog::{Backlog, Extent};
pub(crate) use self::events::{Progress, call_for_event};
pub(crate) use self::finish::prepare_finish;
pub(crate) use self::occasion::Occasion;
pub(crate) use self::read_back::has_been_read;
use crate::call::args::GetEventInfo;
use crate::call::{Call, Object, Queue};
use crate::chain::Next;
use crate::channel::{self, Thread};
use crate::sys::{self, lock, thread_sanitizer};
use crate::tracking::{asks_reference_count, reference_count_name};

/// One wait sweeps its own queue and so many others, which take turns.
const QUEUES_PER_WAIT: usize = 16;

/// What a feature keeps of a command. It is dropped once it has been reported.
pub(crate) trait Command: Sized + Send + 'static {
    /// A program that never waits has its queue swept after so many commands.
    const BATCH: usize = 64;

    /// The one list of these.
    fn pending() -> &'static PendingCommands<Self>;

    fn has_ended(&self, next: Next, occasion: Occasion) -> bool;

    /// Reports on commands of one queue that have ended.
    fn report(ended: &[Self], next: Next, occasion: Occasion);
}

pub(crate) struct PendingCommands<T> {
    /// Never locked during a call to the driver.
    backlogs: Mutex<BTreeMap<Queue, Backlog<T>>>,
    added: AtomicU64,
    /// The address of the first queue whose turn it is.
    turn: AtomicU64,
    /// The process that has asked for a sweep at its exit, and the way to the driver.
    owner: OnceLock<(u32, Next)>,
}

/// Whether [`PendingCommands::sweep_around`] must see calls of `function`.
pub(crate) fn wants(function: Function) -> bool {
    reference_count_name(function).is_some()
        || releases_queue_or_context(function)
        || matches!(function, Function::BuildProgram | Function::CompileProgram)
        || function.is_wait()
        || function.blocking_position().is_some()
}

/// An event that is held keeps both alive.
fn releases_queue_or_context(function: Function) -> bool {
    matches!(function, Function::ReleaseCommandQueue | Function::ReleaseContext)
}

impl<T: Command> PendingCommands<T> {
    pub(crate) const fn new() -> Self {
        Self {
            backlogs: Mutex::new(BTreeMap::new()),
            added: AtomicU64::new(0),
            turn: AtomicU64::new(0),
            owner: OnceLock::new(),
        }
    }

    pub(crate) fn add(&self, queue: Queue, command: T, next: Next) {
        // The driver has been loaded by now, so this handler runs before its destructors.
        self.owner.get_or_init(|| {
            sys::atexit(on_exit::<T>);
            (process::id(), next)
        });
        let mut backlogs = lock(&self.backlogs);
        let backlog = backlogs.entry(queue).or_default();
        let is_due = backlog.push(self.added.fetch_add(1, Relaxed), command, T::BATCH);
        drop(backlogs);
        if is_due {
            self.sweep(queue, next, Occasion::Routine, Extent::All);
        }
    }

    /// Has `pass` make a call, and sweeps before or after it where the program could otherwise
    /// notice what is held, or miss a report.
    #[inline]
    pub(crate) fn sweep_around(
        &self,
        call: &mut Call,
        next: Next,
        pass: impl FnOnce(&mut Call) -> CallResult,
    ) -> CallResult {
        let function = call.function;
        if matches!(function, Function::BuildProgram | Function::CompileProgram) {
            // A program that still has a kernel cannot be built again.
            self.sweep_all(next, Occasion::Synchronised);
        } else if asks_reference_count(call) || releases_queue_or_context(function) {
            self.sweep_fronts(call, next, Occasion::Synchronised);
        } else if function == Function::Finish {
            let queue = call.arg(Param::command_queue);
            if lock(&self.backlogs).contains_key(&queue) {
                prepare_finish(queue, next);
            }
        }
        let earlier = self.added.load(Relaxed);
        let result = pass(call);
        let has_succeeded = result.code == cl::SUCCESS;
        if function == Function::Finish {
            let extent = if has_succeeded { Extent::Before(earlier) } else { Extent::All };
            self.sweep(call.arg(Param::command_queue), next, Occasion::Synchronised, extent);
        } else if call.waits() {
            self.sweep_fronts(call, next, Occasion::Synchronised);
        } else if has_succeeded && call.try_args().is_some_and(GetEventInfo::shows_end) {
            self.sweep_fronts(call, next, Occasion::Routine);
        }
        result
    }

    fn sweep_all(&self, next: Next, occasion: Occasion) {
        let queues: Vec<_> = lock(&self.backlogs).keys().copied().collect();
        queues.into_iter().for_each(|queue| self.sweep(queue, next, occasion, Extent::All));
    }

    fn sweep_fronts(&self, call: &Call, next: Next, occasion: Occasion) {
        let (backlogs, first) =
            (lock(&self.backlogs), Queue::from_address(self.turn.load(Relaxed)));
        let in_turn = backlogs.range(first..).chain(backlogs.range(..first));
        let mut queues: Vec<_> = in_turn.map(|(&queue, _)| queue).take(QUEUES_PER_WAIT).collect();
        drop(backlogs);
        let Some(last) = queues.last() else { return };
        self.turn.store(last.address() + 1, Relaxed);
        let own = call.get(Param::command_queue).filter(|own| !queues.contains(own));
        queues.extend(own);
        queues.into_iter().for_each(|queue| self.sweep(queue, next, occasion, Extent::Front));
    }

    fn sweep(&self, queue: Queue, next: Next, occasion: Occasion, extent: Extent) {
        // The supervisor could not be told about the result.
        if channel::is_supervisors_call() {
            return;
        }
        let Some(mut backlog) = lock(&self.backlogs).remove(&queue) else { return };
        let ended = backlog.take_ended(extent, |command| command.has_ended(next, occasion));
        if !backlog.is_empty() {
            let mut backlogs = lock(&self.backlogs);
            backlog.append(backlogs.remove(&queue).unwrap_or_default());
            backlogs.insert(queue, backlog);
        }
        T::report(&ended, next, occasion);
        if occasion == Occasion::Exit {
            mem::forget(ended);
        }
    }
}

extern "C" fn on_exit<T: Command>() {
    let _hidden = thread_sanitizer::hide();
    let pending = T::pending();
    // A forked child inherits the handler. A driver that calls `exit` may be holding its locks.
    if let Some(&(_, next)) = pending.owner.get().filter(|(owner, _)| *owner == process::id())
        && Thread::exiting().is_some_and(|thread| thread.ring.in_progress().is_none())
    {
        let sweep = || pending.sweep_all(next, Occasion::Exit);
        let _ = panic::catch_unwind(panic::AssertUnwindSafe(sweep));
    }
}
