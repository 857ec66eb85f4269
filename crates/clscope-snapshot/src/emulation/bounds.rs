//! Cuts what is wanted down to what the real device can do.

use clscope_spec::info::{device, platform};
use clscope_spec::value::{Enum, Flags};
use clscope_spec::{Kind, Property, Value, Version};

use super::sheet::{Sheet, nothing};

/// Extensions that add only queries, which the saved answers are enough for.
const ONLY_QUERIES: [&str; 8] = [
    "cl_altera_device_temperature",
    "cl_amd_device_attribute_query",
    "cl_intel_device_attribute_query",
    "cl_khr_device_uuid",
    "cl_khr_extended_versioning",
    "cl_khr_icd",
    "cl_khr_pci_bus_info",
    "cl_nv_device_attribute_query",
];

/// How an emulated value must stand to the real one.
#[derive(Clone, Copy)]
enum Bound {
    /// It only describes the device, so any value is safe.
    Free,
    /// A limit, a capability or a set of them.
    AtMost,
    /// An alignment.
    AtLeast,
    /// Kernels would still see the real value.
    Same,
    /// A text that begins with a version.
    Version,
    Extensions,
}

macro_rules! properties {
    ($($object:ident::$key:ident),* $(,)?) => { &[$($object::$key.property()),*] };
}

/// The bounds that a property's type does not tell.
const BOUNDS: [(Bound, &[&Property]); 6] = [
    (Bound::Version, properties![device::Version, device::OpenclCVersion, platform::Version]),
    (Bound::Extensions, properties![device::Extensions, platform::Extensions]),
    (Bound::Same, properties![device::AddressBits, device::EndianLittle]),
    (
        Bound::AtLeast,
        properties![
            device::MemBaseAddrAlign,
            device::MinDataTypeAlignSize,
            device::ImagePitchAlignment,
            device::ImageBaseAddressAlignment,
        ],
    ),
    (
        Bound::AtMost,
        properties![
            device::Available,
            device::CompilerAvailable,
            device::LinkerAvailable,
            device::GlobalMemSize,
            device::LocalMemSize,
            device::PrintfBufferSize,
            device::QueueOnDevicePreferredSize,
            device::SubGroupIndependentForwardProgress,
            device::MaxWorkItemSizes,
            device::SubGroupSizesIntel,
        ],
    ),
    (
        Bound::Free,
        properties![
            device::Type,
            device::MaxComputeUnits,
            device::MaxClockFrequency,
            device::MaxRealTimeComputeQueuesAmd,
            device::MaxRealTimeComputeUnitsAmd,
            device::MaxWorkGroupSizeAmd,
            device::ErrorCorrectionSupport,
            device::FeatureCapabilitiesIntel,
            device::CommandBufferRequiredQueuePropertiesKhr,
            // These two follow the plain lists.
            device::ExtensionsWithVersion,
            platform::ExtensionsWithVersion,
        ],
    ),
];

fn bound(property: &Property) -> Bound {
    if let Some((bound, _)) = BOUNDS.iter().find(|(_, list)| list.contains(&property)) {
        return *bound;
    }
    let is_capability = match property.kind() {
        Kind::Unsigned(_) => property.name().contains("_MAX_"),
        Kind::Bool => property.name().ends_with("_SUPPORT"),
        Kind::List(item) => !matches!(item, Kind::Unsigned(_) | Kind::Signed(_)),
        kind => matches!(kind, Kind::Flags(_) | Kind::Words),
    };
    if is_capability { Bound::AtMost } else { Bound::Free }
}

pub(super) fn cut_down(wanted: &Sheet, real: &Sheet) -> Sheet {
    let mut emulated = wanted.clone();
    for (property, answer) in wanted.iter() {
        let Ok(value) = answer else { continue };
        let Some(own) = real.value(property).cloned().or_else(|| nothing(property)) else {
            continue;
        };
        match (bound(property), value) {
            (Bound::Free, _) => {}
            (Bound::Same, _) => emulated.set(property, own),
            (Bound::AtLeast, _) if value.as_u64() < own.as_u64() => emulated.set(property, own),
            (Bound::AtLeast, _) => {}
            (Bound::Version, _) => cut_version(&mut emulated, property, real),
            (Bound::Extensions, _) => emulated.keep_names(property, |name| {
                // Some platforms repeat their devices' extensions, and others do not.
                let lists = [property, device::Extensions.property()];
                ONLY_QUERIES.contains(&name)
                    || lists.iter().any(|it| real.lists(*it, name) == Some(true))
            }),
            (Bound::AtMost, Value::Words(_)) => {
                emulated.keep_names(property, |name| real.lists(property, name) == Some(true));
            }
            (Bound::AtMost, _) => emulated.set(property, at_most(property, value, &own)),
        }
    }
    emulated.keep_partitions_for(real);
    emulated
}

/// OpenCL C 3.0 does not include 2.0, so a newer language than the text's must be listed.
fn cut_version(emulated: &mut Sheet, property: &'static Property, real: &Sheet) {
    let (Some(wanted), Some(own)) = (emulated.version_in(property), real.version_in(property))
    else {
        return;
    };
    let is_listed = property == device::OpenclCVersion.property() && lists_language(real, wanted);
    if wanted > own && !is_listed {
        emulated.set_version(property, own);
    }
}

fn lists_language(sheet: &Sheet, version: Version) -> bool {
    let all = sheet.value(device::OpenclCAllVersions).and_then(Value::as_list).unwrap_or_default();
    all.iter().any(|item| matches!(item, Value::NameVersion(entry) if entry.version == version))
}

fn at_most(property: &Property, wanted: &Value, own: &Value) -> Value {
    match (property.kind(), wanted, own) {
        (_, Value::Bool(wanted), Value::Bool(own)) => Value::Bool(*wanted && *own),
        (_, Value::Unsigned(wanted), Value::Unsigned(own)) => Value::Unsigned(*wanted.min(own)),
        (Kind::Flags(set), Value::Flags(wanted), Value::Flags(own)) => {
            Value::Flags(Flags::new(set, wanted.raw() & own.raw()))
        }
        (_, Value::List(wanted), Value::List(own))
            if property == device::MaxWorkItemSizes.property() =>
        {
            let pairs = wanted.iter().zip(own);
            Value::List(pairs.map(|(wanted, own)| at_most(property, wanted, own)).collect())
        }
        (kind, Value::List(wanted), Value::List(own)) => {
            let mut kept = wanted.clone();
            kept.retain(|item| own.iter().any(|other| is_same_item(property, item, other)));
            // A list of enums that has none holds a single 0.
            if let (Kind::List(Kind::Enum(set, _)), [], [_, ..]) = (kind, &kept[..], &wanted[..]) {
                kept.push(Value::Enum(Enum::new(set, 0)));
            }
            Value::List(kept)
        }
        _ => own.clone(),
    }
}

/// Drivers do not agree on the version of a feature.
fn is_same_item(property: &Property, one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::NameVersion(one), Value::NameVersion(other))
            if property == device::OpenclCFeatures.property() =>
        {
            one.name == other.name
        }
        _ => one == other,
    }
}
