//! The commands, one module each.

mod build;
pub(crate) mod clinfo;
mod completions;
mod diff;
mod doctor;
mod explain;
mod formats;
mod get;
mod info;
mod list;
mod replay;
mod require;
mod run;
mod snapshot;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::Verdict;

#[derive(Subcommand)]
pub(crate) enum Command {
    List(list::List),
    Info(info::Info),
    Get(get::Get),
    Formats(formats::Formats),
    Explain(explain::Explain),
    Doctor(doctor::Doctor),
    Verify(verify::Verify),
    Build(build::Build),
    Run(Box<run::Run>),
    Replay(Box<replay::Replay>),
    Snapshot(snapshot::Snapshot),
    Diff(diff::Diff),
    Require(require::Require),
    Clinfo(clinfo::Clinfo),
    Completions(completions::Completions),
}

impl Command {
    /// `definition` gives the whole command line's, for `completions`.
    pub(crate) fn run(self, definition: fn() -> clap::Command) -> Result<Verdict> {
        match self {
            Self::List(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Get(command) => command.run(),
            Self::Formats(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Snapshot(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Require(command) => command.run(),
            Self::Doctor(command) => command.run(),
            Self::Clinfo(command) => command.run(),
            Self::Completions(command) => command.run(definition()),
        }
    }
}
