//! The answers of one device and its platform, and what they say that it can do.

use std::ops::{Deref, DerefMut};

use clscope_spec::info::{device, platform};
use clscope_spec::value::{Enum, Flags, NameVersion, Words};
use clscope_spec::{Kind, Object, Property, Value, Version};

use crate::{Answers, DeviceRef};

const FIRST_VERSION: Version = Version::new(1, 0);

/// The answers of a device together with those of its platform.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet(Answers);

impl Deref for Sheet {
    type Target = Answers;

    fn deref(&self) -> &Answers {
        &self.0
    }
}

impl DerefMut for Sheet {
    fn deref_mut(&mut self) -> &mut Answers {
        &mut self.0
    }
}

impl Sheet {
    pub(super) fn of(device: DeviceRef) -> Self {
        let mut answers = device.device.answers.clone();
        answers.fill_from(&device.platform.answers);
        Self(answers)
    }

    /// These answers, and `below`'s where there is none.
    pub(super) fn over(&self, below: &Self) -> Self {
        let mut sheet = self.clone();
        sheet.fill_from(below);
        sheet
    }

    pub(super) fn set(&mut self, property: impl Into<&'static Property>, value: Value) {
        self.insert(property, Ok(value));
    }

    /// The device's name.
    pub fn name(&self) -> &str {
        self.text(device::Name).unwrap_or_default()
    }

    /// A count, a size or the bits of a set.
    pub fn number(&self, property: impl Into<&'static Property>) -> Option<u64> {
        self.value(property)?.as_u64()
    }

    /// Whether a property is answered with something other than false, zero or nothing.
    pub fn has(&self, property: impl Into<&'static Property>) -> bool {
        let property = property.into();
        self.value(property).is_some_and(|value| match members(value) {
            Some(names) => !names.is_empty(),
            None => Some(value) != nothing(property).as_ref(),
        })
    }

    /// The names in a list of them.
    pub fn names(&self, property: impl Into<&'static Property>) -> Vec<&str> {
        match self.value(property) {
            Some(Value::Words(words)) => words.iter().collect(),
            Some(Value::List(items)) => items.iter().filter_map(name_of).collect(),
            _ => Vec::new(),
        }
    }

    /// The version at the head of a text.
    pub(super) fn version_in(&self, property: impl Into<&'static Property>) -> Option<Version> {
        Version::from_text(self.text(property)?)
    }

    /// The device's version of OpenCL.
    pub fn version(&self) -> Version {
        self.version_in(device::Version).unwrap_or_else(|| self.platform_version())
    }

    /// The platform's version of OpenCL.
    pub fn platform_version(&self) -> Version {
        self.version_in(platform::Version).unwrap_or(FIRST_VERSION)
    }

    /// The newest OpenCL C that the device has along with all before it.
    pub fn language_version(&self) -> Version {
        self.version_in(device::OpenclCVersion).unwrap_or(FIRST_VERSION)
    }

    /// Whether kernels may use `double`.
    pub fn has_doubles(&self) -> bool {
        let extensions = self.names(device::Extensions);
        ["cl_khr_fp64", "cl_amd_fp64", "cl_APPLE_fp64_basic_ops"]
            .iter()
            .any(|name| extensions.contains(name))
    }

    /// Whether the last work-group of a range may be smaller, in a program that asks for that.
    pub fn has_uneven_groups(&self) -> bool {
        match self.version().major() {
            ..3 => self.language_version().major() >= 2,
            _ => self.has(device::NonUniformWorkGroupSupport),
        }
    }

    /// Whether its version or one of its extensions has `property`.
    pub(super) fn provides(&self, property: &Property) -> bool {
        let (version, extensions) = match property.object() {
            Object::Platform => (self.platform_version(), platform::Extensions.property()),
            _ => (self.version(), device::Extensions.property()),
        };
        property.is_provided(version, |name| self.lists(extensions, name) == Some(true))
    }

    /// Keeps the names of a list for which `keep` holds. A list that loses none keeps its spacing.
    pub(super) fn keep_names(&mut self, property: &'static Property, keep: impl Fn(&str) -> bool) {
        let kept = match self.value(property) {
            Some(Value::Words(words)) if !words.iter().all(&keep) => {
                let separator = if words.as_str().contains(';') { ";" } else { " " };
                let kept: Vec<_> = words.iter().filter(|name| keep(name)).collect();
                Value::Words(Words::new(kept.join(separator)))
            }
            Some(Value::List(items)) => {
                let kept = items.iter().filter(|item| name_of(item).is_none_or(&keep));
                Value::List(kept.cloned().collect())
            }
            _ => return,
        };
        self.set(property, kept);
    }

    pub(super) fn add_name(&mut self, property: &'static Property, name: &str) {
        if self.names(property).contains(&name) {
            return;
        }
        let longer = match self.value(property) {
            Some(Value::List(items)) => {
                let entry = NameVersion { name: name.to_owned(), version: self.version() };
                Value::List([&items[..], &[Value::NameVersion(entry)]].concat())
            }
            _ => Value::Words(Words::new([self.names(property), vec![name]].concat().join(" "))),
        };
        self.set(property, longer);
    }

    /// The driver splits the real compute units, so a device that claims others cannot be split.
    pub(super) fn keep_partitions_for(&mut self, real: &Self) {
        if self.number(device::MaxComputeUnits) == real.number(device::MaxComputeUnits) {
            return;
        }
        self.keep_names(device::Extensions.property(), |name| name != "cl_ext_device_fission");
        let ways = device::PartitionProperties.property();
        if let Kind::List(Kind::Enum(set, _)) = ways.kind()
            && self.has(ways)
        {
            self.set(ways, Value::List(vec![Value::Enum(Enum::new(set, 0))]));
            self.zero(device::PartitionMaxSubDevices.property());
            self.zero(device::PartitionAffinityDomain.property());
        }
    }

    /// Makes an answer say that there is none of something, unless there is no answer.
    pub(super) fn zero(&mut self, property: &'static Property) {
        if let Some(zero) = self.value(property).and(nothing(property)) {
            self.set(property, zero);
        }
    }

    /// Puts another version at the head of a text such as `OpenCL 3.0 CUDA`.
    pub(super) fn set_version(&mut self, property: &'static Property, version: Version) {
        let is_language = property == device::OpenclCVersion.property();
        let head = if is_language { "OpenCL C" } else { "OpenCL" };
        let old = self.value(property).and_then(Value::as_str).unwrap_or_default();
        let rest = old.trim_start_matches(|c: char| !c.is_ascii_digit());
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_start();
        let text = format!("{head} {}.{} {rest}", version.major(), version.minor());
        self.set(property, Value::Text(text));
    }
}

fn name_of(item: &Value) -> Option<&str> {
    match item {
        Value::NameVersion(entry) => Some(&entry.name),
        _ => None,
    }
}

/// What a bit set or a list holds, unless it is a list of numbers.
pub(super) fn members(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::Words(words) => Some(words.iter().map(str::to_owned).collect()),
        Value::Flags(flags) => Some(flags.names().map(str::to_owned).collect()),
        Value::List(items) if !items.iter().any(|item| matches!(item, Value::Unsigned(_))) => {
            // A list of enums that has none holds a single 0.
            let members = items.iter().filter(|item| item.as_u64() != Some(0));
            Some(members.map(Value::to_string).collect())
        }
        _ => None,
    }
}

/// The value by which a device says that it has none of something.
pub(super) fn nothing(property: &Property) -> Option<Value> {
    Some(match property.kind() {
        Kind::Bool => Value::Bool(false),
        Kind::Unsigned(_) => Value::Unsigned(0),
        Kind::Flags(set) => Value::Flags(Flags::new(set, 0)),
        Kind::Words => Value::Words(Words::default()),
        Kind::List(_) => Value::List(Vec::new()),
        _ => return None,
    })
}
