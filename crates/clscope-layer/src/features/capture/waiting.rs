//! Whether a launch may wait for its queue, which the program has not asked it to do.
//!
//! It may not while some command could be held up until the program acts: by a user event, a
//! semaphore or a flag in shared memory. Nor may it in a callback.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread;
use std::time::{Duration, Instant};

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

use crate::call::Call;
use crate::chain::Next;
use crate::sys::NoCancellation;
use crate::tracking::{callbacks, user_events};

/// A callback that runs for so long may want a lock that the launching thread holds.
const LONGEST_CALLBACK: Duration = Duration::from_millis(200);
const SHORTEST_SLEEP: Duration = Duration::from_micros(10);
const LONGEST_SLEEP: Duration = Duration::from_millis(2);

/// The program has a way to hold commands up whose use cannot be followed.
static MUST_NEVER_WAIT: AtomicBool = AtomicBool::new(false);
static RUNNING_CALLBACKS: AtomicU32 = AtomicU32::new(0);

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
        if MUST_NEVER_WAIT.load(Relaxed)
            || user_events::may_block_commands()
            || without_callback.elapsed() > LONGEST_CALLBACK
        {
            return false;
        }
        thread::sleep((start.elapsed() / 16).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
    }
    true
}

/// `clSetEventCallback`. The callback counts as running for as long as it does.
pub(super) fn follow_callback(call: &mut Call, next: Next) -> CallResult {
    callbacks::wrap(call, next, |notify| {
        let was_in_callback = IS_IN_CALLBACK.replace(true);
        RUNNING_CALLBACKS.fetch_add(1, Relaxed);
        notify();
        RUNNING_CALLBACKS.fetch_sub(1, Relaxed);
        IS_IN_CALLBACK.set(was_in_callback);
    })
}

/// Whether [`follow`] must see calls of `function`, which may give the program a way to hold commands
/// up. An event is one if it comes from another API.
pub(super) fn follows(function: Function) -> bool {
    use ObjectKind::{Event, Pipe, Semaphore};
    match function {
        Function::CreateUserEvent => false,
        Function::EnqueueNativeKernel | Function::SVMAlloc => true,
        _ => matches!(function.returns(), Returns::Handle(Event | Pipe | Semaphore)),
    }
}

/// Notes a call that is about to be made.
#[inline]
pub(super) fn follow(call: &Call) {
    let gives_a_way = match call.function {
        Function::SVMAlloc => call.arg::<u64>(Param::flags) & cl::MEM_SVM_ATOMICS != 0,
        function => follows(function),
    };
    if gives_a_way {
        MUST_NEVER_WAIT.store(true, Relaxed);
    }
}
