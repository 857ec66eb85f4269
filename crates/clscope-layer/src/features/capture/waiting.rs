//! Whether a launch may wait for its queue, which the program has not asked it to do.
//!
//! It may not while some command could be held up until the program acts: by a user event, a
//! semaphore or a flag in shared memory. Nor may it in a callback.

use std::cell::Cell;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

use crate::call::Call;
use crate::call::args::SetUserEventStatus;
use crate::chain::Next;
use crate::sys::NoCancellation;
use crate::tracking::callbacks;

/// A callback that runs for so long may want a lock that the launching thread holds.
const LONGEST_CALLBACK: Duration = Duration::from_millis(200);
const SHORTEST_SLEEP: Duration = Duration::from_micros(10);
const LONGEST_SLEEP: Duration = Duration::from_millis(2);

/// The user events that are not complete, and one for each other reason never to wait again.
static OBSTACLES: AtomicI64 = AtomicI64::new(0);
static RUNNING_CALLBACKS: AtomicI64 = AtomicI64::new(0);

thread_local! {
    static IS_IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn is_in_callback(call: &Call) -> bool {
    IS_IN_CALLBACK.get() || call.report.is_nested
}

/// Waits until `has_ended`, and returns false as soon as that might deadlock.
pub(super) fn wait_until(has_ended: impl Fn() -> bool) -> bool {
    let (start, _no_cancellation) = (Instant::now(), NoCancellation::new());
    let mut without_callback = start;
    while !has_ended() {
        if RUNNING_CALLBACKS.load(Relaxed) == 0 {
            without_callback = Instant::now();
        }
        if OBSTACLES.load(Relaxed) > 0 || without_callback.elapsed() > LONGEST_CALLBACK {
            return false;
        }
        thread::sleep((start.elapsed() / 16).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
    }
    true
}

/// Whether [`count`] must see calls of `function`.
pub(super) fn counts(function: Function) -> bool {
    matches!(function, Function::SetUserEventStatus | Function::SetEventCallback)
}

/// Follows user events as they are completed, and callbacks as they run.
pub(super) fn count(call: &mut Call, next: Next) -> CallResult {
    let Some(SetUserEventStatus { execution_status, .. }) = call.try_args() else {
        return callbacks::wrap(call, next, |notify| {
            let was_in_callback = IS_IN_CALLBACK.replace(true);
            RUNNING_CALLBACKS.fetch_add(1, Relaxed);
            notify();
            RUNNING_CALLBACKS.fetch_sub(1, Relaxed);
            IS_IN_CALLBACK.set(was_in_callback);
        });
    };
    let result = next.call(call);
    // Some drivers never end the commands behind an event that has failed.
    if result.code == cl::SUCCESS && execution_status == 0 {
        OBSTACLES.fetch_sub(1, Relaxed);
    }
    result
}

/// Whether a call of `function` gives the program a way to hold commands up.
pub(super) fn makes_obstacle(function: Function) -> bool {
    use ObjectKind::{Event, Pipe, Semaphore};
    matches!(function.returns(), Returns::Handle(Event | Pipe | Semaphore))
        || function == Function::EnqueueNativeKernel
}

/// Notes a call that is about to give the program such a way.
#[inline]
pub(super) fn note_obstacle(call: &Call) {
    let has_atomics = call.function == Function::SVMAlloc
        && call.arg::<u64>(Param::flags) & cl::MEM_SVM_ATOMICS != 0;
    if has_atomics || makes_obstacle(call.function) {
        OBSTACLES.fetch_add(1, Relaxed);
    }
}
