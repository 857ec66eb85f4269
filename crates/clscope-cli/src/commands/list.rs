//! `clscope list`.

use std::io::{self, IsTerminal};

use anyhow::Result;
use clap::Args;
use clscope_host::probe::Scope;
use clscope_snapshot::{json, views};

use crate::output::{Format, Output};
use crate::source::Source;
use crate::{Verdict, messages};

const EXAMPLES: &str = "\
Examples:
  clscope list                     One row a device
  clscope list -d gpu --json       The GPUs, for a script";

/// List the devices (the default)
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct List {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

impl List {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check(&self.source.from)?;
        let picked = self.source.read(Scope::Summary)?;
        let snapshot = &picked.snapshot;
        self.output.emit(
            "OpenCL devices",
            || views::list(snapshot),
            || json::snapshot_to_json(snapshot),
        )?;
        let is_being_read = self.output.format() == Format::Text && io::stdout().is_terminal();
        if let Some(first) = snapshot.devices().next().filter(|_| is_being_read) {
            messages::help(format_args!("`clscope info -d {first}` shows all about a device"));
        }
        let verdict = picked.verdict();
        if verdict == Verdict::Yes && !snapshot.failures.is_empty() {
            crate::source::suggest_doctor();
        }
        Ok(verdict)
    }
}
