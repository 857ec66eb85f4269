//! Learns when each command ran on its device, for `--profile` and `--trace`.

mod command;
mod command_buffers;
mod contents;
mod kernels;
mod queues;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::timing::{Enqueued, Returned, Stopped, Timing};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param};

use self::command::TimedCommand;
use self::contents::Contents;
use self::kernels::LaunchPicker;
use crate::call::{Call, Event};
use crate::chain::{Feature, Next};
use crate::channel;
use crate::pending::{self, Command};
use crate::tracking::Held;
use crate::tracking::kernel_arguments::creates_kernels;

pub(super) struct Timer {
    settings: Timing,
    tickets: AtomicU64,
    /// None if every launch is timed.
    picker: Option<LaunchPicker>,
    /// None if no advice is wanted.
    contents: Option<Contents>,
}

impl Feature for Timer {
    fn wants(&self, function: Function) -> bool {
        function.does_device_work()
            || function == Function::CreateCommandBufferKHR
            || queues::wants(function)
            || pending::wants(function)
            || self.picker.is_some() && creates_kernels(function)
            || self.contents.is_some() && contents::wants(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Queue | ObjectKind::CommandBuffer | ObjectKind::Kernel)
    }

    fn hides_references(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if let Some(thread) = channel::Thread::unless_stopped()
            && thread.stopped_ticks.get() > 0
            && (call.function.does_device_work() || call.function.is_wait())
        {
            call.attach(&Stopped(thread.stopped_ticks.take()));
        }
        if call.function.is_launch() {
            return self.launch(call, next);
        }
        let mut returned = 0;
        let result = TimedCommand::pending().sweep_around(call, next, |call| {
            let (result, event) = self.pass(call, next);
            returned = next.settings().clock.now();
            if let Some(event) = event {
                self.follow(event, call, next);
            }
            result
        });
        if let Some(contents) = &self.contents
            && result.code == cl::SUCCESS
            && !channel::is_supervisors_call()
        {
            contents.attach_hash(call, next);
            call.attach(&Returned(returned));
        }
        result
    }
}

impl Timer {
    pub(super) fn new(settings: Timing) -> Self {
        Self {
            settings,
            tickets: AtomicU64::new(0),
            picker: (settings.sample.get() > 1).then(|| LaunchPicker::new(settings.sample)),
            contents: settings.advises.then(Contents::default),
        }
    }

    fn launch(&self, call: &mut Call, next: Next) -> CallResult {
        let kernel = call.arg(Param::kernel);
        if self.picker.as_ref().is_some_and(|picker| !picker.picks(kernel)) {
            return next.call(call);
        }
        let (result, event) = enqueue(call, next);
        let Some(event) = event else { return result };
        if self.settings.advises {
            kernels::describe_once(kernel, call, next);
        }
        self.follow(event, call, next);
        result
    }

    /// Makes any call but a launch. Also returns its command's event, if it has one.
    fn pass(&self, call: &mut Call, next: Next) -> (CallResult, Option<Held<Event>>) {
        let result = match (call.function, &self.picker) {
            (Function::CreateCommandBufferKHR, _) => command_buffers::create(call, next),
            (Function::EnqueueCommandBufferKHR, _) => {
                match command_buffers::check_queues(call, next) {
                    Ok(()) => return enqueue(call, next),
                    Err(code) => CallResult::status(code),
                }
            }
            (function, _) if function.does_device_work() => return enqueue(call, next),
            (function, Some(picker)) if creates_kernels(function) => picker.create(call, next),
            _ => queues::answer(call, next).unwrap_or_else(|| next.call(call)),
        };
        (result, None)
    }

    /// Has the times of a call's command reported once it has ended.
    fn follow(&self, event: Held<Event>, call: &mut Call, next: Next) {
        let of_event = || next.query(event.handle(), cl::EVENT_COMMAND_QUEUE).value().ok();
        let queue = call.get(Param::command_queue).or_else(of_event).unwrap_or_default();
        let ticket = self.tickets.fetch_add(1, Relaxed);
        call.attach(&Enqueued(ticket));
        let aligns_clocks = self.settings.is_drawn || command::is_alignment_due(queue);
        TimedCommand::pending().add(queue, TimedCommand::new(event, ticket, aligns_clocks), next);
    }
}

fn enqueue(call: &mut Call, next: Next) -> (CallResult, Option<Held<Event>>) {
    match channel::Thread::unless_stopped() {
        Some(_) => pending::call_for_event(call, next),
        None => (next.call(call), None),
    }
}
