//! `clscope clinfo`, which is also what the executable does under the name `clinfo`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use clscope_host::probe::{Probed, Request, Scope};
use clscope_snapshot::clinfo::{self, Form, Options, Reach, Report};
use clscope_snapshot::{FailureKind, Fault, Selector, Snapshot, import};

use crate::{Verdict, messages, output, saved, source};

pub(crate) const NAME: &str = "clinfo";

/// The version of clinfo whose output this matches.
const VERSION: &str = "3.0.23.01.25";

const EXAMPLES: &str = "\
Examples:
  clscope clinfo -l                      Only the names
  clscope clinfo --prop global_mem -d 0:0
  clscope clinfo --from bug.txt --json   A pasted report, as JSON

A link to clscope that is named clinfo does the same.";

/// Take clinfo's flags and give its output
#[derive(Args)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub(crate) struct Clinfo {
    /// List only the names of platforms and devices
    #[arg(short, long)]
    list: bool,

    /// Try all properties, and show those that have a value
    #[arg(short, long, overrides_with = "always_all_props")]
    all_props: bool,

    /// Try all properties, and show those that fail too
    #[arg(short = 'A', long)]
    always_all_props: bool,

    /// Show labels and units (the default)
    #[arg(long, overrides_with = "raw")]
    human: bool,

    /// Show names and values as in C
    #[arg(long)]
    raw: bool,

    /// Show the raw form's properties as JSON
    #[arg(long)]
    json: bool,

    /// Show also the devices that a driver can only compile for
    #[arg(long)]
    offline: bool,

    /// Show also the platform that NULL stands for
    #[arg(long)]
    null_platform: bool,

    /// Show only device D of platform P; may be repeated
    #[arg(short, long, value_name = "P:D", value_parser = indexes, allow_hyphen_values = true)]
    device: Vec<(usize, usize)>,

    /// Show only the properties whose names hold TEXT, in the raw form; may be repeated
    #[arg(long, value_name = "TEXT", value_parser = name_part, allow_hyphen_values = true)]
    prop: Vec<String>,

    /// Show which version of clinfo this matches
    #[arg(short, long)]
    version: bool,

    /// Read a saved report in the place of this machine (- is standard input)
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// How long to wait for each driver
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = source::seconds)]
    #[arg(env = crate::source::TIMEOUT_VARIABLE)]
    timeout: Duration,
}

impl Clinfo {
    pub(super) fn run(self) -> Result<Verdict> {
        if self.version {
            let own = env!("CARGO_PKG_VERSION");
            output::print(format!("clinfo version {VERSION} (clscope {own})\n").as_bytes())?;
            return Ok(Verdict::Yes);
        }
        let options = self.options();
        let mut report = match &self.from {
            Some(path) => {
                let snapshot = saved::read_with(import::read_verbatim, path)?;
                Report { snapshot, ..Report::default() }
            }
            None => self.ask(&options)?,
        };
        report.snapshot.failures.iter().for_each(messages::warning);
        leave_out_isolated(&mut report.snapshot);
        output::print(report.write(&options).as_bytes())?;
        Ok(verdict(&report, &options))
    }

    fn options(&self) -> Options {
        let form = match self {
            Self { json: true, .. } => Form::Json,
            _ if self.raw || !self.prop.is_empty() => Form::Raw,
            _ => Form::Human,
        };
        let reach = match self {
            Self { always_all_props: true, .. } => Reach::All,
            Self { all_props: true, .. } => Reach::Answered,
            _ => Reach::Provided,
        };
        Options {
            form,
            reach,
            names_only: self.list,
            properties: self.prop.clone(),
            devices: self.device.clone(),
            null_platform: self.null_platform,
            is_for_offline: false,
        }
    }

    fn ask(&self, options: &Options) -> Result<Report> {
        // The NULL platform is a copy of another, whose index is not known yet.
        let picked = self.device.iter().copied().filter(|_| !self.null_platform);
        let selector = |(platform, device)| Selector::from(format!("{platform}:{device}").as_str());
        let devices: Vec<_> = picked.map(selector).collect();
        let request = Request { scope: Scope::Clinfo(options.clone()), devices };
        let Probed { snapshot, trials, .. } = source::ask_drivers(&request, self.timeout)?;

        let mut offline = Vec::new();
        if self.offline && snapshot.platforms.iter().any(clinfo::has_offline_devices) {
            let request = Request { scope: Scope::Clinfo(options.for_offline()), ..request };
            offline = source::ask_drivers(&request, self.timeout)?.snapshot.platforms;
        }
        Ok(Report { snapshot, offline, trials })
    }
}

/// clinfo shows what programs see. Only where a driver would have ended it do the others stay.
fn leave_out_isolated(snapshot: &mut Snapshot) {
    if snapshot.failures.iter().any(|failure| failure.kind != FailureKind::NotLoaded) {
        return;
    }
    for platform in snapshot.platforms.extract_if(.., |platform| platform.isolated) {
        let name = platform.name();
        messages::warning(format_args!("{name} works only alone: `clscope doctor` tells why"));
    }
}

/// clinfo fails where a platform refuses to list its devices, and not where there are none.
fn verdict(report: &Report, options: &Options) -> Verdict {
    let null_platform = report.null_platform().filter(|_| options.null_platform);
    let mut verdict = Verdict::Yes;
    for platform in report.snapshot.platforms.iter().chain(&null_platform) {
        if let Some(fault @ Fault::Code(_)) = &platform.devices_fault {
            let index = platform.index;
            messages::error(format_args!("platform {index} cannot list its devices: {fault}"));
            verdict = Verdict::No;
        }
    }
    verdict
}

/// The flags that the executable's own name stands for, if that is one of clinfo's.
pub(crate) fn implied_by(program: &Path) -> Option<&'static [&'static str]> {
    let name = program.file_stem()?.to_str().filter(|name| name.starts_with(NAME))?;
    Some(if name.contains("raw") { &[NAME, "--raw"] } else { &[NAME] })
}

/// The arguments that `command` knows. clinfo goes on without the others.
pub(crate) fn known_arguments(command: &clap::Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let mut known = Vec::new();
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let flag = text.split('=').next().unwrap_or_default();
        let definition = command.get_arguments().find(|definition| {
            definition.get_long().is_some_and(|long| flag == format!("--{long}"))
                || definition.get_short().is_some_and(|short| flag == format!("-{short}"))
        });
        if let Some(definition) = definition {
            let wants_more = definition.get_action().takes_values() && flag == text;
            known.push(argument);
            known.extend(wants_more.then(|| arguments.next()).flatten());
        } else if matches!(flag, "-h" | "-?" | "--help") {
            known.push("--help".into());
        } else if flag.starts_with("-d") {
            known.push(argument);
        } else {
            messages::warning(format_args!("ignoring unknown command-line parameter {text}"));
        }
    }
    known
}

fn indexes(text: &str) -> Result<(usize, usize), &'static str> {
    let parsed = text.split_once(':').and_then(|(platform, device)| {
        Some((platform.trim().parse().ok()?, device.trim().parse().ok()?))
    });
    parsed.ok_or("expected the number of a platform and of a device, such as 0:0")
}

/// Like clinfo, this takes no digits.
fn name_part(text: &str) -> Result<String, &'static str> {
    if text.chars().all(|c| c.is_ascii_alphabetic() || matches!(c, '_' | '-')) {
        Ok(text.to_ascii_uppercase().replace('-', "_"))
    } else {
        Err("expected only letters, `_` and `-`; `clscope get` takes any name")
    }
}
