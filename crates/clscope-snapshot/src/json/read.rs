//! A snapshot from JSON. Keys that it does not know are ignored.

use std::collections::HashMap;
use std::sync::LazyLock;

use clscope_spec::enums::MemType;
use clscope_spec::flags::MemFlags;
use clscope_spec::value::Words;
use clscope_spec::{Object, Property, Value};
use serde::Deserialize;
use serde_json::Value as Json;

use super::values::{bits, image_format, member, value_from_json};
use super::{SNAPSHOT_FORMAT, SNAPSHOT_VERSION};
use crate::{Answers, Device, Failure, Fault, FormatSupport, Loader, Platform, Snapshot};

/// Why a JSON document is not a snapshot that can be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// It is some other document.
    #[error("its `format` is {0}, not \"{SNAPSHOT_FORMAT}\"")]
    Format(String),
    /// It is from a later clscope.
    #[error(
        "it is a {SNAPSHOT_FORMAT} of version {0}, and this clscope reads up to version \
         {SNAPSHOT_VERSION}: install a newer one"
    )]
    Version(u64),
    /// A part is missing or of the wrong type.
    #[error("`{0}` in the snapshot should be {1}")]
    Shape(&'static str, &'static str),
}

/// Reads a snapshot. A value that is not of its property's type becomes unknown, with a warning.
pub fn read_snapshot(json: &Json, warnings: &mut Vec<String>) -> Result<Snapshot, ReadError> {
    if json["format"] != SNAPSHOT_FORMAT {
        return Err(ReadError::Format(json["format"].to_string()));
    }
    match json["version"].as_u64() {
        None | Some(0) => return Err(ReadError::Shape("version", "a positive integer")),
        Some(version) if version > SNAPSHOT_VERSION => return Err(ReadError::Version(version)),
        Some(_) => {}
    }
    let earlier = warnings.len();
    if json["partial"] == true {
        warnings.push("it was made from an incomplete report: the rest is unknown".to_owned());
    }
    let mut reader = Reader { warnings };
    Ok(Snapshot {
        loader: Loader {
            path: text(&json["loader"]["path"]),
            answers: reader.answers(&json["loader"]),
        },
        platforms: numbered(json, "platforms", |index, json| reader.platform(index, json))?,
        failures: reader.list(&json["failures"], "failure", |json| Failure::deserialize(json).ok()),
        is_partial: reader.warnings.len() > earlier,
        may_lack_devices: json["partial"] == true && json["all_devices"] != true,
    })
}

static BY_NAME: LazyLock<HashMap<&str, &Property>> = LazyLock::new(|| {
    let rows = Object::ALL.iter().flat_map(|object| object.properties());
    rows.flat_map(|&row| row.names().map(move |name| (name, row))).collect()
});

struct Reader<'a> {
    warnings: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn platform(&mut self, index: usize, json: &Json) -> Result<Platform, ReadError> {
        Ok(Platform {
            index,
            driver: text(&json["driver"]),
            isolated: json["isolated"] == true,
            answers: self.answers(json),
            devices: numbered(json, "devices", |index, json| Ok(self.device(index, json)))?,
            devices_fault: fault(&json["devices_error"]),
        })
    }

    fn device(&mut self, index: usize, json: &Json) -> Device {
        let image_formats = match &json["image_formats"] {
            formats @ Json::Array(_) => {
                Some(Ok(self.list(formats, "image format", format_support)))
            }
            _ => fault(&json["image_formats_error"]).map(Err),
        };
        Device { index, answers: self.answers(json), image_formats }
    }

    fn answers(&mut self, json: &Json) -> Answers {
        let known = |key| {
            let entries = json[key].as_object().into_iter().flatten();
            entries.filter_map(|(name, json)| Some((*BY_NAME.get(name.as_str())?, json)))
        };
        let mut answers = Answers::default();
        for (property, json) in known("errors") {
            fault(json).into_iter().for_each(|fault| answers.insert(property, Err(fault)));
        }
        for (property, json) in known("properties") {
            match value_from_json(property.kind(), json) {
                Some(value) => answers.insert(property, Ok(value)),
                None => self.warnings.push(format!("{property} has a value of the wrong type")),
            }
        }
        for (property, json) in known("raw") {
            // Someone may have edited the array, and then that is what they meant.
            let spaced = json.as_str().map(|text| Value::Words(Words::new(text)));
            if let Some(spaced) = spaced.filter(|spaced| answers.value(property) == Some(spaced)) {
                answers.insert(property, Ok(spaced));
            }
        }
        for (property, json) in known("unknown_bits") {
            if let Some(Value::Flags(flags)) = value_from_json(property.kind(), json) {
                answers.set_unknown_bits(property, flags);
            }
        }
        answers
    }

    fn list<T>(&mut self, json: &Json, noun: &str, read: impl Fn(&Json) -> Option<T>) -> Vec<T> {
        let items = json.as_array().map_or(&[][..], Vec::as_slice);
        let readable: Vec<_> = items.iter().filter_map(read).collect();
        if readable.len() < items.len() {
            let count = clscope_spec::text::counted(items.len() - readable.len(), noun);
            self.warnings.push(format!("{count} could not be read"));
        }
        readable
    }
}

/// Reads an array of objects, each with its `index`, or else its position.
fn numbered<T>(
    json: &Json,
    key: &'static str,
    mut read: impl FnMut(usize, &Json) -> Result<T, ReadError>,
) -> Result<Vec<T>, ReadError> {
    let items = json[key].as_array().filter(|items| items.iter().all(Json::is_object));
    let items = items.ok_or(ReadError::Shape(key, "an array of objects"))?;
    let index = |json: &Json| json["index"].as_u64()?.try_into().ok();
    items
        .iter()
        .enumerate()
        .map(|(position, json)| read(index(json).unwrap_or(position), json))
        .collect()
}

fn text(json: &Json) -> Option<String> {
    json.as_str().map(str::to_owned)
}

fn fault(json: &Json) -> Option<Fault> {
    text(json).map(Fault::from)
}

fn format_support(json: &Json) -> Option<FormatSupport> {
    Some(FormatSupport {
        image_type: MemType::from_raw(member(MemType::SET, &json["type"])?.try_into().ok()?),
        format: image_format(json)?,
        access: MemFlags::from_raw(bits(MemFlags::SET, &json["access"])?),
    })
}
