//! The C structures that properties have as values.

use std::fmt;

use super::{Decode, Kind, Malformed};
use crate::enums::{ChannelOrder, ChannelType};
use crate::flags::{QueueCapabilitiesIntel, QueueProperties};
use crate::{ImageFormat, Version};

/// The length of a name inside a structure.
pub(super) const NAME_SIZE: usize = 64;

fn exactly<const SIZE: usize>(bytes: &[u8]) -> Result<[u8; SIZE], Malformed> {
    bytes.try_into().map_err(|_| Malformed::of(bytes))
}

/// A structure of `COUNT` `cl_uint`s.
fn uints<const COUNT: usize>(bytes: &[u8]) -> Result<[u32; COUNT], Malformed> {
    match bytes.as_chunks() {
        (chunks, []) if chunks.len() == COUNT => {
            Ok(std::array::from_fn(|index| u32::from_ne_bytes(chunks[index])))
        }
        _ => Err(Malformed::of(bytes)),
    }
}

/// A name in a fixed array, where whatever follows the NUL is left over from earlier use.
fn fixed_name(bytes: &[u8]) -> String {
    let end = bytes.iter().position(|byte| *byte == 0).unwrap_or(bytes.len());
    String::from_utf8_lossy(&bytes[..end]).into_owned()
}

macro_rules! identifier {
    ($(#[$doc:meta])* $name:ident, $size:literal, dashes before $dashes:pat) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub [u8; $size]);

        impl $name {
            /// Reads the hexadecimal digits, wherever the dashes are.
            pub fn from_text(text: &str) -> Option<Self> {
                from_hex(&text.trim().replace('-', ""))?.try_into().ok().map(Self)
            }
        }

        impl Decode for $name {
            const KIND: Kind = Kind::$name;

            fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
                exactly(bytes).map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                for (index, byte) in self.0.iter().enumerate() {
                    write!(f, "{}{byte:02x}", if matches!(index, $dashes) { "-" } else { "" })?;
                }
                Ok(())
            }
        }
    };
}

identifier! {
    /// Identifies a device or a driver across APIs and processes.
    Uuid, 16, dashes before 4 | 6 | 8 | 10
}

identifier! {
    /// Identifies an adapter on Windows until it restarts.
    Luid, 8, dashes before 2
}

fn from_hex(digits: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let pairs = digits.as_bytes().chunks(2);
    pairs.map(|pair| Some((digit(pair.first()?)? << 4 | digit(pair.get(1)?)?) as u8)).collect()
}

/// A `cl_name_version`: an extension, a language, a feature or a kernel, with its version.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameVersion {
    /// The name.
    pub name: String,
    /// Its version.
    pub version: Version,
}

impl NameVersion {
    pub(super) const SIZE: usize = 4 + NAME_SIZE;
}

impl Decode for NameVersion {
    const KIND: Kind = Kind::NameVersion;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let bytes = exactly::<{ Self::SIZE }>(bytes)?;
        Ok(Self { version: Version::decode(&bytes[..4])?, name: fixed_name(&bytes[4..]) })
    }
}

impl fmt::Display for NameVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:#}", self.name, self.version)
    }
}

/// A place on the PCI bus. It prints as `lspci -D` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are PCI's own")]
pub struct PciAddress {
    pub domain: u32,
    pub bus: u32,
    pub device: u32,
    pub function: u32,
}

impl PciAddress {
    /// Reads `0000:03:00.0`, or `03:00.0` for domain 0.
    pub fn from_text(text: &str) -> Option<Self> {
        let (place, function) = text.trim().split_once('.')?;
        let hex = |digits| u32::from_str_radix(digits, 16).ok();
        let mut parts = place.rsplitn(3, ':');
        let (device, bus) = (hex(parts.next()?)?, hex(parts.next()?)?);
        let domain = parts.next().map_or(Some(0), hex)?;
        Some(Self { domain, bus, device, function: hex(function)? })
    }
}

impl Decode for PciAddress {
    const KIND: Kind = Kind::PciAddress;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let [domain, bus, device, function] = uints(bytes)?;
        Ok(Self { domain, bus, device, function })
    }
}

impl fmt::Display for PciAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { domain, bus, device, function } = self;
        write!(f, "{domain:04x}:{bus:02x}:{device:02x}.{function:x}")
    }
}

/// How an AMD device is attached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TopologyAmd(Option<PciAddress>);

impl TopologyAmd {
    pub(super) const PCIE: u32 = 1;

    /// Its place, if it is on the PCI bus. The driver does not tell the domain, so that is 0.
    pub fn pci_address(self) -> Option<PciAddress> {
        self.0
    }
}

impl Decode for TopologyAmd {
    const KIND: Kind = Kind::TopologyAmd;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let [.., bus, device, function] = exactly::<24>(bytes)?.map(u32::from);
        let is_pcie = u32::decode(&bytes[..4])? == Self::PCIE;
        Ok(Self(is_pcie.then_some(PciAddress { domain: 0, bus, device, function })))
    }
}

/// Which integer dot products are faster than the same written by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are the specification's own")]
pub struct DotProductAcceleration {
    pub signed: bool,
    pub unsigned: bool,
    pub mixed_signedness: bool,
    pub saturating_signed: bool,
    pub saturating_unsigned: bool,
    pub saturating_mixed_signedness: bool,
}

#[doc(hidden)]
impl DotProductAcceleration {
    /// The fields, in the order of the C structure.
    pub const FIELDS: [&str; 6] = [
        "signed",
        "unsigned",
        "mixed_signedness",
        "saturating_signed",
        "saturating_unsigned",
        "saturating_mixed_signedness",
    ];

    pub fn from_array(values: [bool; 6]) -> Self {
        Self {
            signed: values[0],
            unsigned: values[1],
            mixed_signedness: values[2],
            saturating_signed: values[3],
            saturating_unsigned: values[4],
            saturating_mixed_signedness: values[5],
        }
    }

    pub fn to_array(self) -> [bool; 6] {
        [
            self.signed,
            self.unsigned,
            self.mixed_signedness,
            self.saturating_signed,
            self.saturating_unsigned,
            self.saturating_mixed_signedness,
        ]
    }
}

impl Decode for DotProductAcceleration {
    const KIND: Kind = Kind::DotProductAcceleration;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        Ok(Self::from_array(uints(bytes)?.map(|field| field != 0)))
    }
}

impl fmt::Display for DotProductAcceleration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = Self::FIELDS.into_iter().zip(self.to_array());
        super::join(f, fields.filter_map(|(name, is_fast)| is_fast.then_some(name)), " ")
    }
}

/// Queues of an Intel device that take the same commands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct QueueFamily {
    /// The driver's name for them.
    pub name: String,
    /// How many there are.
    pub count: u32,
    /// The properties that they can have.
    pub properties: QueueProperties,
    /// The commands that they take. Empty means all.
    pub capabilities: QueueCapabilitiesIntel,
}

impl QueueFamily {
    /// Padded to the alignment of its first field.
    pub(super) const SIZE: usize = (20 + NAME_SIZE).next_multiple_of(8);
}

impl Decode for QueueFamily {
    const KIND: Kind = Kind::QueueFamily;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let bytes = exactly::<{ Self::SIZE }>(bytes)?;
        Ok(Self {
            properties: Decode::decode(&bytes[..8])?,
            capabilities: Decode::decode(&bytes[8..16])?,
            count: Decode::decode(&bytes[16..20])?,
            name: fixed_name(&bytes[20..][..NAME_SIZE]),
        })
    }
}

impl fmt::Display for QueueFamily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, crate::text::counted(self.count, "queue"))
    }
}

impl Decode for ImageFormat {
    const KIND: Kind = Kind::ImageFormat;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let [order, data_type] = uints(bytes)?;
        Ok(Self::new(ChannelOrder::from_raw(order), ChannelType::from_raw(data_type)))
    }
}
