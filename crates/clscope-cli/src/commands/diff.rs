//! `clscope diff`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use clscope_host::probe::Scope;
use clscope_snapshot::diff::{Comparison, Depth, Report};

use crate::output::Output;
use crate::source::Machine;
use crate::{Verdict, messages, saved};

const EXAMPLES: &str = "\
Examples:
  clscope diff their-clinfo.txt            From a user's machine to this one
  clscope diff before.json after.json      What an upgrade changed
  clscope diff nodes/*.json                Which machines of a cluster stand out

The exit status is 1 when they differ. A value that one report does not show is no difference.";

/// Show what differs between saved reports, or between one and this machine
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Diff {
    /// Snapshots or clinfo's output (- is standard input)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also compare what changes from run to run, UUIDs and bus addresses
    #[arg(short, long)]
    all: bool,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    output: Output,
}

impl Diff {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check(&self.files)?;
        let mut reports = self.read_files()?;
        if reports.len() == 1 {
            let snapshot = self.machine.ask(Scope::Everything)?;
            reports.push(Report { name: "this machine".to_owned(), snapshot });
        }
        let selectors = self.machine.selectors();
        for selector in selectors {
            let mut devices = reports.iter().flat_map(|report| report.snapshot.devices());
            if !devices.any(|device| selector.picks(device)) {
                bail!("no device of any report matches `{selector}`");
            }
        }
        reports.iter_mut().for_each(|report| report.snapshot.keep(selectors));

        let depth = if self.all { Depth::All } else { Depth::Lasting };
        let comparison = Comparison::new(reports, depth);
        self.output.emit_with(
            || comparison.to_page(depth),
            || comparison.to_document(depth),
            || comparison.to_json(),
        )?;
        Ok(comparison.is_same().into())
    }

    /// Of many files, every one that cannot be read is named before giving up.
    fn read_files(&self) -> Result<Vec<Report>> {
        let (mut reports, mut errors) = (Vec::new(), Vec::new());
        for (path, result) in self.files.iter().zip(saved::read_all(&self.files)) {
            match result {
                Ok(snapshot) => {
                    reports.push(Report { name: saved::name(path).into_owned(), snapshot })
                }
                Err(error) => errors.push(error),
            }
        }
        let last = errors.pop();
        errors.iter().for_each(|error| messages::error(format_args!("{error:#}")));
        last.map_or(Ok(reports), Err)
    }
}
