//! `replay --list`: what a capture holds. No driver is loaded.

use clscope_report::document::{Span, Tone};
use clscope_report::{Document, Location, stack};
use clscope_spec::text::{bytes, counted, sizes};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::file::{Capture, Entry, Error};
use crate::replay::{DeviceName, launch_name};

#[derive(Serialize)]
struct Row {
    index: u64,
    process: u32,
    kernel: String,
    global_size: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    local_size: Vec<u64>,
    /// Of all its memory objects.
    bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<Location>,
    /// That and its caller.
    #[serde(skip)]
    place: String,
    /// What is missing, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Some of a capture's launches.
pub struct Listing {
    captured_on: Option<DeviceName>,
    rows: Vec<Row>,
}

impl Listing {
    /// Reads the records of these launches, and none of their data.
    pub fn of(capture: &Capture, entries: &[Entry]) -> Result<Self, Error> {
        let row = |entry: &Entry| {
            let saved = capture.launch(entry)?;
            let outputs = saved.after.as_ref().err().map(|why| format!("no outputs: {why}"));
            let place = capture.place(&saved)?;
            Ok(Row {
                index: entry.key.index,
                process: entry.key.process,
                kernel: saved.kernel.name.clone(),
                bytes: saved.memory_bytes(),
                location: place.location().cloned(),
                place: stack::describe(&place.stack).unwrap_or_default(),
                reason: saved.launch.not_saved.map(|why| format!("not saved: {why}")).or(outputs),
                global_size: saved.launch.global_size,
                local_size: saved.launch.local_size,
            })
        };
        let captured_on =
            entries.first().map(|it| DeviceName::captured(capture, it)).transpose()?;
        Ok(Self { captured_on, rows: entries.iter().map(row).collect::<Result<_, Error>>()? })
    }

    /// The `clscope-capture` document.
    pub fn to_json(&self) -> Json {
        json!({"format": "clscope-capture", "version": 1, "captured_on": self.captured_on, "launches": self.rows})
    }

    /// A table with a row for each launch.
    pub fn to_document(&self) -> Document {
        let mut document = Document::new();
        let Some(device) = &self.captured_on else {
            document.paragraph("There is no launch.");
            return document;
        };
        let count = counted(self.rows.len(), "launch");
        document.paragraph(format!("{count}, captured on {device}."));
        let has_processes = self.rows.iter().any(|row| row.process != self.rows[0].process);
        let name = |row: &Row| launch_name(row.index, has_processes.then_some(row.process));
        let cells = |row: &Row| {
            let place = row.place.clone();
            let (global, local) = (sizes(&row.global_size), sizes(&row.local_size));
            [name(row), row.kernel.clone(), global, local, bytes(row.bytes), place]
                .map(Span::from)
                .into()
        };
        let header = ["Launch", "Kernel", "Global size", "Local size", "Memory", "Place"];
        document.table(header, self.rows.iter().map(cells).collect());
        let remark = |row: &Row| {
            Some(Tone::Warning.of(format!("launch {}: {}", name(row), row.reason.as_ref()?)))
        };
        let remarks = Vec::from_iter(self.rows.iter().filter_map(remark));
        if !remarks.is_empty() {
            document.items(remarks);
        }
        document
    }
}
