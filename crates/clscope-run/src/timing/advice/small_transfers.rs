//! `small-transfers`: a thread makes many small transfers with no other command between them.
//!
//! One transfer could take the place of each such series, so the host's time for the others is lost.

use std::mem;

use clscope_protocol::timing::SMALL_TRANSFER_BYTES;
use clscope_spec::function::{Function, Param};
use clscope_spec::text::{bytes, counted};
use foldhash::HashMap;

use super::super::work::Work;
use super::{CallSite, CallSites, Loss, Measured, Rule, TimedCall, advice};
use crate::profile::Route;

/// Fewer may well be a kernel's results and the next one's inputs, each in a buffer of its own.
const SHORTEST_SERIES: u64 = 32;
/// A wait that may also be for other commands counts for no more than this for each transfer.
const LONGEST_NS: u64 = 250_000;

type Key = (CallSite, Function);

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    bytes: u64,
    ns: u64,
}

#[derive(Default)]
struct Series {
    length: u64,
    /// What it has cost, until it is long enough to count.
    held: Vec<(Key, Tally)>,
    /// The latest transfer, and how many have not been waited for.
    pending: Option<(Key, u64)>,
    /// A wait has come since it began, so the commands before it have ended.
    has_waited: bool,
}

#[derive(Default)]
pub(super) struct SmallTransfers {
    /// By process and thread.
    series: HashMap<(u32, u32), Series>,
    tallies: HashMap<Key, Tally>,
}

fn small_size(work: &Work) -> Option<u64> {
    match *work {
        Work::Transfer { route: Route::Map | Route::Fill, .. } => None,
        Work::Transfer { bytes: bytes @ 1..=SMALL_TRANSFER_BYTES, .. } => Some(bytes),
        _ => None,
    }
}

impl Series {
    fn add_transfer(&mut self, key: Key, bytes: u64, timed: &TimedCall) {
        let pending = self.pending.map_or(0, |(_, count)| count) + 1;
        let is_blocking = timed.call.is_blocking();
        let ns = if is_blocking { self.waited(pending, timed) } else { timed.span.duration() };
        let ns = if self.length == 0 { 0 } else { ns };
        self.held.push((key, Tally { count: 1, bytes, ns }));
        self.length += 1;
        self.pending = (!is_blocking).then_some((key, pending));
    }

    fn add_wait(&mut self, timed: &TimedCall) {
        if let Some((key, pending)) = self.pending.take() {
            let ns = self.waited(pending, timed);
            self.held.push((key, Tally { ns, ..Tally::default() }));
        }
    }

    /// How much of a wait is for so many transfers.
    fn waited(&mut self, pending: u64, timed: &TimedCall) -> u64 {
        let has_wait_list = timed.call.list(Param::event_wait_list).next().is_some();
        let is_alone = mem::replace(&mut self.has_waited, true) && !has_wait_list;
        timed.span.duration().min(if is_alone { u64::MAX } else { pending * LONGEST_NS })
    }
}

impl Rule for SmallTransfers {
    fn least_count(&self) -> u64 {
        100
    }

    fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        let series = match timed.command.map(|command| small_size(&command.work)) {
            Some(Some(bytes)) => {
                let series = self.series.entry(timed.thread()).or_default();
                series.add_transfer((timed.site(sites), timed.call.function()), bytes, timed);
                series
            }
            Some(None) => return drop(self.series.remove(&timed.thread())),
            None if timed.call.is_wait() => {
                let Some(series) = self.series.get_mut(&timed.thread()) else { return };
                series.add_wait(timed);
                series
            }
            None => return,
        };
        if series.length >= SHORTEST_SERIES {
            for (key, Tally { count, bytes, ns }) in series.held.drain(..) {
                let all = self.tallies.entry(key).or_default();
                *all =
                    Tally { count: all.count + count, bytes: all.bytes + bytes, ns: all.ns + ns };
            }
        }
    }

    fn forget(&mut self, process: u32) {
        self.series.retain(|thread, _| thread.0 != process);
    }

    fn losses(&self, _: Measured) -> Vec<Loss> {
        let loss = |(&(site, function), tally): (&Key, &Tally)| {
            let &Tally { count, ns, .. } = tally;
            let (times, size) = (counted(count, "time"), bytes(tally.bytes / count.max(1)));
            let name = function.name();
            let message = format!("{name} moves {size} on average, {times} with no kernel between");
            let fix = "gather the pieces and move them in one transfer, or map the buffer once";
            let title = "many small transfers follow one another";
            let finding = advice("small-transfers", title, function, message).fix(fix);
            Loss { site, count, ns, accuracy: "about", finding }
        };
        self.tallies.iter().map(loss).collect()
    }
}
