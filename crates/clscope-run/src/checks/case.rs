//! One failed or doubtful call, with all that can be asked about it.

use std::cell::Cell;

use clscope_protocol::{Handle, Id};
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::{context, device, kernel, memory, program, queue};
use clscope_spec::value::Decode;
use clscope_spec::{ErrorCode, Key, Version, object};

use super::command_buffers::CommandBuffers;
use super::signature::{Signature, Signatures};
use crate::call::Call;
use crate::driver::Driver;
use crate::emulation::EmulatedDevices;
use crate::finding::Finding;
use crate::model::{CallOrigin, Object, Process};
use crate::observer::Scope;
use crate::symbols::Symbols;

pub(crate) struct Case<'a> {
    pub(crate) call: Call<'a>,
    pub(super) process: &'a Process,
    pub(super) driver: &'a Driver,
    pub(super) symbols: &'a Symbols,
    pub(super) signatures: &'a Signatures,
    pub(super) command_buffers: &'a CommandBuffers,
    /// The program has been found to make or retain objects where clscope cannot see it.
    pub(super) has_unseen_calls: &'a Cell<bool>,
    pub(super) emulated: Option<&'a EmulatedDevices>,
}

/// With `?`, ends a rule whose condition does not hold.
pub(super) fn only_if(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Case<'_> {
    pub(super) fn is(&self, function: Function) -> bool {
        self.call.function() == function
    }

    pub(super) fn failed_with(&self, code: ErrorCode) -> bool {
        self.call.code() == code
    }

    /// Gives a finding the call and its stack.
    pub(crate) fn place(&self, finding: Finding) -> Finding {
        let &Self { process, driver, symbols, .. } = self;
        Scope { process, driver, symbols }.place_at(finding, self.call)
    }

    /// As in `clCreateBuffer at blur.c:12 in main`.
    pub(super) fn recall(&self, call: &CallOrigin) -> String {
        match self.symbols.locate(&call.stack) {
            Some(location) => format!("{} at {location}", call.function.name()),
            None => call.function.name().to_owned(),
        }
    }

    /// A note on where an object came from.
    pub(crate) fn origin(&self, handle: Handle) -> Option<String> {
        self.origin_of(handle.id?)
    }

    pub(super) fn origin_of(&self, id: Id) -> Option<String> {
        let made = &self.process.objects.by_id(id).filter(|_| !self.symbols.hides_host)?.made;
        let place = self.symbols.describe(&made.stack).map(|place| format!(" at {place}"));
        Some(format!("{id} came from {}{}", made.function.name(), place.unwrap_or_default()))
    }

    /// A note on the latest call that failed to return an object of this kind.
    pub(super) fn earlier_failure(&self, kind: ObjectKind) -> Option<String> {
        let call = self.process.failure_to_make(kind)?;
        Some(format!("earlier, {} failed with {:#}", self.recall(call), call.code))
    }

    /// The handle in a parameter, unless it is NULL.
    pub(crate) fn handle(&self, name: Param) -> Option<Handle> {
        self.call.handle(name).filter(|handle| handle.address != 0)
    }

    /// The first handle of a kind that the call gives, unless it is NULL.
    pub(super) fn first(&self, kind: ObjectKind) -> Option<Handle> {
        let given = self.call.given().find(|given| given.kind == kind)?;
        Some(given.handle).filter(|handle| handle.address != 0)
    }

    /// The memory objects that a command uses, itself or as its kernel's arguments.
    pub(super) fn memory_objects(&self) -> impl Iterator<Item = Handle> {
        let all = self.call.given().map(|given| given.handle).chain(self.call.bound());
        all.filter(|handle| self.process.objects.get(*handle).is_some_and(Object::is_live_memory))
    }

    pub(crate) fn kernel_name(&self, kernel: Handle) -> String {
        let known = self.process.objects.kernel_name(kernel).map(|name| name.to_string());
        let asked = || self.driver.get(kernel.address, kernel::FunctionName);
        known.or_else(asked).unwrap_or_else(|| kernel.to_string())
    }

    pub(super) fn signature(&self, kernel: Handle) -> Signature<'_> {
        let &Self { process, driver, emulated, signatures: known, .. } = self;
        Signature { kernel, name: self.kernel_name(kernel), process, driver, emulated, known }
    }

    pub(super) fn memory_size(&self, memory: Handle) -> Option<u64> {
        self.driver.get(memory.address, memory::Size).map(|size| size as u64)
    }

    /// The devices whose limits bear on the call.
    pub(super) fn devices(&self) -> Vec<u64> {
        let of_context = |context| self.driver.linked(context, context::Devices);
        let address = |kind| self.first(kind).map(|handle| handle.address);
        let recorded_for = || {
            let handle = self.handle(Param::command_buffer)?;
            Some(self.command_buffers.get(self.process, handle)?.queues.first()?.address)
        };
        if let Some(queue) = address(ObjectKind::Queue).or_else(recorded_for) {
            self.driver.linked(queue, queue::Device)
        } else if let Some(device) = address(ObjectKind::Device) {
            vec![device]
        } else if let Some(context) = address(ObjectKind::Context) {
            of_context(context)
        } else if let Some(program) = address(ObjectKind::Program) {
            self.driver.linked(program, program::Devices)
        } else {
            let owner =
                address(ObjectKind::Memory).and_then(|at| self.driver.follow(at, memory::Context));
            owner.map(of_context).unwrap_or_default()
        }
    }

    /// A property of each of those devices.
    pub(super) fn of_devices<T: Decode>(&self, key: Key<object::Device, T>) -> Vec<T> {
        self.devices().into_iter().filter_map(|device| self.driver.get(device, key)).collect()
    }

    /// The most generous value of a limit among those devices. A context refuses only what none
    /// of its devices can do.
    pub(super) fn limit<T: Decode + Ord>(&self, key: Key<object::Device, T>) -> Option<T> {
        self.of_devices(key).into_iter().max()
    }

    /// Whether one of those devices is known to lack an extension.
    pub(super) fn lacks_extension(&self, name: &str) -> bool {
        self.of_devices(device::Extensions).iter().any(|extensions| !extensions.contains(name))
    }

    /// The OpenCL version of a device.
    pub(super) fn version(&self, device: u64) -> Option<Version> {
        Version::from_text(&self.driver.get(device, device::Version)?)
    }

    /// As in `device#1 (NVIDIA H200)`.
    pub(super) fn device_name(&self, device: u64) -> String {
        let handle = self.process.objects.identify(device);
        match self.driver.get(device, device::Name) {
            Some(name) => format!("{handle} ({})", name.trim()),
            None => handle.to_string(),
        }
    }
}
