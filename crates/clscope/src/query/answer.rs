//! Answers for tools, which learn of a property only at run time.

use std::fmt;

use clscope_spec::object::Marker;
use clscope_spec::text::{listed, nearest, printable_lines};

use super::{Source, decoded, fetch};
use crate::{Error, ErrorKind, Property, Result, Value};

/// A property's value, beside the bytes that it was read from.
///
/// It prints as a report would show it, with its unit.
#[derive(Clone, Debug)]
pub struct Answer {
    property: &'static Property,
    raw: Vec<u8>,
    value: Value,
}

impl Answer {
    /// The property that was asked for.
    pub fn property(&self) -> &'static Property {
        self.property
    }

    /// Its value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Its value, owned.
    pub fn into_value(self) -> Value {
        self.value
    }

    /// The driver's bytes. For an array of C strings these are the strings, each with its NUL.
    pub fn raw(&self) -> &[u8] {
        &self.raw
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable_lines(&self.property.describe(&self.value)))
    }
}

#[track_caller]
pub(crate) fn answer<O: Marker>(
    source: &impl Source<O>,
    property: &'static Property,
) -> Result<Answer> {
    if property.object() != O::OBJECT {
        let message = format!("{property} is not a property for {}", O::OBJECT.function());
        return Err(Error::new(ErrorKind::UnknownProperty, message));
    }
    let raw = fetch::bytes(source, property)?;
    let value = decoded(property, property.kind().decode(&raw))?;
    Ok(Answer { property, raw, value })
}

#[track_caller]
pub(crate) fn property_named<O: Marker>(name: &str) -> Result<&'static Property> {
    if let Some(property) = O::OBJECT.property(name) {
        return Ok(property);
    }
    let mut message = format!("{} has no property `{name}`", O::OBJECT.function());
    let near = nearest(name, O::OBJECT.properties().iter().map(|property| property.name()));
    if !near.is_empty() {
        message += &format!("; did you mean {}?", listed(near, "or"));
    }
    Err(Error::new(ErrorKind::UnknownProperty, message))
}
