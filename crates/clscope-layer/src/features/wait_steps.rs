//! Lets Ctrl-C name the kernel that was running, with no callback and no thread.
//!
//! Some launches have their event held. A wait that covers those first waits for each in turn, and
//! tells the supervisor which. A budget limits them, so a loop of small launches is not slowed down.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use clscope_protocol::ordering::{LaunchHeld, WaitInSteps, WaitStep};
use clscope_protocol::{CallResult, Clock};
use clscope_spec::function::{Function, Param};

use crate::call::args::WaitForEvents;
use crate::call::{Call, Event, Kernel, List, Object, Out, Queue};
use crate::chain::{Feature, Next};
use crate::channel::Thread;
use crate::pending::{self, Progress};
use crate::sys::lock;
use crate::tracking::{
    Held, asks_reference_count, given_handles, reference_count_name, user_events,
};

/// The budget gains one launch in so many nanoseconds, and saves up [`BURST`] of them.
const INTERVAL: u64 = 5_000_000;
const BURST: u64 = 128;
const MOST_HELD: usize = 256;

#[derive(Default)]
pub(super) struct WaitSteps {
    budget: Budget,
    /// Oldest first. Never locked during a call to the driver.
    held: Mutex<VecDeque<HeldCommand>>,
    holds_any: AtomicBool,
    count: AtomicU64,
}

/// A command on a queue that is in order.
struct HeldCommand {
    event: Held<Event>,
    queue: Queue,
    /// Two threads' commands may have reached the queue in the other order.
    thread: u32,
    /// None for a transfer, which is held only to know what a wait for its event covers.
    launch: Option<u64>,
}

#[derive(Default)]
struct Budget {
    /// The time by which all that has been spent is earned.
    earned_at: AtomicU64,
    /// The addresses of some kernels that have been launched lately, by a hash.
    recent_kernels: [AtomicU64; 16],
}

impl Budget {
    /// Half of the savings is only for kernels that are new, as a loop would take them all.
    #[inline]
    fn spend(&self, kernel: Option<u64>, now: u64) -> bool {
        let is_new = kernel.is_some_and(|address| {
            let slot =
                &self.recent_kernels[(address.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 60) as usize];
            slot.load(Relaxed) != address && slot.swap(address, Relaxed) != address
        });
        let credit = INTERVAL * if is_new { BURST } else { BURST / 2 };
        let spend = |at: u64| Some(at.max(now) + INTERVAL).filter(|&at| at <= now + credit);
        self.earned_at.fetch_update(Relaxed, Relaxed, spend).is_ok()
    }
}

/// Whether the program could notice in this call that an event is held, or what that keeps alive.
fn may_show_references(function: Function) -> bool {
    function.is_build()
        || matches!(function, Function::ReleaseCommandQueue | Function::ReleaseContext)
}

impl WaitSteps {
    pub(super) fn new(_: WaitInSteps) -> Self {
        Self::default()
    }

    /// The caller drops what this takes out only after it, as that calls the driver.
    fn with<T>(&self, work: impl FnOnce(&mut VecDeque<HeldCommand>) -> T) -> T {
        let mut held = lock(&self.held);
        let result = work(&mut held);
        self.holds_any.store(!held.is_empty(), Relaxed);
        result
    }

    /// Passes on a command, and holds its event if the budget allows.
    #[inline]
    fn enqueue(&self, call: &mut Call, kernel: Option<Kernel>, next: Next) -> CallResult {
        // A step behind a user event could wait for ever, where the program's own call would fail.
        let is_allowed = !user_events::may_block_commands()
            && self.budget.spend(kernel.map(Object::address), Clock::Monotonic.now());
        if is_allowed { self.hold(call, next) } else { next.call(call) }
    }

    #[cold]
    fn hold(&self, call: &mut Call, next: Next) -> CallResult {
        let Some(thread) = Thread::unless_stopped() else { return next.call(call) };
        let (result, event) = pending::call_for_event(call, next);
        let queue: Queue = call.arg(Param::command_queue);
        let Some(event) = event.filter(|_| next.is_in_order(queue) == Ok(true)) else {
            return result;
        };
        let launch = call.function.is_launch().then(|| self.count.fetch_add(1, Relaxed));
        launch.inspect(|&number| call.attach(&LaunchHeld(number)));
        let _oldest = self.with(|held| {
            held.push_back(HeldCommand { event, queue, thread: thread.id, launch });
            (held.len() > MOST_HELD).then(|| held.pop_front())
        });
        result
    }

    /// Takes out the commands that must end before a wait does.
    fn take_covered(&self, call: &Call) -> VecDeque<HeldCommand> {
        let queue = call.get::<Queue>(Param::command_queue);
        let given = Vec::from_iter(given_handles::of_kind::<Event>(call));
        self.with(|held| {
            let (mut covered, mut behind) = (VecDeque::new(), Vec::new());
            for index in (0..held.len()).rev() {
                let HeldCommand { event, queue: own, thread, .. } = &held[index];
                if given.contains(&event.handle()) {
                    behind.push((*own, *thread));
                }
                if queue == Some(*own) || behind.contains(&(*own, *thread)) {
                    held.remove(index).into_iter().for_each(|it| covered.push_front(it));
                }
            }
            covered
        })
    }

    fn wait(&self, call: &mut Call, next: Next) -> CallResult {
        let Some(thread) = Thread::unless_stopped() else { return next.call(call) };
        let (covered, mut has_stepped) = (self.take_covered(call), false);
        for command in covered.iter().filter(|command| command.launch.is_some()) {
            thread.send(&WaitStep { thread: thread.id, launch: command.launch });
            has_stepped = true;
            // If the launch has failed, the program's own wait says so.
            let _ = next
                .invoke(WaitForEvents { event_list: List::from(&[command.event.handle()][..]) });
        }
        if has_stepped {
            thread.send(&WaitStep { thread: thread.id, launch: None });
        }
        drop(covered);
        let result = next.call(call);
        self.release_ended(next);
        result
    }

    /// An event may keep its command's memory alive.
    fn release_ended(&self, next: Next) {
        while let Some(oldest) = self.with(VecDeque::pop_front) {
            if Progress::of(oldest.event.handle(), next) == Progress::Pending {
                return self.with(|held| held.push_front(oldest));
            }
        }
    }
}

impl Feature for WaitSteps {
    fn wants(&self, function: Function) -> bool {
        function.is_launch()
            || (function.is_enqueue() && function.blocking_position().is_some())
            || may_show_references(function)
            || reference_count_name(function).is_some()
            || function.is_wait()
            || function == Function::ReleaseMemObject
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        match call.function {
            function if function.is_launch() => {
                return self.enqueue(call, Some(Kernel::from_address(call.words()[1])), next);
            }
            _ if !self.holds_any.load(Relaxed) => {}
            _ if call.waits() => return self.wait(call, next),
            Function::ReleaseMemObject => self.release_ended(next),
            function if may_show_references(function) || asks_reference_count(call) => {
                drop(self.with(std::mem::take));
            }
            _ if call.get::<Out<Event>>(Param::event).is_some_and(|event| !event.is_null()) => {
                return self.enqueue(call, None, next);
            }
            _ => {}
        }
        next.call(call)
    }
}

#[cfg(test)]
mod tests {
    use super::{BURST, Budget, INTERVAL};

    #[test]
    fn a_loop_gets_half_of_the_savings_then_one_launch_an_interval_and_a_new_kernel_the_rest() {
        let (budget, start) = (Budget::default(), 1000 * INTERVAL);
        let allowed = |now| (0..1000).filter(|_| budget.spend(Some(0x1000), now)).count() as u64;
        assert_eq!([start, start, start + 3 * INTERVAL].map(allowed), [BURST / 2, 0, 3]);
        assert!(budget.spend(Some(0x2000), start + 3 * INTERVAL));
    }
}
