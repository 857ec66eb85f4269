//! When clinfo shows a row. Its conditions differ in places from those of the specification.

use clscope_spec::info::{device, platform};
use clscope_spec::{Key, Property, Value, Version};

use crate::Answers;

/// A condition on a platform or a device.
#[derive(Clone, Copy)]
pub(crate) enum Gate {
    Always,
    /// Its version of OpenCL is at least this.
    Since(u32, u32),
    Before(u32, u32),
    /// That of the device's platform is.
    PlatformSince(u32, u32),
    Extension(&'static str),
    /// Its extensions hold this text, be it within a longer name.
    Mentions(&'static str),
    /// The property has one of these bits.
    Bits(&'static Property, u64),
    All(&'static [Gate]),
    Any(&'static [Gate]),
}

/// The property is neither zero nor false.
pub(crate) const fn is_set<O, T>(key: Key<O, T>) -> Gate {
    Gate::Bits(key.property(), u64::MAX)
}

/// What rows are about: the loader, a platform, or a device with its platform.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Its own answers.
    pub answers: &'a Answers,
    /// For a device, those of its platform.
    pub platform: &'a Answers,
}

impl<'a> Subject<'a> {
    /// A loader or a platform.
    pub fn of(answers: &'a Answers) -> Self {
        Self { answers, platform: answers }
    }

    fn extensions(self) -> Option<&'a Value> {
        self.answers.value(device::Extensions).or(self.answers.value(platform::Extensions))
    }
}

fn is_since(answers: &Answers, major: u32, minor: u32) -> bool {
    let text = answers.text(device::Version).or(answers.text(platform::Version));
    text.and_then(Version::from_text).is_some_and(|version| version >= Version::new(major, minor))
}

impl Gate {
    pub(crate) fn is_open(self, subject: Subject) -> bool {
        match self {
            Self::Always => true,
            Self::Since(major, minor) => is_since(subject.answers, major, minor),
            Self::Before(major, minor) => !is_since(subject.answers, major, minor),
            Self::PlatformSince(major, minor) => is_since(subject.platform, major, minor),
            Self::Extension(name) => {
                matches!(subject.extensions(), Some(Value::Words(all)) if all.contains(name))
            }
            Self::Mentions(name) => {
                subject.extensions().and_then(Value::as_str).is_some_and(|all| all.contains(name))
            }
            Self::Bits(property, bits) => {
                let value = subject.answers.value(property);
                let number = value.and_then(|it| it.as_u64().or(it.as_bool().map(u64::from)));
                number.is_some_and(|number| number & bits != 0)
            }
            Self::All(gates) => gates.iter().all(|gate| gate.is_open(subject)),
            Self::Any(gates) => gates.iter().any(|gate| gate.is_open(subject)),
        }
    }

    /// The properties that it depends on, besides versions and extensions.
    pub(crate) fn inputs(self) -> Vec<&'static Property> {
        match self {
            Self::Bits(property, _) => vec![property],
            Self::All(gates) | Self::Any(gates) => {
                gates.iter().flat_map(|gate| gate.inputs()).collect()
            }
            _ => Vec::new(),
        }
    }
}
