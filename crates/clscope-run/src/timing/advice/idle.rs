//! `idle-device`: the host and the device take turns, where they could work side by side.
//!
//! To overlap them gains no more than the device is idle, than it works, or than the host waits. So a
//! program that gives its device little to do gets no advice, and only the profile shows its gaps.

use clscope_report::Related;
use clscope_spec::text::counted;
use foldhash::HashMap;

use super::super::durations::Durations;
use super::super::usage::{Reason, Usage};
use super::{CallSite, CallSites, Loss, Measured, Rule, TimedCall, advice, duration};
use crate::profile::Cause;

pub(super) const ID: &str = "idle-device";
/// A shorter gap is the cost of a wait, more than it is work that could be moved.
const SHORTEST_NS: u64 = 500_000;

#[derive(Default)]
pub(super) struct IdleDevices {
    waited_ns: u64,
    /// How often each place has enqueued or waited.
    calls: HashMap<CallSite, u64>,
}

impl IdleDevices {
    /// Whether the code makes a long gap most times that it runs. Otherwise the system may have
    /// taken the thread's processor away.
    fn is_habit(&self, reason: &Reason, gaps: &Durations) -> bool {
        let ends = [Some(reason.site), reason.after].into_iter().flatten();
        let passes = ends.filter_map(|site| self.calls.get(&site)).min();
        reason.cause == Cause::HostCode
            && gaps.count() >= self.least_count()
            && passes.is_some_and(|&passes| 2 * gaps.count() > passes)
            && gaps.median() >= Some(SHORTEST_NS)
    }

    fn loss(&self, usage: &Usage, sites: &CallSites) -> Option<Loss> {
        let habits = usage.idle.iter().filter(|(reason, gaps)| self.is_habit(reason, gaps));
        let (reason, gaps) = habits.max_by_key(|(reason, gaps)| (gaps.total(), reason.site))?;
        let (times, each) = (counted(gaps.count(), "time"), duration(gaps.usual()));
        let name = reason.function.name();
        let message =
            format!("it waits {times} for {each}, while the program's own code leads up to {name}");
        let fix = "enqueue and flush the next piece of work before that code, and wait for it after; \
                   that may take a second set of buffers";
        let title = "the device is idle while the host works";
        let mut finding = advice(ID, title, reason.function, message).fix(fix);
        if let Some(after) = reason.after.and_then(|after| sites[after].location()) {
            let label = "that code starts after the call".to_owned();
            finding.notes.push(format!("{label} at {after}"));
            finding.related.push(Related { label, location: Some(after), ..Related::default() });
        }
        let ns = gaps.usual_total().min(usage.busy_ns).min(self.waited_ns);
        Some(Loss { site: reason.site, count: gaps.count(), ns, accuracy: "up to", finding })
    }
}

impl Rule for IdleDevices {
    fn least_count(&self) -> u64 {
        4
    }

    fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        let is_wait = timed.call.is_wait();
        if is_wait || timed.command.is_some() {
            *self.calls.entry(timed.site(sites)).or_default() += 1;
            self.waited_ns += if is_wait { timed.span.duration() } else { 0 };
        }
    }

    fn losses(&self, Measured { usages, sites, .. }: Measured) -> Vec<Loss> {
        usages.devices.values().filter_map(|usage| self.loss(usage, sites)).collect()
    }
}
