//! How long each device is busy, and why it is idle in between.
//!
//! Commands of different queues overlap, and their times arrive in any order. So they are kept until
//! no command that is still pending can have started before them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use clscope_spec::function::Function;
use foldhash::HashMap;

use super::commands::Execution;
use super::devices::Devices;
use super::durations::Durations;
use super::kernels::Kernels;
use super::sites::{CallSite, CallSites};
use crate::profile::{Cause, DeviceUse, Gaps, Place};
use crate::symbols::Symbols;
use crate::timeline::Span;

/// Commands are added up in batches of at least so many.
const BATCH: usize = 1024;
/// No more are kept, however long another is pending.
const MOST_KEPT: usize = 1 << 15;
/// Commands follow one another with about so much time between them at best.
const SHORTEST_GAP_NS: u64 = 10_000;
/// A report has so many reasons for each device.
const MOST_REASONS: usize = 20;

/// Why a device was idle, as in [`Gaps`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Reason {
    pub(super) cause: Cause,
    pub(super) function: Function,
    pub(super) site: CallSite,
    pub(super) after: Option<CallSite>,
}

/// What has been added up for one device.
#[derive(Default)]
pub(super) struct Usage {
    commands: u64,
    pub(super) busy_ns: u64,
    /// On the host's clock.
    span: Option<Span>,
    pub(super) idle: HashMap<Reason, Durations>,
    /// For each kernel, the launches that `--sample` has left out.
    skipped: HashMap<Rc<str>, u64>,
}

/// The executions of one process that have yet to be added up.
#[derive(Default)]
pub(super) struct Backlog {
    executions: Vec<Execution>,
    /// How many the last round has left.
    left: usize,
    /// For each device, the latest end so far by its own clock.
    ends: HashMap<usize, u64>,
}

impl Backlog {
    /// Returns whether it is time to add some up.
    pub(super) fn push(&mut self, execution: Execution) -> bool {
        self.executions.push(execution);
        self.executions.len() >= (2 * self.left + BATCH).min(MOST_KEPT)
    }
}

/// By the device's number.
#[derive(Default)]
pub(super) struct Usages {
    pub(super) devices: BTreeMap<usize, Usage>,
    /// Some launches have no times, so what looks like a gap need be none.
    pub(super) is_sampled: bool,
}

impl Usages {
    pub(super) fn add_command(&mut self, device: usize, skipped_kernel: Option<&Rc<str>>) {
        let usage = self.devices.entry(device).or_default();
        usage.commands += 1;
        if let Some(name) = skipped_kernel {
            *usage.skipped.entry(Rc::clone(name)).or_default() += 1;
        }
    }

    /// Adds up the executions that have started before `until`, on the host's clock.
    pub(super) fn settle(
        &mut self,
        backlog: &mut Backlog,
        until: u64,
        sites: &mut CallSites,
        symbols: &Symbols,
    ) {
        let Backlog { executions, left, ends } = backlog;
        executions.sort_by_key(|execution| execution.span.start);
        let settled = executions.partition_point(|execution| execution.span.start < until);
        let settled = settled.max(executions.len().saturating_sub(MOST_KEPT / 2));
        // The alignment of the clocks moves a little, and the device's own has the true order.
        executions[..settled].sort_by_key(|execution| execution.times.start);
        for execution in executions.drain(..settled) {
            let usage = self.devices.entry(execution.queue.device).or_default();
            let end = ends.entry(execution.queue.device).or_insert(execution.times.start);
            let gap = usage.add(&execution, end);
            if gap.duration() >= SHORTEST_GAP_NS && !self.is_sampled {
                usage.account_for(gap, &execution, sites, symbols);
            }
        }
        *left = executions.len();
    }

    pub(super) fn summarize(
        &self,
        devices: &Devices,
        kernels: &Kernels,
        sites: &CallSites,
    ) -> Vec<DeviceUse> {
        let summary = |(&number, usage): (&usize, &Usage)| {
            let skipped = usage.skipped.iter();
            let skipped =
                skipped.map(|(name, count)| kernels.expected(name).saturating_mul(*count));
            let busy_ns = skipped.fold(usage.busy_ns, u64::saturating_add);
            DeviceUse {
                name: devices[number].name.clone(),
                is_cpu: devices[number].is_cpu,
                commands: usage.commands,
                busy_ns: usage.span.map(|_| busy_ns),
                span_ns: usage.span.map(Span::duration),
                estimated: !usage.skipped.is_empty(),
                gaps: usage.gaps(sites),
            }
        };
        self.devices.iter().map(summary).collect()
    }
}

impl Usage {
    /// Moves on the latest `end`, and returns the gap before the execution on the host's clock.
    fn add(&mut self, Execution { span, times, .. }: &Execution, end: &mut u64) -> Span {
        let gap = times.start.saturating_sub(*end);
        self.busy_ns = self.busy_ns.saturating_add(times.end.saturating_sub(times.start.max(*end)));
        *end = times.end.max(*end);
        self.span = Some(self.span.unwrap_or(*span).widened(*span));
        Span { start: span.start.saturating_sub(gap), end: span.start }
    }

    /// A gap is the host's until the call of the command that ends it, and then the driver's.
    fn account_for(
        &mut self,
        gap: Span,
        Execution { command, .. }: &Execution,
        sites: &mut CallSites,
        symbols: &Symbols,
    ) {
        let start = (Span { start: command.call.start, end: u64::MAX }, Cause::Start);
        let start = (start, command.function, &command.stack, None);
        let before = command.before.as_ref().map(|work| {
            let cause = if work.after.is_some() { Cause::HostCode } else { Cause::Call };
            ((work.span, cause), work.function, &work.stack, work.after.as_ref())
        });
        for ((span, cause), function, stack, after) in before.into_iter().chain([start]) {
            let ns =
                Span { start: span.start.max(gap.start), end: span.end.min(gap.end) }.duration();
            if ns >= SHORTEST_GAP_NS {
                let after = after.map(|after| sites.of(after, symbols));
                let reason = Reason { cause, function, site: sites.of(stack, symbols), after };
                self.idle.entry(reason).or_default().add(ns);
            }
        }
    }

    fn gaps(&self, sites: &CallSites) -> Vec<Gaps> {
        let mut all = Vec::from_iter(&self.idle);
        all.sort_by_key(|(reason, idle)| (Reverse(idle.total()), reason.site));
        let gaps = |(reason, idle): (&Reason, &Durations)| Gaps {
            count: idle.count(),
            idle_ns: idle.total().unwrap_or(0),
            cause: reason.cause,
            call: reason.function.name().to_owned(),
            place: Place::of(&sites[reason.site]),
            after: reason.after.and_then(|after| sites[after].location()),
        };
        all.into_iter().take(MOST_REASONS).map(gaps).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::commands::tests::execution;
    use super::{Backlog, CallSites, Cause, Symbols, Usages};

    const MS: u64 = 1_000_000;

    /// Each round has the starts and ends that arrive, and the time up to which none is pending.
    fn busy_and_idle(rounds: &[(&[(u64, u64)], u64)]) -> (u64, u64) {
        let (mut usages, mut backlog) = (Usages::default(), Backlog::default());
        for &(spans, until) in rounds {
            for &(start, end) in spans {
                backlog.push(execution(start * MS, end * MS));
            }
            usages.settle(&mut backlog, until * MS, &mut CallSites::default(), &Symbols::default());
        }
        let usage = &usages.devices[&0];
        assert!(usage.idle.keys().all(|reason| reason.cause == Cause::Start));
        (usage.busy_ns / MS, usage.idle.values().filter_map(|idle| idle.total()).sum::<u64>() / MS)
    }

    #[test]
    fn commands_that_overlap_count_once() {
        assert_eq!(busy_and_idle(&[(&[(20, 22), (1, 5), (3, 8), (4, 6)], 99)]), (9, 12));
    }

    #[test]
    fn a_long_command_that_arrives_late_fills_the_gaps_of_other_queues() {
        assert_eq!(busy_and_idle(&[(&[(1, 2), (10, 11), (20, 21)], 5), (&[(5, 30)], 99)]), (26, 3));
    }
}
