//! Joins each call that enqueued a command to the times at which its device ran it.

use std::collections::HashMap;

use clscope_protocol::Id;
use clscope_protocol::timing::DeviceTimes;
use clscope_spec::function::Function;
use clscope_spec::function::ObjectKind;
use clscope_spec::info::device;

use super::Span;
use super::clock::Alignment;
use super::work::Work;
use crate::call::Call;
use crate::driver::Driver;
use crate::model::Objects;

/// A command, as its call shows it.
pub(super) struct Enqueued {
    pub(super) work: Work,
    function: Function,
    queue: Option<Id>,
    call: Span,
    has_waited: bool,
}

impl Enqueued {
    pub(super) fn of(call: Call, span: Span, objects: &Objects) -> Self {
        let named = call.given().find(|given| given.kind == ObjectKind::Queue);
        let default = || objects.get(call.handle("command_buffer")?)?.parent;
        Self {
            work: Work::of(call, objects),
            function: call.function(),
            queue: named.and_then(|queue| queue.handle.id).or_else(default),
            call: span,
            has_waited: call.is_blocking(),
        }
    }
}

/// A command that has run.
pub(super) struct Execution {
    pub(super) ticket: u64,
    pub(super) function: Function,
    pub(super) queue: Id,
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
}

/// The commands of one process.
#[derive(Default)]
pub(super) struct Ledger {
    /// The ticket of the call whose record comes next from each thread.
    announced: HashMap<u32, u64>,
    halves: HashMap<u64, Half>,
    /// The address of each queue's device.
    queues: HashMap<Id, u64>,
    devices: HashMap<u64, Device>,
}

impl Ledger {
    pub(super) fn add_queue(&mut self, call: Call, driver: &Driver) {
        let queue = call.received().next().and_then(|queue| queue.id);
        let (Some(queue), Some(address)) = (queue, call.word("device")) else { return };
        self.queues.insert(queue, address);
        let device = self.devices.entry(address).or_default();
        device.name = device.name.take().or_else(|| driver.get(address, device::Name));
    }

    /// As in `queue#1 (NVIDIA H200)`.
    pub(super) fn label(&self, queue: Id) -> String {
        let device = self.queues.get(&queue).and_then(|address| self.devices.get(address));
        match device.and_then(|device| device.name.as_ref()) {
            Some(name) => format!("{queue} ({})", name.trim()),
            None => queue.to_string(),
        }
    }

    pub(super) fn announce(&mut self, thread: u32, ticket: u64) {
        self.announced.insert(thread, ticket);
    }

    pub(super) fn claim(&mut self, thread: u32) -> Option<u64> {
        self.announced.remove(&thread)
    }

    pub(super) fn enqueued(&mut self, ticket: u64, enqueued: Enqueued) -> Option<Execution> {
        let Some(Half::Times(times)) = self.halves.remove(&ticket) else {
            self.halves.insert(ticket, Half::Call(enqueued));
            return None;
        };
        self.join(ticket, enqueued, times?)
    }

    pub(super) fn executed(
        &mut self,
        ticket: u64,
        times: Option<DeviceTimes>,
    ) -> Option<Execution> {
        let Some(Half::Call(enqueued)) = self.halves.remove(&ticket) else {
            self.halves.insert(ticket, Half::Times(times));
            return None;
        };
        self.join(ticket, enqueued, times?)
    }

    fn join(&mut self, ticket: u64, enqueued: Enqueued, times: DeviceTimes) -> Option<Execution> {
        let Enqueued { work, function, queue, call, has_waited } = enqueued;
        let queue = queue?;
        let device = self.devices.entry(*self.queues.get(&queue)?).or_default();
        let span = device.alignment.place(times, call, has_waited);
        let device_ns = times.end.saturating_sub(times.start);
        Some(Execution { ticket, function, queue, work, span, device_ns, times })
    }
}
