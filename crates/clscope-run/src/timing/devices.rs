//! The devices that a run has made queues for.

use std::ops::Index;

use clscope_protocol::Id;
use clscope_spec::flags::DeviceType;
use clscope_spec::function::Param;
use clscope_spec::info::device;
use foldhash::HashMap;

use crate::call::Call;
use crate::observer::Scope;

/// A queue, with the number of its device.
#[derive(Clone, Copy)]
pub(super) struct Queue {
    pub(super) id: Id,
    pub(super) device: usize,
}

/// What a driver would not tell is empty, 0 or false.
pub(super) struct Device {
    pub(super) name: String,
    pub(super) is_cpu: bool,
    pub(super) compute_units: u64,
    /// It says that a local size must divide the global one.
    pub(super) needs_even_groups: bool,
}

#[derive(Default)]
pub(super) struct Devices {
    all: Vec<Device>,
    /// By process and address.
    numbers: HashMap<(u32, u64), usize>,
}

impl Devices {
    /// A process's first device of some name is taken for any other process's first, and so on.
    pub(super) fn add_queue(&mut self, call: Call, Scope { process, driver, .. }: Scope) {
        let Some(address) = call.word(Param::device) else { return };
        if call.failed() || self.numbers.contains_key(&(process.number, address)) {
            return;
        }
        let name = driver.get(address, device::Name).unwrap_or_default().trim().to_owned();
        let is_taken =
            |number| self.numbers.iter().any(|(key, &it)| key.0 == process.number && it == number);
        let known = (0..self.all.len()).find(|&it| self.all[it].name == name && !is_taken(it));
        let number = known.unwrap_or_else(|| {
            let kind = driver.get(address, device::Type);
            let has_uneven_groups = driver.get(address, device::NonUniformWorkGroupSupport);
            self.all.push(Device {
                name,
                // Oclgrind claims to be of every type.
                is_cpu: kind.is_some_and(|kind| kind.contains(DeviceType::CPU)),
                compute_units: driver.get(address, device::MaxComputeUnits).map_or(0, u64::from),
                needs_even_groups: has_uneven_groups == Some(false),
            });
            self.all.len() - 1
        });
        self.numbers.insert((process.number, address), number);
    }

    pub(super) fn queue(&self, id: Id, scope: Scope) -> Option<Queue> {
        let address = scope.process.objects.by_id(id)?.device?;
        Some(Queue { id, device: *self.numbers.get(&(scope.process.number, address))? })
    }

    /// As in `queue#1 (NVIDIA H200)`.
    pub(super) fn label(&self, queue: Queue) -> String {
        match self[queue.device].name.as_str() {
            "" => queue.id.to_string(),
            name => format!("{} ({name})", queue.id),
        }
    }

    pub(super) fn forget(&mut self, process: u32) {
        self.numbers.retain(|key, _| key.0 != process);
    }
}

impl Index<usize> for Devices {
    type Output = Device;

    fn index(&self, number: usize) -> &Device {
        &self.all[number]
    }
}
