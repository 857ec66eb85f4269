//! Reads the text of a value, in the human or the raw form. What is not plainly a value is refused:
//! a driver's warning may have landed in the middle of it.

use clscope_spec::info::loader;
use clscope_spec::value::{Enum, Flags, Luid, NameVersion, PciAddress, Uuid, Words};
use clscope_spec::{ErrorCode, Kind, Property, Value, Version};

use super::text::DAMAGED;
use crate::clinfo::row::{Row, Style};
use crate::clinfo::style::NOT_APPLICABLE;
use crate::clinfo::words::{self, Vocabulary};

const UNITS: &[&str] = &["MHz", "Mhz", "ns", "bits", "bytes", "pixels", "images", "C"];

/// The values of a row's properties, in order. There may be fewer than properties.
pub(super) fn of_row(row: &Row, text: &str) -> Option<Vec<Value>> {
    let property = row.property()?;
    let is_shared = row.properties().count() > 1;
    let trimmed = text.trim();
    let values = match row.style {
        Style::AddressBits => {
            let (bits, order) = trimmed.split_once(',')?;
            let is_little = words::LITTLE_ENDIAN.value_of(order.trim())? == 1;
            vec![Value::Unsigned(number(bits)?), Value::Bool(is_little)]
        }
        Style::NvTopology => nv_topology(trimmed)?,
        Style::Vector(_) => unsigned(numbers(trimmed, &['/'])?),
        Style::Joined(..) if is_shared => unsigned(numbers(trimmed, &['x', '.'])?),
        Style::Ranges => vec![Value::Unsigned(ranges(trimmed)?)],
        Style::Interops => vec![Value::List(unsigned(interops(trimmed)?))],
        Style::Named(vocabulary) | Style::Checklist(vocabulary, _) => {
            vec![of_kind(property.kind(), vocabulary, text)?]
        }
        _ => vec![of_kind(property.kind(), &words::NONE, text)?],
    };
    let is_whole = values.len() == row.properties().count();
    (is_whole || matches!(row.style, Style::NvTopology)).then_some(values)
}

/// The property that failed and the message, from `<printDeviceInfo:105: get … : error -30>`.
pub(super) fn failure<'a>(row: &Row, text: &'a str) -> Option<(&'static Property, &'a str)> {
    let message = text.trim().strip_prefix('<')?.strip_suffix('>')?;
    error_code(message)?;
    let named = row.properties().find(|property| message.contains(property.name()));
    Some((named.or(row.property())?, message))
}

/// The code with which one of clinfo's messages ends.
pub(super) fn error_code(message: &str) -> Option<ErrorCode> {
    message.rsplit_once(": error ")?.1.parse().ok().map(ErrorCode::from_raw)
}

/// Whether `text` cannot be what is left of a longer value.
pub(super) fn shows_its_end(row: &Row, text: &str) -> bool {
    let Some(property) = row.property() else { return false };
    let text = text.trim();
    match row.style {
        Style::Bytes | Style::Bits => text.ends_with(')'),
        Style::Unit(unit) => text.ends_with(unit),
        _ if property == loader::OclVersion.property() => Version::from_text(text).is_some(),
        _ => *property.kind() == Kind::Bool && boolean(text).is_some(),
    }
}

/// Whether `text` says that there is no value.
pub(super) fn is_blank(text: &str) -> bool {
    matches!(text.trim(), "" | NOT_APPLICABLE)
}

fn of_kind(kind: &Kind, vocabulary: &Vocabulary, verbatim: &str) -> Option<Value> {
    let verbatim = if verbatim.trim() == NOT_APPLICABLE { "" } else { verbatim };
    let text = verbatim.trim();
    Some(match kind {
        Kind::Text => Value::Text(verbatim.to_owned()),
        Kind::Words | Kind::PointedWords => Value::Words(Words::new(verbatim)),
        Kind::Bool => Value::Bool(vocabulary.value_of(text).map(|n| n != 0).or(boolean(text))?),
        Kind::Unsigned(_) => Value::Unsigned(number(text)?),
        Kind::Signed(_) => Value::Signed(signed(text)?),
        Kind::Version => Value::Version(version(text)?),
        Kind::Uuid => Value::Uuid(Uuid::from_text(text)?),
        Kind::Luid => Value::Luid(Luid::from_text(text)?),
        Kind::TopologyAmd if text.is_empty() => Value::None,
        Kind::TopologyAmd | Kind::PciAddress => Value::PciAddress(pci_address(text)?),
        Kind::Enum(set, _) => Value::Enum(Enum::new(set, constant(kind, vocabulary, text)? as i64)),
        Kind::Flags(set) => {
            let bits = names(text).map(|name| constant(kind, vocabulary, name));
            Value::Flags(Flags::new(set, bits.reduce(|a, b| Some(a? | b?)).unwrap_or(Some(0))?))
        }
        Kind::List(item) => Value::List(list(item, vocabulary, text)?),
        _ => return None,
    })
}

fn list(item: &Kind, vocabulary: &Vocabulary, text: &str) -> Option<Vec<Value>> {
    match item {
        Kind::Enum(..) => names(text).map(|name| of_kind(item, vocabulary, name)).collect(),
        Kind::NameVersion => raw_name_versions(text),
        Kind::Unsigned(_) => Some(unsigned(numbers(text, &['x', ',', ' '])?)),
        Kind::Signed(_) => {
            let items = text.split([',', ' ']).filter(|item| !item.is_empty());
            items.map(|item| signed(item).map(Value::Signed)).collect()
        }
        Kind::Handle(_) => {
            let address = |name| Some(Value::Address(usize::try_from(integer(name)?).ok()?));
            names(text.trim_matches(['[', ']'])).map(address).collect()
        }
        _ => None,
    }
}

fn unsigned(numbers: Vec<u64>) -> Vec<Value> {
    numbers.into_iter().map(Value::Unsigned).collect()
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    let text = text.trim();
    words::BOOLEAN.value_of(text).or(text.parse().ok().filter(|n| *n <= 1)).map(|n| n == 1)
}

/// `132`, `0x10de`, or AMD's `1002h`.
fn integer(text: &str) -> Option<u64> {
    match text.strip_prefix("0x").or(text.strip_suffix('h')) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

/// `text` without its unit, nor a remark in brackets.
fn bare(text: &str) -> &str {
    let text = text.split_once(['(', '<']).map_or(text, |(value, _)| value).trim();
    UNITS.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text).trim_end()
}

pub(super) fn number(text: &str) -> Option<u64> {
    integer(text).or_else(|| integer(bare(text)))
}

fn signed(text: &str) -> Option<i64> {
    bare(text).parse().ok()
}

/// Decimal numbers between `separators`. Each may have a remark in brackets.
fn numbers(text: &str, separators: &[char]) -> Option<Vec<u64>> {
    let pieces = text.split(')').flat_map(|piece| bare(piece).split(separators));
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).map(|n| n.parse().ok()).collect()
}

fn version(text: &str) -> Option<Version> {
    number(text)?.try_into().ok().map(Version::from_raw)
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '|']).map(str::trim).filter(|name| !name.is_empty())
}

/// The number behind clinfo's word, a name in C, or `by <unknown> (0x4050)`.
fn constant(kind: &Kind, vocabulary: &Vocabulary, name: &str) -> Option<u64> {
    let in_registry = || match kind {
        Kind::Enum(set, _) | Kind::Flags(set) => Some(set.member(name)?.value as u64),
        _ => None,
    };
    let in_brackets = || name.split_once("<unknown> (")?.1.strip_suffix(')');
    let as_number = || integer(in_brackets().unwrap_or(name));
    vocabulary.value_of(name).or_else(in_registry).or_else(as_number)
}

/// `PCI-E, 0000:03:00.0`, or AMD's `PCI[ B#3, D#0, F#0 ]`.
fn pci_address(text: &str) -> Option<PciAddress> {
    let mut address = match text.strip_prefix("PCI[") {
        Some(parts) => {
            let mut parts = names(parts.strip_suffix(']')?).map(|part| part.split_once('#'));
            let mut next = || parts.next()??.1.parse::<i32>().ok().map(i32::cast_unsigned);
            PciAddress { domain: 0, bus: next()?, device: next()?, function: next()? }
        }
        None => PciAddress::from_text(text.strip_prefix("PCI-E,")?)?,
    };
    // Both programs take AMD's bus number for a signed byte.
    address.bus &= 0xff;
    Some(address)
}

/// NVIDIA's bus, slot and, unless clinfo is too old to show it, domain.
fn nv_topology(text: &str) -> Option<Vec<Value>> {
    let PciAddress { domain, bus, device, function } = pci_address(text)?;
    let slot = u64::from(device) << 3 | u64::from(function);
    let mut numbers = vec![bus.into(), slot];
    if text.matches(':').count() == 2 {
        numbers.push(domain.into());
    }
    Some(unsigned(numbers))
}

/// The bits that `0-3, 16` lists.
fn ranges(text: &str) -> Option<u64> {
    let mut bits = 0;
    for range in names(text).filter(|range| !is_blank(range)) {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        for bit in first.parse::<u32>().ok()?..=last.parse().ok()? {
            bits |= 1u64.checked_shl(bit)?;
        }
    }
    Some(bits)
}

/// Groups of names, which the driver separates by zeros.
fn interops(text: &str) -> Option<Vec<u64>> {
    let mut codes = Vec::new();
    for (index, group) in text.split([',', '|']).enumerate() {
        codes.extend((index > 0).then_some(0));
        let mut parts = group.split_whitespace().peekable();
        while let Some(part) = parts.next() {
            let vendor = parts.next_if(|next| next.starts_with('('));
            let name = vendor.map_or(part.to_owned(), |vendor| format!("{part} {vendor}"));
            codes.push(words::INTEROPS.value_of(&name).or(integer(&name))?);
        }
    }
    Some(codes)
}

/// One line of a list in the human form: `OpenCL C   0x402000 (1.2.0)`.
pub(super) fn name_version(line: &str) -> Option<Value> {
    let line = Some(line).filter(|line| !line.contains(DAMAGED))?;
    let (front, spelt_out) = line.trim().strip_suffix(')')?.rsplit_once('(')?;
    let (name, packed) = front.trim_end().rsplit_once([' ', '\t'])?;
    let version =
        version(packed).filter(|version| Version::from_text(spelt_out) == Some(*version))?;
    // A gap means that a label comes first, so this is another property's list.
    let name = Some(name.trim()).filter(|name| !name.contains("  ") && !name.contains('\t'))?;
    Some(Value::NameVersion(NameVersion { name: name.to_owned(), version }))
}

/// `OpenCL C:0x400000 OpenCL C:0x402000`, where a name may hold spaces.
fn raw_name_versions(mut text: &str) -> Option<Vec<Value>> {
    let mut items = Vec::new();
    while !text.is_empty() {
        let (name, rest) = text.split_once(':')?;
        let (packed, rest) = rest.split_once([' ', '\t']).unwrap_or((rest, ""));
        let name = name.trim().to_owned();
        items.push(Value::NameVersion(NameVersion { name, version: version(packed)? }));
        text = rest.trim_start();
    }
    Some(items)
}

#[cfg(test)]
mod tests {
    use super::{interops, number, numbers, pci_address, ranges};

    #[test]
    fn a_number_may_have_a_unit_and_a_remark_but_nothing_else() {
        assert_eq!(number("1024 bits (128 bytes)"), Some(1024));
        assert_eq!(number("8372871168 ( 7.798GB)"), Some(8_372_871_168));
        assert_eq!(number("720Mhz"), Some(720));
        assert_eq!(number("0x1C"), Some(0x1c));
        assert_eq!(number("1002h"), Some(0x1002));
        for text in ["", "4 GB", "4,096", "1329warning: no", "-1", "1.5"] {
            assert_eq!(number(text), None, "{text}");
        }
    }

    #[test]
    fn each_number_of_a_list_may_have_a_remark() {
        assert_eq!(numbers("4096 (4MiB) 2048 (2MiB)", &[' ']), Some(vec![4096, 2048]));
        assert_eq!(numbers("0x0 pixels", &['x']), Some(vec![0, 0]));
    }

    #[test]
    fn a_bus_above_127_loses_its_sign() {
        for text in ["PCI[ B#-123, D#0, F#1 ]", "PCI-E, 0000:ffffff85:00.1", "PCI-E, 85:00.1"] {
            assert_eq!(pci_address(text).unwrap().to_string(), "0000:85:00.1");
        }
    }

    #[test]
    fn ranges_stay_within_64_bits() {
        assert_eq!(ranges("0-1, 4, 63"), Some(0b10011 | 1 << 63));
        assert_eq!(ranges("0-4000000000"), None);
    }

    #[test]
    fn groups_of_interops_are_separated_by_zero() {
        assert_eq!(interops("GL WGL, D3D9 (KHR)"), Some(vec![0x2008, 0x200b, 0, 0x2025]));
    }
}
