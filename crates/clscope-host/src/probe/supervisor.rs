//! Decides which children to start: one for all drivers, then one for each driver in doubt.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::time::Duration;

use anyhow::Result;
use clscope_snapshot::Snapshot;
use clscope_snapshot::clinfo::Trials;

use super::event::KernelCheck;
use super::outcome::Outcome;
use super::request::{Order, Request, Scope};
use super::session::{Session, Terms};
use super::spinner::spin_during;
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
    let outcome = examine(request, &Terms { limit, variables: Vec::new() })?;
    let (snapshot, output) = (outcome.snapshot(), outcome.output());
    Ok(Probed { snapshot, trials: outcome.together.trials, output })
}

/// Like [`ask`], with all that each child said.
pub(crate) fn examine(request: &Request, terms: &Terms) -> Result<Outcome> {
    spin_during(|| {
        let order = Order { request: request.clone(), alone: None, avoid: Vec::new() };
        let mut together = Session::run(&order, terms)?;
        if !os::discovery::CAN_SELECT || !can_tell_drivers_apart(&together) {
            together = together.resume(&order, terms)?;
        }
        let mut libraries = together.registered.clone().unwrap_or_default();
        libraries.retain(|library| {
            is_in_doubt(&together, library)
                || (request.scope == Scope::Health && disappoints(&together, library))
        });
        let mut terms = terms.clone();
        if together.owners.is_none() {
            // The loader did not start, so it has not shown which names are one library.
            remove_aliases(&mut libraries);
            // If a layer is the cause, every driver would get the blame.
            terms.variables.push((os::LAYERS, OsString::new()));
            // To ocl-icd, an empty value would mean the system's folder.
            terms.variables.push((os::LAYER_PATH, "/dev/null".into()));
        }
        let alone = ask_each_alone(libraries, request, &terms)?;
        Ok(Outcome { together, alone })
    })
}

/// Not under an unknown loader, nor under a layer that wraps the drivers' handles.
fn can_tell_drivers_apart(together: &Session) -> bool {
    together.registered.is_some() && together.owners.iter().flatten().all(Option::is_some)
}

fn is_in_doubt(together: &Session, library: &OsStr) -> bool {
    together.owners.is_none()
        || together.refusal(library).is_some()
        || together.owned_by(library).any(|index| !together.has_finished(index))
}

/// A platform without a device is common, so only `doctor` spends a child on asking why.
fn disappoints(together: &Session, library: &OsStr) -> bool {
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
    terms: &Terms,
) -> Result<Vec<(OsString, Session)>> {
    let ask_alone = |library: OsString| {
        // Indexes mean something else to a child that sees one driver, so it asks all devices.
        let request = Request { devices: Vec::new(), ..request.clone() };
        let order = Order { request, alone: Some(library.clone()), avoid: Vec::new() };
        Ok((library, Session::run(&order, terms)?.resume(&order, terms)?))
    };
    parallel::map(libraries, ask_alone).into_iter().collect()
}
