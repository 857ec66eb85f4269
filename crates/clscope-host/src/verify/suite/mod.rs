//! The checks themselves.
//!
//! A `plan` lists the checks that a device's `abilities` allow. The `checks` run `kernels` on a
//! `rig`, and hold the results against a `reference` that is worked out on the host. That reference
//! also judges clscope's software images, so it shares no code with them.
//!
//! [`run`] calls the driver, and so belongs in a child process. Its [`Event`]s tell the parent
//! which check a crash or a hang fell in, and an [`Order`] lets a new child go on from there.

mod abilities;
mod checks;
mod kernels;
mod outcome;
mod plan;
mod reference;
mod rig;
mod tally;

use std::collections::BTreeSet;

use clscope::Device;
use serde::{Deserialize, Serialize};

pub(crate) use outcome::{Mismatch, Outcome, Picture, Wrong};
pub(crate) use plan::{Name, Omission, Topic};

use self::abilities::Abilities;
use self::plan::{Check, Plan};
use self::rig::Rig;

/// Which checks to run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Order {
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
    Finished(Outcome),
}

/// Runs checks on `device`. It stops early after one that leaves the queue unusable, as a fault in
/// a kernel does for the rest of the process on some GPUs.
pub(crate) fn run(device: &Device, order: &Order, tell: &dyn Fn(Event)) -> clscope::Result<()> {
    let mut rig = Rig::new(device, tell)?;
    let abilities = Abilities::of(device, &rig.context)?;
    let Plan { mut checks, omissions } = Plan::new(&abilities, order.full);
    if let Some(only) = &order.only {
        checks.retain(|check| only.contains(&check.name()));
    }
    tell(Event::Planned(checks.iter().map(Check::name).collect(), omissions));

    rig.set_options(abilities.build_options());
    if !order.builds_apart {
        rig.build_together(checks.iter().filter_map(Check::kernel).collect());
    }
    tell(Event::Built);

    // Where plain reads are wrong, each sampler would only show the same fault again.
    let mut failed = BTreeSet::new();
    for check in checks.iter().skip(order.done) {
        let is_pointless = check.rests_on().is_some_and(|other| failed.contains(&other.name()));
        let outcome = match is_pointless {
            true => Outcome::Skipped,
            false => checks::run(check, &rig, &abilities).unwrap_or_else(Outcome::from),
        };
        let is_spoiled = matches!(outcome, Outcome::Refused { .. }) && rig.queue.finish().is_err();
        if outcome.is_failure() {
            failed.insert(check.name());
        }
        tell(Event::Finished(outcome));
        if is_spoiled {
            break;
        }
    }
    // The process is about to end, and a release is one more call that could hang.
    std::mem::forget(rig);
    Ok(())
}
