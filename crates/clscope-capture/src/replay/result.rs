//! What is reported of a launch and of a device.

use std::fmt;

use clscope_report::{Finding, Frame, Location};
use clscope_snapshot::DeviceRef;
use clscope_spec::info::device;
use serde::{Deserialize, Serialize};

use crate::compare::picture::Pictures;
use crate::compare::{Difference, Verdict};
use crate::file::{Capture, Entry, Error, SavedLaunch};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct DeviceName {
    pub(super) name: String,
    platform: String,
    driver_version: String,
}

impl DeviceName {
    pub(super) fn of(device: DeviceRef) -> Self {
        let version = device.device.answers.text(device::DriverVersion).unwrap_or_default();
        let [name, platform, driver_version] =
            [device.name(), device.platform.name(), version].map(|it| it.trim().to_owned());
        Self { name, platform, driver_version }
    }

    /// The device that a launch was captured on.
    pub(crate) fn captured(capture: &Capture, entry: &Entry) -> Result<Self, Error> {
        Ok(capture.device(entry)?.devices().next().map(Self::of).unwrap_or_default())
    }
}

impl fmt::Display for DeviceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}, {})", self.name, self.platform, self.driver_version)
    }
}

/// As in `7`, or `7 of process 2`.
pub(crate) fn launch_name(index: u64, process: Option<u32>) -> String {
    process.map_or(index.to_string(), |process| format!("{index} of process {process}"))
}

/// What may be at fault for a launch that was not run, where the user can act on that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Suspect {
    /// It has crashed, hung or failed while it ran.
    Kernel,
    LocalSize,
}

/// A kernel's time on the device over several runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Times {
    pub(super) runs: u32,
    pub(super) least_ns: u64,
    pub(super) median_ns: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LaunchResult {
    pub(super) index: u64,
    pub(super) process: u32,
    pub(super) kernel: String,
    pub(super) verdict: Verdict,
    /// Why it was not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) suspect: Option<Suspect>,
    /// The compiler's or the driver's words on that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) log: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) location: Option<Location>,
    /// Only for a launch that there is more to say about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) stack: Vec<Frame>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) differences: Vec<Difference>,
    /// The largest relative difference among the reals that are close.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rounding: Option<f64>,
    /// Whether more runs agreed with the first. Only each kernel's first difference is repeated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) time: Option<Times>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) findings: Vec<Finding>,
    #[serde(skip)]
    pub(super) pictures: Option<Pictures>,
}

impl LaunchResult {
    pub(super) fn new(saved: &SavedLaunch, verdict: Verdict) -> Self {
        Self {
            index: saved.entry.key.index,
            process: saved.entry.key.process,
            kernel: saved.kernel.name.clone(),
            verdict,
            reason: None,
            suspect: None,
            log: None,
            location: None,
            stack: Vec::new(),
            differences: Vec::new(),
            rounding: None,
            stable: None,
            time: None,
            findings: Vec::new(),
            pictures: None,
        }
    }

    pub(super) fn not_run(saved: &SavedLaunch, reason: impl ToString) -> Self {
        Self { reason: Some(reason.to_string()), ..Self::new(saved, Verdict::NotRun) }
    }
}
