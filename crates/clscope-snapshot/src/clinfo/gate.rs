//! When clinfo shows a row. Its conditions differ in places from those of the specification.

use clscope_spec::info::{device, platform};
use clscope_spec::value::Words;
use clscope_spec::{Key, Property, Value, Version};

use super::words;
use crate::{Answers, Fault};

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

    fn extensions(self) -> Option<&'a Result<Value, Fault>> {
        self.answers.get(device::Extensions).or(self.answers.get(platform::Extensions))
    }

    /// Whether its extensions were asked for. A report that was cut off may lack them.
    pub(super) fn has_extensions(self) -> bool {
        self.extensions().is_some()
    }
}

impl Gate {
    pub(crate) fn is_always(self) -> bool {
        matches!(self, Self::Always)
    }

    pub(crate) fn is_open(self, subject: Subject) -> bool {
        self.holds(subject, false)
    }

    /// Like [`Self::is_open`], but gives a saved report that lacks an answer the benefit of doubt.
    pub(crate) fn may_be_open(self, subject: Subject) -> bool {
        self.holds(subject, true)
    }

    fn holds(self, subject: Subject, if_unknown: bool) -> bool {
        let is_since = |answers: &Answers, major, minor| {
            let text = answers.get(device::Version).or(answers.get(platform::Version))?;
            let version = text.as_ref().ok().and_then(Value::as_str).and_then(Version::from_text);
            Some(version.is_some_and(|version| version >= Version::new(major, minor)))
        };
        let lists = |test: &dyn Fn(&Words) -> bool| {
            subject.extensions().map(|answer| matches!(answer, Ok(Value::Words(all)) if test(all)))
        };
        let known = match self {
            Self::Always => Some(true),
            Self::Since(major, minor) => is_since(subject.answers, major, minor),
            Self::Before(major, minor) => {
                Some(is_since(subject.answers, major, minor) == Some(false))
            }
            Self::PlatformSince(major, minor) => is_since(subject.platform, major, minor),
            Self::Extension(name) => lists(&|all| all.contains(name)),
            Self::Mentions(name) => lists(&|all| all.as_str().contains(name)),
            Self::Bits(property, bits) => subject
                .answers
                .get(property)
                .map(|answer| answer.as_ref().is_ok_and(|value| words::number(value) & bits != 0)),
            Self::All(gates) => Some(gates.iter().all(|gate| gate.holds(subject, if_unknown))),
            Self::Any(gates) => Some(gates.iter().any(|gate| gate.holds(subject, if_unknown))),
        };
        known.unwrap_or(if_unknown)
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
