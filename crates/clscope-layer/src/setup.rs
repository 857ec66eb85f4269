//! What is decided once, at the program's first call: the settings, the loader and the chain.

use std::sync::OnceLock;

use clscope_protocol::{Address, Reply, Request, Settings};

use crate::chain::{Chain, Features};
use crate::channel::{self, Connection, Identity};
use crate::driver::{Driver, Loader};
use crate::features;
use crate::stacks::Runtimes;
use crate::sys::{NoCancellation, backtrace, linker};
use crate::tracking::kernel_arguments::{Arguments, DriverArguments, Tracker};
use crate::tracking::svm::SvmTracker;
use crate::tracking::user_events::UserEventTracker;
use crate::tracking::{LaunchCounter, Lifetimes, Recorder, ReferenceHider};

static CHAIN: OnceLock<Chain> = OnceLock::new();

/// The chain, if a call has been made.
#[inline(always)]
pub(crate) fn existing() -> Option<&'static Chain> {
    CHAIN.get()
}

/// `caller` is an address in the code that made the call, whose search path finds the loader.
#[inline(always)]
pub(crate) fn chain(caller: u64) -> &'static Chain {
    existing().unwrap_or_else(|| set_up(caller))
}

#[cold]
fn set_up(caller: u64) -> &'static Chain {
    let _no_cancellation = NoCancellation::new();
    let own = linker::own_module();
    backtrace::prepare_unwinder();
    let supervisor = Address::of_interposer(&own.path).and_then(|at| Some((settings(&at)?, at)));
    let (settings, address) = supervisor.unzip();
    // A process that outlives the run finds no supervisor, and only forwards.
    let settings = settings.unwrap_or_default();
    // Outside the cell's lock: opening the loader waits for the dynamic linker's, whose holder may
    // be a constructor that is calling us.
    let driver = Driver::new(Loader::get(&settings, caller));
    if let Some(address) = address {
        let loader = driver.loader.map(|loader| loader.module.path.clone().into());
        let runtimes = Runtimes::find();
        channel::configure(Identity { address, clock: settings.clock, own, loader, runtimes });
    }
    CHAIN.get_or_init(|| assemble(settings, driver))
}

fn settings(address: &Address) -> Option<Settings> {
    let connection = Connection::open(address, &Request::Settings);
    match connection.inspect_err(channel::report_lost_contact).ok()?.reply().ok()? {
        Reply::Settings(settings) => Some(settings),
        _ => None,
    }
}

/// Puts the core's own parts around the features.
pub(crate) fn assemble(settings: Settings, driver: Driver) -> Chain {
    let (mut watching, mut changing): (Features, Features) =
        (features::watching(&settings), features::changing(&settings));
    watching.push(Box::new(Recorder::new(&settings)));
    if watching.iter().chain(&changing).any(|feature| feature.needs_kernel_arguments()) {
        changing.insert(0, Box::new(Tracker::<Arguments>::default()));
    }
    if changing.iter().any(|feature| feature.needs_driver_arguments()) {
        changing.push(Box::new(Tracker::<DriverArguments>::default()));
    }
    if changing.iter().any(|feature| feature.needs_launch_numbers()) {
        changing.insert(0, Box::new(LaunchCounter::default()));
    }
    if changing.iter().any(|feature| feature.hides_references()) {
        changing.insert(0, Box::new(ReferenceHider));
    }
    if changing.iter().any(|feature| feature.needs_svm_allocations()) {
        changing.push(Box::new(SvmTracker));
    }
    changing.push(Box::new(UserEventTracker));
    let lifetimes =
        Lifetimes::new(|kind| watching.iter().chain(&changing).any(|it| it.keeps_state_on(kind)));
    changing.push(Box::new(lifetimes));
    Chain::new(settings, driver, watching, changing)
}
