//! `frequent-waits`: a thread launches a little work, waits for it, and launches more.
//!
//! Without the wait, such a round would take as long as its kernels or as the calls that launch them,
//! whichever are slower. Those calls count at their quickest, since one that finds the device idle may
//! have to wake it. The rest of the time in the round's calls is lost.

use std::rc::Rc;

use clscope_protocol::Id;
use clscope_spec::function::{Function, Param};
use clscope_spec::text::counted;
use foldhash::HashMap;

use super::super::durations::Durations;
use super::super::work::{Shape, Work};
use super::{CallSite, CallSites, Execution, Loss, Measured, Rule, TimedCall, advice, duration};
use crate::profile::Route;

/// Kernels that take longer are worth a wait.
const LONGEST_WORK_NS: u64 = 1_000_000;
/// A round has up to so many launches, and then as many waits and transfers of a few values.
const MOST_CALLS: usize = 4;
const FEW_BYTES: u64 = 256;
/// A table of threads or of launches starts again beyond this size.
const MOST_ENTRIES: usize = 1 << 14;

type Launch = (Rc<str>, Shape);

struct Round {
    queue: Id,
    /// The round before has ended with a wait, so this one waits for nothing but its own commands.
    starts_idle: bool,
    launches: Vec<Launch>,
    launch_ns: u64,
    /// The event of its latest command.
    event: Option<Id>,
    /// How many calls have followed the launches.
    later_calls: usize,
    /// The first of those that has waited.
    wait: Option<(CallSite, Function)>,
    wait_ns: u64,
    reads: bool,
}

#[derive(Default)]
struct Waits {
    lost_ns: u64,
    work: Durations,
    /// How many rounds have read a result.
    reads: u64,
}

#[derive(Default)]
pub(super) struct FrequentWaits {
    /// By process and thread.
    rounds: HashMap<(u32, u32), Round>,
    /// The device time of the latest launch like each. None for the first, which may have been compiled.
    latest: HashMap<Launch, Option<u64>>,
    /// The shortest call of any launch.
    quickest_ns: Option<u64>,
    waits: HashMap<(CallSite, Function), Waits>,
}

impl Round {
    /// Takes in a call after its launches. Returns none if that breaks the pattern.
    fn go_on(mut self, timed: &TimedCall, sites: &mut CallSites) -> Option<Self> {
        let call = timed.call;
        let is_on_queue = call.subject().is_some_and(|queue| queue.id == Some(self.queue));
        let fits = match timed.command.map(|command| &command.work) {
            Some(&Work::Transfer { route, bytes }) => {
                self.reads |= route == Route::DeviceToHost;
                self.event = call.received().next().and_then(|event| event.id);
                let is_with_host = matches!(route, Route::DeviceToHost | Route::HostToDevice);
                is_on_queue && is_with_host && bytes <= FEW_BYTES
            }
            Some(_) => false,
            // A wait for an earlier command leaves the device with work.
            None => is_on_queue || call.list(Param::event_list).any(|it| it.id == self.event),
        };
        self.later_calls += 1;
        if !fits || self.later_calls > MOST_CALLS {
            return None;
        }
        if call.is_wait() {
            self.wait.get_or_insert_with(|| (timed.site(sites), call.function()));
            self.wait_ns += timed.span.duration();
        }
        Some(self)
    }
}

impl FrequentWaits {
    fn launch(&mut self, round: Option<Round>, timed: &TimedCall, launch: Launch) -> Option<Round> {
        let queue = timed.command?.queue?.id;
        let mut round = round.filter(|round| round.queue == queue);
        let ended = round.take_if(|round| round.later_calls > 0);
        // The host may read shared memory with no call that would show it.
        if let Some(ended) = ended.as_ref().filter(|_| timed.scope.process.allocations.is_empty()) {
            self.count(ended);
        }
        let mut round = round.unwrap_or_else(|| Round {
            queue,
            starts_idle: ended.is_some_and(|ended| ended.wait.is_some()),
            launches: Vec::new(),
            launch_ns: 0,
            event: None,
            later_calls: 0,
            wait: None,
            wait_ns: 0,
            reads: false,
        });
        if round.launches.len() <= MOST_CALLS {
            round.launches.push(launch);
        }
        let ns = timed.span.duration();
        round.launch_ns += ns;
        self.quickest_ns = Some(self.quickest_ns.map_or(ns, |quickest| quickest.min(ns)));
        round.event = timed.call.received().next().and_then(|event| event.id);
        Some(round)
    }

    fn count(&mut self, round: &Round) -> Option<()> {
        let times = round.launches.iter().map(|launch| *self.latest.get(launch)?);
        let work_ns = times.sum::<Option<u64>>().filter(|&ns| ns <= LONGEST_WORK_NS)?;
        let wait =
            round.wait.filter(|_| round.starts_idle && round.launches.len() <= MOST_CALLS)?;
        let waits = self.waits.entry(wait).or_default();
        let needed_ns = work_ns.max(self.quickest_ns? * round.launches.len() as u64);
        waits.lost_ns += (round.launch_ns + round.wait_ns).saturating_sub(needed_ns);
        waits.work.add(work_ns);
        waits.reads += u64::from(round.reads);
        Some(())
    }
}

impl Rule for FrequentWaits {
    fn least_count(&self) -> u64 {
        50
    }

    fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        if timed.command.is_none() && !timed.call.is_wait() {
            return;
        }
        let round = self.rounds.remove(&timed.thread());
        let round = match timed.command.map(|command| &command.work) {
            Some(Work::Kernel { name, shape }) => {
                self.launch(round, timed, (Rc::clone(name), *shape))
            }
            _ => round.and_then(|round| round.go_on(timed, sites)),
        };
        if self.rounds.len() > MOST_ENTRIES {
            self.rounds.clear();
        }
        self.rounds.extend(round.map(|round| (timed.thread(), round)));
    }

    fn execution(&mut self, execution: &Execution, _: u32) {
        if let Work::Kernel { name, shape } = &execution.command.work {
            if self.latest.len() > MOST_ENTRIES {
                self.latest.clear();
            }
            let latest = self.latest.entry((Rc::clone(name), *shape));
            latest.and_modify(|ns| *ns = Some(execution.device_ns())).or_default();
        }
    }

    fn forget(&mut self, process: u32) {
        self.rounds.retain(|thread, _| thread.0 != process);
    }

    fn losses(&self, _: Measured) -> Vec<Loss> {
        let loss = |(&(site, function), waits): (&(CallSite, Function), &Waits)| {
            let (count, name) = (waits.work.count(), function.name());
            let (times, work) = (counted(count, "time"), duration(waits.work.usual()));
            let message =
                format!("{name} waits {times} for {work} of kernels, before the next launch");
            let fix = if 2 * waits.reads > count {
                "leave the results on the device, and read those of many launches at once"
            } else if function.blocking_position().is_some() {
                "do not block here, or pass the values as the kernel's arguments"
            } else {
                "wait once, after the last launch: a queue in order keeps launches in order by itself"
            };
            let title = "the host waits after each small launch";
            let finding = advice("frequent-waits", title, function, message).fix(fix);
            Loss { site, count, ns: waits.lost_ns, accuracy: "about", finding }
        };
        self.waits.iter().map(loss).collect()
    }
}
