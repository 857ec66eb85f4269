//! Which properties describe each kind of object.

use super::{Description, Providers};
use crate::enums::{GlObjectType, MemType};
use crate::flags::{DeviceType, QueueProperties};
use crate::{
    Context, Device, Event, Image, Kernel, Memory, Pipe, Platform, Program, Property, Queue,
    Result, Sampler, SubGroups, Value, Version, info, object,
};

fn devices_of(context: Result<Context>) -> Vec<Device> {
    context.and_then(|context| context.devices()).unwrap_or_default()
}

/// The start of what an object says about one of its devices.
fn part_for(device: &Device) -> Description {
    let mut part = Description::new("device");
    part.ask(device, |property| property == info::device::Name.property());
    part
}

impl Platform {
    /// All of its properties.
    pub fn describe(&self) -> Description {
        let version = self.version().unwrap_or(Version::new(1, 0));
        let has = |name: &str| self.has_extension(name).unwrap_or(false);
        let mut whole = Description::new("platform");
        whole.ask(self, |property| property.is_provided(version, has));
        whole
    }
}

impl Device {
    /// All of its properties.
    pub fn describe(&self) -> Description {
        let mut providers = Providers::of(std::slice::from_ref(self));
        providers.version = self.version().unwrap_or(providers.version);
        let mut whole = Description::new("device");
        whole.ask(self, |property| providers.provide(property));
        whole
    }
}

impl Context {
    /// All of its properties, and the names of its devices.
    pub fn describe(&self) -> Description {
        let devices = self.devices().unwrap_or_default();
        let providers = Providers::of(&devices);
        let is_counted_here =
            |property: &Property| property == info::context::NumDevices.property();
        let mut whole = Description::new("context");
        whole.ask(self, |property| providers.provide(property) || is_counted_here(property));
        whole.devices = devices.iter().map(part_for).collect();
        whole
    }
}

impl Queue {
    /// All of its properties, and the name of its device.
    pub fn describe(&self) -> Description {
        let devices = Vec::from_iter(self.get(info::queue::Device));
        let providers = Providers::of(&devices);
        let has_size = self.has(QueueProperties::ON_DEVICE);
        let applies = |property: &Property| has_size || property != info::queue::Size.property();
        let mut whole = Description::new("queue");
        whole.ask(self, |property| providers.provide(property) && applies(property));
        whole.devices = devices.iter().map(part_for).collect();
        whole
    }
}

impl Memory {
    /// All of its properties, with those of the image, pipe or OpenGL object that it is.
    pub fn describe(&self) -> Description {
        let providers = Providers::of(&devices_of(self.get(info::memory::Context)));
        let provided = |property: &Property| providers.provide(property);
        let mut whole = Description::new(match self.get(info::memory::Type) {
            Ok(MemType::BUFFER) => "buffer",
            Ok(MemType::PIPE) => "pipe",
            Ok(other) if MemType::IMAGES.contains(&other) => "image",
            _ => "memory",
        });
        whole.ask(self, provided);
        if let Ok(pipe) = Pipe::try_from(self.clone()) {
            whole.ask::<object::Pipe>(&pipe, provided);
        }
        let image = Image::try_from(self.clone());
        if let Ok(image) = &image {
            whole.ask::<object::Image>(image, provided);
        }
        if let Ok(Some(shared)) = self.gl_object() {
            whole.add("gl_object_type", "OpenGL object", shared.kind.into());
            whole.add("gl_object_name", "OpenGL name", Value::Unsigned(shared.name.into()));
            if let Ok(image) = &image
                && shared.kind != GlObjectType::RENDERBUFFER
            {
                whole.ask::<object::GlTexture>(image, provided);
            }
        }
        whole
    }
}

impl Sampler {
    /// All of its properties.
    pub fn describe(&self) -> Description {
        let providers = Providers::of(&devices_of(self.get(info::sampler::Context)));
        let mut whole = Description::new("sampler");
        whole.ask(self, |property| providers.provide(property));
        whole
    }
}

impl Program {
    /// All of its properties, and its build for each device.
    pub fn describe(&self) -> Description {
        let devices = self.get(info::program::Devices).unwrap_or_default();
        let providers = Providers::of(&devices);
        let provided = |property: &Property| providers.provide(property);
        let is_safe = |property: &Property| {
            self.can_query_source() || property != info::program::Source.property()
        };
        let mut whole = Description::new("program");
        whole.ask(self, |property| provided(property) && is_safe(property));
        for device in &devices {
            let mut part = part_for(device);
            if let Ok(build) = self.build_on(device) {
                part.ask(&build, provided);
            }
            whole.devices.push(part);
        }
        whole
    }
}

impl Kernel {
    /// All of its properties, its arguments, and its limits on each device.
    pub fn describe(&self) -> Description {
        let devices = self.get(info::kernel::Program).and_then(|p| p.get(info::program::Devices));
        let devices = devices.unwrap_or_else(|_| devices_of(self.get(info::kernel::Context)));
        let providers = Providers::of(&devices);
        let mut whole = Description::new("kernel");
        whole.ask(self, |property| providers.provide(property));
        for arg in (0..).map_while(|index| self.arg(index).ok()) {
            let mut part = Description::new("argument");
            part.ask(&arg, |property| providers.provide(property));
            whole.arguments.push(part);
        }
        whole.devices = devices.iter().map(|device| self.describe_on(device)).collect();
        whole
    }

    fn describe_on(&self, device: &Device) -> Description {
        let providers = Providers::of(std::slice::from_ref(device));
        let mut part = part_for(device);
        if let Ok(group) = self.work_group(device) {
            let applies = |property: &Property| {
                property != info::work_group::GlobalWorkSize.property()
                    || device.is(DeviceType::CUSTOM)
            };
            part.ask(&group, |property| providers.provide(property) && applies(property));
        }
        if let Ok(groups) = self.sub_groups(device) {
            let applies = |property: &Property| !SubGroups::takes_input(property.code());
            part.ask(&groups, |property| providers.provide(property) && applies(property));
        }
        part
    }
}

impl Event {
    /// All of its properties, with its times if it has them.
    pub fn describe(&self) -> Description {
        let queue = self.get(info::event::CommandQueue).ok().flatten();
        let providers = Providers::of(&devices_of(match queue {
            Some(queue) => queue.get(info::queue::Context),
            None => self.get(info::event::Context),
        }));
        let mut whole = Description::new("event");
        whole.ask::<object::Event>(self, |property| providers.provide(property));
        if self.require_times().is_ok() {
            whole.ask::<object::Profiling>(self, |property| providers.provide(property));
        }
        whole
    }
}
