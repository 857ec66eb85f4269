//! Image formats by type of image and access, as a matrix.

use std::collections::BTreeSet;

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_spec::enums::MemType;
use clscope_spec::flags::MemFlags;
use clscope_spec::{Value, info};

use super::{add_failures, device_title};
use crate::{DeviceRef, FormatSupport, Snapshot};

/// For each of [`MemFlags::IMAGE_ACCESS`].
const LETTERS: [char; 4] = ['r', 'w', 'b', 'k'];

pub(super) const LEGEND: &str = "Kernels can: r read it, w write it, b do both in separate kernels \
                      (CL_MEM_READ_WRITE), k do both in one kernel (CL_MEM_KERNEL_READ_AND_WRITE).";

/// A matrix for each device.
pub fn formats(snapshot: &Snapshot) -> Document {
    let mut document = Document::new();
    add_formats(&mut document, snapshot, "");
    add_failures(&mut document, snapshot);
    document
}

pub(super) fn add_formats(document: &mut Document, snapshot: &Snapshot, after_title: &str) {
    let mut has_matrix = false;
    for device in snapshot.devices() {
        document.title(device_title(device) + after_title);
        match listed_formats(device) {
            Some(formats) => {
                add_matrix(document, formats);
                has_matrix = true;
            }
            None => document.paragraph(why_none(device)),
        }
    }
    if has_matrix {
        document.paragraph(Tone::Faint.of(LEGEND));
    }
}

/// The device's formats, if it is known to have any.
pub(crate) fn listed_formats(device: DeviceRef<'_>) -> Option<&[FormatSupport]> {
    let formats = device.device.image_formats.as_ref()?.as_deref().ok()?;
    (!formats.is_empty()).then_some(formats)
}

pub(super) fn why_none(device: DeviceRef) -> Span {
    let has_images =
        device.device.answers.value(info::device::ImageSupport).and_then(Value::as_bool);
    match &device.device.image_formats {
        _ if has_images == Some(false) => "It has no image support.".into(),
        Some(Ok(_)) => "The driver lists no image format.".into(),
        Some(Err(fault)) => {
            Tone::Bad.of(format!("Its image formats could not be listed: {fault}."))
        }
        None => "The report does not show its image formats.".into(),
    }
}

fn add_matrix(document: &mut Document, formats: &[FormatSupport]) {
    let matrix = FormatSupport::by_format(formats);
    let columns = image_types(formats);

    let rows = matrix.iter().map(|(format, by_type)| {
        let size = format.bytes_per_pixel().map_or(String::new(), |size| size.to_string());
        let head = [short_name(format.order), short_name(format.data_type), size].map(Span::from);
        let cells = columns.iter().map(|kind| cell(by_type.get(kind).copied().unwrap_or_default()));
        head.into_iter().chain(cells).collect()
    });
    let titles = columns.iter().map(|kind| image_type_title(*kind));
    let header = ["Order", "Data type", "Bytes"].map(String::from).into_iter().chain(titles);
    document.table(header, rows.collect());
}

/// The types of the specification, then any others among `formats`.
pub(super) fn image_types<'a>(
    formats: impl IntoIterator<Item = &'a FormatSupport>,
) -> Vec<MemType> {
    let types = formats.into_iter().map(|support| support.image_type);
    let unknown: BTreeSet<_> = types.filter(|kind| !MemType::IMAGES.contains(kind)).collect();
    MemType::IMAGES.iter().copied().chain(unknown).collect()
}

pub(crate) fn short_name(member: impl Into<Value>) -> String {
    match member.into() {
        Value::Enum(member) => member.short_name(),
        other => other.to_string(),
    }
}

/// `2D array` for `CL_MEM_OBJECT_IMAGE2D_ARRAY`.
pub(crate) fn image_type_title(kind: MemType) -> String {
    let name = short_name(kind);
    let name = name.strip_prefix("IMAGE").unwrap_or(&name);
    name.split_once('_')
        .map_or(name.to_owned(), |(shape, rest)| format!("{shape} {}", rest.to_lowercase()))
}

fn cell(access: MemFlags) -> Span {
    if access.is_empty() { Tone::Faint.of(letters(access)) } else { letters(access).into() }
}

pub(super) fn letters(access: MemFlags) -> String {
    let letter = |(flag, letter)| if access.contains(flag) { letter } else { '-' };
    MemFlags::IMAGE_ACCESS.iter().copied().zip(LETTERS).map(letter).collect()
}
