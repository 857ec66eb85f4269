//! One row a device.

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_spec::flags::DeviceType;
use clscope_spec::{Value, info, text};

use super::{ISOLATED, add_failures};
use crate::{DeviceRef, Platform, Snapshot};

/// The devices, the platforms that have none, and the drivers that failed.
pub fn list(snapshot: &Snapshot) -> Document {
    let mut document = Document::new();
    let rows: Vec<_> = snapshot.devices().map(row).collect();
    if !rows.is_empty() {
        document.table(["Device", "Name", "Type", "OpenCL", "Memory", "Platform"], rows);
    }
    let remarks: Vec<_> =
        snapshot.platforms.iter().filter_map(|it| remark(it, snapshot.is_partial)).collect();
    if !remarks.is_empty() {
        document.items(remarks);
    }
    add_failures(&mut document, snapshot);
    document
}

fn row(device: DeviceRef) -> Vec<Span> {
    let answers = &device.device.answers;
    let number = |key| answers.value(key).and_then(Value::as_u64);
    // AMD's name is only the architecture's, such as gfx906.
    let name = match answers.text(info::device::BoardNameAmd).filter(|board| !board.is_empty()) {
        Some(board) => format!("{} ({board})", device.name()),
        None => device.name().to_owned(),
    };
    let known = |text: Option<String>| text.map_or(Tone::Faint.of("unknown"), Span::from);
    let mark = if device.platform.isolated { " (isolated)" } else { "" };
    vec![
        Tone::Strong.of(device),
        name.into(),
        known(number(info::device::Type.property()).map(kind)),
        known(device.version().map(|version| version.to_string())),
        known(number(info::device::GlobalMemSize.property()).map(text::bytes)),
        format!("{}{mark}", device.platform.name()).into(),
    ]
}

/// Being the default says nothing of what a device is.
fn kind(bits: u64) -> String {
    let kind = DeviceType::from_raw(bits);
    let proper = kind.without(DeviceType::DEFAULT);
    let shown = if proper.is_empty() { kind } else { proper };
    info::device::Type.property().describe(&shown.into())
}

pub(super) fn remark(platform: &Platform, is_partial: bool) -> Option<Span> {
    let subject = format!("Platform {} ({})", platform.index, platform.name());
    match &platform.devices_fault {
        Some(fault) => Some(Tone::Bad.of(format!("{subject} cannot list its devices: {fault}."))),
        None if platform.isolated => Some(Tone::Warning.of(format!("{subject} {ISOLATED}."))),
        None if platform.devices.is_empty() && is_partial => {
            Some(Tone::Faint.of(format!("{subject} has no device in this incomplete report.")))
        }
        None if platform.devices.is_empty() => {
            Some(Tone::Faint.of(format!("{subject} has no device.")))
        }
        None => None,
    }
}
