//! Joins each call that enqueued a command to the times at which its device ran it.

use clscope_protocol::timing::DeviceTimes;
use clscope_spec::function::{Function, ObjectKind, Param};
use foldhash::HashMap;

use super::clock::{Alignment, can_be_true};
use super::devices::{Devices, Queue};
use super::host::HostWork;
use super::work::Work;
use crate::call::Call;
use crate::observer::Scope;
use crate::symbols::Stack;
use crate::timeline::Span;

/// A command, as its call shows it.
pub(super) struct Enqueued {
    pub(super) work: Work,
    pub(super) function: Function,
    pub(super) queue: Option<Queue>,
    pub(super) call: Span,
    pub(super) stack: Stack,
    /// The longest thing that its thread has done since its last command.
    pub(super) before: Option<HostWork>,
    has_waited: bool,
}

impl Enqueued {
    pub(super) fn of(
        call: Call,
        span: Span,
        stack: Stack,
        before: Option<HostWork>,
        devices: &Devices,
        scope: Scope,
    ) -> Self {
        let objects = &scope.process.objects;
        let named = call.given().find(|given| given.kind == ObjectKind::Queue);
        let default = || objects.get(call.handle(Param::command_buffer)?)?.parent;
        let id = named.and_then(|queue| queue.handle.id).or_else(default);
        Self {
            work: Work::of(call, objects),
            function: call.function(),
            queue: id.and_then(|id| devices.queue(id, scope)),
            call: span,
            stack,
            before,
            has_waited: call.is_blocking(),
        }
    }
}

/// A command that has run.
pub(super) struct Execution {
    pub(super) ticket: u64,
    pub(super) command: Enqueued,
    pub(super) queue: Queue,
    /// On the host's clock.
    pub(super) span: Span,
    pub(super) times: DeviceTimes,
}

impl Execution {
    /// By the device's own clock.
    pub(super) fn device_ns(&self) -> u64 {
        self.times.end - self.times.start
    }
}

#[derive(Default)]
struct DeviceClock {
    alignment: Alignment,
    /// The start and the end of its first command.
    first_times: Option<(u64, u64)>,
    /// That command, which is held back until the next has shown that its times are no constants.
    first: Option<Execution>,
}

/// The commands of one process.
#[derive(Default)]
pub(super) struct Commands {
    /// By ticket, those whose times have not come.
    pending: HashMap<u64, Enqueued>,
    /// The times that have come first: a call that waits has them before its own record.
    early: HashMap<u64, Option<DeviceTimes>>,
    /// By the device's number.
    clocks: HashMap<usize, DeviceClock>,
    /// Those whose times are known and can be true, for the caller to take.
    pub(super) timed: Vec<Execution>,
}

impl Commands {
    /// `now` is a time on the host's clock by which the command has ended, if its times are here.
    pub(super) fn enqueued(&mut self, ticket: u64, command: Enqueued, now: u64) {
        match self.early.remove(&ticket) {
            Some(times) => _ = self.join(ticket, command, times, now),
            None => _ = self.pending.insert(ticket, command),
        }
    }

    pub(super) fn executed(&mut self, ticket: u64, times: Option<DeviceTimes>, now: u64) {
        match self.pending.remove(&ticket) {
            Some(command) => _ = self.join(ticket, command, times, now),
            None => _ = self.early.insert(ticket, times),
        }
    }

    /// No command that has yet to be passed on can have started before this.
    pub(super) fn earliest_pending(&self) -> Option<u64> {
        let held_back = self.clocks.values().filter_map(|clock| clock.first.as_ref());
        let all = self.pending.values().chain(held_back.map(|execution| &execution.command));
        all.map(|command| command.call.start).min()
    }

    /// Nothing more will come, so nothing can speak against the commands that were held back.
    pub(super) fn end(&mut self) {
        self.pending.clear();
        self.timed.extend(self.clocks.values_mut().filter_map(|clock| clock.first.take()));
    }

    fn join(
        &mut self,
        ticket: u64,
        command: Enqueued,
        times: Option<DeviceTimes>,
        now: u64,
    ) -> Option<()> {
        let Enqueued { queue, call, has_waited, .. } = command;
        let window = if has_waited { call } else { Span { end: now, ..call } };
        let (queue, times) = (queue?, times.filter(|&times| can_be_true(times, window))?);
        let clock = self.clocks.entry(queue.device).or_default();
        // A coarse clock may repeat itself, but only for commands that take none of its time.
        if clock.first_times == Some((times.start, times.end)) && times.start < times.end {
            clock.first = None;
            return None;
        }
        let span = clock.alignment.place(times, call, has_waited);
        let execution = Execution { ticket, command, queue, span, times };
        if clock.first_times.is_none() {
            (clock.first_times, clock.first) = (Some((times.start, times.end)), Some(execution));
        } else {
            self.timed.extend(clock.first.take().into_iter().chain([execution]));
        }
        Some(())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::num::NonZeroU64;

    use clscope_protocol::Id;

    use super::{
        Commands, DeviceTimes, Enqueued, Execution, Function, ObjectKind, Queue, Span, Stack, Work,
    };

    fn command(enqueued_at: u64) -> Enqueued {
        Enqueued {
            work: Work::Other,
            function: Function::EnqueueTask,
            queue: Some(Queue { id: Id::new(ObjectKind::Queue, NonZeroU64::MIN), device: 0 }),
            call: Span { start: enqueued_at, end: enqueued_at },
            stack: Stack::default(),
            before: None,
            has_waited: false,
        }
    }

    /// One that was enqueued when the run began, on a device that has the host's clock.
    pub(in crate::timing) fn execution(start: u64, end: u64) -> Execution {
        let (command, times) = (command(0), DeviceTimes { queued: None, start, end });
        let queue = command.queue.unwrap();
        Execution { ticket: 0, command, queue, span: Span { start, end }, times }
    }

    /// The durations that count, of commands with these starts and ends.
    fn durations(times: &[(u64, u64)]) -> Vec<u64> {
        let mut commands = Commands::default();
        for (ticket, &(start, end)) in (0..).zip(times) {
            commands.enqueued(ticket, command(ticket), ticket);
            let queued = Some(start).filter(|_| ticket == 0);
            commands.executed(ticket, Some(DeviceTimes { queued, start, end }), 1_000_000);
        }
        commands.end();
        commands.timed.iter().map(Execution::device_ns).collect()
    }

    #[test]
    fn times_that_are_the_same_for_every_command_count_for_none() {
        assert!(durations(&[(5_000, 6_000); 3]).is_empty());
        assert_eq!(durations(&[(5_000, 6_000)]), [1_000]);
        assert_eq!(durations(&[(5_000, 6_000), (7_000, 7_500)]), [1_000, 500]);
        assert_eq!(durations(&[(5_000, 5_000); 2]), [0, 0]);
    }
}
