//! The call sites of an undisturbed run.

use std::cell::Cell;
use std::collections::HashMap;
use std::io;
use std::num::NonZeroU64;
use std::rc::Rc;

use clscope_protocol::{Interest, Settings, Stacks};
use clscope_spec::function::Function;

use crate::call::Call;
use crate::finding::Findings;
use crate::observer::{Observer, Scope};
use crate::place::CallPath;
use crate::report::Report;
use crate::symbols::{Frames, Stack};

/// One function, called from one place by way of the same callers.
#[derive(Debug)]
pub(super) struct CallSite {
    pub(super) function: Function,
    pub(super) place: CallPath,
    pub(super) frames: Frames,
    pub(super) calls: u64,
    /// The ranks of its first calls that succeeded. One that fails anyway has nothing to show.
    pub(super) successes: Vec<NonZeroU64>,
}

/// Collects them.
pub(super) struct CallSites {
    most_successes: usize,
    /// Gets the sites when the run is over.
    result: Rc<Cell<Vec<CallSite>>>,
    /// In the order of their first calls.
    sites: Vec<CallSite>,
    by_place: HashMap<(Function, CallPath), usize>,
    by_stack: HashMap<(Function, Stack), usize>,
}

impl CallSites {
    pub(super) fn new(most_successes: usize, result: Rc<Cell<Vec<CallSite>>>) -> Self {
        let (sites, by_place, by_stack) = Default::default();
        Self { most_successes, result, sites, by_place, by_stack }
    }

    fn site(&mut self, call: Call, scope: Scope) -> &mut CallSite {
        let Self { sites, by_place, by_stack, .. } = self;
        let key = (call.function(), scope.process.stack(call));
        let index = by_stack.entry(key).or_insert_with_key(|&(function, ref stack)| {
            let frames = scope.symbols.frames(stack);
            let place = CallPath::of(&frames.outer);
            *by_place.entry((function, place.clone())).or_insert_with(|| {
                sites.push(CallSite { function, place, frames, calls: 0, successes: Vec::new() });
                sites.len() - 1
            })
        });
        &mut sites[*index]
    }
}

impl Observer for CallSites {
    fn interest(&self, _: Function) -> Interest {
        Interest::Recorded
    }

    fn configure(&self, settings: &mut Settings) {
        settings.stacks = Stacks::All;
    }

    fn call(&mut self, call: Call, scope: Scope, _: &mut Findings) {
        let most_successes = self.most_successes;
        let site = self.site(call, scope);
        site.calls += 1;
        if !call.failed() && site.successes.len() < most_successes {
            site.successes.extend(NonZeroU64::new(site.calls));
        }
    }

    fn finish(self: Box<Self>, _: &mut Report, _: &mut Findings) -> io::Result<()> {
        let mut sites = self.sites;
        for (index, site) in sites.iter_mut().enumerate() {
            let alike =
                self.by_place.iter().filter(|((function, _), _)| *function == site.function);
            let others = alike.filter(|(_, other)| **other != index).map(|((_, place), _)| place);
            site.place = site.place.shortened(others);
        }
        self.result.set(sites);
        Ok(())
    }
}
