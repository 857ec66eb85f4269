//! The model: a loader, its platforms, their devices, and the drivers that failed.

use std::collections::BTreeMap;
use std::fmt;

use clscope_spec::enums::MemType;
use clscope_spec::flags::MemFlags;
use clscope_spec::text::listed;
use clscope_spec::{ImageFormat, Object, Property, Value, Version, info};
use serde::{Deserialize, Serialize};

use crate::{Answers, Fault};

/// What is known of one machine's OpenCL.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The library that programs call.
    pub loader: Loader,
    /// In the loader's order, then those that work only in isolation.
    pub platforms: Vec<Platform>,
    /// What crashed, hung or did not load.
    pub failures: Vec<Failure>,
    /// Whether it was read from a report that is incomplete.
    pub is_partial: bool,
    /// Whether that report may have lost whole devices or platforms.
    pub may_lack_devices: bool,
}

/// The ICD loader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loader {
    /// The name by which it was opened.
    pub path: Option<String>,
    /// What it says of itself. Some say nothing.
    pub answers: Answers,
}

/// A platform and its devices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Platform {
    /// The `P` of `P:D`, which stays when other platforms are left out.
    pub index: usize,
    /// The driver's library, where that is known.
    pub driver: Option<String>,
    /// Whether programs miss it, because it works only as the loader's one driver.
    pub isolated: bool,
    /// Its properties.
    pub answers: Answers,
    /// Its devices.
    pub devices: Vec<Device>,
    /// Why it could not list them.
    pub devices_fault: Option<Fault>,
}

/// A device.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Device {
    /// The `D` of `P:D`, which stays when other devices are left out.
    pub index: usize,
    /// Its properties, and a kernel's preferred work-group multiple on it.
    pub answers: Answers,
    /// `None` where they were not asked for, or the saved report does not show them.
    pub image_formats: Option<Result<Vec<FormatSupport>, Fault>>,
}

/// What can be done with one type of image in one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FormatSupport {
    /// The type of image.
    pub image_type: MemType,
    /// The format.
    pub format: ImageFormat,
    /// Those of [`MemFlags::IMAGE_ACCESS`] for which the driver lists it.
    pub access: MemFlags,
}

/// A library that did not answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// Its name or path.
    pub driver: String,
    /// What happened.
    pub kind: FailureKind,
    /// Such as `SIGSEGV in clGetDeviceIDs`.
    pub detail: String,
}

/// The ways in which a library fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FailureKind {
    /// A signal ended the process.
    Crashed,
    /// It did not answer within the time limit.
    TimedOut,
    /// It called `exit`.
    Exited,
    /// It could not be opened, or gave no platform.
    NotLoaded,
}

/// A device with its platform. It prints as `P:D`.
#[derive(Clone, Copy, Debug)]
pub struct DeviceRef<'a> {
    /// The platform.
    pub platform: &'a Platform,
    /// The device.
    pub device: &'a Device,
}

const UNNAMED: &str = "(unknown name)";

impl Snapshot {
    /// Every device of every platform.
    pub fn devices(&self) -> impl Iterator<Item = DeviceRef<'_>> + Clone {
        self.platforms.iter().flat_map(|platform| {
            platform.devices.iter().map(move |device| DeviceRef { platform, device })
        })
    }

    /// The device `P:D`.
    pub(crate) fn device_mut(&mut self, platform: usize, device: usize) -> Option<&mut Device> {
        let platform = self.platforms.iter_mut().find(|known| known.index == platform)?;
        platform.devices.iter_mut().find(|known| known.index == device)
    }

    /// The value of a property of `device`, its platform or the loader, or else why it has none.
    pub fn value<'a>(
        &'a self,
        device: DeviceRef<'a>,
        property: &'static Property,
    ) -> Result<&'a Value, String> {
        match device.answer(property).or(self.loader.answers.get(property)) {
            Some(Ok(value)) => Ok(value),
            Some(Err(fault)) => Err(format!("asking for {property} failed: {fault}")),
            None if device.lacks(property) => {
                Err(format!("{property} needs {}", listed(property.providers(), "or")))
            }
            None => Err(format!("{property} is unknown")),
        }
    }

    /// The answers of the loader, and of each platform and device.
    pub fn answers_mut(&mut self) -> impl Iterator<Item = &mut Answers> {
        let platforms = self.platforms.iter_mut().flat_map(|platform| {
            let devices = platform.devices.iter_mut().map(|device| &mut device.answers);
            [&mut platform.answers].into_iter().chain(devices)
        });
        [&mut self.loader.answers].into_iter().chain(platforms)
    }
}

impl Platform {
    /// Its name, or words that say that it is unknown.
    pub fn name(&self) -> &str {
        self.answers.text(info::platform::Name).unwrap_or(UNNAMED)
    }

    /// Its version of OpenCL.
    pub fn version(&self) -> Option<Version> {
        Version::from_text(self.answers.text(info::platform::Version)?)
    }

    /// Whether its version or one of its extensions has `property`.
    pub fn provides(&self, property: &Property) -> bool {
        provides(property, self.version(), self.answers.value(info::platform::Extensions))
    }
}

impl<'a> DeviceRef<'a> {
    /// Its name, or words that say that it is unknown.
    pub fn name(self) -> &'a str {
        self.device.answers.text(info::device::Name).unwrap_or(UNNAMED)
    }

    /// Its version of OpenCL, which may be older than its platform's.
    pub fn version(self) -> Option<Version> {
        Version::from_text(self.device.answers.text(info::device::Version)?)
    }

    /// The answer for a property of the device or of its platform.
    pub fn answer(self, property: &'static Property) -> Option<&'a Result<Value, Fault>> {
        self.device.answers.get(property).or_else(|| self.platform.answers.get(property))
    }

    /// Whether its version or one of its extensions has `property`, or its platform's do.
    pub fn provides(self, property: &Property) -> bool {
        if property.object() == Object::Platform {
            return self.platform.provides(property);
        }
        // Some drivers leave a device's version empty. Their platform's tells what is worth asking.
        let version = self.version().or_else(|| self.platform.version());
        provides(property, version, self.device.answers.value(info::device::Extensions))
    }

    /// Whether it is known not to have `property`, which a report that is cut short may not show.
    fn lacks(self, property: &Property) -> bool {
        let (version, extensions) = match property.object() {
            Object::Loader => return false,
            Object::Platform => (self.platform.version(), info::platform::Extensions.property()),
            _ => (self.version(), info::device::Extensions.property()),
        };
        version.is_some()
            && matches!(self.answer(extensions), Some(Ok(_)))
            && !self.provides(property)
    }
}

/// An unknown version counts as the first, so that nothing is asked that might not exist.
fn provides(property: &Property, version: Option<Version>, extensions: Option<&Value>) -> bool {
    let has = |name: &str| matches!(extensions, Some(Value::Words(words)) if words.contains(name));
    property.is_provided(version.unwrap_or(Version::new(1, 0)), has)
}

impl FormatSupport {
    /// For each format, the access to each type of image.
    pub(crate) fn by_format(all: &[Self]) -> BTreeMap<ImageFormat, BTreeMap<MemType, MemFlags>> {
        let mut formats: BTreeMap<_, BTreeMap<_, MemFlags>> = BTreeMap::new();
        for Self { image_type, format, access } in all {
            *formats.entry(*format).or_default().entry(*image_type).or_default() |= *access;
        }
        formats
    }
}

impl fmt::Display for DeviceRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.platform.index, self.device.index)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}: {}", self.driver, self.kind, self.detail)
    }
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Crashed => "crashed",
            Self::TimedOut => "timed out",
            Self::Exited => "exited",
            Self::NotLoaded => "did not load",
        })
    }
}
