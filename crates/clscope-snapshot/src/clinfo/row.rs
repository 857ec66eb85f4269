//! What the table says about one line of clinfo's output.

use clscope_spec::{Key, Property};

use super::gate::Gate;
use super::words::Vocabulary;

/// One line of clinfo's output, or one with the lines that depend on it.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// With its indentation. Empty where only the raw form and JSON have the row.
    pub(crate) label: &'static str,
    /// Empty where only the human form has the row.
    pub(crate) raw_name: &'static str,
    pub(crate) style: Style,
    pub(crate) gate: Gate,
    properties: [Option<&'static Property>; 3],
}

/// How a row shows its values. Most of this concerns the human form only.
#[derive(Clone, Copy)]
pub(crate) enum Style {
    /// As the value's type suggests.
    Plain,
    /// `0x10de`
    Hex,
    /// A number and this unit: `1980MHz`.
    Unit(&'static str),
    /// `49152 (48KiB)`
    Bytes,
    /// Sizes in KiB: `4096 (4MiB) 2048 (2MiB)`.
    Kibibytes,
    /// `1024 bits (128 bytes)`
    Bits,
    /// Numbers with this separator and unit: `16384x16384 pixels`.
    Joined(&'static str, &'static str),
    /// A member of an enumeration, a list of them, or a bit set: `equally, by counts`.
    Named(&'static Vocabulary),
    /// A bit set with a line for each bit, under a line that says what provides it.
    Checklist(&'static Vocabulary, Note),
    /// No value, only the heading of the rows that follow.
    Heading(Note),
    /// A preferred and a native width: `16 / 8`.
    Vector(Note),
    /// `64, Little-Endian`
    AddressBits,
    /// NVIDIA's bus, slot and domain: `PCI-E, 0000:01:00.0`.
    NvTopology,
    /// The numbers of the set bits: `0-3, 16`.
    Ranges,
    /// Nanoseconds since 1970, and the date.
    Timestamp,
    /// Groups of graphics APIs: `GL WGL, D3D11`.
    Interops,
}

/// The remark in brackets that says what provides a feature: `(core, cl_amd_svm)`.
#[derive(Clone, Copy)]
pub(crate) enum Note {
    Nothing,
    Fixed(&'static str),
    /// The first of these that the device has. With none, the feature's details are left out.
    First(&'static [Gate]),
    /// All of these that the device has.
    Every(&'static [Gate]),
}

/// A row of all forms.
pub(crate) const fn both<O, T>(label: &'static str, key: Key<O, T>, style: Style) -> Row {
    row(label, key.property(), style)
}

pub(crate) const fn row(label: &'static str, property: &'static Property, style: Style) -> Row {
    let properties = [Some(property), None, None];
    Row { label, raw_name: property.name(), style, gate: Gate::Always, properties }
}

/// A row of the human form only.
pub(crate) const fn human<O, T>(label: &'static str, key: Key<O, T>, style: Style) -> Row {
    both(label, key, style).named("")
}

/// A row of the raw form and JSON only.
pub(crate) const fn raw<O, T>(key: Key<O, T>, style: Style) -> Row {
    both("", key, style)
}

pub(crate) const fn heading(label: &'static str, note: Note) -> Row {
    let style = Style::Heading(note);
    Row { label, raw_name: "", style, gate: Gate::Always, properties: [None; 3] }
}

impl Row {
    /// Adds a property that shares the line.
    pub(crate) const fn and<O, T>(mut self, key: Key<O, T>) -> Self {
        let free = if self.properties[1].is_none() { 1 } else { 2 };
        self.properties[free] = Some(key.property());
        self
    }

    pub(crate) const fn when(self, gate: Gate) -> Self {
        Self { gate, ..self }
    }

    pub(crate) const fn named(self, raw_name: &'static str) -> Self {
        Self { raw_name, ..self }
    }

    /// The properties, in the order in which the line shows them.
    pub(crate) fn properties(&self) -> impl Iterator<Item = &'static Property> + use<> {
        self.properties.into_iter().flatten()
    }

    /// The first property, which only a heading lacks.
    pub(crate) fn property(&self) -> Option<&'static Property> {
        self.properties[0]
    }
}
