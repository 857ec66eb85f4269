//! Decides which children to start: one for all drivers, then one for each driver that may be at fault.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::time::Duration;

use anyhow::Result;
use clscope_snapshot::Snapshot;
use clscope_snapshot::clinfo::Trials;

use super::event::KernelCheck;
use super::request::{ProbeTask, Request, Scope};
use super::results::ProbeResults;
use super::session::Session;
use super::spinner::spin_during;
use crate::worker::WorkerOptions;
use crate::{os, parallel};

/// What the drivers said.
pub struct Probed {
    /// Their platforms and devices, and their failures.
    pub snapshot: Snapshot,
    /// What was tried on the loader for `clscope clinfo`.
    pub trials: Trials,
    /// What they printed.
    pub output: String,
}

/// Asks this machine's drivers. A call that takes longer than `limit` is given up on.
pub fn ask(request: &Request, limit: Duration) -> Result<Probed> {
    let results = examine(request, &WorkerOptions::new(limit))?;
    let (snapshot, output) = (results.snapshot(), results.output());
    Ok(Probed { snapshot, trials: results.together.trials, output })
}

/// Like [`ask`], with all that each child said.
pub(crate) fn examine(request: &Request, options: &WorkerOptions) -> Result<ProbeResults> {
    spin_during(|| {
        let task = ProbeTask { request: request.clone(), alone: None, avoid: Vec::new() };
        let mut together = Session::run(&task, options)?;
        if !os::discovery::CAN_SELECT || !can_tell_drivers_apart(&together) {
            together = together.resume(&task, options)?;
        }
        let mut libraries = together.registered.clone().unwrap_or_default();
        libraries.retain(|library| {
            may_be_at_fault(&together, library)
                || (request.scope == Scope::Health && has_no_working_device(&together, library))
        });
        let mut options = options.clone();
        if together.owners.is_none() {
            // The loader did not start, so it has not shown which names are one library.
            remove_aliases(&mut libraries);
            // If a layer is the cause, every driver would get the blame.
            // To ocl-icd, an empty layer path would mean the system's folder.
            options = options.with([(os::LAYERS, ""), (os::LAYER_PATH, "/dev/null")]);
        }
        let alone = ask_each_alone(libraries, request, &options)?;
        Ok(ProbeResults { together, alone })
    })
}

/// Not under an unknown loader, nor under a layer that wraps the drivers' handles.
fn can_tell_drivers_apart(together: &Session) -> bool {
    together.registered.is_some() && together.owners.iter().flatten().all(Option::is_some)
}

fn may_be_at_fault(together: &Session, library: &OsStr) -> bool {
    together.owners.is_none()
        || together.load_failure(library).is_some()
        || together.owned_by(library).any(|index| !together.has_finished(index))
}

/// A platform without a device is common, so only `doctor` spends a child on asking why.
fn has_no_working_device(together: &Session, library: &OsStr) -> bool {
    let platforms = &together.snapshot.platforms;
    together.owned_by(library).filter_map(|index| platforms.get(index)).any(|platform| {
        let mut checks =
            platform.devices.iter().map(|it| together.kernel(platform.index, it.index));
        platform.devices.is_empty() || checks.any(|it| matches!(it, Some(KernelCheck::Failed(_))))
    })
}

fn remove_aliases(libraries: &mut Vec<OsString>) {
    let file_of = os::library::resolver();
    let mut files = HashSet::new();
    libraries.retain(|library| file_of(library).is_none_or(|file| files.insert(file)));
}

fn ask_each_alone(
    libraries: Vec<OsString>,
    request: &Request,
    options: &WorkerOptions,
) -> Result<Vec<(OsString, Session)>> {
    let ask_alone = |library: OsString| {
        // Indexes mean something else to a child that sees one driver, so it asks all devices.
        let request = Request { devices: Vec::new(), ..request.clone() };
        let task = ProbeTask { request, alone: Some(library.clone()), avoid: Vec::new() };
        Ok((library, Session::run(&task, options)?.resume(&task, options)?))
    };
    parallel::map(libraries, ask_alone).into_iter().collect()
}
