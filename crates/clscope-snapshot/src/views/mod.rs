//! A snapshot as documents for people, one module a command.

mod formats;
mod info;
mod list;
mod side_by_side;

pub use formats::formats;
pub(crate) use formats::{image_type_title, listed_formats, short_name};
pub use info::{Labels, info};
pub use list::list;
pub(crate) use side_by_side::{Marks, format_matrix, property_sheet};
pub use side_by_side::{formats_page, info_page};

use clscope_report::Document;
use clscope_report::document::Tone;

use crate::{DeviceRef, Snapshot};

pub(crate) const ISOLATED: &str = "works only in isolation: programs do not see it";

/// All that a snapshot holds.
pub fn everything(snapshot: &Snapshot) -> Document {
    let mut document = info(snapshot, Labels::Words);
    formats::add_formats(&mut document, snapshot, ", image formats");
    document
}

/// As `Device 0:1: NAME`.
pub fn device_title(device: DeviceRef) -> String {
    format!("Device {device}: {}", device.name())
}

/// Ends a document with the drivers that failed.
pub fn add_failures(document: &mut Document, snapshot: &Snapshot) {
    if !snapshot.failures.is_empty() {
        document.title("Failures");
        document.items(snapshot.failures.iter().map(|failure| Tone::Bad.of(failure)));
    }
}
