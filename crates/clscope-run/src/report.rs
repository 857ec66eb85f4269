//! The results of a run: the document that `--report` writes, and the summary at the end.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use clscope_protocol::ThreadRing;
use clscope_report::Severity;
use clscope_spec::function::Function;
use clscope_spec::text::{counted, listed, printable};
use serde::{Deserialize, Serialize};

use crate::emulation::summary::Summary as EmulationSummary;
use crate::ending::{exit_code, signal_name};
use crate::finding::{self, BUILD_WARNING, Finding};
use crate::profile::{KernelTimes, Profile};
use crate::symbols::Location;
use crate::timeline::Timeline;

pub(crate) const FORMAT: &str = "clscope-run";
/// The one that is written, and the highest that is read.
pub(crate) const VERSION: u64 = 1;

/// A program that probes a device thoroughly earns dozens.
const MOST_NOTES_SHOWN: usize = 5;

/// What was seen in all the processes of a run. It serializes as the `clscope-run` document.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    #[serde(flatten)]
    head: Head,
    attached: bool,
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
    #[serde(rename = "play", skip_serializing_if = "Option::is_none")]
    pub(crate) emulation: Option<EmulationSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sanitize: Option<Sanitized>,
    #[serde(skip)]
    pub(crate) has_whole_trace: bool,
    #[serde(skip)]
    pub(crate) timeline: Option<Timeline>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) injections: Vec<Injection>,
    /// How many processes have ended without running their exit handlers.
    #[serde(skip)]
    pub(crate) vanished: usize,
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

#[derive(Debug, Serialize, Deserialize)]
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

#[derive(Debug, Default, Serialize, Deserialize)]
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
}

/// What `--sanitize` has covered.
#[derive(Debug, Default, Serialize, Deserialize)]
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
        let noun = if *launches == 1 { "launch" } else { "launches" };
        write!(
            f,
            "{checked} of {launches} {noun} checked for {}",
            printable(&listed(checks, "and"))
        )?;
        if selected < launches { write!(f, " ({selected} selected)") } else { Ok(()) }
    }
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
    /// Whether anything at all was found.
    pub fn has_findings(&self) -> bool {
        !self.findings.is_empty()
    }

    /// Whether the run has seen OpenCL calls, all of them, and no error.
    pub fn passes(&self) -> bool {
        let is_failure = |it: &Finding| it.severity == Severity::Error || it.id == "not-followed";
        self.attached && !self.findings.iter().any(is_failure)
    }

    /// Whether a trace has been written to its end.
    pub fn has_whole_trace(&self) -> bool {
        self.has_whole_trace
    }

    /// Closes the run's output on standard error: notes, counts of repeats, and totals.
    pub fn print_summary(&self) {
        let is_note = |finding: &&Finding| finding.severity == Severity::Note;
        let (mut notes, shown): (Vec<_>, Vec<_>) = self.findings.iter().partition(is_note);
        notes.sort_by_key(|note| note.id != BUILD_WARNING);
        let repeated = shown.into_iter().filter(|finding| finding.is_repeated());
        let mut text: String =
            notes.iter().take(MOST_NOTES_SHOWN).copied().chain(repeated).map(brief).collect();
        if let Some(rest @ 1..) = notes.len().checked_sub(MOST_NOTES_SHOWN) {
            text += &format!("and {}, which --report lists\n", counted(rest, "more note"));
        }
        if self.attached {
            text += &format!("clscope: {}\n", self.totals());
        }
        finding::tell(&text);
    }

    /// The totals, and how the program ended.
    pub(crate) fn outcome(&self) -> String {
        let totals = if self.attached { self.totals() } else { "No OpenCL call was seen".into() };
        let ending = match self.signal {
            Some(signal) => format!("was ended by {}", signal_name(signal)),
            None => format!("exited with status {}", self.exit),
        };
        format!("{totals}. The program {ending}.")
    }

    fn totals(&self) -> String {
        let calls = counted(total(self.calls.values().map(|calls| calls.count)), "OpenCL call");
        let tally = |severity: Severity| {
            let count = self.findings.iter().filter(|finding| finding.severity == severity).count();
            (count > 0).then(|| counted(count, &severity.to_string()))
        };
        let found: Vec<_> = [Severity::Error, Severity::Warning, Severity::Note]
            .into_iter()
            .filter_map(tally)
            .collect();
        let found = if found.is_empty() { "no findings".into() } else { listed(found, "and") };
        let sanitized = self.sanitize.as_ref().map_or(String::new(), |it| format!("{it}, "));
        match self.processes.len() {
            1 => format!("{calls}, {sanitized}{found}"),
            processes => format!("{calls} in {processes} processes, {sanitized}{found}"),
        }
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

/// A finding on one line. Only a note has not had its message shown already.
fn brief(finding: &Finding) -> String {
    // A compiler's warnings say little without their lines.
    if finding.id == BUILD_WARNING {
        return finding.to_text(true, None) + "\n\n";
    }
    let mut rest = String::new();
    if let Some(location) = finding.place() {
        rest += &format!(" at {location}");
    }
    if finding.count > 1 {
        rest += &format!(", {} times", finding.count);
    }
    if finding.severity == Severity::Note {
        rest += &format!(": {}", finding.message);
    }
    format!("{}{}\n", finding.headline(true), printable(&rest))
}
