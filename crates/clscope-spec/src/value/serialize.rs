//! Values as snapshots hold them: numbers raw, and a constant by its name where it has one.

use serde::ser::{Serialize, SerializeSeq, SerializeStruct, Serializer};

use super::{DotProductAcceleration, Flags, NameVersion, PciAddress, QueueFamily, Value};
use crate::{ImageFormat, Version};

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_none(),
            Self::Bool(yes) => yes.serialize(serializer),
            Self::Unsigned(number) => number.serialize(serializer),
            Self::Signed(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Words(words) => words.iter().collect::<Vec<_>>().serialize(serializer),
            Self::Version(version) => version.serialize(serializer),
            Self::Enum(member) => match member.name() {
                Some(name) => name.serialize(serializer),
                None => member.raw().serialize(serializer),
            },
            Self::Flags(flags) => flags.serialize(serializer),
            Self::Uuid(_) | Self::Luid(_) | Self::Address(_) => serializer.collect_str(self),
            Self::NameVersion(name) => name.serialize(serializer),
            Self::PciAddress(address) => address.serialize(serializer),
            Self::DotProductAcceleration(acceleration) => acceleration.serialize(serializer),
            Self::QueueFamily(family) => family.serialize(serializer),
            Self::ImageFormat(format) => format.serialize(serializer),
            Self::Bytes(bytes) => serializer.serialize_bytes(bytes),
            Self::List(items) => items.serialize(serializer),
        }
    }
}

/// As the `cl_version`, which compares as a number.
impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.raw().serialize(serializer)
    }
}

/// The names, then one number for the bits that have none.
impl Serialize for Flags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unnamed = Some(self.unnamed()).filter(|bits| *bits != 0);
        let length = self.names().count() + unnamed.iter().len();
        let mut sequence = serializer.serialize_seq(Some(length))?;
        self.names().try_for_each(|name| sequence.serialize_element(name))?;
        unnamed.iter().try_for_each(|bits| sequence.serialize_element(bits))?;
        sequence.end()
    }
}

impl Serialize for PciAddress {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Stands in for `serde`'s derive, which would bring a Rust parser into the library's tree.
macro_rules! by_fields {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let length = [$(stringify!($field)),*].len();
                let mut fields = serializer.serialize_struct(stringify!($name), length)?;
                $(fields.serialize_field(stringify!($field), &self.$field)?;)*
                fields.end()
            }
        }
    )*};
}

by_fields! {
    NameVersion { name, version }
    QueueFamily { name, count, properties, capabilities }
    ImageFormat { order, data_type }
    DotProductAcceleration {
        signed, unsigned, mixed_signedness,
        saturating_signed, saturating_unsigned, saturating_mixed_signedness
    }
}
