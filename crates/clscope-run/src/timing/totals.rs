//! The totals of a run: by kernel, by route of transfer and by build, and the peak of memory.

use std::collections::HashMap;
use std::rc::Rc;

use clscope_report::Severity;
use clscope_report::stack::own_frames;
use clscope_spec::flags::MemFlags;
use clscope_spec::function::Function;

use super::work::Work;
use crate::call::Call;
use crate::finding::{Finding, Findings};
use crate::observer::Scope;
use crate::profile::{Builds, KernelTimes, Profile, Route};
use crate::report::Report;
use crate::symbols::Frames;
use crate::timeline::Span;

#[derive(Default)]
pub(super) struct Totals {
    profile: Profile,
    timed_commands: u64,
    /// These go to the report's `kernels`.
    kernels: HashMap<Rc<str>, KernelTimes>,
}

impl Totals {
    pub(super) fn add_command(&mut self, work: &Work) {
        self.profile.untimed_commands += 1;
        if let &Work::Transfer { route, bytes } = work {
            self.add_transfer(route, bytes);
        }
    }

    fn add_transfer(&mut self, route: Route, bytes: u64) {
        let transfers = self.profile.transfers.entry(route).or_default();
        transfers.count += 1;
        transfers.bytes = transfers.bytes.saturating_add(bytes);
    }

    /// Gives its time to a command that has been added.
    pub(super) fn add_time(&mut self, work: &Work, ns: u64) {
        self.profile.untimed_commands -= 1;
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
                let transfers = self.profile.transfers.entry(*route).or_default();
                transfers.timed_bytes = transfers.timed_bytes.saturating_add(*bytes);
                transfers.device_ns = Some(transfers.device_ns.unwrap_or(0).saturating_add(ns));
            }
            Work::Other => {}
        }
    }

    /// Takes in a call that enqueues no work.
    pub(super) fn add_call(&mut self, call: Call, span: Span, scope: Scope) {
        self.profile.peak_memory_bytes =
            self.profile.peak_memory_bytes.max(scope.process.memory_bytes());
        if call.function().is_build() {
            let frames = scope.symbols.frames(&scope.process.stack(call));
            self.add_build(call.function(), frames, span.duration());
        } else if call.memory_flags().is_some_and(|flags| flags.contains(MemFlags::COPY_HOST_PTR))
            && let Some(made) = call.received().find_map(|made| scope.process.objects.get(made))
        {
            self.add_transfer(Route::AtCreation, made.bytes);
        }
    }

    fn add_build(&mut self, function: Function, frames: Frames, host_ns: u64) {
        let (call, own) = (function.name(), own_frames(&frames.outer));
        let is_alike = |old: &&mut Builds| old.call == call && own_frames(&old.stack) == own;
        match self.profile.builds.iter_mut().find(is_alike) {
            Some(builds) => {
                (builds.count, builds.host_ns) = (builds.count + 1, builds.host_ns + host_ns)
            }
            None => self.profile.builds.push(Builds {
                call: call.to_owned(),
                location: frames.location(),
                stack: frames.outer,
                count: 1,
                host_ns,
            }),
        }
    }

    pub(super) fn summarize(&self, report: &mut Report) {
        for (name, times) in &self.kernels {
            report.kernels.entry(name.to_string()).or_default().times = Some(times.clone());
        }
        let profile = report.profile.insert(self.profile.clone());
        // A device that shares the host's memory maps without moving anything.
        for (_, transfers) in
            profile.transfers.iter_mut().filter(|(route, _)| **route != Route::Map)
        {
            let rate = |ns: u64| (transfers.timed_bytes as f64 * 1e9 / ns as f64) as u64;
            transfers.bytes_per_second = transfers.device_ns.filter(|&ns| ns > 0).map(rate);
        }
        profile.builds.sort_by_key(|builds| u64::MAX - builds.host_ns);
    }

    pub(super) fn finish(self, findings: &mut Findings) {
        if self.profile.untimed_commands > 0 {
            findings.add(self.untimed());
        }
    }

    fn untimed(&self) -> Finding {
        let (untimed, all) =
            (self.profile.untimed_commands, self.profile.untimed_commands + self.timed_commands);
        let message = format!(
            "{untimed} of {all} failed, were not seen to end, or ran on a driver that gives no true times"
        );
        let finding = Finding::new("untimed-commands", message).severity(Severity::Note);
        finding.title("some commands have no device time")
    }
}
