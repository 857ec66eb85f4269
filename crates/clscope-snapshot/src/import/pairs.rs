//! Reads the lists that other programs print, with lines such as `CL_DEVICE_NAME = Example`.
//!
//! They have no common order, units or wording, so only what can be read in one way is taken.

use clscope_spec::{Kind, Object, Property};

use super::builder::Builder;
use super::{labels, values};
use crate::clinfo::row::Row;

struct Pair<'a> {
    row: &'static Row,
    property: &'static Property,
    value: &'a str,
}

impl<'a> Pair<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (name, value) = line.split_once(['=', ':'])?;
        let row = labels::RAW.get(name.trim())?;
        let (property, value) = (row.property()?, value.trim());
        // Source code pairs the same names with their numbers, or with expressions.
        let number = values::number(value.trim_end_matches(','));
        let is_code = number == Some(property.code().into()) || value.ends_with([';', ',', '{']);
        let unquoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
        (!is_code).then_some(Self { row, property, value: unquoted.unwrap_or(value) })
    }

    /// Whether the value is all there is, given the line after it.
    fn is_whole(&self, line: &str, next: Option<&str>) -> bool {
        let is_set = matches!(self.property.kind(), Kind::Flags(_) | Kind::Words | Kind::List(_));
        // A set may have a line for each member, with or without the name.
        let goes_on = next.is_some_and(|next| match Pair::parse(next) {
            Some(next) => next.property == self.property,
            None => {
                next.trim().starts_with("cl_")
                    || next.trim().starts_with("CL_") && !next.contains(['=', ':'])
            }
        });
        // A remark in brackets may be a unit.
        let has_remark = *self.property.kind() != Kind::Text && self.value.contains('(');
        let is_unsure = self.value.is_empty() || is_set && goes_on || has_remark;
        line.ends_with('\n') && !is_unsure
    }
}

/// A device belongs to the platform before it. A property that recurs starts the next object.
pub(super) fn read(text: &str) -> Builder {
    let mut builder = Builder::default();
    let mut seen: Vec<&Property> = Vec::new();
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let Some(pair) = Pair::parse(line) else { continue };
        let object = pair.property.object();
        if !matches!(object, Object::Platform | Object::Device) {
            continue;
        }
        let is_set = matches!(pair.property.kind(), Kind::Flags(_) | Kind::Words);
        if is_set && seen.last() == Some(&pair.property) {
            continue;
        }
        if seen.last().is_none_or(|last| last.object() != object) || seen.contains(&pair.property) {
            seen.clear();
            match object {
                Object::Platform => builder.start_platform(),
                _ => builder.start_device(),
            }
        }
        seen.push(pair.property);
        if pair.is_whole(line, lines.peek().copied()) {
            builder.row(pair.row, pair.value);
        } else if !pair.value.is_empty() {
            builder.note_unreadable(pair.row);
        }
    }
    builder
}
