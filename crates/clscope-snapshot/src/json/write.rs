//! A snapshot as JSON.

use clscope_spec::Value;
use serde_json::{Map, Value as Json, json};

use super::{SNAPSHOT_FORMAT, SNAPSHOT_VERSION};
use crate::{Answers, Device, FormatSupport, Platform, Snapshot};

/// The document that `docs/schemas/snapshot.schema.json` describes.
pub fn snapshot_to_json(snapshot: &Snapshot) -> Json {
    let mut loader = json!({"path": snapshot.loader.path});
    add_answers(&mut loader, &snapshot.loader.answers);
    let mut json = json!({
        "format": SNAPSHOT_FORMAT,
        "version": SNAPSHOT_VERSION,
        "loader": loader,
        "platforms": snapshot.platforms.iter().map(platform).collect::<Json>(),
        "failures": snapshot.failures,
    });
    if snapshot.is_partial {
        json["partial"] = json!(true);
        json["all_devices"] = json!(!snapshot.may_lack_devices);
    }
    json
}

fn platform(platform: &Platform) -> Json {
    let mut object = json!({"index": platform.index});
    if let Some(driver) = &platform.driver {
        object["driver"] = json!(driver);
    }
    if platform.isolated {
        object["isolated"] = json!(true);
    }
    add_answers(&mut object, &platform.answers);
    object["devices"] = platform.devices.iter().map(device).collect();
    if let Some(fault) = &platform.devices_fault {
        object["devices_error"] = json!(fault);
    }
    object
}

fn device(device: &Device) -> Json {
    let mut object = json!({"index": device.index});
    add_answers(&mut object, &device.answers);
    match &device.image_formats {
        Some(Ok(formats)) => object["image_formats"] = formats.iter().map(format).collect(),
        Some(Err(fault)) => object["image_formats_error"] = json!(fault),
        None => {}
    }
    object
}

fn format(support: &FormatSupport) -> Json {
    json!({
        "type": support.image_type,
        "order": support.format.order,
        "data_type": support.format.data_type,
        "access": support.access,
    })
}

fn add_answers(object: &mut Json, answers: &Answers) {
    let (mut properties, mut errors, mut raw) = (Map::new(), Map::new(), Map::new());
    for (property, answer) in answers.iter() {
        let key = || property.name().to_owned();
        match answer {
            Ok(value) => properties.insert(key(), json!(value)),
            Err(fault) => errors.insert(key(), json!(fault)),
        };
        if let Some(flags) = answers.unknown_bits(property) {
            object["unknown_bits"][property.name()] = json!(Value::Flags(flags));
        }
        // An array of names does not tell how the driver spaced them.
        if let Ok(Value::Words(words)) = answer
            && words.as_str() != words.to_string()
        {
            raw.insert(key(), json!(words.as_str()));
        }
    }
    object["properties"] = properties.into();
    object["errors"] = errors.into();
    if !raw.is_empty() {
        object["raw"] = raw.into();
    }
}
