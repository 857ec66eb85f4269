//! All the properties of an object, as text and through serde.

mod objects;

use std::fmt;

use clscope_spec::object::Marker;
use clscope_spec::text::printable_lines;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::query::{self, Source};
use crate::{Device, Error, Property, Result, Value, Version, info};

/// All the properties of an object, from its `describe` method.
///
/// A property that the platform's version lacks, or that does not apply, is left out. One that
/// fails shows its error in place.
///
/// It prints as an aligned list. It serializes as a map with `object`, `properties` and `errors`,
/// the last two keyed by the names in C, and where there are any, a list of such maps for each of
/// `devices` and `arguments`.
///
/// ```
/// # let context = clscope::Context::new(&clscope::devices()?[0])?;
/// let buffer = clscope::Buffer::<u8>::new(&context, Default::default(), 64)?;
/// let description = buffer.describe();
/// assert!(description.to_string().contains("64 bytes"));
///
/// let json = serde_json::to_value(&description).unwrap();
/// assert_eq!(json["properties"]["CL_MEM_SIZE"], 64);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Description {
    object: &'static str,
    entries: Vec<Entry>,
    arguments: Vec<Description>,
    devices: Vec<Description>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: &'static str,
    label: &'static str,
    /// The value, and how it reads with its unit.
    answer: Result<(Value, String)>,
}

/// What an object's properties may come from.
struct Providers {
    version: Version,
    extensions: Vec<String>,
}

impl Providers {
    /// The platform's version, and the extensions of any of `devices`. Where they cannot be asked,
    /// OpenCL 1.0.
    fn of(devices: &[Device]) -> Self {
        let version = devices.first().and_then(|device| device.platform().ok()?.version().ok());
        let lists = devices.iter().filter_map(|device| device.get(info::device::Extensions).ok());
        let extensions = lists.flat_map(|list| list.iter().map(str::to_owned).collect::<Vec<_>>());
        Self { version: version.unwrap_or(Version::new(1, 0)), extensions: extensions.collect() }
    }

    fn provide(&self, property: &Property) -> bool {
        property.is_provided(self.version, |name| self.extensions.iter().any(|own| own == name))
    }
}

impl Description {
    fn new(object: &'static str) -> Self {
        Self { object, entries: Vec::new(), arguments: Vec::new(), devices: Vec::new() }
    }

    /// Adds those of the properties of an `O` that `wanted` accepts.
    fn ask<O: Marker>(&mut self, source: &impl Source<O>, wanted: impl Fn(&Property) -> bool) {
        for property in O::OBJECT.properties().iter().filter(|property| wanted(property)) {
            let answer = query::answer(source, property).map(|answer| {
                let value = answer.into_value();
                let text = property.describe(&value);
                (value, text)
            });
            self.entries.push(Entry { name: property.name(), label: property.label(), answer });
        }
    }

    /// Adds a fact that is no property.
    fn add(&mut self, name: &'static str, label: &'static str, value: Value) {
        let text = value.to_string();
        self.entries.push(Entry { name, label, answer: Ok((value, text)) });
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        write!(f, "{:indent$}{}", "", self.object)?;
        let indent = indent + 2;
        let width = self.entries.iter().map(|entry| entry.label.len()).max().unwrap_or(0) + 2;
        for entry in &self.entries {
            let text = match &entry.answer {
                Ok((_, text)) if text.is_empty() => "none".into(),
                Ok((_, text)) => printable_lines(text),
                Err(error) => format!("<{}>", summary(error)).into(),
            };
            let labels = [entry.label].into_iter().chain(std::iter::repeat(""));
            for (label, line) in labels.zip(text.lines()) {
                write!(f, "\n{}", format!("{:indent$}{label:width$}{line}", "").trim_end())?;
            }
        }
        for part in self.arguments.iter().chain(&self.devices) {
            writeln!(f)?;
            part.write(f, indent)?;
        }
        Ok(())
    }
}

fn summary(error: &Error) -> String {
    error.code().map_or_else(|| error.message(), |code| code.to_string())
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl Serialize for Description {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut values, mut errors) = (Vec::new(), Vec::new());
        for Entry { name, answer, .. } in &self.entries {
            match answer {
                Ok((value, _)) => values.push((*name, value)),
                Err(error) => errors.push((*name, summary(error))),
            }
        }
        let parts = [("arguments", &self.arguments), ("devices", &self.devices)];
        let parts: Vec<_> = parts.into_iter().filter(|(_, list)| !list.is_empty()).collect();

        let mut map = serializer.serialize_map(Some(3 + parts.len()))?;
        map.serialize_entry("object", self.object)?;
        map.serialize_entry("properties", &Pairs(values))?;
        map.serialize_entry("errors", &Pairs(errors))?;
        for (key, list) in parts {
            map.serialize_entry(key, list)?;
        }
        map.end()
    }
}

/// A map that keeps its order.
struct Pairs<T>(Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for Pairs<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
