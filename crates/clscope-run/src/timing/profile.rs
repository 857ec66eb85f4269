//! The totals of a run: by kernel, by route of transfer and by build, and the peak of memory.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::rc::Rc;

use clscope_report::Severity;
use clscope_spec::flags::MemFlags;
use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use super::clock::Span;
use super::work::{Route, Work};
use crate::call::Call;
use crate::finding::{Finding, Findings};
use crate::observer::Scope;
use crate::report::Report;
use crate::symbols::Location;

/// It serializes as the report's `profile`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(super) transfers: BTreeMap<Route, Transfers>,
    pub(super) builds: Vec<Builds>,
    pub(crate) peak_memory_bytes: u64,
    /// Those that the driver accepted and gave no true times for.
    untimed_commands: u64,
    #[serde(skip)]
    timed_commands: u64,
    /// These go to the report's `kernels`.
    #[serde(skip)]
    kernels: HashMap<Rc<str>, KernelTimes>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct KernelTimes {
    pub(super) timed_launches: u64,
    pub(crate) device_ns: u64,
    pub(super) shortest_ns: u64,
    pub(super) longest_ns: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Transfers {
    pub(super) count: u64,
    pub(super) bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) device_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) bytes_per_second: Option<u64>,
    #[serde(skip)]
    timed_bytes: u64,
}

/// The builds that one place has asked for.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Builds {
    pub(super) call: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) location: Option<Location>,
    pub(super) count: u64,
    pub(super) host_ns: u64,
}

impl Profile {
    pub(super) fn add_command(&mut self, work: &Work) {
        self.untimed_commands += 1;
        if let &Work::Transfer { route, bytes } = work {
            self.add_transfer(route, bytes);
        }
    }

    fn add_transfer(&mut self, route: Route, bytes: u64) {
        let transfers = self.transfers.entry(route).or_default();
        transfers.count += 1;
        transfers.bytes = transfers.bytes.saturating_add(bytes);
    }

    /// Gives its time to a command that has been added.
    pub(super) fn add_time(&mut self, work: &Work, ns: u64) {
        self.untimed_commands -= 1;
        self.timed_commands += 1;
        match work {
            Work::Kernel { name, .. } => {
                let first = KernelTimes {
                    timed_launches: 0,
                    device_ns: 0,
                    shortest_ns: ns,
                    longest_ns: ns,
                };
                let times = self.kernels.entry(Rc::clone(name)).or_insert(first);
                times.timed_launches += 1;
                times.device_ns = times.device_ns.saturating_add(ns);
                times.shortest_ns = times.shortest_ns.min(ns);
                times.longest_ns = times.longest_ns.max(ns);
            }
            Work::Transfer { route, bytes } => {
                let transfers = self.transfers.entry(*route).or_default();
                transfers.timed_bytes = transfers.timed_bytes.saturating_add(*bytes);
                transfers.device_ns = Some(transfers.device_ns.unwrap_or(0).saturating_add(ns));
            }
            Work::Other => {}
        }
    }

    /// Takes in a call that enqueues no work.
    pub(super) fn add_call(&mut self, call: Call, span: Span, scope: Scope) {
        self.peak_memory_bytes = self.peak_memory_bytes.max(scope.process.memory_bytes());
        if call.function().is_build() {
            let location = scope.symbols.locate(&scope.process.stack(call));
            self.add_build(call.function(), location, span.duration());
        } else if call.memory_flags().is_some_and(|flags| flags.contains(MemFlags::COPY_HOST_PTR))
            && let Some(made) = call.received().find_map(|made| scope.process.objects.get(made))
        {
            self.add_transfer(Route::AtCreation, made.bytes);
        }
    }

    fn add_build(&mut self, function: Function, location: Option<Location>, host_ns: u64) {
        let call = function.name();
        match self.builds.iter_mut().find(|old| old.call == call && old.location == location) {
            Some(builds) => {
                (builds.count, builds.host_ns) = (builds.count + 1, builds.host_ns + host_ns)
            }
            None => self.builds.push(Builds { call: call.to_owned(), location, count: 1, host_ns }),
        }
    }

    pub(super) fn finish(mut self, report: &mut Report, findings: &mut Findings) {
        for (name, times) in mem::take(&mut self.kernels) {
            report.kernels.entry(name.to_string()).or_default().times = Some(times);
        }
        // A device that shares the host's memory maps without moving anything.
        for (_, transfers) in self.transfers.iter_mut().filter(|(route, _)| **route != Route::Map) {
            let rate = |ns: u64| (transfers.timed_bytes as f64 * 1e9 / ns as f64) as u64;
            transfers.bytes_per_second = transfers.device_ns.filter(|&ns| ns > 0).map(rate);
        }
        self.builds.sort_by_key(|builds| u64::MAX - builds.host_ns);
        if self.untimed_commands > 0 {
            findings.add(self.untimed());
        }
        report.profile = Some(self);
    }

    fn untimed(&self) -> Finding {
        let (untimed, all) = (self.untimed_commands, self.untimed_commands + self.timed_commands);
        let message = format!(
            "{untimed} of {all} failed, were not seen to end, or ran on a driver that gives no true times"
        );
        let finding = Finding::new("untimed-commands", message).severity(Severity::Note);
        finding.title("some commands have no device time")
    }
}
