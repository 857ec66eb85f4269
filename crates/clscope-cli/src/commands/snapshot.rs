//! `clscope snapshot`.

use anyhow::Result;
use clap::Args;
use clscope_host::os;
use clscope_host::probe::Scope;
use clscope_snapshot::json;
use clscope_snapshot::views::{self, Labels};

use crate::Verdict;
use crate::output::Output;
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  clscope snapshot -o mine.json                   Save this machine, for --from and diff
  clscope snapshot --anonymize -o report.json     For a public bug report
  clscope snapshot --from clinfo.txt              Turn clinfo's output into JSON";

/// Save all that the drivers tell, as JSON
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Snapshot {
    /// Leave out UUIDs, bus addresses, and user and host names
    #[arg(long)]
    anonymize: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

impl Snapshot {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check(&self.source.from)?;
        let mut picked = self.source.read(Scope::Everything)?;
        if self.anonymize {
            picked.snapshot.anonymize(&os::owner::current());
        }
        let snapshot = &picked.snapshot;
        self.output.or_json().emit_with(
            || views::info_page(snapshot, Labels::Words),
            || views::everything(snapshot),
            || json::snapshot_to_json(snapshot),
        )?;
        Ok(picked.verdict())
    }
}
