//! Runs the `suite` of checks on each device, and finds the mode of images that cures
//! those that fail.
//!
//! A `session` follows the `child` processes that call the driver. What they say is gathered
//! into `findings`, and shown by `report`.

mod child;
mod findings;
mod pictures;
mod queries;
mod report;
mod session;
mod suite;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use clscope_report::Severity;
use clscope_snapshot::{DeviceRef, Snapshot};

pub(crate) use child::VerifyTask;
use findings::Problem;
pub use queries::query_fault;
use session::{Session, Status};
use suite::{Name, Topic};

use crate::images::ImagesMode;

/// What to check, and how.
#[derive(Clone, Copy)]
pub struct VerifySettings {
    /// Every format on every type of image.
    pub full: bool,
    /// Whose images the checks get.
    pub mode: ImagesMode,
    /// How long one check may take, unless it compiles.
    pub limit: Duration,
}

/// The results of the checks on each device.
pub struct Verification<'a> {
    snapshot: &'a Snapshot,
    settings: VerifySettings,
    devices: Vec<Verified<'a>>,
}

struct Verified<'a> {
    device: DeviceRef<'a>,
    checks: Vec<(Name, Status)>,
    problems: Vec<Problem>,
}

impl<'a> Verification<'a> {
    /// Takes one device after the other, since they may share a processor and slow each other into
    /// a false hang.
    pub fn of(snapshot: &'a Snapshot, settings: VerifySettings) -> Result<Self> {
        let verify = |device| {
            let session = Session::run(device, settings, None)?;
            let problems = findings::of(device, &session, &cures(device, &session, settings)?);
            Ok(Verified { device, checks: session.checks, problems })
        };
        Ok(Self {
            snapshot,
            settings,
            devices: snapshot.devices().map(verify).collect::<Result<_>>()?,
        })
    }

    /// Whether no device has an error.
    pub fn has_passed(&self) -> bool {
        self.devices.iter().all(Verified::has_passed)
    }
}

impl Verified<'_> {
    fn has_passed(&self) -> bool {
        self.problems.iter().all(|problem| problem.finding.severity != Severity::Error)
    }
}

/// Runs the failed checks again under each stronger mode, and returns the first mode in which each passes.
fn cures(
    device: DeviceRef,
    session: &Session,
    settings: VerifySettings,
) -> Result<BTreeMap<Name, ImagesMode>> {
    let mut cures = BTreeMap::new();
    for mode in [ImagesMode::Queries, ImagesMode::Software] {
        let may_cure = |topic: Topic| match mode {
            ImagesMode::Queries => {
                topic == Topic::ImageQueries && settings.mode != ImagesMode::Software
            }
            _ => topic.is_about_images(),
        };
        let failed = session.failures().map(|(name, _)| name);
        let open = failed.filter(|name| may_cure(name.topic) && !cures.contains_key(*name));
        let open: BTreeSet<Name> = open.cloned().collect();
        if mode == settings.mode || open.is_empty() {
            continue;
        }
        let retried = Session::run(device, VerifySettings { mode, ..settings }, Some(open))?;
        let passed = retried.checks.into_iter().filter(|(_, it)| matches!(it, Status::Passed));
        cures.extend(passed.map(|(name, _)| (name, mode)));
    }
    Ok(cures)
}
