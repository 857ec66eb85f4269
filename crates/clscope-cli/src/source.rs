//! Where a command's snapshot comes from, and which of its devices are wanted.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use clscope_host::os;
use clscope_host::probe::{self, Probed, Request, Scope};
use clscope_snapshot::{Selector, Snapshot};
use clscope_spec::text::listed;

use crate::{Verdict, messages, saved};

/// Gives `--timeout` its default.
pub(crate) const TIMEOUT_VARIABLE: &str = "CLSCOPE_TIMEOUT";

/// This machine's devices.
#[derive(Args, Debug)]
#[command(next_help_heading = "Devices")]
pub(crate) struct Machine {
    /// Pick devices by index (0:1), type (gpu) or a part of a name; may be repeated
    #[arg(short = 'd', long = "device", value_name = "P:D|TEXT", value_parser = selector)]
    devices: Vec<Selector>,

    /// How long to wait for each driver
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    #[arg(env = TIMEOUT_VARIABLE)]
    timeout: Duration,
}

/// This machine's devices, or a saved report's.
#[derive(Args, Debug)]
#[command(next_help_heading = "Devices")]
pub(crate) struct Source {
    #[command(flatten)]
    machine: Machine,

    /// Read a saved report or clinfo's output in the place of this machine (- is standard input)
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
}

/// The devices that were picked.
pub(crate) struct Picked {
    pub(crate) snapshot: Snapshot,
    missing: Option<Missing>,
}

impl Machine {
    /// Every device, with at least `scope` for those that are picked.
    pub(crate) fn ask(&self, scope: Scope) -> Result<Snapshot> {
        Ok(ask_drivers(&Request { scope, devices: self.devices.clone() }, self.timeout)?.snapshot)
    }

    /// The picked devices, with at least `scope`.
    pub(crate) fn read(&self, scope: Scope) -> Result<Picked> {
        Ok(Picked::new(self.ask(scope)?, &self.devices, false))
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.timeout
    }

    pub(crate) fn selectors(&self) -> &[Selector] {
        &self.devices
    }
}

impl Source {
    /// A snapshot that holds at least `scope` for the picked devices.
    pub(crate) fn read(&self, scope: Scope) -> Result<Picked> {
        match &self.from {
            Some(path) => {
                let snapshot = scope.narrow(saved::read(path)?);
                Ok(Picked::new(snapshot, &self.machine.devices, true))
            }
            None => self.machine.read(scope),
        }
    }
}

impl Picked {
    fn new(mut snapshot: Snapshot, selectors: &[Selector], is_saved: bool) -> Self {
        let unknown = snapshot.select(selectors).err();
        let missing = snapshot.devices().next().is_none().then(|| match unknown {
            Some(unknown) => Missing::plain(unknown),
            None if is_saved => Missing::plain("the report has no OpenCL device"),
            None => Missing::on_this_machine(&snapshot),
        });
        missing.iter().for_each(|missing| messages::keep(&missing.error));
        Self { snapshot, missing }
    }

    /// Whether there is a device. Where there is none, this says what is missing.
    pub(crate) fn verdict(&self) -> Verdict {
        let Some(Missing { error, help, suggests_doctor }) = &self.missing else {
            return Verdict::Yes;
        };
        messages::error(error);
        help.iter().for_each(messages::help);
        if *suggests_doctor {
            suggest_doctor();
        }
        Verdict::No
    }
}

/// Why no device was picked.
struct Missing {
    error: String,
    help: Option<&'static str>,
    suggests_doctor: bool,
}

impl Missing {
    fn plain(error: impl ToString) -> Self {
        Self { error: error.to_string(), help: None, suggests_doctor: false }
    }

    fn on_this_machine(Snapshot { loader, platforms, failures, .. }: &Snapshot) -> Self {
        let (error, help) = if !platforms.is_empty() {
            let names = listed(platforms.iter().map(|platform| platform.name()), "or");
            (format!("no OpenCL device: there is none on {names}"), None)
        } else if failures.is_empty() {
            let help = "install your GPU's OpenCL driver, or PoCL, which runs on the CPU";
            ("no OpenCL platform: the loader found no driver".into(), Some(help))
        } else if loader.path.is_none() {
            ("no OpenCL loader".into(), Some(os::WHERE_LOADERS_COME_FROM))
        } else {
            ("no OpenCL platform: no driver works".into(), None)
        };
        Self { error, help, suggests_doctor: true }
    }
}

/// Asks this machine's drivers, and passes on what they print.
pub(crate) fn ask_drivers(request: &Request, limit: Duration) -> Result<Probed> {
    probe::ask(request, limit).inspect(|probed| messages::from_drivers(&probed.output))
}

pub(crate) fn suggest_doctor() {
    if os::HAS_DOCTOR {
        messages::help("`clscope doctor` finds the cause and the fix");
    }
}

pub(crate) fn selector(text: &str) -> Result<Selector, &'static str> {
    if text.trim().is_empty() {
        Err("expected an index such as 0:0, a type or a name")
    } else {
        Ok(text.into())
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const LONGEST: f64 = 1e6;
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(LONGEST))),
        _ => Err("expected a positive number of seconds"),
    }
}
