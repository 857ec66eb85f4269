//! Does some device meet every one of a list of conditions?

mod condition;
mod judge;

use clscope_report::Document;
use clscope_report::document::Tone;
pub use condition::{BadCondition, Condition};
use serde_json::{Value as Json, json};

use crate::views::device_title;
use crate::{DeviceRef, Snapshot};

/// How each device did.
#[derive(Debug)]
pub struct Assessment<'a> {
    conditions: &'a [Condition],
    devices: Vec<(DeviceRef<'a>, Vec<Miss<'a>>)>,
}

#[derive(Debug)]
struct Miss<'a> {
    condition: &'a Condition,
    reason: String,
}

impl<'a> Assessment<'a> {
    /// Holds every device of `snapshot` to `conditions`. What is unknown meets none.
    pub fn new(snapshot: &'a Snapshot, conditions: &'a [Condition]) -> Self {
        let misses = |device: DeviceRef| {
            let miss = |condition: &'a Condition| {
                let reason = match snapshot.value(device, condition.property) {
                    _ if device.platform.isolated => Some(crate::views::ISOLATED.to_owned()),
                    Ok(_) if condition.needs_unknown_bits(&device.device.answers) => {
                        Some("the report does not show this bit".to_owned())
                    }
                    Ok(value) => condition.miss(value),
                    Err(reason) => Some(reason),
                };
                Some(Miss { condition, reason: reason? })
            };
            conditions.iter().filter_map(miss).collect()
        };
        Self {
            conditions,
            devices: snapshot.devices().map(|device| (device, misses(device))).collect(),
        }
    }

    /// Whether some device meets them all.
    pub fn is_met(&self) -> bool {
        self.devices.iter().any(|(_, misses)| misses.is_empty())
    }

    /// The devices that meet them all, or else what each device missed.
    pub fn to_document(&self) -> Document {
        let mut document = Document::new();
        if self.is_met() {
            let fit = self.devices.iter().filter(|(_, misses)| misses.is_empty());
            let rows = fit.map(|(device, _)| vec![Tone::Strong.of(device), device.name().into()]);
            document.table(["Device", "Meets every condition"], rows.collect());
            return document;
        }
        for (device, misses) in &self.devices {
            document.title(device_title(*device));
            document.fields(misses.iter().map(|miss| (miss.condition, miss.reason.as_str())));
        }
        document
    }

    /// The document that `docs/schemas/require.schema.json` describes.
    pub fn to_json(&self) -> Json {
        let miss = |miss: &Miss| {
            let (condition, property) =
                (miss.condition.to_string(), miss.condition.property.name());
            json!({"condition": condition, "property": property, "reason": miss.reason})
        };
        let device = |(device, misses): &(DeviceRef, Vec<Miss>)| {
            let (met, misses) = (misses.is_empty(), misses.iter().map(miss).collect::<Json>());
            json!({"index": device.to_string(), "name": device.name(), "met": met, "misses": misses})
        };
        json!({
            "format": "clscope-require",
            "version": 1,
            "met": self.is_met(),
            "conditions": self.conditions.iter().map(ToString::to_string).collect::<Json>(),
            "devices": self.devices.iter().map(device).collect::<Json>(),
        })
    }
}
