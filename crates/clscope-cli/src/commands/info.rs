//! `clscope info`.

use anyhow::Result;
use clap::Args;
use clscope_host::probe::Scope;
use clscope_snapshot::json;
use clscope_snapshot::views::{self, Labels};

use crate::Verdict;
use crate::output::Output;
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  clscope info -d 0:0              One device and its platform
  clscope info --names             With the names that C and `clscope get` use
  clscope info -o opencl.md        For a bug report
  clscope info -o opencl.html      A page with the devices side by side";

/// Show every property of the platforms and devices
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Info {
    /// Label each value with its name in C
    #[arg(long)]
    names: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

impl Info {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check(&self.source.from)?;
        let picked = self.source.read(Scope::Properties)?;
        let snapshot = &picked.snapshot;
        let labels = if self.names { Labels::Names } else { Labels::Words };
        self.output.emit_with(
            || views::info_page(snapshot, labels),
            || views::info(snapshot, labels),
            || json::snapshot_to_json(snapshot),
        )?;
        Ok(picked.verdict())
    }
}
