//! Makes it safe for a user event to fail, on the drivers where that is not.
//!
//! A *gate* is a user event that has not been set, with the commands that wait behind it. Only the
//! drivers with one of two bugs have gates:
//!
//! - [`Bug::UsesFailedEvents`]: the events of the commands that fail are never released.
//! - [`Bug::MishandlesFailedCommands`]: a command behind a gate waits for one event at most, and is
//!   refused on an out-of-order queue.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Event;
use crate::bugs::Bug;
use crate::ffi::{Handle, call};
use crate::flags::QueueProperties;
use crate::{Context, Error, ErrorKind, Queue, Result, info};

static GATES: Mutex<Vec<Gate>> = Mutex::new(Vec::new());
/// Spares each command the lock while there is no gate.
static HAS_GATES: AtomicBool = AtomicBool::new(false);
static GATE_REMOVED: Condvar = Condvar::new();

struct Gate {
    event: Event,
    /// The address of its `cl_context`.
    context: usize,
    bug: Bug,
    /// The commands that cannot start before it is set, by address, each with a reference if the
    /// driver [`Bug::UsesFailedEvents`]. A hash table's large blocks would have glibc merge its small
    /// free ones, which slows down the driver's own allocations.
    held: BTreeMap<usize, Option<Event>>,
    /// The addresses of those of their queues that are in order, and so hold every later command.
    queues: BTreeSet<usize>,
    joins: Vec<Arc<Join>>,
    /// The context's other commands. PoCL makes one wait for another that uses the same buffer.
    others: Vec<Event>,
}

/// A user event that stands for several gates in a wait list.
struct Join {
    event: Event,
    /// How many of them are not yet complete, or 0 once it is set.
    pending: AtomicUsize,
}

fn lock() -> MutexGuard<'static, Vec<Gate>> {
    GATES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gate {
    /// Whether a command with this wait list, enqueued now, would wait behind it.
    fn holds(&self, queue: &Queue, wait: &[&Event]) -> bool {
        self.queues.contains(&queue.as_raw().addr()) || wait.iter().any(|it| self.holds_event(it))
    }

    fn holds_event(&self, event: &Event) -> bool {
        *event == self.event || self.held.contains_key(&event.as_raw().addr())
    }

    fn add(&mut self, command: &Event, queue: &Queue, wait: &[&Event]) {
        let (address, keeps_events) = (command.as_raw().addr(), self.bug == Bug::UsesFailedEvents);
        if self.holds(queue, wait) {
            if !self.queues.contains(&queue.as_raw().addr()) && is_in_order(queue) {
                self.queues.insert(queue.as_raw().addr());
            }
            self.held.insert(address, keeps_events.then(|| command.clone()));
        } else if !keeps_events {
            // The driver may have given it the address of a command that was held, and has failed.
            self.held.remove(&address);
        } else if queue.is_of(self.context) {
            if self.others.len() == self.others.capacity() {
                self.others.retain(|other| !other.is_complete());
                self.others.reserve(self.others.len());
            }
            self.others.push(command.clone());
        }
    }

    #[track_caller]
    fn set(self, status: i32) -> Result<()> {
        let result = self.event.set_status(status);
        for join in &self.joins {
            let count_down = |pending: usize| {
                pending.checked_sub(1).map(|left| if status < 0 { 0 } else { left })
            };
            let before = join.pending.fetch_update(Ordering::AcqRel, Ordering::Acquire, count_down);
            if before.is_ok_and(|pending| pending == 1 || status < 0) {
                join.event.set_status(status)?;
            }
        }
        if status < 0 && self.bug == Bug::UsesFailedEvents {
            // Each stays on the lists of the other events that it waited for, however long.
            let commands = self.held.into_values().flatten().chain(self.others);
            commands.filter(|command| !command.is_complete()).for_each(mem::forget);
        }
        result
    }
}

fn is_in_order(queue: &Queue) -> bool {
    !queue.has(QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE)
}

/// Makes a new user event a gate, if its driver needs that.
#[track_caller]
pub(super) fn add(event: &Event, context: &Context) -> Result<()> {
    for bug in [Bug::UsesFailedEvents, Bug::MishandlesFailedCommands] {
        if context.has_bug(bug)? {
            let mut gates = lock();
            gates.push(Gate {
                event: event.clone(),
                context: context.as_raw().addr(),
                bug,
                held: BTreeMap::new(),
                queues: BTreeSet::new(),
                joins: Vec::new(),
                others: Vec::new(),
            });
            HAS_GATES.store(true, Ordering::Release);
        }
    }
    Ok(())
}

/// Sets the status of a user event.
#[track_caller]
pub(super) fn set(event: &Event, status: i32) -> Result<()> {
    let mut gates = lock();
    let Some(at) = gates.iter().position(|gate| gate.event == *event) else {
        drop(gates);
        return event.set_status(status);
    };
    let gate = gates.swap_remove(at);
    // No command is enqueued during a failure. A completion may run commands within the call.
    let locked = (status < 0).then_some(gates);
    let result = gate.set(status);
    let gates = locked.unwrap_or_else(lock);
    HAS_GATES.store(!gates.is_empty(), Ordering::Release);
    GATE_REMOVED.notify_all();
    result
}

/// The gates, of which none can be set while a command is enqueued.
pub(crate) struct Locked(MutexGuard<'static, Vec<Gate>>);

impl Locked {
    /// `None` if there is no gate. The call that follows must not block.
    #[inline]
    pub(crate) fn new() -> Option<Self> {
        HAS_GATES.load(Ordering::Acquire).then(|| Self(lock()))
    }

    /// The one event that a command must wait for in place of `wait`, where a failure would crash
    /// the driver otherwise. This enqueues a marker for each event that it leaves out.
    #[track_caller]
    pub(crate) fn single_event(
        &mut self,
        queue: &Queue,
        wait: &[&Event],
    ) -> Result<Option<Handle>> {
        let holds = |gate: &&mut Gate| {
            gate.bug == Bug::MishandlesFailedCommands
                && wait.iter().any(|event| gate.holds_event(event))
                && gate.event.is_pending()
        };
        let mut gates: Vec<_> = self.0.iter_mut().filter(holds).collect();
        if gates.is_empty() {
            return Ok(None);
        }
        if !is_in_order(queue) {
            let message = "on an out-of-order queue, this driver crashes if a user event fails";
            return Err(Error::new(ErrorKind::Unsupported, message)
                .with_help("use a queue in order, or complete the user event first"));
        }
        let last_held = wait.iter().rfind(|event| gates.iter().any(|gate| gate.holds_event(event)));
        gates.retain(|gate| wait.contains(&&gate.event));
        let single = match &mut gates[..] {
            [] => last_held.map(|event| event.as_raw()),
            [gate] => Some(gate.event.as_raw()),
            several => {
                let event = Event::new_user(&queue.get(info::queue::Context)?)?;
                let join = Arc::new(Join { event, pending: several.len().into() });
                several.iter_mut().for_each(|gate| gate.joins.push(join.clone()));
                Some(join.event.as_raw())
            }
        };
        for event in wait {
            if Some(event.as_raw()) != single && gates.iter().all(|gate| gate.event != **event) {
                // SAFETY: the driver has OpenCL 1.2, and the event is a live one of this context.
                unsafe {
                    call!(clEnqueueMarkerWithWaitList(
                        queue.as_raw(),
                        1,
                        &event.as_raw(),
                        null_mut()
                    ))
                }?;
            }
        }
        Ok(single)
    }

    /// Whether the gates must hear of a command that no other can wait for by its event.
    #[inline]
    pub(crate) fn need_event(&self, wait: &[&Event]) -> bool {
        !wait.is_empty() || self.0.iter().any(|gate| gate.bug == Bug::UsesFailedEvents)
    }

    pub(crate) fn add(mut self, command: &Event, queue: &Queue, wait: &[&Event]) {
        self.0.iter_mut().for_each(|gate| gate.add(command, queue, wait));
    }
}

/// Waits until no gate would hold a command with this wait list, or one of its events has failed.
/// A call that blocks in the driver could not keep the gates locked.
#[inline]
pub(crate) fn wait_until_open(queue: &Queue, wait: &[&Event]) {
    // Other code may set a user event through its raw handle, which wakes nobody here.
    const RECHECK: Duration = Duration::from_millis(10);
    let Some(Locked(mut gates)) = Locked::new() else { return };
    while gates.iter().any(|gate| gate.holds(queue, wait) && gate.event.is_pending())
        && !wait.iter().any(|event| event.has_failed())
    {
        gates = GATE_REMOVED.wait_timeout(gates, RECHECK).unwrap_or_else(PoisonError::into_inner).0;
    }
}
