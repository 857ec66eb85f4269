//! The child's side, which calls the drivers.

mod clinfo;
mod health;
mod kernel;
mod loading;

use std::collections::BTreeMap;
use std::io;
use std::mem::ManuallyDrop;

use clscope::enums::MemType;
use clscope::flags::MemFlags;
use clscope::{Answer, Context, Device, Loader, Object, Platform, Property, Value, Version, info};
use clscope_snapshot::{DeviceRef, Fault, FormatSupport, Selector, Snapshot};

use super::event::Event;
use super::failure::{DriverFailure, Position};
use super::request::{DEVICE_SUMMARY, PLATFORM_SUMMARY, ProbeTask, Scope};
use crate::os;
use crate::worker::{Sender, Task};

impl Task for ProbeTask {
    const FLAG: &str = "--internal-probe";
    type Message = Event;

    fn run(self, parent: Sender<Event>) -> io::Result<()> {
        Prober { task: self, parent, snapshot: Snapshot::default() }.run()
    }
}

/// When a platform or a device is given up on: after 32 crashes, or 4 hangs.
const TOLERANCE: usize = 32;
const COST_OF_A_HANG: usize = 8;

struct Prober {
    task: ProbeTask,
    parent: Sender<Event>,
    /// What has been sent so far, which tells what may be asked next.
    snapshot: Snapshot,
}

impl Prober {
    fn run(mut self) -> io::Result<()> {
        if let Some(platforms) = self.load()? {
            self.describe(&platforms)?;
        }
        self.parent.send(&Event::Done)
    }

    fn describe(&mut self, platforms: &[Platform]) -> io::Result<()> {
        if let Ok(loader) = Loader::open() {
            self.loader(loader)?;
        }
        for (index, platform) in platforms.iter().enumerate() {
            self.platform(index, platform)?;
        }
        if self.task.request.scope == Scope::Health {
            let libraries = os::mapped().into_iter().map(Into::into).collect();
            self.send(Event::Mapped(libraries))?;
        }
        self.clinfo_trials(platforms)
    }

    fn loader(&mut self, loader: &Loader) -> io::Result<()> {
        for property in self.wanted(Object::Loader) {
            self.calling(property.object().function())?;
            // A loader need not describe itself.
            if let Ok(answer) = loader.answer(property) {
                self.send(Event::Answer(property.name().into(), Ok(answer.raw().into())))?;
            }
        }
        Ok(())
    }

    fn platform(&mut self, index: usize, platform: &Platform) -> io::Result<()> {
        self.send(Event::Platform(index))?;
        for property in PLATFORM_SUMMARY.into_iter().chain(self.wanted(Object::Platform)) {
            let is_due = self.snapshot.platforms.last().is_some_and(|known| {
                known.provides(property) && known.answers.get(property).is_none()
            });
            if is_due {
                self.ask(property, || platform.answer(property))?;
            }
        }
        self.clinfo_platform(platform)?;
        match self.devices_of(platform)? {
            Ok(devices) => devices
                .iter()
                .enumerate()
                .try_for_each(|(index, device)| self.device(index, device)),
            Err(fault) => self.send(Event::DevicesFailed(fault)),
        }
    }

    fn device(&mut self, index: usize, device: &Device) -> io::Result<()> {
        self.send(Event::Device(index))?;
        self.device_properties(device, DEVICE_SUMMARY)?;
        if !self.is_known(|known| Selector::any_picks(&self.task.request.devices, known)) {
            return Ok(());
        }
        self.device_properties(device, self.wanted(Object::Device))?;
        if self.task.request.scope == Scope::Health {
            self.check_health(device)?;
        }
        self.clinfo_device(device)?;
        if self.task.request.scope.has(info::work_group::PreferredSizeMultiple.property()) {
            self.kernel_multiple(device, |error| Fault::Other(error.message()))?;
        }
        if self.task.request.scope.has_formats() {
            let has_no_images = self.is_known(|known| {
                known.device.answers.value(info::device::ImageSupport) == Some(&Value::Bool(false))
            });
            let formats = if has_no_images { Ok(Vec::new()) } else { self.formats(device)? };
            self.send(Event::Formats(
                formats.map(|all| all.into_iter().map(Into::into).collect()),
            ))?;
        }
        Ok(())
    }

    fn device_properties(
        &mut self,
        device: &Device,
        properties: impl IntoIterator<Item = &'static Property>,
    ) -> io::Result<()> {
        for property in properties {
            if self.is_known(|known| known.provides(property) && known.answer(property).is_none()) {
                self.ask(property, || device.answer(property))?;
            }
        }
        Ok(())
    }

    fn formats(&mut self, device: &Device) -> io::Result<Result<Vec<FormatSupport>, Fault>> {
        let version = self.snapshot.devices().last().and_then(DeviceRef::version);
        self.in_context(device, |child, context| {
            child.attempt("clGetSupportedImageFormats", || {
                supported_formats(context, version.unwrap_or(Version::new(1, 0)))
            })
        })
    }

    fn in_context<T>(
        &mut self,
        device: &Device,
        work: impl FnOnce(&mut Self, &Context) -> io::Result<Result<T, Fault>>,
    ) -> io::Result<Result<T, Fault>> {
        let create = || Context::new(device).map_err(|error| Fault::Other(error.message()));
        let context = match self.attempt("clCreateContext", create)? {
            // Released below, unless that too is a call to avoid.
            Ok(context) => ManuallyDrop::new(context),
            Err(fault) => return Ok(Err(fault)),
        };
        let result = work(self, &context)?;
        let _ = self.attempt("clReleaseContext", || {
            drop(ManuallyDrop::into_inner(context));
            Ok(())
        })?;
        Ok(result)
    }

    fn wanted(&self, object: Object) -> Vec<&'static Property> {
        self.task.request.scope.properties(object).collect()
    }

    /// Whether `test` holds for what is known of the device that is being asked.
    fn is_known(&self, test: impl FnOnce(DeviceRef) -> bool) -> bool {
        self.snapshot.devices().last().is_some_and(test)
    }

    fn ask(
        &mut self,
        property: &Property,
        call: impl FnOnce() -> clscope::Result<Answer>,
    ) -> io::Result<()> {
        let answer = self
            .attempt(&format!("{}({property})", property.object().function()), || {
                call().map(|answer| answer.raw().into()).map_err(|error| fault(&error))
            })?;
        self.send(Event::Answer(property.name().into(), answer))
    }

    /// Enters a driver, unless this call ended an earlier child. `call` is its name in reports.
    fn attempt<T>(
        &mut self,
        call: &str,
        work: impl FnOnce() -> Result<T, Fault>,
    ) -> io::Result<Result<T, Fault>> {
        let position = Position::after(&self.snapshot);
        let here = || self.task.avoid.iter().filter(|failure| failure.position == position);
        if let Some(failure) = here().find(|failure| failure.call == call) {
            return Ok(Err(Fault::Other(failure.to_string())));
        }
        let cost = |failure: &DriverFailure| if failure.is_hang() { COST_OF_A_HANG } else { 1 };
        if here().map(cost).sum::<usize>() >= TOLERANCE {
            return Ok(Err(Fault::Other("not asked, after too many failures".into())));
        }
        self.calling(call)?;
        Ok(work())
    }

    /// Gets everything to the parent, since the call may be the last thing that this process does.
    fn calling(&mut self, call: &str) -> io::Result<()> {
        self.parent.send(&Event::Calling(call.to_owned()))
    }

    fn send(&mut self, event: Event) -> io::Result<()> {
        self.parent.queue(&event)?;
        event.apply(&mut self.snapshot);
        Ok(())
    }
}

/// A driver may refuse a type of image or an access that it lacks. Only refusing all is a fault.
fn supported_formats(context: &Context, version: Version) -> Result<Vec<FormatSupport>, Fault> {
    let mut found: BTreeMap<_, MemFlags> = BTreeMap::new();
    let mut refusal = None;
    for &image_type in MemType::IMAGES.iter().filter(|kind| kind.exists_in(version)) {
        for &access in MemFlags::IMAGE_ACCESS.iter().filter(|flag| flag.exists_in(version)) {
            let formats = context.image_formats(image_type, access).unwrap_or_else(|error| {
                refusal = Some(fault(&error));
                Vec::new()
            });
            for format in formats {
                *found.entry((image_type, format)).or_default() |= access;
            }
        }
    }
    if let Some(fault) = refusal.filter(|_| found.is_empty()) {
        return Err(fault);
    }
    let support = |((image_type, format), access)| FormatSupport { image_type, format, access };
    Ok(found.into_iter().map(support).collect())
}

fn fault(error: &clscope::Error) -> Fault {
    error.code().map_or_else(|| Fault::Other(error.message()), Fault::Code)
}
