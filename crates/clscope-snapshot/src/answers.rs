//! What one object said about itself.

use std::collections::BTreeMap;
use std::fmt;

use clscope_spec::value::Flags;
use clscope_spec::{ErrorCode, Object, Property, Value};
use serde::{Deserialize, Serialize};

/// Why a question that was asked has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Fault {
    /// The driver returned this.
    Code(ErrorCode),
    /// Anything else, in words, such as a crash.
    Other(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => code.fmt(f),
            Self::Other(text) => text.fmt(f),
        }
    }
}

impl From<String> for Fault {
    fn from(text: String) -> Self {
        let code =
            ErrorCode::from_name(&text).or_else(|| text.parse().ok().map(ErrorCode::from_raw));
        code.map_or(Self::Other(text), Self::Code)
    }
}

impl From<Fault> for String {
    fn from(fault: Fault) -> Self {
        fault.to_string()
    }
}

/// Properties with their values or faults. One that is absent is unknown: it was never asked, or
/// the saved report does not show it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    answers: BTreeMap<(Object, u32), Result<Value, Fault>>,
    unknown_bits: BTreeMap<(Object, u32), Flags>,
}

fn key(property: impl Into<&'static Property>) -> (Object, u32) {
    let property = property.into();
    (property.object(), property.code())
}

impl Answers {
    /// Records an answer, in the place of any earlier one.
    pub fn insert(&mut self, property: impl Into<&'static Property>, answer: Result<Value, Fault>) {
        let key = key(property);
        self.unknown_bits.remove(&key);
        self.answers.insert(key, answer);
    }

    /// The bits of a bit set that a saved report does not show, if any. Its value lacks them.
    pub fn unknown_bits(&self, property: &'static Property) -> Option<Flags> {
        self.unknown_bits.get(&key(property)).copied()
    }

    pub(crate) fn set_unknown_bits(&mut self, property: &'static Property, bits: Flags) {
        self.unknown_bits.extend((bits.raw() != 0).then_some((key(property), bits)));
    }

    pub(crate) fn count(&self) -> usize {
        self.answers.len()
    }

    /// The value or the fault.
    pub fn get(&self, property: impl Into<&'static Property>) -> Option<&Result<Value, Fault>> {
        self.answers.get(&key(property))
    }

    /// The value, if there is one.
    pub fn value(&self, property: impl Into<&'static Property>) -> Option<&Value> {
        self.get(property)?.as_ref().ok()
    }

    /// A string's value, without the padding that some drivers add.
    pub fn text(&self, property: impl Into<&'static Property>) -> Option<&str> {
        self.value(property)?.as_str().map(str::trim)
    }

    /// Whether a list of names holds `name`, if the list is known.
    pub fn lists(&self, property: impl Into<&'static Property>, name: &str) -> Option<bool> {
        match self.value(property)? {
            Value::Words(words) => Some(words.contains(name)),
            _ => None,
        }
    }

    /// Every answer, in the order of the rows.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Property, &Result<Value, Fault>)> {
        let is_present = |object: &&Object| {
            self.answers.range((**object, 0)..=(**object, u32::MAX)).next().is_some()
        };
        let rows = Object::ALL.iter().filter(is_present).flat_map(|object| object.properties());
        rows.filter_map(|&property| Some((property, self.get(property)?)))
    }

    /// Keeps the answers for which `keep` holds. It may change them.
    pub fn retain(
        &mut self,
        mut keep: impl FnMut(&'static Property, &mut Result<Value, Fault>) -> bool,
    ) {
        self.answers.retain(|&(object, code), answer| {
            object.property_with_code(code).is_some_and(|property| keep(property, answer))
        });
    }

    /// Every fault.
    pub(crate) fn faults_mut(&mut self) -> impl Iterator<Item = &mut Fault> {
        self.answers.values_mut().filter_map(|answer| answer.as_mut().err())
    }

    /// Takes from `other` whatever is unknown here.
    pub(crate) fn fill_from(&mut self, other: &Self) {
        for (key, answer) in &other.answers {
            if !self.answers.contains_key(key) {
                self.answers.insert(*key, answer.clone());
                self.unknown_bits.extend(other.unknown_bits.get_key_value(key));
            }
        }
    }

    /// Whether nothing is known.
    pub fn is_empty(&self) -> bool {
        self.answers.is_empty()
    }
}
