//! Finds the saved device that `run` is to emulate, and the real ones that are to emulate it.

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use clscope_host::probe::Scope;
use clscope_run::{EmulatedDevices, EmulationRequest};
use clscope_snapshot::{DeviceRef, Selector, Snapshot};
use clscope_spec::text::listed;

use crate::commands::run::emulation::EmulationFlags;
use crate::{messages, saved};

impl EmulationFlags {
    /// Also tells the user what is emulated. None, and no driver is asked, if nothing is.
    pub(super) fn resolve(&self) -> Result<Option<EmulatedDevices>> {
        let is_picked = !self.machine.selectors().is_empty();
        if self.file.is_none() && self.assignments.is_empty() && !is_picked {
            return Ok(None);
        }
        let file = self.file.as_deref();
        let report = file.map(saved::read).transpose()?;
        let name = file.map(|file| saved::name(file).into_owned());
        let saved = match (&report, &name) {
            (Some(report), Some(name)) => {
                Some(self.saved_device(report).with_context(|| format!("cannot play {name}"))?)
            }
            _ => None,
        };
        // Formats take a context, and clinfo's output has none to compare them with.
        let has_formats = saved.is_some_and(|saved| saved.device.image_formats.is_some());
        let machine =
            self.machine.ask(if has_formats { Scope::Everything } else { Scope::Properties })?;
        let mut real = real_devices(&machine, self.machine.selectors())?;
        if saved.is_some() {
            real.truncate(1);
        }
        let hides_others = saved.is_some() || is_picked;
        let request = EmulationRequest {
            real,
            hides_others,
            saved: saved.zip(name),
            assignments: &self.assignments,
        };
        let emulated = EmulatedDevices::new(request)?;
        // There is nowhere left to tell of a failure to write here.
        let _ = io::stderr().write_all(emulated.notice().as_bytes());
        if let (Some(report), None) = (&report, &self.as_device) {
            offer("--as-device picks another of the file's", report);
        }
        if saved.is_some() && !is_picked {
            offer("-d picks another real device", &machine);
        }
        Ok(Some(emulated))
    }

    fn saved_device<'a>(&self, report: &'a Snapshot) -> Result<DeviceRef<'a>> {
        picked(report, self.as_device.as_slice())?.next().context("it has no OpenCL device")
    }
}

/// Fails if there are devices, and a selector picks none.
fn picked<'a>(
    snapshot: &'a Snapshot,
    selectors: &[Selector],
) -> Result<impl Iterator<Item = DeviceRef<'a>>> {
    snapshot.clone().select(selectors)?;
    Ok(snapshot.devices().filter(|&device| Selector::any_picks(selectors, device)))
}

fn real_devices<'a>(machine: &'a Snapshot, selectors: &[Selector]) -> Result<Vec<DeviceRef<'a>>> {
    let reachable = picked(machine, selectors)?.filter(|device| !device.platform.isolated);
    let devices: Vec<_> = reachable.collect();
    if devices.is_empty() {
        bail!(
            "there is no OpenCL device that a program could use; `clscope doctor` finds the cause"
        );
    }
    Ok(devices)
}

/// Names the devices after the first, which was taken for want of a choice.
fn offer(how: &str, snapshot: &Snapshot) {
    let others = snapshot.devices().skip(1).map(|device| format!("{device} ({})", device.name()));
    let others: Vec<_> = others.collect();
    if !others.is_empty() {
        messages::help(format_args!("{how}: {}", listed(others, "or")));
    }
}
