//! The checks themselves.
//!
//! A `plan` lists the checks that a device's `capabilities` allow. The `checks` run `kernels` on a
//! `harness`, and hold the results against a `reference` that is worked out on the host. That reference
//! also judges clscope's software images, so it shares no code with them.
//!
//! [`run`] calls the driver, and so belongs in a child process. Its [`Event`]s tell the parent
//! which check a crash or a hang fell in, and a [`CheckSelection`] lets a new child go on from there.

mod capabilities;
mod checks;
mod harness;
mod kernels;
mod outcome;
mod plan;
mod reference;
mod tally;

use std::collections::BTreeSet;

use clscope::Device;
use serde::{Deserialize, Serialize};

pub(crate) use outcome::{CheckOutcome, Mismatch, Picture, Wrong};
pub(crate) use plan::{Name, Omission, Topic};

use self::capabilities::Capabilities;
use self::harness::Harness;
use self::plan::{Check, Plan};

/// Which checks to run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CheckSelection {
    /// Every format on every type of image.
    pub(crate) full: bool,
    /// Leaves all other checks out of the plan.
    pub(crate) only: Option<BTreeSet<Name>>,
    /// How many of the plan's checks are done already.
    pub(crate) done: usize,
    /// Builds a program for each kernel, since the one that holds them all was fatal.
    pub(crate) builds_apart: bool,
}

/// What [`run`] tells as it goes.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Event {
    /// The checks in their order, and what they leave out. The program with all kernels comes next.
    Planned(Vec<Name>, Vec<Omission>),
    /// That program is built, or will be done without.
    Built,
    /// The current check is the first to use its kernel, which many drivers compile only then.
    Compiling,
    /// The current check turns to this function, one of several that it calls.
    Calling(String),
    /// The current check is over, and the next one starts.
    Finished(CheckOutcome),
}

/// Runs checks on `device`. It stops early after one that leaves the queue unusable, as a fault in
/// a kernel does for the rest of the process on some GPUs.
pub(crate) fn run(
    device: &Device,
    selection: &CheckSelection,
    send: &dyn Fn(Event),
) -> clscope::Result<()> {
    let mut harness = Harness::new(device, send)?;
    let capabilities = Capabilities::of(device, &harness.context)?;
    let Plan { mut checks, omissions } = Plan::new(&capabilities, selection.full);
    if let Some(only) = &selection.only {
        checks.retain(|check| only.contains(&check.name()));
    }
    send(Event::Planned(checks.iter().map(Check::name).collect(), omissions));

    harness.set_options(capabilities.build_options());
    if !selection.builds_apart {
        harness.build_together(checks.iter().filter_map(Check::kernel).collect());
    }
    send(Event::Built);

    // Where plain reads are wrong, each sampler would only show the same fault again.
    let mut failed = BTreeSet::new();
    for check in checks.iter().skip(selection.done) {
        let prerequisite_failed =
            check.prerequisite().is_some_and(|other| failed.contains(&other.name()));
        let outcome = match prerequisite_failed {
            true => CheckOutcome::Skipped,
            false => checks::run(check, &harness, &capabilities).unwrap_or_else(CheckOutcome::from),
        };
        let is_queue_broken =
            matches!(outcome, CheckOutcome::Refused { .. }) && harness.queue.finish().is_err();
        if outcome.is_failure() {
            failed.insert(check.name());
        }
        send(Event::Finished(outcome));
        if is_queue_broken {
            break;
        }
    }
    // The process is about to end, and a release is one more call that could hang.
    std::mem::forget(harness);
    Ok(())
}
