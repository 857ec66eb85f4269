//! A snapshot as documents for people, one module a command.

mod formats;
mod info;
mod list;

pub use formats::formats;
pub use info::{Labels, info};
pub use list::list;

use crate::document::Tone;
use crate::{DeviceRef, Document, Snapshot};

const ISOLATED: &str = "works only in isolation: programs do not see it";

fn device_title(device: DeviceRef) -> String {
    format!("Device {device}: {}", device.name())
}

/// Ends a document with the drivers that failed.
fn add_failures(document: &mut Document, snapshot: &Snapshot) {
    if !snapshot.failures.is_empty() {
        document.title("Failures");
        document.items(snapshot.failures.iter().map(|failure| Tone::Bad.of(failure)));
    }
}
