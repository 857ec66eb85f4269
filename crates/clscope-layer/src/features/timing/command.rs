//! Reads a command's times. On NVIDIA's driver those queries are most of what timing costs, so most
//! commands get only the two that a program would need itself.

use std::cell::Cell;

use clscope_protocol::timing::{DeviceTimes, Executed};
use clscope_spec::cl;

use crate::call::{Event, Queue};
use crate::chain::{Next, Profiling};
use crate::channel;
use crate::objects::{self, State};
use crate::pending::{Command, Occasion, PendingCommands, Progress};
use crate::tracking::Held;

/// So many of a queue's first commands align the clocks, since a first call tends to be slow.
const FIRST_ALIGNMENTS: u64 = 4;
/// After those, one in so many does.
const ALIGNMENT_INTERVAL: u64 = 64;

/// How many commands of a queue have been timed.
#[derive(Default)]
struct Timed(u64);

impl State for Timed {}

/// Counts a command of this queue, and returns whether it is to align the clocks.
pub(super) fn is_alignment_due(queue: Queue) -> bool {
    objects::with_default(queue, |Timed(count)| {
        *count += 1;
        *count <= FIRST_ALIGNMENTS || count.is_multiple_of(ALIGNMENT_INTERVAL)
    })
}

pub(super) struct TimedCommand {
    event: Held<Event>,
    ticket: u64,
    aligns_clocks: bool,
    /// Its end, once that has been read.
    end: Cell<Option<u64>>,
}

impl TimedCommand {
    pub(super) fn new(event: Held<Event>, ticket: u64, aligns_clocks: bool) -> Self {
        Self { event, ticket, aligns_clocks, end: Cell::new(None) }
    }

    fn time(&self, name: u64, next: Next) -> Option<u64> {
        next.query(Profiling(self.event.handle()), name).number().ok()
    }

    fn times(&self, next: Next) -> Option<DeviceTimes> {
        let time = |name| self.time(name, next);
        Some(DeviceTimes {
            queued: self.aligns_clocks.then(|| time(cl::PROFILING_COMMAND_QUEUED)).flatten(),
            start: time(cl::PROFILING_COMMAND_START)?,
            end: self.end.get().or_else(|| time(cl::PROFILING_COMMAND_END))?,
        })
    }
}

impl Command for TimedCommand {
    const BATCH: usize = 256;

    fn pending() -> &'static PendingCommands<Self> {
        static PENDING: PendingCommands<TimedCommand> = PendingCommands::new();
        &PENDING
    }

    /// An end that can be read spares the query for the status.
    fn has_ended(&self, next: Next, _: Occasion) -> bool {
        let end = self.time(cl::PROFILING_COMMAND_END, next);
        self.end.set(end.filter(|&end| end >= DeviceTimes::EARLIEST));
        self.end.get().is_some() || Progress::of(self.event.handle(), next) != Progress::Pending
    }

    fn report(ended: &[Self], next: Next, _: Occasion) {
        let executed = |it: &Self| Executed { ticket: it.ticket, times: it.times(next) };
        let mut all: Vec<_> = ended.iter().map(executed).collect();
        // In the order in which they ran, the commands of an out-of-order queue need fewest rows.
        all.sort_by_key(|executed| executed.times.map(|times| times.start));
        all.iter().for_each(channel::send);
    }
}
