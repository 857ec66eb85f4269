//! Commands that a feature has to look at once they have ended.
//!
//! They are polled from the program's own calls. Callbacks would bring the driver's threads into
//! the interposer, and could come after the program has gone. Whatever a feature holds meanwhile is
//! let go before the program can see it, or is taken off the answer.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::{panic, process};

use crate::inside::call::{Call, Next};
use crate::inside::thread::{Thread, atexit, is_supervisors_call};
use crate::inside::{cl, lock, memory};
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

/// A program that never waits has its queue swept after so many commands.
const BATCH: usize = 64;

/// Why the list is being swept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// This may be a callback, which must not wait.
    Routine,
    /// The program has waited for commands, or is about to depend on their having ended.
    Synchronised,
    /// Parts of the driver may have been destroyed, so nothing is built or released.
    Exit,
}

/// A command on a watchlist.
pub(super) trait Watched: Sized + Send + 'static {
    /// The one list of these.
    fn list() -> &'static Watchlist<Self>;

    /// Whether it has a reference to this object.
    fn holds(&self, handle: u64) -> bool;

    fn has_ended(&self, next: Next, occasion: Occasion) -> bool;

    /// Reports on commands of one queue that have ended, and releases what they hold.
    fn conclude(ended: impl Iterator<Item = Self>, next: Next, occasion: Occasion);
}

/// The commands of one queue, oldest first.
struct Line<T> {
    /// Each with its rank among all that were ever added.
    commands: VecDeque<(u64, T)>,
    /// How many had not ended at the last full sweep.
    left: usize,
}

pub(super) struct Watchlist<T> {
    /// By queue. Never locked during a call to the driver that may run a callback.
    lines: Mutex<BTreeMap<u64, Line<T>>>,
    added: AtomicU64,
    /// The process that has asked for a sweep at its exit, and the way to the driver.
    owner: OnceLock<(u32, Next)>,
}

/// Whether [`Watchlist::pass`] must see calls of `command`.
pub(super) fn wants(function: Function) -> bool {
    let can_block = function.is_blocking(&vec![1; function.parameters().len()]);
    reference_count(function).is_some()
        || depends_on_releases(function)
        || matches!(function, Function::Finish | Function::WaitForEvents)
        || can_block
}

/// The property by which a query gives the count of an object that a command may hold.
fn reference_count(function: Function) -> Option<u64> {
    match function {
        Function::GetEventInfo => Some(cl::EVENT_REFERENCE_COUNT),
        Function::GetKernelInfo => Some(cl::KERNEL_REFERENCE_COUNT),
        Function::GetProgramInfo => Some(cl::PROGRAM_REFERENCE_COUNT),
        Function::GetMemObjectInfo => Some(cl::MEM_REFERENCE_COUNT),
        Function::GetCommandQueueInfo => Some(cl::QUEUE_REFERENCE_COUNT),
        Function::GetContextInfo => Some(cl::CONTEXT_REFERENCE_COUNT),
        _ => None,
    }
}

/// A program that still has a kernel cannot be built again, and an event keeps its queue alive.
fn depends_on_releases(function: Function) -> bool {
    use Function::{BuildProgram, CompileProgram, ReleaseCommandQueue, ReleaseContext};
    matches!(function, BuildProgram | CompileProgram | ReleaseCommandQueue | ReleaseContext)
}

impl<T: Watched> Watchlist<T> {
    pub(super) const fn new() -> Self {
        Self {
            lines: Mutex::new(BTreeMap::new()),
            added: AtomicU64::new(0),
            owner: OnceLock::new(),
        }
    }

    pub(super) fn add(&self, queue: u64, function: T, next: Next) {
        // The driver has been loaded by now, so this handler runs before its destructors.
        self.owner.get_or_init(|| {
            atexit(on_exit::<T>);
            (process::id(), next)
        });
        let mut lines = lock(&self.lines);
        let line = lines.entry(queue).or_insert(Line { commands: VecDeque::new(), left: 0 });
        line.commands.push_back((self.added.fetch_add(1, Relaxed), function));
        let is_due = line.commands.len() >= 2 * line.left + BATCH;
        drop(lines);
        if is_due {
            self.sweep(queue, next, Occasion::Routine, Reach::All);
        }
    }

    /// What `pick` gives for each command that is still on the list.
    pub(super) fn gather<U>(&self, pick: impl Fn(&T) -> Option<U>) -> Vec<U> {
        let lines = lock(&self.lines);
        lines
            .values()
            .flat_map(|line| &line.commands)
            .filter_map(|(_, function)| pick(function))
            .collect()
    }

    /// Passes a call on, and sweeps before or after it if that is called for.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    pub(super) unsafe fn pass(&self, call: &mut Call, next: Next) -> CallResult {
        let is_count = reference_count(call.function).is_some_and(|name| call.arguments[1] == name);
        if is_count || depends_on_releases(call.function) {
            self.sweep_all(next, Occasion::Synchronised, Reach::All);
        }
        let earlier = self.added.load(Relaxed);
        // SAFETY: as the caller promises.
        let outcome = unsafe { next.call(call) };
        if call.function == Function::Finish {
            let reach =
                if outcome.code == cl::SUCCESS { Reach::Before(earlier) } else { Reach::All };
            self.sweep(call.arguments[0], next, Occasion::Synchronised, reach);
        } else if outcome.code == cl::SUCCESS && is_count {
            let held =
                self.gather(|function| function.holds(call.arguments[0]).then_some(())).len();
            // SAFETY: the query has succeeded.
            unsafe { hide_references(call, held) };
        } else {
            // SAFETY: as the caller promises.
            unsafe { self.sweep_after(call, outcome, next) };
        }
        outcome
    }

    /// Sweeps if the call has told the program that some command has ended.
    ///
    /// # Safety
    /// The call must have been made, with this outcome.
    pub(super) unsafe fn sweep_after(&self, call: &Call, outcome: CallResult, next: Next) {
        if call.function == Function::WaitForEvents || call.function.is_blocking(call.arguments) {
            self.sweep_all(next, Occasion::Synchronised, Reach::Front);
        } else if let (Function::GetEventInfo, cl::SUCCESS) = (call.function, outcome.code)
            && let [_, cl::EVENT_COMMAND_EXECUTION_STATUS, _, value @ (1..)] = call.leading()
            // SAFETY: the driver has stored the status there.
            && unsafe { memory::read::<i32>(value) } <= 0
        {
            self.sweep_all(next, Occasion::Routine, Reach::Front);
        }
    }

    fn sweep_all(&self, next: Next, occasion: Occasion, reach: Reach) {
        let queues: Vec<_> = lock(&self.lines).keys().copied().collect();
        for queue in queues {
            self.sweep(queue, next, occasion, reach);
        }
    }

    fn sweep(&self, queue: u64, next: Next, occasion: Occasion, reach: Reach) {
        // The supervisor could not be consulted about the result.
        if is_supervisors_call() {
            return;
        }
        let Some(mut line) = lock(&self.lines).remove(&queue) else { return };
        let has_ended = |(rank, function): &(u64, T)| match reach {
            Reach::Before(first_left) => *rank < first_left,
            Reach::Front | Reach::All => function.has_ended(next, occasion),
        };
        let ended: Vec<_> = if reach == Reach::All {
            let (ended, left): (Vec<_>, Vec<_>) = line.commands.into_iter().partition(has_ended);
            line = Line { left: left.len(), commands: left.into() };
            ended
        } else {
            let count = line.commands.iter().take_while(|entry| has_ended(entry)).count();
            line.commands.drain(..count).collect()
        };
        if !line.commands.is_empty() {
            let mut lines = lock(&self.lines);
            line.commands.extend(lines.remove(&queue).into_iter().flat_map(|new| new.commands));
            lines.insert(queue, line);
        }
        T::conclude(ended.into_iter().map(|(_, function)| function), next, occasion);
    }
}

/// How much of a line a sweep looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// Up to this rank, which `clFinish` vouches for. rusticl 22 marks them as complete only later.
    Before(u64),
    /// Up to the first command that has not ended, so that a long line costs no more.
    Front,
    All,
}

extern "C" fn on_exit<T: Watched>() {
    let list = T::list();
    // A forked child inherits the handler. A driver that calls `exit` may be holding its locks.
    let is_in_call = Thread::existing().is_some_and(|thread| thread.ring.in_progress().is_some());
    let owner = list.owner.get().filter(|(owner, _)| *owner == process::id() && !is_in_call);
    if let Some(&(_, next)) = owner {
        let sweep = panic::AssertUnwindSafe(|| {
            // The thread that exits may never have made a call.
            Thread::current(0).inspect(|_| list.sweep_all(next, Occasion::Exit, Reach::All));
        });
        let _ = panic::catch_unwind(sweep);
    }
}

/// Takes the interposer's references off the count that a query has given.
///
/// # Safety
/// The call must be a query for a reference count, and have succeeded.
pub(super) unsafe fn hide_references(call: &Call, count: usize) {
    if let [_, _, _, value @ (1..)] = call.leading() {
        let answer = value as *mut u32;
        // SAFETY: the driver has stored a `cl_uint` there.
        unsafe { answer.write_unaligned(answer.read_unaligned().saturating_sub(count as u32)) };
    }
}
