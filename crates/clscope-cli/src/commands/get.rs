//! `clscope get`.

use anyhow::Result;
use clap::Args;
use clscope_host::probe::Scope;
use clscope_report::Document;
use clscope_snapshot::{Snapshot, json, names};
use clscope_spec::Property;
use clscope_spec::text::printable;

use crate::output::{Format, Output};
use crate::source::Source;
use crate::{Verdict, messages};

const EXAMPLES: &str = "\
Examples:
  clscope get max-compute-units
  clscope get CL_DEVICE_GLOBAL_MEM_SIZE -d 0:0
  clscope get platform-version

A device that has no value gets an empty line. The exit status is 1 when none has one.";

/// Print one property's bare value, a line for each device
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Get {
    /// As in C, or short: CL_DEVICE_MAX_COMPUTE_UNITS or max-compute-units
    property: String,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

impl Get {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check(&self.source.from)?;
        let property = names::property(&self.property)?;
        let picked = self.source.read(Scope::of([property]))?;
        let snapshot = &picked.snapshot;
        snapshot.failures.iter().for_each(messages::warning);

        let mut has_any = false;
        let mut lines = Vec::new();
        for device in snapshot.devices() {
            let value = snapshot.value(device, property).inspect_err(|reason| {
                messages::warning(format_args!("device {device} ({}): {reason}", device.name()));
            });
            if let Some(bits) = device.device.answers.unknown_bits(property) {
                messages::warning(format_args!("device {device}: the report does not show {bits}"));
            }
            has_any |= value.is_ok();
            lines.push(value.map_or(String::new(), |value| value.to_string().trim().to_owned()));
        }

        if self.output.format() == Format::Text {
            self.output.write(
                lines.iter().map(|line| printable(line).into_owned() + "\n").collect::<String>(),
            )?;
        } else {
            self.output.emit(
                property.label(),
                || table(snapshot, property, &lines),
                || json::snapshot_to_json(snapshot),
            )?;
        }
        Ok((picked.verdict() == Verdict::Yes && has_any).into())
    }
}

fn table(snapshot: &Snapshot, property: &Property, values: &[String]) -> Document {
    let rows = snapshot.devices().zip(values);
    let rows = rows.map(|(device, value)| {
        vec![device.to_string().into(), device.name().into(), value.as_str().into()]
    });
    let mut document = Document::new();
    document.table(["Device", "Name", property.name()], rows.collect());
    document
}
