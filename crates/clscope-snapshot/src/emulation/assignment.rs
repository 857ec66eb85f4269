//! Reads one `--set`.

use std::fmt;
use std::str::FromStr;

use clscope_spec::info::{device, platform};
use clscope_spec::registry::{EXTENSIONS, Set};
use clscope_spec::text::{listed, nearest};
use clscope_spec::value::{Enum, Flags, Luid, PciAddress, Uuid, Words};
use clscope_spec::{Kind, Property, Value, Version};

use super::can_be_emulated;
use super::sheet::Sheet;
use crate::names::{self, UnknownProperty};
use crate::{DeviceRef, literal};

const VERSION_TEXTS: [&Property; 3] =
    [device::Version.property(), device::OpenclCVersion.property(), platform::Version.property()];

/// With 0 of these no call could succeed, and no advice would be right.
const NEVER_ZERO: [&Property; 5] = [
    device::MaxWorkGroupSize.property(),
    device::MaxWorkItemDimensions.property(),
    device::MaxWorkItemSizes.property(),
    device::GlobalMemSize.property(),
    device::MaxMemAllocSize.property(),
];

/// The optional features of OpenCL C 3.0, which the registry does not list.
const FEATURES: [&str; 15] = [
    "__opencl_c_3d_image_writes",
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_device_enqueue",
    "__opencl_c_fp64",
    "__opencl_c_generic_address_space",
    "__opencl_c_images",
    "__opencl_c_int64",
    "__opencl_c_pipes",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_read_write_images",
    "__opencl_c_subgroups",
    "__opencl_c_work_group_collective_functions",
];

/// A change to one property, such as `max-mem-alloc-size=128MiB` or `cl_khr_fp64=false`.
#[derive(Clone, Debug)]
pub struct Assignment {
    text: String,
    property: &'static Property,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Value(Value),
    /// The number at the head of a text.
    Version(Version),
    /// Names to add to a list, each with `true`, or to remove from it.
    Names(Vec<(String, bool)>),
}

/// Why an assignment cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum BadAssignment {
    /// It has no `=`.
    #[error("expected PROPERTY=VALUE, such as max-work-group-size=256 or cl_khr_fp64=false")]
    Form,
    /// Its property does not exist.
    #[error(transparent)]
    Property(#[from] UnknownProperty),
    /// Its property is a handle, a structure or the loader's.
    #[error("{0} cannot be set")]
    Fixed(&'static Property),
    /// The value does not suit the property's type.
    #[error("{0} takes {1}")]
    Value(&'static Property, String),
    /// Neither OpenCL nor any device has the name.
    #[error("in `{text}`: `{name}` is unknown{hint}")]
    #[expect(missing_docs, reason = "the message shows them")]
    Name { text: String, name: String, hint: String },
}

impl FromStr for Assignment {
    type Err = BadAssignment;

    fn from_str(text: &str) -> Result<Self, BadAssignment> {
        let (name, value) = text.split_once('=').ok_or(BadAssignment::Form)?;
        let (name, value) = (name.trim(), value.trim());
        // `extensions-=a` is `extensions=-a`.
        let (name, sign) = name.split_at(name.strip_suffix(['+', '-']).unwrap_or(name).len());
        let (property, change) = match names::property(name) {
            Ok(property) => (property, change(property, &format!("{sign}{value}"))?),
            Err(unknown) => {
                let list = list_of(name).filter(|_| sign.is_empty()).ok_or(unknown)?;
                let expected =
                    |_| BadAssignment::Value(list, format!("{name}=true or {name}=false"));
                let is_present = literal::boolean(value).map_err(expected)?;
                (list, Change::Names(vec![(name.to_owned(), is_present)]))
            }
        };
        Ok(Self { text: text.to_owned(), property, change })
    }
}

/// The list that an extension or a feature stands in.
fn list_of(name: &str) -> Option<&'static Property> {
    if name.starts_with("__opencl_c_") {
        return Some(device::OpenclCFeatures.property());
    }
    literal::is_extension(name).then_some(device::Extensions.property())
}

fn change(property: &'static Property, text: &str) -> Result<Change, BadAssignment> {
    if !can_be_emulated(property) {
        return Err(BadAssignment::Fixed(property));
    }
    let expected = |what: String| BadAssignment::Value(property, what);
    if VERSION_TEXTS.contains(&property) && !text.starts_with("OpenCL") {
        return version(text).map(Change::Version).map_err(expected);
    }
    let lists_names =
        *property.kind() == Kind::Words || property == device::OpenclCFeatures.property();
    if lists_names && text.starts_with(['+', '-']) {
        return signed_names(text).map(Change::Names).map_err(expected);
    }
    let value = value(property, property.kind(), text);
    let value = value.ok_or(BadAssignment::Fixed(property))?.map_err(expected)?;
    if VERSION_TEXTS.contains(&property) && Version::from_text(text).is_none() {
        return Err(expected("a version such as 1.2".into()));
    }
    match property.kind().encode(&value) {
        Some(_) => Ok(Change::Value(value)),
        None => Err(expected("a number that fits in 32 bits".into())),
    }
}

/// None for a type that has no form on a command line.
fn value(property: &Property, kind: &Kind, text: &str) -> Option<Result<Value, String>> {
    let shaped = |value: Option<Value>, shape: &str| value.ok_or_else(|| shape.to_owned());
    Some(match kind {
        Kind::Bool => literal::boolean(text).map(Value::Bool),
        Kind::Unsigned(_) => match literal::number(property.unit(), text) {
            Ok(0) if NEVER_ZERO.contains(&property) => Err("more than 0".to_owned()),
            number => number.map(Value::Unsigned),
        },
        Kind::Signed(_) => shaped(text.parse().ok().map(Value::Signed), "a whole number"),
        Kind::Text => Ok(Value::Text(text.to_owned())),
        Kind::Words => Ok(Value::Words(Words::new(text.replace(',', " ")))),
        Kind::Version => version(text).map(Value::Version),
        Kind::Enum(set, _) => {
            literal::member(set, text).map(|raw| Value::Enum(Enum::new(set, raw)))
        }
        Kind::Flags(set) => flags(set, text),
        Kind::Uuid => shaped(Uuid::from_text(text).map(Value::Uuid), "32 hexadecimal digits"),
        Kind::Luid => shaped(Luid::from_text(text).map(Value::Luid), "16 hexadecimal digits"),
        Kind::PciAddress | Kind::TopologyAmd => {
            shaped(PciAddress::from_text(text).map(Value::PciAddress), "an address such as 03:00.0")
        }
        Kind::List(item) => {
            let items = text.split(',').map(|text| value(property, item, text.trim()));
            let items: Result<Vec<_>, _> = items.collect::<Option<_>>()?;
            items.and_then(|items| list(property, items))
        }
        _ => return None,
    })
}

fn list(property: &Property, items: Vec<Value>) -> Result<Value, String> {
    match &items[..] {
        _ if property != device::MaxWorkItemSizes.property() => Ok(Value::List(items)),
        [all] => Ok(Value::List(vec![all.clone(); 3])),
        [_, _, _] => Ok(Value::List(items)),
        _ => Err("three sizes such as 256,256,64, or one for all".to_owned()),
    }
}

fn version(text: &str) -> Result<Version, String> {
    let is_bare = text.chars().all(|c| c.is_ascii_digit() || c == '.');
    let version = Version::from_text(text).filter(|version| is_bare && version.major() > 0);
    version.ok_or_else(|| "a version such as 1.2".to_owned())
}

fn flags(set: &'static Set, text: &str) -> Result<Value, String> {
    let bits = if matches!(text, "0" | "none") { 0 } else { literal::bits(set, text)? };
    Ok(Value::Flags(Flags::new(set, bits)))
}

/// As in `-cl_khr_fp64,+cl_khr_fp16`. A name without a sign has that of the one before.
fn signed_names(text: &str) -> Result<Vec<(String, bool)>, String> {
    let (mut names, mut is_added) = (Vec::new(), true);
    for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
        let name = word.strip_prefix(['+', '-']).unwrap_or(word);
        if name.is_empty() {
            return Err("a name after each + or -".to_owned());
        }
        if name != word {
            is_added = word.starts_with('+');
        }
        names.push((name.to_owned(), is_added));
    }
    Ok(names)
}

impl Assignment {
    /// The property that it changes.
    pub fn property(&self) -> &'static Property {
        self.property
    }

    pub(super) fn apply(&self, sheet: &mut Sheet) {
        match &self.change {
            Change::Value(value) => sheet.set(self.property, value.clone()),
            Change::Version(version) => sheet.set_version(self.property, *version),
            Change::Names(names) => {
                for (name, is_present) in names {
                    if *is_present {
                        sheet.add_name(self.property, name);
                    } else {
                        sheet.keep_names(self.property, |other| other != name);
                    }
                }
            }
        }
    }

    /// Fails for a name that neither OpenCL nor any of these devices has. A typo would otherwise
    /// remove nothing, and nobody would know.
    pub fn check_names(&self, devices: &[DeviceRef]) -> Result<(), BadAssignment> {
        let Change::Names(names) = &self.change else { return Ok(()) };
        let sheets: Vec<_> = devices.iter().copied().map(Sheet::of).collect();
        let mut known: Vec<_> =
            sheets.iter().flat_map(|sheet| sheet.names(self.property)).collect();
        if self.property.name().ends_with("_EXTENSIONS") {
            known.extend(EXTENSIONS.iter().map(|extension| extension.name));
        } else if self.property == device::OpenclCFeatures.property() {
            known.extend(FEATURES);
        }
        known.sort_unstable();
        known.dedup();
        let Some((name, _)) = names.iter().find(|(name, _)| !known.contains(&name.as_str())) else {
            return Ok(());
        };
        let hint = match nearest(name, known)[..] {
            [] => String::new(),
            ref near => format!("; did you mean {}?", listed(near, "or")),
        };
        Err(BadAssignment::Name { text: self.text.clone(), name: name.to_owned(), hint })
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
