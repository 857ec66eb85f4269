//! What `clscope clinfo` asks beyond the summary: clinfo's rows, on clinfo's conditions.

mod trials;
mod unchecked;

use std::io;

use clscope::{Device, ErrorKind, Object, Platform, Property, Value, info};
use clscope_snapshot::Fault;
use clscope_snapshot::clinfo::{self, Options, Subject};

use super::{Prober, fault};
use crate::probe::Scope;
use crate::probe::event::Event;

impl Prober {
    fn clinfo_options(&self) -> Option<Options> {
        match &self.task.request.scope {
            Scope::Clinfo(options) => Some(options.clone()),
            _ => None,
        }
    }

    pub(super) fn clinfo_platform(&mut self, platform: &Platform) -> io::Result<()> {
        let Some(options) = self.clinfo_options() else { return Ok(()) };
        for question in options.questions(Object::Platform) {
            let known = self.snapshot.platforms.last().map(|known| Subject::of(&known.answers));
            for property in known.map(|known| question.properties(known)).unwrap_or_default() {
                self.ask(property, || platform.answer(property))?;
                self.fetch_if_empty(platform, property)?;
            }
        }
        Ok(())
    }

    /// clinfo fetches a platform's list even when it is empty, which NVIDIA's driver refuses.
    fn fetch_if_empty(
        &mut self,
        platform: &Platform,
        property: &'static Property,
    ) -> io::Result<()> {
        let known = self.snapshot.platforms.last().and_then(|known| known.answers.value(property));
        if !matches!(known.and_then(Value::as_list), Some([])) {
            return Ok(());
        }
        let call = format!("clGetPlatformInfo({property}, 0)");
        if let Err(Fault::Code(code)) =
            self.attempt(&call, || unchecked::fetch_nothing(platform, property))?
            && let Some(message) = clinfo::refused_message(property, code)
        {
            self.send(Event::Answer(property.name().into(), Err(Fault::Other(message))))?;
        }
        Ok(())
    }

    pub(super) fn clinfo_device(&mut self, device: &Device) -> io::Result<()> {
        let Some(options) = self.clinfo_options() else { return Ok(()) };
        for question in options.questions(Object::Device) {
            let known = self.snapshot.devices().last().map(|known| Subject {
                answers: &known.device.answers,
                platform: &known.platform.answers,
            });
            for property in known.map(|known| question.properties(known)).unwrap_or_default() {
                if property == info::work_group::PreferredSizeMultiple.property() {
                    self.kernel_multiple(device, in_clinfos_words)?;
                } else {
                    let call = format!("clGetDeviceInfo({property})");
                    let answer = self.attempt(&call, || answer(device, property))?;
                    self.send(Event::Answer(property.name().into(), answer))?;
                }
            }
        }
        Ok(())
    }

    /// The devices that the scope is about.
    pub(super) fn devices_of(
        &mut self,
        platform: &Platform,
    ) -> io::Result<Result<Vec<Device>, Fault>> {
        if !self.clinfo_options().is_some_and(|options| options.is_for_offline) {
            return self.attempt("clGetDeviceIDs", || platform.devices().map_err(|e| fault(&e)));
        }
        if !self.snapshot.platforms.last().is_some_and(clinfo::has_offline_devices) {
            return Ok(Ok(Vec::new()));
        }
        self.attempt("clCreateContextFromType", || {
            let devices = unchecked::offline_devices(platform);
            devices.map_err(|fault| worded("fetchOfflineDevicesAMD:3770", "create context", fault))
        })
    }
}

/// The driver's bytes. Where the library will not give them, this asks as clinfo does.
fn answer(device: &Device, property: &'static Property) -> Result<Vec<u8>, Fault> {
    const MOST_PEERS: usize = 1024;
    // The library asks for handles only where an extension provides them.
    if property == info::device::P2pDevicesAmd.property() {
        let count = device.get(info::device::NumP2pDevicesAmd).unwrap_or(0) as usize;
        return unchecked::fetch(device, property, count.min(MOST_PEERS) * size_of::<usize>());
    }
    match (device.answer(property), property.kind().size()) {
        (Ok(answer), _) => Ok(answer.raw().into()),
        // NVIDIA's driver has a string under the number of a numeric version.
        (Err(error), Some(size)) if error.kind() == ErrorKind::BadAnswer => {
            unchecked::fetch(device, property, size)
        }
        (Err(error), _) => Err(fault(&error)),
    }
}

/// How clinfo tells that it could not make a kernel.
fn in_clinfos_words(error: &clscope::Error) -> Fault {
    let (number, action) = match error.call() {
        Some("clCreateContext") => (1950, "create context"),
        Some("clCreateProgramWithSource") => (1952, "create program"),
        Some("clBuildProgram") => (1954, "build program"),
        Some("clCreateKernel") => (1980, "create kernel"),
        _ => return fault(error),
    };
    worded(&format!("getWGsizes:{number}"), action, fault(error))
}

fn worded(position: &str, action: &str, fault: Fault) -> Fault {
    match fault {
        Fault::Code(code) => Fault::Other(clinfo::message(position, action, code)),
        other => other,
    }
}
