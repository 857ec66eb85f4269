//! Learns when each command ran on its device, for `--profile` and `--trace`.

mod queues;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use self::queues::Queues;
use super::event::{Event, Progress};
use super::watchlist::{self, Occasion, Watched, Watchlist};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::cl;
use crate::inside::thread::Thread;
use clscope_protocol::CallResult;
use clscope_protocol::Note;
use clscope_protocol::timing::DeviceTimes;
use clscope_spec::function::Function;

#[derive(Default)]
pub(super) struct Timing {
    queues: Queues,
    tickets: AtomicU64,
}

impl Feature for Timing {
    fn wants(&self, function: Function) -> bool {
        function.does_device_work() || Queues::wants(function) || watchlist::wants(function)
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        // SAFETY: as the caller promises.
        unsafe {
            if call.function.does_device_work() {
                return self.enqueue(call, next);
            }
            self.queues.answer(call, next).unwrap_or_else(|| Timed::list().pass(call, next))
        }
    }
}

impl Timing {
    unsafe fn enqueue(&self, call: &mut Call, next: Next) -> CallResult {
        let Some(thread) = Thread::unless_consulting() else {
            // SAFETY: as the caller promises.
            return unsafe { next.call(call) };
        };
        // SAFETY: as the caller promises.
        let (outcome, event) = unsafe { Event::of_call(call, next) };
        let Some(event) = event else { return outcome };
        let queue = if call.function.is_enqueue() {
            call.arguments[0]
        } else {
            event.get(next, Function::GetEventInfo, cl::EVENT_COMMAND_QUEUE).unwrap_or(0)
        };
        let ticket = self.tickets.fetch_add(1, Relaxed);
        Timed::list().add(queue, Timed { event, ticket }, next);
        // SAFETY: the call has been made.
        unsafe { Timed::list().sweep_after(call, outcome, next) };
        // Last, so that no callback's call comes between it and the record of this one.
        thread.note(&Note::Enqueued { thread: thread.id, ticket });
        outcome
    }
}

struct Timed {
    event: Event,
    ticket: u64,
}

impl Timed {
    fn times(&self, next: Next) -> Option<DeviceTimes> {
        let time = |name| self.event.get(next, Function::GetEventProfilingInfo, name);
        let times = DeviceTimes {
            queued: time(cl::PROFILING_COMMAND_QUEUED)?,
            start: time(cl::PROFILING_COMMAND_START)?,
            end: time(cl::PROFILING_COMMAND_END)?,
        };
        // rusticl 22 answers 0 to everything.
        (times.start > 0 && times.start <= times.end).then_some(times)
    }
}

impl Watched for Timed {
    fn list() -> &'static Watchlist<Self> {
        static LIST: Watchlist<Timed> = Watchlist::new();
        &LIST
    }

    fn holds(&self, handle: u64) -> bool {
        self.event.handle() == handle
    }

    fn has_ended(&self, next: Next, _: Occasion) -> bool {
        self.event.progress(next) != Progress::Pending
    }

    fn conclude(ended: impl Iterator<Item = Self>, next: Next, occasion: Occasion) {
        let mut results = Vec::new();
        for function in ended {
            results.push((function.ticket, function.times(next)));
            if occasion != Occasion::Exit {
                function.event.release(next);
            }
        }
        // In the order in which they ran, the commands of an out-of-order queue need fewest rows.
        results.sort_by_key(|(_, times)| times.map(|times| times.start));
        if let Some(thread) = Thread::existing() {
            for (ticket, times) in results {
                thread.note(&Note::Executed { ticket, times });
            }
        }
    }
}
