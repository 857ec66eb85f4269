//! Finds out which devices and drivers a run has used, for its report.

use std::collections::{BTreeSet, HashMap};

use clscope_protocol::Interest;
use clscope_report::Document;
use clscope_spec::function::{Function, ObjectKind};
use clscope_spec::info::{context, device, platform};

use crate::call::Call;
use crate::driver::Driver;
use crate::ending::Ending;
use crate::finding::Findings;
use crate::observer::{Observer, Scope};
use crate::report::{Device, Report};

impl Device {
    fn query(address: u64, driver: &Driver) -> Self {
        let text = |answer: Option<String>| answer.unwrap_or_default().trim().to_owned();
        let platform = driver.follow(address, device::Platform);
        Self {
            name: text(driver.get(address, device::Name)),
            platform: text(platform.and_then(|platform| driver.get(platform, platform::Name))),
            driver_version: text(driver.get(address, device::DriverVersion)),
            version: text(driver.get(address, device::Version)),
        }
    }
}

/// Adds a table of `devices`, unless there is none.
pub(crate) fn add_table(document: &mut Document, devices: &[Device]) {
    let rows = devices.iter().map(|Device { name, platform, driver_version, version }| {
        [name, platform, driver_version, version].map(|text| text.as_str().into()).into()
    });
    if !devices.is_empty() {
        document.table(["Device", "Driver", "Driver version", "OpenCL version"], rows.collect());
    }
}

/// Reports the devices of the program's contexts or, if it made none, those that it was offered.
#[derive(Default)]
pub(crate) struct Devices {
    /// By process and address.
    known: HashMap<(u32, u64), Device>,
    offered: BTreeSet<Device>,
    used: BTreeSet<Device>,
}

impl Observer for Devices {
    fn interest(&self, function: Function) -> Interest {
        match function {
            Function::GetDeviceIDs | Function::CreateContext | Function::CreateContextFromType => {
                Interest::Awaited
            }
            _ => Interest::Counted,
        }
    }

    fn call(&mut self, call: Call, scope: Scope, _: &mut Findings) {
        let Scope { process, driver, .. } = scope;
        if self.interest(call.function()) != Interest::Awaited
            || call.failed()
            || !driver.is_present()
        {
            return;
        }
        let received = call.received().map(|handle| handle.address).filter(|&address| address != 0);
        let (list, addresses): (_, Vec<_>) = if call.result_kind() == Some(ObjectKind::Context) {
            (&mut self.used, received.flat_map(|it| driver.linked(it, context::Devices)).collect())
        } else {
            (&mut self.offered, received.collect())
        };
        for address in addresses {
            let known = self.known.entry((process.number, address));
            list.insert(known.or_insert_with(|| Device::query(address, driver)).clone());
        }
    }

    fn process_ended(&mut self, _: Ending, scope: Scope, _: &mut Findings) {
        self.known.retain(|(process, _), _| *process != scope.process.number);
    }

    fn summarize(&mut self, report: &mut Report) {
        let shown = if self.used.is_empty() { &self.offered } else { &self.used };
        report.devices = shown.iter().cloned().collect();
    }
}
