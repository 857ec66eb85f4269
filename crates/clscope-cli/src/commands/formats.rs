//! `clscope formats`.

use anyhow::Result;
use clap::Args;
use clscope_host::probe::Scope;
use clscope_snapshot::{json, views};

use crate::Verdict;
use crate::output::Output;
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  clscope formats -d gpu           The GPUs' formats
  clscope formats | grep HALF      Which formats have half-precision channels";

/// Show the image formats, by type of image and access
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Formats {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

impl Formats {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check(&self.source.from)?;
        let picked = self.source.read(Scope::Formats)?;
        let snapshot = &picked.snapshot;
        self.output.emit_with(
            || views::formats_page(snapshot),
            || views::formats(snapshot),
            || json::snapshot_to_json(snapshot),
        )?;
        Ok(picked.verdict())
    }
}
