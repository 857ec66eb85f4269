//! The values of properties: their shapes, and how a driver's bytes become them.
//!
//! A row's Rust type implements [`Decode`], which gives the row its [`Kind`]. Code that learns of
//! the property only at run time decodes through that kind, into a [`Value`].

mod decode;
mod encode;
mod kind;
mod named;
mod records;
mod serialize;
mod words;

use std::fmt;

pub use decode::{Decode, Linked, Malformed};
pub use kind::Kind;
pub use named::{Enum, Flags};
pub use records::{
    DotProductAcceleration, Luid, NameVersion, PciAddress, QueueFamily, TopologyAmd, Uuid,
};
pub use words::{PointedWords, Words};

use crate::{ImageFormat, Version};

/// The value of any property.
///
/// It prints bare, without a unit, and serializes as in a snapshot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A null handle or pointer, or a structure that is marked as not filled in.
    None,
    /// A `cl_bool`.
    Bool(bool),
    /// A count, a size or an identifier.
    Unsigned(u64),
    /// A number that may be negative.
    Signed(i64),
    /// A string, with the driver's own spacing.
    Text(String),
    /// A string that lists names, such as extensions.
    Words(Words),
    /// A `cl_version`.
    Version(Version),
    /// One member of an enumeration.
    Enum(Enum),
    /// Members of a bit set.
    Flags(Flags),
    /// A UUID.
    Uuid(Uuid),
    /// A Windows adapter's identifier.
    Luid(Luid),
    /// A name with its version.
    NameVersion(NameVersion),
    /// A place on the PCI bus.
    PciAddress(PciAddress),
    /// Which dot products are fast.
    DotProductAcceleration(DotProductAcceleration),
    /// A family of command queues.
    QueueFamily(QueueFamily),
    /// An image's format.
    ImageFormat(ImageFormat),
    /// A handle or a host pointer, which has meaning only in its process.
    Address(usize),
    /// Opaque data, such as SPIR-V.
    Bytes(Vec<u8>),
    /// An array, in the driver's order.
    List(Vec<Value>),
}

impl Value {
    /// The value of a `cl_bool`.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(yes) => Some(*yes),
            _ => None,
        }
    }

    /// The number behind an integer, an enum or a bit set, unless it is negative.
    pub fn as_u64(&self) -> Option<u64> {
        match self {
            Self::Unsigned(number) => Some(*number),
            Self::Signed(number) => u64::try_from(*number).ok(),
            Self::Enum(member) => u64::try_from(member.raw()).ok(),
            Self::Flags(flags) => Some(flags.raw()),
            _ => None,
        }
    }

    /// A string as the driver gave it, whether or not it lists names.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Words(words) => Some(words.as_str()),
            _ => None,
        }
    }

    /// The items of an array.
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Bool(yes) => yes.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Words(words) => words.fmt(f),
            Self::Version(version) => write!(f, "{version:#}"),
            Self::Enum(member) => member.fmt(f),
            Self::Flags(flags) => flags.fmt(f),
            Self::Uuid(uuid) => uuid.fmt(f),
            Self::Luid(luid) => luid.fmt(f),
            Self::NameVersion(name) => name.fmt(f),
            Self::PciAddress(address) => address.fmt(f),
            Self::DotProductAcceleration(acceleration) => acceleration.fmt(f),
            Self::QueueFamily(family) => family.fmt(f),
            Self::ImageFormat(format) => format.fmt(f),
            Self::Address(address) => write!(f, "{address:#x}"),
            Self::Bytes(bytes) => f.write_str(&crate::text::counted(bytes.len(), "byte")),
            Self::List(items) => {
                // Numbers stay apart with a space alone, which suits shell scripts.
                let spaced = |item: &Self| {
                    matches!(item, Self::NameVersion(_) | Self::QueueFamily(_) | Self::Flags(_))
                };
                join(f, items, if items.iter().any(spaced) { ", " } else { " " })
            }
        }
    }
}

fn join(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
    separator: &str,
) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { separator })?;
    }
    Ok(())
}
