//! Says what to change. Each rule looks for one pattern, and estimates the time that the run has
//! lost to it. Only a loss that is a real share of the run becomes a note.

mod allocations;
mod builds;
mod idle;
mod local_size;
mod set_up;
mod small_transfers;
mod uploads;
mod waits;

use std::cmp::Reverse;

use clscope_report::Severity;
use clscope_spec::function::Function;
use clscope_spec::text::counted;

use super::commands::{Enqueued, Execution};
use super::devices::Devices;
use super::sites::{CallSite, CallSites};
use super::usage::Usages;
use super::words::{duration, share};
use crate::call::Call;
use crate::finding::Finding;
use crate::observer::Scope;
use crate::profile::Profile;
use crate::report::total;
use crate::timeline::Span;

/// A loss must be so many hundredths of the run without its set-up,
const LEAST_PERCENT: u64 = 3;
/// and this long.
const LEAST_NS: u64 = 5_000_000;
/// One rule's further places are added to the last of its notes.
const MOST_NOTES: usize = 3;

/// The least loss that gets this advice, given the run's threshold. To overlap the host and the device
/// takes the most work, and its gain is the least certain.
pub(crate) fn least_loss(id: &str, threshold: u64) -> u64 {
    threshold.saturating_mul(if id == idle::ID { 4 } else { 1 })
}

/// A call that has succeeded.
pub(super) struct TimedCall<'a> {
    pub(super) call: Call<'a>,
    /// Without the time that has gone to measuring, where that is known.
    pub(super) span: Span,
    /// Its command, if it has enqueued work.
    pub(super) command: Option<&'a Enqueued>,
    pub(super) scope: Scope<'a>,
}

impl TimedCall<'_> {
    fn site(&self, sites: &mut CallSites) -> CallSite {
        match self.command {
            Some(command) => sites.of(&command.stack, self.scope.symbols),
            None => sites.of(&self.scope.process.stack(self.call), self.scope.symbols),
        }
    }

    fn process(&self) -> u32 {
        self.scope.process.number
    }

    fn thread(&self) -> (u32, u32) {
        (self.process(), self.call.header.thread)
    }
}

/// What the profile has found out about the whole run.
#[derive(Clone, Copy)]
pub(super) struct Measured<'a> {
    pub(super) usages: &'a Usages,
    pub(super) devices: &'a Devices,
    pub(super) sites: &'a CallSites,
}

/// The time that one place has lost.
struct Loss {
    site: CallSite,
    /// How often it has happened.
    count: u64,
    ns: u64,
    /// How that is to be read: `about`, `at least` or `up to`.
    accuracy: &'static str,
    /// It has its id, title, message, call and fix.
    finding: Finding,
}

trait Rule {
    /// How often the pattern must be seen, at all places together.
    fn least_count(&self) -> u64;

    fn call(&mut self, _: &TimedCall, _: &mut CallSites);

    /// A command of this process has its times. Its call has been taken in before.
    fn execution(&mut self, _: &Execution, _process: u32) {}

    /// A process has ended.
    fn forget(&mut self, _process: u32) {}

    fn losses(&self, _: Measured) -> Vec<Loss>;
}

pub(super) struct Advisor {
    builds: builds::RepeatedBuilds,
    others: [Box<dyn Rule>; 6],
    set_up: set_up::SetUp,
    /// The time in which threads have measured, or waited for the supervisor.
    added_ns: u64,
}

impl Advisor {
    pub(super) fn new() -> Self {
        let others: [Box<dyn Rule>; 6] = [
            Box::<waits::FrequentWaits>::default(),
            Box::<small_transfers::SmallTransfers>::default(),
            Box::<allocations::RepeatedAllocations>::default(),
            Box::<uploads::RepeatedUploads>::default(),
            Box::<local_size::LocalSizes>::default(),
            Box::<idle::IdleDevices>::default(),
        ];
        let builds = builds::RepeatedBuilds::default();
        Self { builds, others, set_up: set_up::SetUp::default(), added_ns: 0 }
    }

    fn rules(&mut self) -> impl Iterator<Item = &mut (dyn Rule + 'static)> {
        self.others.iter_mut().map(Box::as_mut).chain([&mut self.builds as _])
    }

    pub(super) fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        self.set_up.call(timed);
        self.rules().for_each(|rule| rule.call(timed, sites));
    }

    /// Takes time off the run that clscope has added to it.
    pub(super) fn leave_out(&mut self, ns: u64) {
        self.added_ns += ns;
    }

    pub(super) fn execution(&mut self, execution: &Execution, process: u32) {
        self.set_up.execution(execution);
        self.rules().for_each(|rule| rule.execution(execution, process));
    }

    pub(super) fn forget(&mut self, process: u32) {
        self.rules().for_each(|rule| rule.forget(process));
    }

    /// Returns the advice with the greatest loss first, and adds what it rests on to the profile.
    pub(super) fn finish(mut self, profile: &mut Profile, measured: Measured) -> Vec<Finding> {
        let run_ns = profile.run_ns.unwrap_or(0);
        let work_ns = run_ns.saturating_sub(self.set_up.ns.saturating_sub(self.builds.lost_ns()));
        // What is added to several threads at once counts several times.
        let work_ns = work_ns.saturating_sub(self.added_ns).max(work_ns / 16);
        let threshold = (work_ns / 100 * LEAST_PERCENT).max(LEAST_NS);
        let losses = self
            .rules()
            .flat_map(|rule| worth_telling(rule.losses(measured), rule.least_count(), threshold));
        let mut advice = Vec::from_iter(losses.map(|loss| loss.note(work_ns, measured.sites)));
        advice.sort_by_key(|finding| Reverse(finding.lost_ns));
        (profile.work_ns, profile.advice_threshold_ns) = (Some(work_ns), Some(threshold));
        advice
    }
}

/// Of one rule's losses, those that get a note. Many small ones may be worth one together.
fn worth_telling(mut losses: Vec<Loss>, least_count: u64, threshold: u64) -> Vec<Loss> {
    let lost_ns = |losses: &[Loss]| total(losses.iter().map(|loss| loss.ns));
    losses.retain(|loss| loss.ns > 0);
    let threshold = losses.first().map_or(threshold, |it| least_loss(&it.finding.id, threshold));
    if lost_ns(&losses) < threshold || losses.iter().map(|it| it.count).sum::<u64>() < least_count {
        return Vec::new();
    }
    losses.sort_by_key(|loss| (Reverse(loss.ns), loss.site));
    let large = losses.partition_point(|loss| loss.ns >= threshold);
    let rest = losses.split_off(large.clamp(1, MOST_NOTES));
    if let Some(last) = losses.last_mut().filter(|_| !rest.is_empty()) {
        let places = counted(rest.len(), "other place");
        last.finding.message += &format!(", as at {places}");
        last.ns = last.ns.saturating_add(lost_ns(&rest));
    }
    losses
}

impl Loss {
    fn note(self, work_ns: u64, sites: &CallSites) -> Finding {
        let Self { site, count, ns, accuracy, mut finding } = self;
        // Several threads may lose time at once.
        let ns = ns.min(work_ns);
        let (time, share) = (duration(ns), share(ns, work_ns));
        finding.message +=
            &format!("; that costs {accuracy} {time}, or {share} of the run after its set-up");
        let finding = Finding { count, lost_ns: Some(ns), ..finding.severity(Severity::Note) };
        sites[site].clone().give_to(finding.subject(format!("{site:?}")))
    }
}

/// The start of a rule's finding.
fn advice(id: &'static str, title: &str, call: Function, message: String) -> Finding {
    Finding { call: Some(call), ..Finding::new(id, message).title(title) }
}

#[cfg(test)]
mod tests {
    use super::{CallSites, Finding, Loss, worth_telling};

    /// The times of the notes for these losses, each of which has happened twice.
    fn told(losses: &[u64], least_count: u64) -> Vec<(u64, String)> {
        let site = CallSites::default().of(&Default::default(), &Default::default());
        let loss = |&ns| Loss { site, count: 2, ns, accuracy: "", finding: Finding::new("id", "") };
        let told = worth_telling(losses.iter().map(loss).collect(), least_count, 100);
        told.into_iter().map(|loss| (loss.ns, loss.finding.message)).collect()
    }

    #[test]
    fn a_small_or_rare_loss_is_not_told() {
        assert!(told(&[60, 39], 1).is_empty() && told(&[500], 3).is_empty());
        assert_eq!(told(&[100, 0, 500], 4), [(500, "".into()), (100, "".into())]);
    }

    #[test]
    fn small_losses_are_told_together_and_no_time_is_dropped() {
        assert_eq!(told(&[30, 60, 40], 1), [(130, ", as at 2 other places".into())]);
        let times = Vec::from_iter(told(&[100, 200, 300, 400, 5], 1).iter().map(|it| it.0));
        assert_eq!(times, [400, 300, 305]);
    }
}
