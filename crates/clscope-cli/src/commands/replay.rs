//! `clscope replay`.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use clscope_capture::export::Export;
use clscope_capture::replay::{self, Settings};
use clscope_capture::{Capture, Changes, EditedSource, Entry, Error, Listing};
use clscope_host::probe::Scope;
use clscope_host::{os, shell};
use clscope_snapshot::import;
use clscope_spec::text::counted;

use crate::launches::LaunchFlags;
use crate::output::{Format, Output};
use crate::source::{Machine, seconds};
use crate::{Verdict, messages, saved};

const EXAMPLES: &str = "\
Examples:
  clscope replay app.capture --list                      Show the launches, and run nothing
  clscope replay app.capture -d gpu                      Find the first that differs on the GPU
  clscope replay app.capture -o replay.html              Also draw the differences
  clscope replay app.capture --launches 3 --sanitize     Look for a bug in that kernel
  clscope replay app.capture --launches 3 --export bug   Write it as a C program
  clscope replay app.capture --source new.cl --repeat 9  Check and time an edited kernel

A capture holds code, which a replay runs. Replay only what you would also run as a program.

Exit status: 0 all agree; 1 a launch differs or could not run; 2 the file cannot be read.";

/// A kernel gets so many times `--timeout`, unless `--time-limit` is given.
const TIMEOUTS_PER_RUN: u32 = 6;
const RUNS_SOMETHING: [&str; 6] =
    ["sanitize", "tolerance", "build_options", "local", "repeat", "export"];

/// Run the launches that `run --capture` saved, and compare their results
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Replay {
    /// The file that `clscope run --capture` wrote
    #[arg(value_name = "FILE")]
    capture: PathBuf,

    /// Show the launches, and load no driver
    #[arg(long, conflicts_with_all = RUNS_SOMETHING)]
    list: bool,

    #[command(flatten)]
    launches: LaunchFlags,

    /// The relative difference that reals may have; 0 demands the same bits [default: 1e-4 for float]
    #[arg(long, value_name = "X", value_parser = tolerance)]
    tolerance: Option<f64>,

    /// Build this in the place of the captured source, for the kernels that it names
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,

    /// Add these build options
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    build_options: Option<String>,

    /// Launch with this local size
    #[arg(long, value_name = "X,Y,Z", value_delimiter = ',')]
    local: Vec<NonZeroU64>,

    /// Time each launch over N more runs
    #[arg(long, value_name = "N", conflicts_with = "sanitize")]
    repeat: Option<NonZeroU32>,

    /// Write a launch to DIR as a C program: the one that is picked, or the first that differs
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,

    /// Give up on a launch after so long [default: six times --timeout]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Let the driver use the network and write anywhere, if it does not work without
    #[arg(long)]
    unconfined: bool,

    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    output: Output,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    number.ok_or("expected a number that is not negative, such as 0 or 1e-5")
}

fn read_source(path: &Path) -> Result<EditedSource> {
    let name = saved::name(path).into_owned();
    let bytes = saved::bytes(path).with_context(|| format!("cannot read {name}"))?;
    let text = import::decode(&bytes).into_owned();
    ensure!(!text.contains('\0'), "{name} is not text: it holds a NUL");
    let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    Ok(EditedSource { name, text, folder })
}

impl Replay {
    pub(super) fn run(self) -> Result<Verdict> {
        self.replay().map_err(|error| match error.downcast::<Error>() {
            Ok(error) => anyhow::anyhow!("cannot read {}: {error}", self.capture.display()),
            Err(other) => other,
        })
    }

    fn replay(&self) -> Result<Verdict> {
        ensure!(self.local.len() <= 3, "--local has more than three sizes");
        ensure!(
            os::HAS_INTERPOSER || self.launches.sanitize.is_none(),
            "--sanitize needs `run`, which works only on 64-bit Linux with glibc"
        );
        self.output.check([&self.capture].into_iter().chain(&self.source))?;
        let capture = Capture::open(&self.capture)?;
        let changes = Changes {
            source: self.source.as_deref().map(read_source).transpose()?,
            options: self.build_options.clone().unwrap_or_default(),
            local_size: Some(Vec::from_iter(self.local.iter().map(|it| it.get())))
                .filter(|it| !it.is_empty()),
        };
        let entries = self.pick(&capture, changes.source.as_ref())?;
        if self.list {
            let listing = Listing::of(&capture, &entries)?;
            self.output.emit("Capture", || listing.to_document(), || listing.to_json())?;
            return Ok(Verdict::Yes);
        }
        if let ([only], Some(folder), None, None) =
            (&entries[..], &self.export, &self.launches.sanitize, self.repeat)
        {
            return self.export(&capture, only, &changes, folder).map(|()| Verdict::Yes);
        }
        let picked = self.machine.read(Scope::Summary)?;
        let Some(device) = replay::choose_device(&capture, &entries[0], &picked.snapshot)? else {
            return Ok(picked.verdict());
        };
        let choice = if self.machine.selectors().is_empty() {
            String::new()
        } else {
            format!(" -d {device}")
        };
        let (settings, command) = (
            self.settings(changes),
            format!("clscope replay {}{choice}", shell::quote(&self.capture)),
        );
        let replay = replay::Replay::run(&capture, &entries, device, &settings, command)?;
        messages::from_drivers(&replay.output);
        replay.warnings.iter().for_each(messages::warning);
        self.output.emit_with(|| replay.to_page(), || replay.to_document(), || replay.to_json())?;
        if let Some(folder) = &self.export {
            self.export(
                &capture,
                &entries[replay.first_suspect().unwrap_or(0)],
                &settings.changes,
                folder,
            )?;
        }
        Ok(replay.has_passed().into())
    }

    /// Fails if there is nothing to do.
    fn pick(&self, capture: &Capture, source: Option<&EditedSource>) -> Result<Vec<Entry>> {
        let (name, all) = (self.capture.display(), capture.entries());
        if let Some(warning) = capture.warning() {
            ensure!(!all.is_empty(), "{name} has no launch: {warning}");
            messages::warning(format_args!("{name}: {warning}"));
        }
        let entries = capture.pick(&self.launches.selection(), |kernel| {
            source.is_none_or(|it| it.mentions(kernel))
        })?;
        let count = counted(all.len(), "launch");
        match source {
            _ if !entries.is_empty() || self.list && all.is_empty() => Ok(entries),
            _ if all.is_empty() => bail!("{name} has no launch"),
            Some(source) => {
                bail!("{} has the name of no picked kernel; --list shows the {count}", source.name)
            }
            None => bail!("--kernel and --launches pick nothing; --list alone shows the {count}"),
        }
    }

    fn settings(&self, changes: Changes) -> Settings {
        Settings {
            changes,
            tolerance: self.tolerance,
            timed_runs: self.repeat.map_or(0, NonZeroU32::get),
            time_limit: self.time_limit.unwrap_or(self.machine.timeout() * TIMEOUTS_PER_RUN),
            confines: !self.unconfined,
            draws: self.output.format() == Format::Html,
            sanitizer_flags: self.sanitizer_flags(),
        }
    }

    fn sanitizer_flags(&self) -> Vec<OsString> {
        let Some(checks) = &self.launches.sanitize else { return Vec::new() };
        let names = checks.iter().filter_map(ValueEnum::to_possible_value);
        let checks = names.map(|it| format!("--sanitize={}", it.get_name()));
        let kernels =
            self.launches.selection().kernels.into_iter().map(|it| format!("--kernel={it}"));
        ["--sanitize".to_owned()].into_iter().chain(checks).chain(kernels).map(Into::into).collect()
    }

    fn export(
        &self,
        capture: &Capture,
        entry: &Entry,
        changes: &Changes,
        folder: &Path,
    ) -> Result<()> {
        Export::of(capture, entry, changes, self.tolerance)?.write(folder)?;
        let (index, folder) = (entry.key.index, shell::quote(folder));
        messages::help(format_args!(
            "launch {index} is in {folder}; run it there with `cc main.c -lOpenCL && ./a.out`"
        ));
        Ok(())
    }
}
