//! What was emulated and what the real device lacks for it: for the start of a run, and for its report.

use std::collections::BTreeSet;

use clscope_report::Document;
use clscope_snapshot::emulation::{Emulation, Shortfall};
use clscope_snapshot::{json, names};
use clscope_spec::text::{counted, listed, printable};
use clscope_spec::{Property, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value as Json;

use super::devices::EmulatedDevices;

const WIDTH: usize = 100;

/// What the report says of the emulated devices.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Summary {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    set: Vec<String>,
    hides_other_devices: bool,
    devices: Vec<Device>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Device {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved_index: Option<String>,
    real_index: String,
    real_name: String,
    cut_down: Vec<Cut>,
    left_out: Vec<Omission>,
    image_formats_left_out: BTreeSet<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "SavedCut")]
struct Cut {
    #[serde(serialize_with = "property_name")]
    property: &'static Property,
    wanted: Value,
    #[serde(rename = "played")]
    emulated: Value,
}

#[derive(Debug, Serialize, Deserialize)]
struct Omission {
    #[serde(serialize_with = "property_name", deserialize_with = "named_property")]
    property: &'static Property,
    names: Vec<String>,
}

/// A value can be read only once its property is known.
#[derive(Deserialize)]
struct SavedCut {
    #[serde(deserialize_with = "named_property")]
    property: &'static Property,
    wanted: Json,
    played: Json,
}

impl TryFrom<SavedCut> for Cut {
    type Error = String;

    fn try_from(SavedCut { property, wanted, played }: SavedCut) -> Result<Self, String> {
        let read = |value| {
            json::value_from_json(property.kind(), &value)
                .ok_or_else(|| format!("{value} is no value of {}", property.name()))
        };
        Ok(Self { property, wanted: read(wanted)?, emulated: read(played)? })
    }
}

fn named_property<'de, D: Deserializer<'de>>(from: D) -> Result<&'static Property, D::Error> {
    names::property(&String::deserialize(from)?).map_err(de::Error::custom)
}

fn property_name<S: Serializer>(property: &&Property, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(property.name())
}

impl Summary {
    pub(super) fn of(emulated: &EmulatedDevices) -> Self {
        Self {
            file: emulated.file.clone(),
            set: emulated.assignments.clone(),
            hides_other_devices: emulated.hides_others,
            devices: emulated.devices.iter().map(Device::of).collect(),
        }
    }
}

impl EmulatedDevices {
    /// What the user is told before the program starts, in lines that are safe for a terminal.
    pub fn notice(&self) -> String {
        Summary::of(self).text()
    }
}

impl Summary {
    pub(crate) fn text(&self) -> String {
        let mut lines = Vec::new();
        for device in &self.devices {
            lines.push(format!("clscope: device {}", self.headline(device)));
            lines.extend(device.shortfalls());
        }
        if self.hides_other_devices {
            lines.push("  the program sees no other device".to_owned());
        }
        lines.iter().map(|line| format!("{}\n", printable(line))).collect()
    }

    /// The whole of it, for a page.
    pub(crate) fn to_document(&self) -> Document {
        let mut document = Document::new();
        for device in &self.devices {
            document.heading(format!("Device {}", self.headline(device)));
            device.add_shortfalls(&mut document);
        }
        if self.hides_other_devices {
            document.paragraph("The program sees no other device.");
        }
        document
    }

    fn headline(&self, device: &Device) -> String {
        let mut line = format!("{} ({})", device.real_index, device.real_name);
        if let (Some(index), Some(file)) = (&device.saved_index, &self.file) {
            line += &format!(" plays {index} ({}) of {file}", device.name);
        } else if self.set.is_empty() {
            line += " is shown as it is";
        } else {
            line += " is played";
        }
        if !self.set.is_empty() {
            line += &format!(" with {}", listed(&self.set, "and"));
        }
        line
    }
}

impl Device {
    fn of(emulation: &Emulation) -> Self {
        let (mut cut_down, mut left_out) = (Vec::new(), Vec::new());
        for (property, shortfall) in emulation.shortfalls() {
            match shortfall {
                Shortfall::CutDown { wanted, emulated } => {
                    cut_down.push(Cut {
                        property,
                        wanted: wanted.clone(),
                        emulated: emulated.clone(),
                    });
                }
                Shortfall::LeftOut(names) => left_out.push(Omission { property, names }),
            }
        }
        let formats = emulation.missing_formats.iter().map(|one| one.format.to_string());
        Self {
            name: emulation.emulated.name().to_owned(),
            saved_index: emulation.saved_index.clone(),
            real_index: emulation.index.clone(),
            real_name: emulation.real.name().to_owned(),
            cut_down,
            left_out,
            image_formats_left_out: formats.collect(),
        }
    }

    fn add_shortfalls(&self, document: &mut Document) {
        let row = |Cut { property, wanted, emulated }: &Cut| {
            let [wanted, emulated] =
                [wanted, emulated].map(|value| property.describe(value).into());
            vec![property.name().into(), wanted, emulated]
        };
        if !self.cut_down.is_empty() {
            document.paragraph("Cut down to what the real device can do:");
            document
                .table(["Property", "Wanted", "Played"], self.cut_down.iter().map(row).collect());
        }
        let mut lacks: Vec<_> =
            self.left_out.iter().map(|it| (it.property.name(), it.names.join(", "))).collect();
        if !self.image_formats_left_out.is_empty() {
            let formats = listed(&self.image_formats_left_out, "and");
            lacks.push(("Image formats, in some uses or all", formats));
        }
        if !lacks.is_empty() {
            document.paragraph("Left out, as the real device lacks them:");
            document.fields(lacks);
        }
    }

    fn shortfalls(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.cut_down.is_empty() {
            lines.push("  cut down to what the real device can do:".to_owned());
        }
        for Cut { property, wanted, emulated } in &self.cut_down {
            let [wanted, emulated] = [wanted, emulated].map(|value| property.describe(value));
            lines.push(format!("    {}: {wanted} -> {emulated}", property.name()));
        }
        let formats = self.image_formats_left_out.len();
        if !self.left_out.is_empty() || formats > 0 {
            lines.push("  left out, as the real device lacks them:".to_owned());
        }
        for Omission { property, names } in &self.left_out {
            lines.extend(wrapped(format!("    {}:", property.name()), names));
        }
        if formats > 0 {
            let formats = counted(formats, "image format");
            lines.push(format!("    some or all uses of {formats}, which --report lists"));
        }
        lines
    }
}

fn wrapped(mut line: String, names: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    for (nth, name) in names.iter().enumerate() {
        let comma = if nth + 1 < names.len() { "," } else { "" };
        if line.len() + name.len() + 2 > WIDTH {
            lines.push(std::mem::replace(&mut line, " ".repeat(5)));
        }
        line += &format!(" {name}{comma}");
    }
    lines.push(line);
    lines
}
