//! Devices side by side on a page: their properties, and their image formats.

use std::collections::BTreeSet;

use clscope_report::document::Tone;
use clscope_report::page::{self, Cell, Column, Group, Page, Row, Sheet};
use clscope_spec::{ImageFormat, Object, Property, info};
use maud::{Markup, html};

use super::formats::{self, LEGEND};
use super::info::{describe, section};
use super::{Labels, image_type_title, list, listed_formats, short_name};
use crate::diff::members_of;
use crate::{Answers, DeviceRef, FormatSupport, Platform, Snapshot, clinfo};

/// Which rows are marked as differing.
#[derive(Clone, Copy)]
pub(crate) enum Marks<'a> {
    /// All whose cells are not alike.
    Unlike,
    /// Those of these properties, where the cells that are known are not alike.
    Changed(&'a [&'static Property]),
}

/// Every property of the devices, the platforms and the loader, and any image formats.
pub fn info_page(snapshot: &Snapshot, labels: Labels) -> Page {
    let mut page = opening("OpenCL devices", snapshot);
    let mut add = |title, columns: Vec<_>| {
        if !columns.is_empty() {
            page.section(title, property_sheet(columns, labels, Marks::Unlike));
        }
    };
    add("Devices", snapshot.devices().map(|it| (it.into(), &it.device.answers)).collect());
    add("Platforms", snapshot.platforms.iter().map(|it| (it.into(), &it.answers)).collect());
    let loader = &snapshot.loader;
    if !loader.answers.is_empty() {
        let name = loader.path.clone().unwrap_or_else(|| "Loader".into());
        add("Loader", vec![(Column { place: String::new(), name }, &loader.answers)]);
    }
    if snapshot.devices().any(|device| device.device.image_formats.is_some()) {
        page.section("Image formats", all_formats(snapshot));
    }
    page
}

/// The image formats of all devices in one matrix.
pub fn formats_page(snapshot: &Snapshot) -> Page {
    let mut page = opening("OpenCL image formats", snapshot);
    if snapshot.devices().next().is_some() {
        page.section("Image formats", all_formats(snapshot));
    }
    page
}

fn opening(title: &str, snapshot: &Snapshot) -> Page {
    let mut page = Page::new(title);
    if snapshot.devices().next().is_none() {
        let place = if snapshot.is_partial { " in this incomplete report" } else { "" };
        page.lead(page::verdict(&Tone::Bad.of(format!("There is no OpenCL device{place}."))));
    }
    page.add(&list(snapshot));
    page
}

fn all_formats(snapshot: &Snapshot) -> Markup {
    let (mut columns, mut others) = (Vec::new(), Vec::new());
    for device in snapshot.devices() {
        match listed_formats(device) {
            Some(formats) => columns.push((device.into(), formats)),
            None => others.push(device),
        }
    }
    html! {
        @for device in others { p { b { "Device " (device) "." } " " (formats::why_none(device)) } }
        @if !columns.is_empty() { (format_matrix(columns)) }
    }
}

/// A row for each property that any column knows.
pub(crate) fn property_sheet(all: Vec<(Column, &Answers)>, labels: Labels, marks: Marks) -> Sheet {
    let (columns, answers): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    let is_known =
        |property: &&'static Property| answers.iter().any(|it| it.get(*property).is_some());
    let every = Object::ALL.iter().flat_map(|object| object.properties()).copied();
    let mut properties: Vec<_> = every.filter(is_known).collect();
    properties.sort_by_key(|property| section(property));

    let group = |properties: &[&'static Property]| Group {
        title: section(properties[0]).title().to_owned(),
        rows: properties.iter().flat_map(|it| rows(it, &answers, labels, marks)).collect(),
    };
    let groups = properties.chunk_by(|a, b| section(a) == section(b)).map(group).collect();
    Sheet { corner: "Property", columns, parts: Vec::new(), groups }
}

/// Extensions get a row each, and any other property has one.
fn rows(property: &'static Property, all: &[&Answers], labels: Labels, marks: Marks) -> Vec<Row> {
    let row = |label: &str, alias: &str, cells: Vec<Cell>| Row {
        differs: marks.apply_to(property, &cells),
        label: label.to_owned(),
        alias: alias.to_owned(),
        keywords: clinfo::table::labels(property).join(" "),
        cells,
    };
    let cells: Vec<_> = all.iter().map(|answers| cell(property, answers)).collect();
    let extensions = [info::device::Extensions.property(), info::platform::Extensions.property()];
    let names: BTreeSet<_> = cells.iter().flat_map(members).collect();
    if extensions.contains(&property) && !names.is_empty() {
        let has = |name: &String, cell: &Cell| match cell {
            Cell::Members(members) => Cell::Has(members.contains(name)),
            other => other.clone(),
        };
        let extension = |name: &String| {
            row(name, property.name(), cells.iter().map(|cell| has(name, cell)).collect())
        };
        return names.into_iter().map(extension).collect();
    }
    match labels {
        Labels::Words => vec![row(property.label(), property.name(), cells)],
        Labels::Names => vec![row(property.name(), property.label(), cells)],
    }
}

fn members(cell: &Cell) -> &[String] {
    if let Cell::Members(members) = cell { members } else { &[] }
}

fn cell(property: &'static Property, answers: &Answers) -> Cell {
    let Some(answer) = answers.get(property) else { return Cell::Unknown };
    // The list of versions would name every extension again.
    let versions = [
        info::device::ExtensionsWithVersion.property(),
        info::platform::ExtensionsWithVersion.property(),
    ];
    let is_plain = !versions.contains(&property) && answers.unknown_bits(property).is_none();
    let value = answer.as_ref().ok().filter(|_| is_plain);
    match value.and_then(|value| members_of(property, value)) {
        Some(members) => Cell::Members(members.into_iter().collect()),
        None => Cell::Text(describe(property, answer, answers)),
    }
}

impl Marks<'_> {
    fn apply_to(self, property: &'static Property, cells: &[Cell]) -> bool {
        match self {
            Self::Unlike => are_unlike(cells),
            Self::Changed(changed) => {
                changed.contains(&property)
                    && are_unlike(cells.iter().filter(|cell| **cell != Cell::Unknown))
            }
        }
    }
}

fn are_unlike<T: PartialEq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut items = items.into_iter();
    let first = items.next();
    items.any(|item| Some(item) != first)
}

/// A row for each format, and in each column a part for each type of image.
pub(crate) fn format_matrix(all: Vec<(Column, &[FormatSupport])>) -> Markup {
    let (columns, lists): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    let types = formats::image_types(lists.iter().copied().flatten());
    let matrices: Vec<_> = lists.into_iter().map(FormatSupport::by_format).collect();
    let formats: BTreeSet<_> = matrices.iter().flat_map(|matrix| matrix.keys().copied()).collect();

    let row = |format: &ImageFormat| {
        let uses = || matrices.iter().map(|matrix| matrix.get(format));
        let cells = uses().flat_map(|uses| {
            let access = move |kind| uses.and_then(|it| it.get(kind).copied()).unwrap_or_default();
            types.iter().map(access).map(formats::letters).map(Cell::Letters)
        });
        let size = format.bytes_per_pixel().map(|size| format!(", {size} B a pixel"));
        Row {
            label: format!("{} {}", short_name(format.order), short_name(format.data_type)),
            alias: format!("{} {}{}", format.order, format.data_type, size.unwrap_or_default()),
            keywords: String::new(),
            differs: are_unlike(uses()),
            cells: cells.collect(),
        }
    };
    let formats = Vec::from_iter(formats);
    let groups = formats.chunk_by(|a, b| a.order == b.order).map(|formats| Group {
        title: formats[0].order.to_string(),
        rows: formats.iter().map(row).collect(),
    });
    let parts = types.iter().copied().map(image_type_title).collect();
    html! {
        p.faint { (LEGEND) }
        (Sheet { corner: "Format", columns, parts, groups: groups.collect() })
    }
}

impl From<DeviceRef<'_>> for Column {
    fn from(device: DeviceRef) -> Self {
        let place = format!("{device} · {}", device.platform.name());
        Self { place, name: device.name().to_owned() }
    }
}

impl From<&Platform> for Column {
    fn from(platform: &Platform) -> Self {
        Self { place: format!("Platform {}", platform.index), name: platform.name().to_owned() }
    }
}
