//! What is decided once, at the program's first call: the loader, and each command's route.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{array, fs};

use super::call::Feature;
use super::entry::{SLOTS, Target};
use super::loader::Loader;
use super::{dynamic, features};
use clscope_protocol::{Interest, Module, SETTINGS_FILE, Settings};
use clscope_spec::function::Function;

pub(super) struct Setup {
    pub(super) settings: Settings,
    /// The interposer's own library.
    pub(super) own: Module,
    pub(super) loader: Option<PathBuf>,
    pub(super) features: Vec<Box<dyn Feature>>,
    routes: [Route; Function::COUNT],
}

/// What happens to the calls of one command.
pub(super) struct Route {
    pub(super) interest: Interest,
    /// Whether there is more to do than to count.
    pub(super) is_observed: bool,
    /// Whether a rule of `--fail` names the command.
    pub(super) may_fail: bool,
    /// One bit for each feature that wants the command.
    pub(super) features: u32,
    /// The loader's function, if there is nothing to do but to count and call it.
    pub(super) shortcut: Option<NonZeroUsize>,
    /// The loader's function, or 0 if it has none.
    exported: usize,
    /// The functions that drivers have given for it, then zeros.
    pub(super) slots: [AtomicUsize; SLOTS],
}

impl Route {
    fn new(
        function: Function,
        settings: &Settings,
        features: &[Box<dyn Feature>],
        loader: Option<&Loader>,
    ) -> Self {
        let interest =
            settings.interests.get(function as usize).copied().unwrap_or(Interest::Counted);
        let is_observed = settings.checks || interest > Interest::Counted;
        let wanting = features.iter().enumerate().filter(|(_, feature)| feature.wants(function));
        let features = wanting.map(|(position, _)| 1 << position).sum();
        let exported = loader.map_or(0, |loader| loader.function(function));
        let is_plain = !is_observed && !settings.timed && features == 0;
        let shortcut = NonZeroUsize::new(exported).filter(|_| is_plain);
        let may_fail = settings.failures.iter().any(|failure| failure.function == function);
        Self {
            interest,
            is_observed,
            may_fail,
            features,
            shortcut,
            exported,
            slots: Default::default(),
        }
    }

    #[inline(always)]
    pub(super) fn function(&self, target: Target) -> usize {
        match target {
            Target::Loader => self.exported,
            Target::Slot(slot) => self.slots[slot].load(Relaxed),
        }
    }
}

impl Setup {
    /// `caller` is an address in the code that made the call, whose search path finds the loader.
    pub(super) fn get(caller: u64) -> &'static Self {
        static SETUP: OnceLock<Box<Setup>> = OnceLock::new();
        SETUP.get().unwrap_or_else(|| {
            // Outside the cell's lock: opening the loader waits for the dynamic linker's, whose
            // holder may be a constructor that is calling us.
            let setup = Box::new(Self::new(caller));
            SETUP.get_or_init(|| setup)
        })
    }

    fn new(caller: u64) -> Self {
        let own = dynamic::own_module();
        let settings = read_settings(&own.path.with_file_name(SETTINGS_FILE));
        let loader = Loader::get(&settings, caller);
        let features = features::chosen(&settings);
        let routes = array::from_fn(|number| {
            Route::new(Function::ALL[number], &settings, &features, loader)
        });
        let loader = loader.map(|loader| loader.path.clone());
        Self { settings, own, loader, features, routes }
    }

    #[inline(always)]
    pub(super) fn route(&self, function: Function) -> &Route {
        &self.routes[function as usize]
    }

    pub(super) fn has_loader(&self) -> bool {
        self.loader.is_some()
    }
}

/// A process that outlives the run finds no settings, and only forwards.
fn read_settings(path: &Path) -> Settings {
    fs::read(path).ok().and_then(|bytes| clscope_protocol::decode(&bytes)).unwrap_or_default()
}
