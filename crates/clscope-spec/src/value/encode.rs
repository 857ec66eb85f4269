//! From a value back to the bytes that a driver would give for it.

use super::{Kind, NameVersion, PciAddress, QueueFamily, TopologyAmd, Value};

impl Kind {
    /// The answer that [`Kind::decode`] reads as `value`. None if the value is of another kind or
    /// does not fit, and for what has meaning only inside one process.
    pub fn encode(&self, value: &Value) -> Option<Vec<u8>> {
        Some(match (self, value) {
            (Self::Bool, Value::Bool(yes)) => uints([u32::from(*yes)]),
            (Self::Unsigned(4), Value::Unsigned(number)) => uints([u32::try_from(*number).ok()?]),
            (Self::Unsigned(8), Value::Unsigned(number)) => number.to_ne_bytes().into(),
            (Self::Signed(4), Value::Signed(number)) => {
                i32::try_from(*number).ok()?.to_ne_bytes().into()
            }
            (Self::Signed(8), Value::Signed(number)) => number.to_ne_bytes().into(),
            (Self::Text | Self::Words, _) => [value.as_str()?.as_bytes(), b"\0"].concat(),
            (Self::Version, Value::Version(version)) => uints([version.raw()]),
            (Self::Enum(_, integer @ Self::Signed(_)), Value::Enum(member)) => {
                integer.encode(&Value::Signed(member.raw()))?
            }
            (Self::Enum(_, integer), Value::Enum(member)) => {
                integer.encode(&Value::Unsigned(member.raw() as u64))?
            }
            (Self::Flags(_), Value::Flags(flags)) => flags.raw().to_ne_bytes().into(),
            (Self::Uuid, Value::Uuid(uuid)) => uuid.0.into(),
            (Self::Luid, Value::Luid(luid)) => luid.0.into(),
            (Self::NameVersion, Value::NameVersion(NameVersion { name, version })) => {
                with_name(uints([version.raw()]), name, NameVersion::SIZE)
            }
            (Self::PciAddress, Value::PciAddress(address)) => {
                uints([address.domain, address.bus, address.device, address.function])
            }
            (Self::TopologyAmd, Value::PciAddress(address)) => topology(address),
            (Self::TopologyAmd, Value::None) => vec![0; self.size()?],
            (Self::DotProductAcceleration, Value::DotProductAcceleration(acceleration)) => {
                uints(acceleration.to_array().map(u32::from))
            }
            (Self::QueueFamily, Value::QueueFamily(family)) => queue_family(family),
            (Self::List(item), Value::List(items)) => {
                items.iter().map(|value| item.encode(value)).collect::<Option<Vec<_>>>()?.concat()
            }
            _ => return None,
        })
    }
}

fn uints<const COUNT: usize>(numbers: [u32; COUNT]) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_ne_bytes).collect()
}

/// A structure that ends in a name, which is cut short so that it keeps its NUL.
fn with_name(mut fields: Vec<u8>, name: &str, size: usize) -> Vec<u8> {
    fields.extend(name.bytes().take(super::records::NAME_SIZE - 1));
    fields.resize(size, 0);
    fields
}

fn topology(address: &PciAddress) -> Vec<u8> {
    let place = [address.bus, address.device, address.function].map(|part| part as u8);
    [&uints([TopologyAmd::PCIE])[..], &[0; 17], &place].concat()
}

fn queue_family(family: &QueueFamily) -> Vec<u8> {
    let bits = [family.properties.raw(), family.capabilities.raw()].map(u64::to_ne_bytes);
    with_name([bits.concat(), uints([family.count])].concat(), &family.name, QueueFamily::SIZE)
}

#[cfg(test)]
mod tests {
    use crate::{Kind, Object, Value};

    #[test]
    fn every_answer_of_a_device_comes_back_as_it_was() {
        for property in Object::Device.properties() {
            let kind = property.kind();
            let item = if let Kind::List(item) = kind { *item } else { kind };
            let bytes = match item.size() {
                Some(size) => Vec::from_iter((0..size).map(|at| u8::from(at % 4 == 0))),
                None => b"a b\0".to_vec(),
            };
            let value = kind.decode(&bytes).unwrap();
            match kind.encode(&value) {
                Some(encoded) => {
                    assert_eq!(encoded.len(), bytes.len(), "{property}");
                    assert_eq!(kind.decode(&encoded), Ok(value), "{property}");
                }
                None => assert!(matches!(item, Kind::Handle(_) | Kind::PointedWords), "{property}"),
            }
        }
    }

    #[test]
    fn a_number_that_does_not_fit_has_no_bytes() {
        assert_eq!(Kind::Unsigned(4).encode(&Value::Unsigned(1 << 32)), None);
    }
}
