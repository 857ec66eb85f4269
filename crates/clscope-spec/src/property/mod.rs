//! What a row says about a property. The rows themselves are in [`crate::info`].

mod key;
mod presentation;

use std::fmt;

pub use key::{Key, Link};
pub use presentation::{Section, Unit};

pub use crate::object::Object;
use crate::value::{Kind, Value};
use crate::{Provider, Version};

/// Something that a `clGet*Info` function answers.
#[derive(Debug)]
pub struct Property {
    pub(crate) object: Object,
    pub(crate) name: &'static str,
    pub(crate) code: u32,
    pub(crate) kind: Kind,
    pub(crate) label: &'static str,
    pub(crate) section: Section,
    pub(crate) providers: &'static [Provider],
    pub(crate) extras: Extras,
}

/// What only some rows say.
#[derive(Debug)]
pub(crate) struct Extras {
    unit: Unit,
    alias: Option<&'static str>,
    counted_by: Option<u32>,
    is_volatile: bool,
    is_identifying: bool,
}

/// The words that may end a row.
impl Extras {
    pub(crate) const NONE: Self = Self {
        unit: Unit::None,
        alias: None,
        counted_by: None,
        is_volatile: false,
        is_identifying: false,
    };

    pub(crate) const fn unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn alias(self, name: &'static str) -> Self {
        Self { alias: Some(name), ..self }
    }

    pub(crate) const fn counted_by<O>(self, count: Key<O, u32>) -> Self {
        Self { counted_by: Some(count.property().code), ..self }
    }

    pub(crate) const fn volatile(self) -> Self {
        Self { is_volatile: true, ..self }
    }

    pub(crate) const fn identifying(self) -> Self {
        Self { is_identifying: true, ..self }
    }
}

impl Property {
    /// The name in C, such as `CL_DEVICE_GLOBAL_MEM_SIZE`, which is also its key in JSON.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Every name in C: [`name`](Self::name), then the one from another version or extension.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.extras.alias)
    }

    /// The name for command lines, such as `global-mem-size`.
    pub fn short_name(&self) -> String {
        self.object.shorten(self.name).to_ascii_lowercase().replace('_', "-")
    }

    /// The number in C.
    pub const fn code(&self) -> u32 {
        self.code
    }

    /// What it is a property of.
    pub const fn object(&self) -> Object {
        self.object
    }

    /// A few words for people, such as `Global memory`.
    pub const fn label(&self) -> &'static str {
        self.label
    }

    /// The version and the extensions that provide it; any one is enough.
    pub const fn providers(&self) -> &'static [Provider] {
        self.providers
    }

    /// Whether an implementation of `version`, with the extensions that `has` accepts, knows it.
    pub fn is_provided(&self, version: Version, has: impl Fn(&str) -> bool) -> bool {
        self.providers.iter().any(|provider| match provider {
            Provider::Core(since) => *since <= version,
            Provider::Extension(name) => has(name),
        })
    }

    /// A value of this property for people, with its unit: `4294967296 (4 GiB)`.
    pub fn describe(&self, value: &Value) -> String {
        self.extras.unit.describe(value)
    }
}

/// For the other clscope crates.
#[doc(hidden)]
impl Property {
    pub const fn kind(&self) -> &Kind {
        &self.kind
    }

    pub const fn section(&self) -> Section {
        self.section
    }

    pub const fn unit(&self) -> Unit {
        self.extras.unit
    }

    /// The property that gives this list's length, where asking for its size does not work.
    pub const fn counted_by(&self) -> Option<u32> {
        self.extras.counted_by
    }

    /// Whether it changes from run to run on one machine.
    pub const fn is_volatile(&self) -> bool {
        self.extras.is_volatile
    }

    /// Whether it tells one machine from another of the same make.
    pub const fn is_identifying(&self) -> bool {
        self.extras.is_identifying
    }

    /// Whether reports show it. The address of a parent means nothing outside its process.
    pub const fn is_reported(&self) -> bool {
        !matches!(self.kind, Kind::Handle(_))
    }
}

impl Object {
    /// The property with this name: `CL_DEVICE_MAX_COMPUTE_UNITS`, `device-max-compute-units` or
    /// `max-compute-units`, in any case.
    pub fn property(self, name: &str) -> Option<&'static Property> {
        let wanted = name.trim().replace('-', "_").to_ascii_uppercase();
        let wanted = without_cl(&wanted);
        let is_named = |name| {
            [without_cl(name), self.shorten(name)]
                .iter()
                .any(|form| form.eq_ignore_ascii_case(wanted))
        };
        self.properties().iter().copied().find(|property| property.names().any(is_named))
    }

    /// The property with this number.
    pub fn property_with_code(self, code: u32) -> Option<&'static Property> {
        self.properties().iter().copied().find(|property| property.code == code)
    }

    fn shorten(self, name: &str) -> &str {
        let name = without_cl(name);
        name.strip_prefix(self.prefix()).unwrap_or(name)
    }
}

fn without_cl(name: &str) -> &str {
    name.strip_prefix("CL_").unwrap_or(name)
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        (self.object, self.code) == (other.object, other.code)
    }
}

impl Eq for Property {}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
