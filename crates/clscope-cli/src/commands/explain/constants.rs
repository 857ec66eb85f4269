//! Finds constants other than status codes, by name or by number.

use clscope_spec::explain::{is_spelling_of, read_number};
use clscope_spec::registry::{self, Shape};
use clscope_spec::{Object, Property, Provider};

use clscope_snapshot::names;

/// From here up the registry gives each number one meaning. Lower ones recur in dozens of sets.
const FIRST_UNIQUE: i64 = 0x900;

/// A named number of the API.
pub(super) struct Constant {
    pub(super) name: &'static str,
    pub(super) value: i64,
    /// The C type that it belongs to, such as `cl_channel_order`.
    pub(super) set: &'static str,
    pub(super) is_bit: bool,
    pub(super) providers: &'static [Provider],
}

impl Constant {
    /// The property that it asks for, if it does.
    pub(super) fn property(&self) -> Option<&'static Property> {
        properties().find(|property| property.names().any(|name| name == self.name))
    }

    fn has_unique_value(&self) -> bool {
        !self.is_bit && self.value >= FIRST_UNIQUE
    }
}

/// The constants with this number, or the one with this name and then its other names.
pub(super) fn find(text: &str) -> Vec<Constant> {
    if let Some(number) = read_number(text) {
        let has_it = |constant: &Constant| i128::from(constant.value) == number;
        return all().filter(|constant| constant.value >= FIRST_UNIQUE).filter(has_it).collect();
    }
    let by_name = |name| all().find(|constant| is_spelling_of(name, constant.name));
    let by_short_name = || by_name(names::property(text).ok()?.name());
    let Some(named) = by_name(text).or_else(by_short_name) else { return Vec::new() };
    let is_alias = |other: &Constant| {
        other.has_unique_value() && other.value == named.value && other.name != named.name
    };
    let aliases: Vec<_> =
        all().filter(|other| named.has_unique_value() && is_alias(other)).collect();
    [named].into_iter().chain(aliases).collect()
}

/// The registry's constants, then the properties that drivers have and the registry lacks.
fn all() -> impl Iterator<Item = Constant> {
    let registered = registry::sets().flat_map(|set| {
        set.members.iter().map(|member| Constant {
            name: member.name,
            value: member.value,
            set: set.name,
            is_bit: set.shape == Shape::Bits,
            providers: member.providers,
        })
    });
    let unregistered = properties().flat_map(|property| {
        let set = property.object().c_type();
        let is_missing =
            move |name: &&str| registry::set(set).and_then(|s| s.member(name)).is_none();
        property.names().filter(is_missing).map(move |name| Constant {
            name,
            value: property.code().into(),
            set,
            is_bit: false,
            providers: property.providers(),
        })
    });
    registered.chain(unregistered)
}

fn properties() -> impl Iterator<Item = &'static Property> {
    Object::ALL.iter().flat_map(|object| object.properties()).copied()
}
