//! The results of a run: the document that `--report` writes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use clscope_protocol::ThreadRing;
use clscope_report::{Finding, Severity};
use clscope_spec::function::Function;
use clscope_spec::text::{bytes, counted, listed, printable};
use serde::{Deserialize, Serialize};

use crate::emulation::summary::Summary as EmulationSummary;
use crate::ending::exit_code;
use crate::experiment::changes::Changes;
use crate::profile::{KernelTimes, Profile, ShapeLaunches};
use crate::symbols::Location;
use crate::timeline::Timeline;

pub(crate) const FORMAT: &str = "clscope-run";
/// The one that is written, and the highest that is read.
pub(crate) const VERSION: u64 = 1;

/// What was seen in all the processes of a run. It serializes as the `clscope-run` document.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    #[serde(flatten)]
    head: Head,
    attached: bool,
    /// The program has not ended, so `exit` says nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) running: bool,
    pub(crate) exit: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) signal: Option<i32>,
    pub(crate) processes: Vec<ProcessEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) devices: Vec<Device>,
    pub(crate) calls: BTreeMap<Cow<'static, str>, Calls>,
    pub(crate) kernels: BTreeMap<String, Kernel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) profile: Option<Profile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) dump: Option<Vec<SavedProgram>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) experiment: Option<Changes>,
    #[serde(rename = "play", skip_serializing_if = "Option::is_none")]
    pub(crate) emulation: Option<EmulationSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sanitize: Option<Sanitized>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) capture: Option<Captured>,
    /// Under `--sanitize`, the place of the first read that does not block.
    #[serde(skip)]
    pub(crate) non_blocking_read: Option<String>,
    #[serde(skip)]
    pub(crate) has_whole_trace: bool,
    #[serde(skip)]
    pub(crate) timeline: Option<Timeline>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) injections: Vec<Injection>,
    /// How many processes have ended without running their exit handlers.
    #[serde(skip)]
    pub(crate) vanished: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) allowed: Vec<Allowed>,
    pub(crate) findings: Vec<Finding>,
}

/// What is the same in every version.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) format: String,
    pub(crate) version: u64,
}

impl Default for Head {
    fn default() -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProcessEntry {
    pub(crate) pid: u32,
    pub(crate) program: String,
    pub(crate) loader: Option<String>,
}

/// A device as its real driver describes it. What the driver would not tell is empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Device {
    pub(crate) name: String,
    pub(crate) platform: String,
    pub(crate) driver_version: String,
    pub(crate) version: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Calls {
    pub(crate) count: u64,
    pub(crate) errors: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) host_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) longest_ns: Option<u64>,
    /// The same two in the interposer's ticks.
    #[serde(skip)]
    pub(crate) ticks: u64,
    #[serde(skip)]
    pub(crate) most_ticks: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Kernel {
    pub(crate) launches: u64,
    #[serde(flatten)]
    pub(crate) times: Option<KernelTimes>,
    /// The same launches by their sizes, the longest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) shapes: Vec<ShapeLaunches>,
}

/// What `--sanitize` has covered.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sanitized {
    /// Their names.
    pub(crate) checks: Vec<String>,
    pub(crate) launches: u64,
    /// Those that `--kernel` and `--launches` have left.
    pub(crate) selected: u64,
    pub(crate) checked: u64,
}

impl fmt::Display for Sanitized {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { checks, launches, selected, checked } = self;
        if *launches == 0 {
            return f.write_str("no launch to check");
        }
        write!(
            f,
            "{checked} of {} checked for {}",
            counted(launches, "launch"),
            printable(&listed(checks, "and"))
        )?;
        if selected < launches { write!(f, " ({selected} selected)") } else { Ok(()) }
    }
}

/// What `--capture` has saved.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Captured {
    pub(crate) file: String,
    pub(crate) launches: u64,
    /// Those whose inputs are in the file.
    pub(crate) saved: u64,
    pub(crate) kernels: u64,
    pub(crate) bytes: u64,
}

impl fmt::Display for Captured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, size) = (printable(&self.file), bytes(self.bytes));
        write!(
            f,
            "saved {} of {} in {file} ({size})",
            self.saved,
            counted(self.launches, "launch")
        )?;
        if self.kernels > 0 {
            write!(
                f,
                "; it holds the source of {} and their data",
                counted(self.kernels, "kernel")
            )?;
        }
        Ok(())
    }
}

/// A rule of `--allow` or `--suppressions`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Allowed {
    pub(crate) rule: String,
    /// How many findings it has left out.
    pub(crate) findings: u64,
}

/// A rule of `--fail`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Injection {
    pub(crate) rule: String,
    /// How many calls it has failed.
    pub(crate) fired: u64,
}

/// A program that `--dump` has saved.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedProgram {
    pub(crate) folder: String,
    pub(crate) call: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) location: Option<Location>,
    pub(crate) builds: u32,
}

/// A saved report may hold any numbers.
pub(crate) fn total(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}

impl Report {
    /// Whether anything at all was found, or was to be allowed.
    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty() || !self.allowed.is_empty()
    }

    /// Whether the run has seen OpenCL calls, all of them, and no error.
    pub fn passes(&self) -> bool {
        let is_unseen = |it: &Finding| it.id == "not-attached" || it.id == "not-followed";
        !self.findings.iter().any(|it| it.severity == Severity::Error || is_unseen(it))
    }

    /// The start of a report so far: the processes, and the calls of those that have ended.
    pub(crate) fn in_progress(&self) -> Self {
        let (processes, calls) = (self.processes.clone(), self.calls.clone());
        Self { attached: self.attached, running: true, processes, calls, ..Self::default() }
    }

    /// Whether a trace has been written to its end.
    pub fn has_whole_trace(&self) -> bool {
        self.has_whole_trace
    }

    pub(crate) fn is_attached(&self) -> bool {
        self.attached
    }

    /// Returns the process's number.
    pub(crate) fn add_process(&mut self, pid: u32, program: &Path, loader: Option<&Path>) -> u32 {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        self.attached = true;
        self.processes.push(ProcessEntry { pid, program: text(program), loader: loader.map(text) });
        self.processes.len() as u32
    }

    pub(crate) fn add_counters(&mut self, ring: &ThreadRing) {
        for &function in Function::ALL {
            let [count, errors, ticks, most_ticks] = ring.counters(function).read();
            if count > 0 {
                let calls = self.calls.entry(function.name().into()).or_default();
                calls.count = calls.count.saturating_add(count);
                calls.errors = calls.errors.saturating_add(errors);
                calls.ticks = calls.ticks.saturating_add(ticks);
                calls.most_ticks = calls.most_ticks.max(most_ticks);
            }
        }
    }

    pub(crate) fn set_status(&mut self, status: ExitStatus) {
        (self.exit, self.signal) = (exit_code(status), status.signal());
    }
}
