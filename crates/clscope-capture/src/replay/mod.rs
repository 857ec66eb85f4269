//! Runs each saved launch from its saved inputs, and compares what comes out.
//!
//! `session` follows one worker after another, so that a crash or a hang costs one launch. All in
//! `worker` runs in that other process.

mod page;
mod result;
mod session;
mod view;
mod worker;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use clscope_report::Severity;
use clscope_snapshot::{DeviceRef, Snapshot};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use self::result::LaunchResult;
pub(crate) use self::result::{DeviceName, launch_name};
use crate::Changes;
use crate::compare::Verdict;
use crate::file::{Capture, Entry, Error};

/// If this command line is that of a replay's worker, does its task and ends the process.
pub fn serve_if_worker(words: &[OsString]) {
    clscope_host::worker::serve_if_asked::<worker::ReplayTask>(words);
}

/// How to replay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// What to try in the place of what was captured.
    pub changes: Changes,
    /// The relative difference that reals may have, if not the default for each type.
    pub tolerance: Option<f64>,
    /// How many more times to run each launch, for its time.
    pub timed_runs: u32,
    /// How long one run of a kernel may take.
    pub time_limit: Duration,
    /// Whether to keep the worker from the network and the user's files.
    pub confines: bool,
    /// Whether to draw what differs.
    pub draws: bool,
    /// The flags with which `clscope run` is to check the kernels, if it is to.
    #[serde(skip)]
    pub sanitizer_flags: Vec<OsString>,
}

/// The results of some launches on one device.
pub struct Replay {
    captured_on: DeviceName,
    device: DeviceName,
    /// The command that replays this capture on this device, for the advice to build on.
    command: String,
    was_sanitized: bool,
    was_changed: bool,
    is_confined: bool,
    launches: Vec<LaunchResult>,
    /// What the user should know of how it went.
    pub warnings: Vec<String>,
    /// The end of what the driver and the kernels have printed.
    pub output: String,
}

/// Of these devices the one that the launch was captured on, or else the first GPU, or the first.
pub fn choose_device<'a>(
    capture: &Capture,
    entry: &Entry,
    devices: &'a Snapshot,
) -> Result<Option<DeviceRef<'a>>, Error> {
    let (captured, gpu) = (DeviceName::captured(capture, entry)?, "gpu".into());
    let rank = |&device: &DeviceRef| {
        let own = DeviceName::of(device);
        (
            own != captured,
            own.name != captured.name,
            !clscope_snapshot::Selector::picks(&gpu, device),
        )
    };
    Ok(devices.devices().min_by_key(rank))
}

impl Replay {
    /// Replays `entries`, of which there is at least one. A launch that fails is no error.
    pub fn run(
        capture: &Capture,
        entries: &[Entry],
        device: DeviceRef,
        settings: &Settings,
        command: String,
    ) -> Result<Self> {
        let Changes { source, options, local_size } = &settings.changes;
        let mut replay = Self {
            captured_on: DeviceName::captured(capture, &entries[0])?,
            device: DeviceName::of(device),
            command,
            was_sanitized: !settings.sanitizer_flags.is_empty(),
            was_changed: source.is_some() || !options.is_empty() || local_size.is_some(),
            is_confined: settings.confines,
            launches: Vec::new(),
            warnings: Vec::new(),
            output: String::new(),
        };
        session::run(capture, entries, device, settings, &mut replay)?;
        Ok(replay)
    }

    /// Whether every launch has run and agrees, and the sanitizer has found no error.
    pub fn has_passed(&self) -> bool {
        self.launches.iter().all(|launch| {
            launch.verdict <= Verdict::Close
                && launch.findings.iter().all(|it| it.severity != Severity::Error)
        })
    }

    /// The position of the first launch that differs, or else of the first that could not run.
    pub fn first_suspect(&self) -> Option<usize> {
        let first = |verdict| self.launches.iter().position(|it| it.verdict == verdict);
        first(Verdict::Differs).or_else(|| first(Verdict::NotRun))
    }

    /// The `clscope-replay` document.
    pub fn to_json(&self) -> Json {
        json!({
            "format": "clscope-replay",
            "version": 1,
            "captured_on": self.captured_on,
            "device": self.device,
            "confined": self.is_confined,
            "launches": self.launches,
        })
    }
}
