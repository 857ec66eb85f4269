//! `clscope diff`.

#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod runs;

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
  clscope diff before.json after.json      What an upgrade changed, or what a change did to a run
  clscope diff nodes/*.json                Which machines of a cluster stand out

The exit status is 1 when they differ. A value that one report does not show is no difference.
Nor is a change of time that may be noise.";

/// Show what differs between saved reports, or between one and this machine
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Diff {
    /// Snapshots, clinfo's output, or two reports of `run` (- is standard input)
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
        let first_two = Vec::from_iter(self.files.iter().take(2).map(|path| saved::bytes(path)));
        #[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
        if runs::is_among(&first_two) {
            return self.compare_runs(first_two);
        }
        let mut reports = self.read_files(first_two)?;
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
    fn read_files(&self, first: Vec<Result<Vec<u8>>>) -> Result<Vec<Report>> {
        let rest = &self.files[first.len()..];
        let first = self.files.iter().zip(first).map(|(path, bytes)| saved::read_from(path, bytes));
        let results = Vec::from_iter(first).into_iter().chain(saved::read_all(rest));
        let (mut reports, mut errors) = (Vec::new(), Vec::new());
        for (path, result) in self.files.iter().zip(results) {
            match result {
                Ok(snapshot) => {
                    reports.push(Report { name: saved::name(path).into_owned(), snapshot })
                }
                Err(error) => errors.push(error),
            }
        }
        messages::fail_with_all(errors).map(|()| reports)
    }
}
