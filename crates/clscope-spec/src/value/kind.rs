//! The type of a property, as a value.

use std::slice::ChunksExact;

use super::{
    Decode, DotProductAcceleration, Enum, Flags, Luid, Malformed, NameVersion, PciAddress,
    QueueFamily, TopologyAmd, Uuid, Value, Words,
};
use crate::registry::Set;
use crate::{ImageFormat, Object, Version};

/// What a property's bytes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A `cl_bool`.
    Bool,
    /// An unsigned integer of this many bytes.
    Unsigned(usize),
    /// A signed integer of this many bytes.
    Signed(usize),
    /// Three `size_t`, as a [`Value::List`].
    Triple,
    /// A string.
    Text,
    /// A string that lists names.
    Words,
    /// An array of C strings, as a [`Value::Words`].
    PointedWords,
    /// A `cl_version`.
    Version,
    /// A member of this set, held in this kind of integer.
    Enum(&'static Set, &'static Kind),
    /// A `cl_bitfield` of this set's members.
    Flags(&'static Set),
    /// Sixteen bytes.
    Uuid,
    /// Eight bytes.
    Luid,
    /// A `cl_name_version`.
    NameVersion,
    /// A `cl_device_pci_bus_info_khr`.
    PciAddress,
    /// A `cl_device_topology_amd`, as a [`Value::PciAddress`] or [`Value::None`].
    TopologyAmd,
    /// A `cl_device_integer_dot_product_acceleration_properties`.
    DotProductAcceleration,
    /// A `cl_queue_family_properties_intel`.
    QueueFamily,
    /// A `cl_image_format`.
    ImageFormat,
    /// The handle of such an object, as a [`Value::Address`] or [`Value::None`].
    Handle(Object),
    /// A host pointer, likewise.
    Pointer,
    /// Opaque data.
    Bytes,
    /// An array of a kind that has a fixed size.
    List(&'static Kind),
}

impl Kind {
    /// The size of the C type in bytes, unless it varies.
    pub const fn size(&self) -> Option<usize> {
        Some(match self {
            Self::Bool | Self::Version => 4,
            Self::Unsigned(size) | Self::Signed(size) => *size,
            Self::Enum(_, integer) => return integer.size(),
            Self::Flags(_) | Self::Luid | Self::ImageFormat => 8,
            Self::Uuid | Self::PciAddress => 16,
            Self::TopologyAmd | Self::DotProductAcceleration => 24,
            Self::NameVersion => NameVersion::SIZE,
            Self::QueueFamily => QueueFamily::SIZE,
            Self::Handle(_) | Self::Pointer => size_of::<usize>(),
            Self::Triple => 3 * size_of::<usize>(),
            Self::Text | Self::Words | Self::PointedWords | Self::Bytes | Self::List(_) => {
                return None;
            }
        })
    }

    /// Reads the whole of a driver's answer.
    pub fn decode(&self, bytes: &[u8]) -> Result<Value, Malformed> {
        Ok(match self {
            Self::Bool => Value::Bool(bool::decode(bytes)?),
            Self::Unsigned(_) => Value::Unsigned(u64::decode(bytes)?),
            Self::Signed(_) => Value::Signed(i64::decode(bytes)?),
            Self::Triple => {
                let sizes = <[usize; 3]>::decode(bytes)?;
                Value::List(sizes.map(|size| Value::Unsigned(size as u64)).into())
            }
            Self::Text => Value::Text(String::decode(bytes)?),
            Self::Words | Self::PointedWords => Value::Words(Words::decode(bytes)?),
            Self::Version => Value::Version(Version::decode(bytes)?),
            Self::Enum(set, Self::Signed(_)) => Value::Enum(Enum::new(set, i64::decode(bytes)?)),
            Self::Enum(set, _) => Value::Enum(Enum::new(set, u64::decode(bytes)? as i64)),
            Self::Flags(set) => Value::Flags(Flags::new(set, u64::decode(bytes)?)),
            Self::Uuid => Value::Uuid(Uuid::decode(bytes)?),
            Self::Luid => Value::Luid(Luid::decode(bytes)?),
            Self::NameVersion => Value::NameVersion(NameVersion::decode(bytes)?),
            Self::PciAddress => Value::PciAddress(PciAddress::decode(bytes)?),
            Self::TopologyAmd => {
                TopologyAmd::decode(bytes)?.pci_address().map_or(Value::None, Value::PciAddress)
            }
            Self::DotProductAcceleration => {
                Value::DotProductAcceleration(DotProductAcceleration::decode(bytes)?)
            }
            Self::QueueFamily => Value::QueueFamily(QueueFamily::decode(bytes)?),
            Self::ImageFormat => Value::ImageFormat(ImageFormat::decode(bytes)?),
            Self::Handle(_) | Self::Pointer => match usize::decode(bytes)? {
                0 => Value::None,
                address => Value::Address(address),
            },
            Self::Bytes => Value::Bytes(bytes.to_vec()),
            Self::List(item) => {
                let items = item.items(bytes)?.map(|bytes| item.decode(bytes));
                Value::List(items.collect::<Result<_, _>>()?)
            }
        })
    }

    /// Cuts an array of this kind into its items.
    pub(super) fn items<'a>(&self, bytes: &'a [u8]) -> Result<ChunksExact<'a, u8>, Malformed> {
        // An array of 64-bit integers that does not divide evenly is one of 32-bit integers.
        let is_wide_integer = self.size() == Some(8)
            && matches!(self, Self::Unsigned(_) | Self::Signed(_) | Self::Enum(..));
        let mut widths = self.size().into_iter().chain(is_wide_integer.then_some(4));
        let width = widths.find(|width| bytes.len().is_multiple_of(*width));
        width.map(|width| bytes.chunks_exact(width)).ok_or(Malformed::of(bytes))
    }
}
