//! Pairs the selected rows with what an object answered.

use clscope_spec::info::{device, work_group};
use clscope_spec::{ErrorCode, Kind, Object, Property, Value};

use super::gate::Subject;
use super::message;
use super::options::{Options, Reach, is_absent, rows};
use super::row::{Row, Style};
use super::table::{EXTENSION_ROWS, PLATFORM};
use crate::Fault;

/// A row that is shown.
pub(super) struct Entry<'a> {
    pub(super) row: &'static Row,
    pub(super) subject: Subject<'a>,
    /// The values of its properties, or the text that stands in their place.
    pub(super) values: Result<Vec<&'a Value>, String>,
}

/// The entries of one object, in clinfo's order. What a saved report lacks has none.
pub(super) fn entries<'a>(
    object: Object,
    subject: Subject<'a>,
    options: &Options,
) -> Vec<Entry<'a>> {
    let mut numbered: Vec<_> = rows(object).iter().enumerate().collect();
    if object == Object::Device {
        numbered.sort_by_key(|(number, _)| EXTENSION_ROWS.contains(number));
    }
    let selected = numbered.into_iter().filter(|(_, row)| options.selects(row));
    selected.filter_map(|(number, row)| entry(number, row, subject, options.reach)).collect()
}

fn entry<'a>(
    number: usize,
    row: &'static Row,
    subject: Subject<'a>,
    reach: Reach,
) -> Option<Entry<'a>> {
    let is_provided = match row.style {
        Style::Heading(_) => row.gate.is_open(subject) && subject.has_extensions(),
        _ => row.gate.may_be_open(subject),
    };
    if !is_provided && reach == Reach::Provided {
        return None;
    }
    if is_absent(row, subject) {
        return Some(Entry { row, subject, values: Ok(Vec::new()) });
    }
    let values = match first_fault(row, subject) {
        Some(_) if !is_provided && reach != Reach::All => return None,
        Some((property, fault)) => Err(format!("<{}>", failure(number, row, property, fault))),
        None if needed(row).any(|property| subject.answers.get(property).is_none()) => return None,
        None => Ok(row.properties().filter_map(|it| subject.answers.value(it)).collect()),
    };
    Some(Entry { row, subject, values })
}

/// The properties that a row cannot do without. Older drivers of NVIDIA's do not tell the domain.
fn needed(row: &Row) -> impl Iterator<Item = &'static Property> {
    let is_topology = matches!(row.style, Style::NvTopology);
    row.properties().filter(move |it| !is_topology || *it != device::PciDomainIdNv.property())
}

fn first_fault<'a>(row: &Row, subject: Subject<'a>) -> Option<(&'static Property, &'a Fault)> {
    let mut asked: Vec<_> = needed(row).collect();
    if let (Style::Joined("x", _), [width, height, ..]) = (row.style, &mut asked[..]) {
        // clinfo asks for an image's height first.
        std::mem::swap(width, height);
    }
    asked.into_iter().find_map(|it| Some((it, subject.answers.get(it)?.as_ref().err()?)))
}

/// clinfo's message for a property whose first query failed.
fn failure(number: usize, row: &Row, property: &Property, fault: &Fault) -> String {
    let Fault::Code(code) = *fault else { return fault.to_string() };
    if property == work_group::PreferredSizeMultiple.property() {
        return message("getWGsizes:1983", "get kernel info", code);
    }
    let name = match (row.style, row.property()) {
        // It blames the preferred width for the native one too.
        (Style::Vector(_), Some(preferred)) => preferred.name(),
        _ if row.raw_name.is_empty() => property.name(),
        _ => row.raw_name,
    };
    let is_platform = property.object() == Object::Platform;
    let action = match property.kind() {
        Kind::Text | Kind::Words => format!("get {name} size"),
        Kind::List(_) if is_platform => format!("get {name} size"),
        // It takes these two at a length that it knows beforehand.
        Kind::List(Kind::Handle(_)) => format!("get {name}"),
        Kind::List(_) if matches!(row.style, Style::Kibibytes) => format!("get {name}"),
        Kind::List(_) => format!("get number of {name}"),
        _ => format!("get {name}"),
    };
    let function = if is_platform { "gatherPlatformInfo" } else { "printDeviceInfo" };
    message(&format!("{function}:{number}"), &action, code)
}

/// clinfo's message for a platform that tells the size of a list, then refuses to give it.
pub fn refused_message(property: &Property, code: ErrorCode) -> Option<String> {
    let number = PLATFORM.iter().position(|row| row.property() == Some(property))?;
    Some(message(&format!("gatherPlatformInfo:{number}"), &format!("get {property}"), code))
}
