//! Learns when each command ran on its device, for `--profile` and `--trace`.

mod command_buffers;
mod queues;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::timing::{DeviceTimes, Enqueued, Executed, Timing};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param};

use crate::call::{Call, Event};
use crate::chain::{Feature, Next, Profiling};
use crate::channel;
use crate::pending::{self, Command, Occasion, PendingCommands, Progress};
use crate::tracking::Held;

pub(super) struct Timer {
    tickets: AtomicU64,
}

impl Feature for Timer {
    fn wants(&self, function: Function) -> bool {
        function.does_device_work()
            || function == Function::CreateCommandBufferKHR
            || queues::wants(function)
            || pending::wants(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Queue | ObjectKind::CommandBuffer)
    }

    fn hides_references(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        TimedCommand::pending().sweep_around(call, next, |call| match call.function {
            Function::CreateCommandBufferKHR => command_buffers::create(call, next),
            Function::EnqueueCommandBufferKHR => command_buffers::check_queues(call, next)
                .map_or_else(CallResult::status, |()| self.enqueue(call, next)),
            function if function.does_device_work() => self.enqueue(call, next),
            _ => queues::answer(call, next).unwrap_or_else(|| next.call(call)),
        })
    }
}

impl Timer {
    pub(super) fn new(_: Timing) -> Self {
        Self { tickets: AtomicU64::new(0) }
    }

    fn enqueue(&self, call: &mut Call, next: Next) -> CallResult {
        if channel::Thread::unless_stopped().is_none() {
            return next.call(call);
        }
        let (result, event) = pending::call_for_event(call, next);
        let Some(event) = event else { return result };
        let of_event = || next.query(event.handle(), cl::EVENT_COMMAND_QUEUE).value().ok();
        let queue = call.get(Param::command_queue).or_else(of_event).unwrap_or_default();
        let ticket = self.tickets.fetch_add(1, Relaxed);
        call.attach(&Enqueued(ticket));
        TimedCommand::pending().add(queue, TimedCommand { event, ticket }, next);
        result
    }
}

struct TimedCommand {
    event: Held<Event>,
    ticket: u64,
}

impl TimedCommand {
    fn times(&self, next: Next) -> Option<DeviceTimes> {
        let time = |name| next.query(Profiling(self.event.handle()), name).number().ok();
        Some(DeviceTimes {
            queued: time(cl::PROFILING_COMMAND_QUEUED)?,
            start: time(cl::PROFILING_COMMAND_START)?,
            end: time(cl::PROFILING_COMMAND_END)?,
        })
    }
}

impl Command for TimedCommand {
    fn pending() -> &'static PendingCommands<Self> {
        static PENDING: PendingCommands<TimedCommand> = PendingCommands::new();
        &PENDING
    }

    fn has_ended(&self, next: Next, _: Occasion) -> bool {
        Progress::of(self.event.handle(), next) != Progress::Pending
    }

    fn report(ended: &[Self], next: Next, _: Occasion) {
        let executed = |it: &Self| Executed { ticket: it.ticket, times: it.times(next) };
        let mut all: Vec<_> = ended.iter().map(executed).collect();
        // In the order in which they ran, the commands of an out-of-order queue need fewest rows.
        all.sort_by_key(|executed| executed.times.map(|times| times.start));
        all.iter().for_each(channel::send);
    }
}
