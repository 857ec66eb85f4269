//! A property's value from JSON: the inverse of serializing it.

use clscope_spec::enums::{ChannelOrder, ChannelType};
use clscope_spec::flags::{QueueCapabilitiesIntel, QueueProperties};
use clscope_spec::registry::Set;
use clscope_spec::value::{
    DotProductAcceleration, Enum, Flags, Luid, NameVersion, PciAddress, QueueFamily, Uuid, Words,
};
use clscope_spec::{ImageFormat, Kind, Value, Version};
use serde_json::Value as Json;

/// The value of this kind that `json` stands for, if it stands for one.
pub fn value_from_json(kind: &Kind, json: &Json) -> Option<Value> {
    Some(match kind {
        Kind::Handle(_) | Kind::Pointer | Kind::TopologyAmd if json.is_null() => Value::None,
        Kind::Bool => Value::Bool(json.as_bool()?),
        Kind::Unsigned(_) => Value::Unsigned(json.as_u64()?),
        Kind::Signed(_) => Value::Signed(json.as_i64()?),
        Kind::Text => Value::Text(json.as_str()?.to_owned()),
        Kind::Words | Kind::PointedWords => {
            Value::Words(Words::new(each(json, Json::as_str)?.join(" ")))
        }
        Kind::Version => Value::Version(version(json)?),
        Kind::Enum(set, _) => Value::Enum(Enum::new(set, member(set, json)?)),
        Kind::Flags(set) => Value::Flags(Flags::new(set, bits(set, json)?)),
        Kind::Uuid => Value::Uuid(Uuid::from_text(json.as_str()?)?),
        Kind::Luid => Value::Luid(Luid::from_text(json.as_str()?)?),
        Kind::NameVersion => Value::NameVersion(NameVersion {
            name: json["name"].as_str()?.to_owned(),
            version: version(&json["version"])?,
        }),
        Kind::PciAddress | Kind::TopologyAmd => {
            Value::PciAddress(PciAddress::from_text(json.as_str()?)?)
        }
        Kind::DotProductAcceleration => {
            let fields = DotProductAcceleration::FIELDS.iter().map(|field| json[field].as_bool());
            let fields = fields.collect::<Option<Vec<_>>>()?.try_into().ok()?;
            Value::DotProductAcceleration(DotProductAcceleration::from_array(fields))
        }
        Kind::QueueFamily => Value::QueueFamily(queue_family(json)?),
        Kind::ImageFormat => Value::ImageFormat(image_format(json)?),
        Kind::Handle(_) | Kind::Pointer => {
            Value::Address(usize::from_str_radix(json.as_str()?.strip_prefix("0x")?, 16).ok()?)
        }
        Kind::Bytes => Value::Bytes(each(json, |byte| byte.as_u64()?.try_into().ok())?),
        Kind::Triple => Value::List(each(json, |size| size.as_u64().map(Value::Unsigned))?),
        Kind::List(item) => Value::List(each(json, |json| value_from_json(item, json))?),
    })
}

fn each<'a, T>(json: &'a Json, read: impl FnMut(&'a Json) -> Option<T>) -> Option<Vec<T>> {
    json.as_array()?.iter().map(read).collect()
}

fn version(json: &Json) -> Option<Version> {
    json.as_u64()?.try_into().ok().map(Version::from_raw)
}

/// A name, or the number of what had none.
pub(super) fn member(set: &Set, json: &Json) -> Option<i64> {
    match json {
        Json::String(name) => set.member(name).map(|member| member.value),
        number => number.as_i64().or(number.as_u64().map(u64::cast_signed)),
    }
}

pub(super) fn bits(set: &Set, json: &Json) -> Option<u64> {
    let mut members = json.as_array()?.iter();
    members.try_fold(0, |bits, json| Some(bits | member(set, json)?.cast_unsigned()))
}

pub(super) fn image_format(json: &Json) -> Option<ImageFormat> {
    let order = member(ChannelOrder::SET, &json["order"])?.try_into().ok()?;
    let data_type = member(ChannelType::SET, &json["data_type"])?.try_into().ok()?;
    Some(ImageFormat::new(ChannelOrder::from_raw(order), ChannelType::from_raw(data_type)))
}

fn queue_family(json: &Json) -> Option<QueueFamily> {
    let capabilities = bits(QueueCapabilitiesIntel::SET, &json["capabilities"])?;
    Some(QueueFamily {
        name: json["name"].as_str()?.to_owned(),
        count: json["count"].as_u64()?.try_into().ok()?,
        properties: QueueProperties::from_raw(bits(QueueProperties::SET, &json["properties"])?),
        capabilities: QueueCapabilitiesIntel::from_raw(capabilities),
    })
}
