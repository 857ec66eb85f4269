//! Joins each call that enqueued a command to the times at which its device ran it.

use std::collections::HashMap;

use clscope_protocol::Id;
use clscope_protocol::timing::DeviceTimes;
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::device;

use super::clock::{Alignment, can_be_true};
use super::work::Work;
use crate::call::Call;
use crate::driver::Driver;
use crate::model::Objects;
use crate::timeline::Span;

/// A queue, with the address of its device.
#[derive(Clone, Copy)]
pub(super) struct Queue {
    pub(super) id: Id,
    device: u64,
}

/// A command, as its call shows it.
pub(super) struct Enqueued {
    pub(super) work: Work,
    function: Function,
    queue: Option<Queue>,
    call: Span,
    has_waited: bool,
}

impl Enqueued {
    pub(super) fn of(call: Call, span: Span, objects: &Objects) -> Self {
        let named = call.given().find(|given| given.kind == ObjectKind::Queue);
        let default = || objects.get(call.handle(Param::command_buffer)?)?.parent;
        let id = named.and_then(|queue| queue.handle.id).or_else(default);
        Self {
            work: Work::of(call, objects),
            function: call.function(),
            queue: id.and_then(|id| Some(Queue { id, device: objects.by_id(id)?.device? })),
            call: span,
            has_waited: call.is_blocking(),
        }
    }
}

/// A command that has run.
pub(super) struct Execution {
    pub(super) ticket: u64,
    pub(super) function: Function,
    pub(super) queue: Queue,
    pub(super) work: Work,
    /// On the host's clock.
    pub(super) span: Span,
    /// By the device's own clock, as are the rest.
    pub(super) device_ns: u64,
    pub(super) times: DeviceTimes,
}

/// Either may come first: a call that waits has its times before its own record.
enum Half {
    Call(Enqueued),
    Times(Option<DeviceTimes>),
}

#[derive(Default)]
struct Device {
    name: Option<String>,
    alignment: Alignment,
    /// The times of its first command.
    first_times: Option<DeviceTimes>,
    /// That command, which is held back until the next has shown that its times are no constants.
    first: Option<Execution>,
}

/// The commands of one process.
#[derive(Default)]
pub(super) struct Commands {
    halves: HashMap<u64, Half>,
    /// By address.
    devices: HashMap<u64, Device>,
    /// Those whose times are known and can be true, for the caller to take.
    pub(super) timed: Vec<Execution>,
}

impl Commands {
    pub(super) fn add_queue(&mut self, call: Call, driver: &Driver) {
        let Some(address) = call.word(Param::device).filter(|_| !call.failed()) else { return };
        let device = self.devices.entry(address).or_default();
        device.name = device.name.take().or_else(|| driver.get(address, device::Name));
    }

    /// As in `queue#1 (NVIDIA H200)`.
    pub(super) fn label(&self, queue: Queue) -> String {
        match self.devices.get(&queue.device).and_then(|device| device.name.as_ref()) {
            Some(name) => format!("{} ({})", queue.id, name.trim()),
            None => queue.id.to_string(),
        }
    }

    /// `now` is a time on the host's clock by which the command has ended, if its times are here.
    pub(super) fn enqueued(&mut self, ticket: u64, enqueued: Enqueued, now: u64) {
        match self.halves.remove(&ticket) {
            Some(Half::Times(times)) => _ = self.join(ticket, enqueued, times, now),
            _ => _ = self.halves.insert(ticket, Half::Call(enqueued)),
        }
    }

    pub(super) fn executed(&mut self, ticket: u64, times: Option<DeviceTimes>, now: u64) {
        match self.halves.remove(&ticket) {
            Some(Half::Call(enqueued)) => _ = self.join(ticket, enqueued, times, now),
            _ => _ = self.halves.insert(ticket, Half::Times(times)),
        }
    }

    /// Nothing more will come, so nothing can speak against the commands that were held back.
    pub(super) fn end(&mut self) {
        self.timed.extend(self.devices.values_mut().filter_map(|device| device.first.take()));
    }

    fn join(
        &mut self,
        ticket: u64,
        enqueued: Enqueued,
        times: Option<DeviceTimes>,
        now: u64,
    ) -> Option<()> {
        let Enqueued { work, function, queue, call, has_waited } = enqueued;
        let window = if has_waited { call } else { Span { end: now, ..call } };
        let (queue, times) = (queue?, times.filter(|&times| can_be_true(times, window))?);
        let device = self.devices.entry(queue.device).or_default();
        let device_ns = times.end - times.start;
        // A coarse clock may repeat itself, but only for commands that take none of its time.
        if device.first_times == Some(times) && device_ns > 0 {
            device.first = None;
            return None;
        }
        let span = device.alignment.place(times, call, has_waited);
        let execution = Execution { ticket, function, queue, work, span, device_ns, times };
        if device.first_times.is_none() {
            (device.first_times, device.first) = (Some(times), Some(execution));
        } else {
            self.timed.extend(device.first.take().into_iter().chain([execution]));
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;

    use super::{Commands, DeviceTimes, Enqueued, Function, Id, ObjectKind, Queue, Span, Work};

    /// The durations that count, of commands with these starts and ends.
    fn durations(times: &[(u64, u64)]) -> Vec<u64> {
        let mut commands = Commands::default();
        for (ticket, &(start, end)) in (0..).zip(times) {
            let enqueued = Enqueued {
                work: Work::Other,
                function: Function::EnqueueTask,
                queue: Some(Queue { id: Id::new(ObjectKind::Queue, NonZeroU64::MIN), device: 1 }),
                call: Span { start: ticket, end: ticket },
                has_waited: false,
            };
            commands.enqueued(ticket, enqueued, ticket);
            commands.executed(ticket, Some(DeviceTimes { queued: start, start, end }), 1_000_000);
        }
        commands.end();
        commands.timed.iter().map(|execution| execution.device_ns).collect()
    }

    #[test]
    fn times_that_are_the_same_for_every_command_count_for_none() {
        assert!(durations(&[(5_000, 6_000); 3]).is_empty());
        assert_eq!(durations(&[(5_000, 6_000)]), [1_000]);
        assert_eq!(durations(&[(5_000, 6_000), (7_000, 7_500)]), [1_000, 500]);
        assert_eq!(durations(&[(5_000, 5_000); 2]), [0, 0]);
    }
}
