//! Keeps a trace in memory for a page. However long the run, it stays within a fixed size.

mod slice;

use std::collections::{BTreeMap, HashMap};

use clscope_spec::text::{bytes, printable};

pub(crate) use self::slice::{Arrow, Detail, Slice, Span, Track, TrackKind};

/// Beyond this many, the shortest events are merged with their neighbours.
pub(crate) const MOST_EVENTS: usize = 500_000;
/// Threads, queues and memory beyond this many are left out.
pub(crate) const MOST_LINES: usize = 200;
/// Beyond this many, events of a new size show only their name.
const MOST_KINDS: usize = 20_000;
const MOST_SAMPLES: usize = 10_000;

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// By the number of the track.
    lines: BTreeMap<u32, Line>,
    pub(crate) kinds: Vec<EventKind>,
    /// How many events there were in all.
    pub(crate) seen: u64,
    /// How many of those were on tracks beyond [`MOST_LINES`].
    pub(crate) left_out: u64,
    /// The most time that merged events span. It is 0 while none are merged.
    pub(crate) grain: u64,
    held: usize,
    kind_numbers: HashMap<(usize, String), u32>,
    /// The latest process with each id.
    processes: HashMap<u32, Owner>,
}

/// The process to which a line belongs.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Owner {
    rank: u32,
    pub(crate) name: String,
}

/// A thread, a queue, or a process's memory.
#[derive(Debug)]
pub(crate) struct Line {
    pub(crate) track: u32,
    pub(crate) owner: Owner,
    pub(crate) role: Role,
    pub(crate) name: String,
    /// Each is in order of time. A call that encloses others, through a callback, is a row further.
    pub(crate) rows: Vec<Vec<Event>>,
    pub(crate) samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Thread,
    Queue,
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    pub(crate) start: u64,
    pub(crate) end: u64,
    /// Of merged events, that of one of them: a failure, if there is one.
    pub(crate) kind: u32,
    pub(crate) count: u32,
    /// The time between merged events.
    pub(crate) idle: u64,
    /// The same for a call and its command, and otherwise 0.
    pub(crate) link: u64,
}

/// What many events have in common.
#[derive(Debug, serde::Serialize)]
pub(crate) struct EventKind {
    name: String,
    detail: String,
    failed: bool,
    /// It is known even if that event has been merged since.
    longest: Longest,
}

/// The longest event of a kind.
#[derive(Debug, Default, serde::Serialize)]
struct Longest {
    track: u32,
    start: u64,
    length: u64,
}

/// A time, and the bytes that are held from then on.
pub(crate) type Sample = (u64, u64);

impl Timeline {
    pub(crate) fn track(&mut self, track: Track, name: &str) {
        let (role, name) = match track.kind {
            TrackKind::Process => {
                let owner = Owner { rank: track.number, name: format!("{name} ({})", track.pid) };
                self.processes.insert(track.pid, owner);
                return;
            }
            TrackKind::Thread { id } => (Role::Thread, format!("thread {id} ({name})")),
            TrackKind::Queue { .. } => (Role::Queue, name.to_owned()),
            TrackKind::Memory { .. } => (Role::Memory, name.to_owned()),
        };
        if self.lines.len() < MOST_LINES {
            let owner = self.processes.get(&track.pid).cloned().unwrap_or_default();
            let (rows, samples) = (Vec::new(), Vec::new());
            let line = Line { track: track.number, owner, role, name, rows, samples };
            self.lines.insert(track.number, line);
        }
    }

    pub(crate) fn slice(&mut self, slice: &Slice) {
        self.seen += 1;
        let kind = self.kind(slice);
        let Some(line) = self.lines.get_mut(&slice.track.number) else {
            self.left_out += 1;
            return;
        };
        let link = slice.arrow.map_or(0, |(Arrow::Tail(number) | Arrow::Head(number))| number);
        let (Span { start, end }, length) = (slice.span, slice.span.duration());
        line.add(Event { start, end, kind, count: 1, idle: 0, link });
        let longest = &mut self.kinds[kind as usize].longest;
        if length >= longest.length {
            *longest = Longest { track: slice.track.number, start, length };
        }
        self.held += 1;
        if self.held > MOST_EVENTS {
            self.merge_down_to(MOST_EVENTS * 3 / 4);
        }
    }

    pub(crate) fn memory(&mut self, track: Track, time: u64, bytes: u64) {
        let Some(Line { samples, .. }) = self.lines.get_mut(&track.number) else { return };
        // The calls of different threads may arrive a little out of order.
        samples.push((samples.last().map_or(time, |last| time.max(last.0)), bytes));
        if samples.len() > MOST_SAMPLES {
            *samples = thinned(samples, MOST_SAMPLES as u64 / 4);
        }
    }

    /// Each process's threads, then its queues, then its memory.
    pub(crate) fn lines(&self) -> Vec<&Line> {
        let mut lines: Vec<_> = self.lines.values().collect();
        lines.sort_by_key(|line| (line.owner.rank, line.role));
        lines
    }

    /// When the last event ended, of one process or of all.
    pub(crate) fn end(&self, owner: Option<&Owner>) -> u64 {
        let lines = self.lines.values().filter(|line| owner.is_none_or(|it| *it == line.owner));
        let lasts = lines.flat_map(|line| &line.rows).filter_map(|row| row.last());
        lasts.map(|event| event.end).max().unwrap_or(0)
    }

    fn kind(&mut self, slice: &Slice) -> u32 {
        let failed = slice.details.iter().any(|(name, _)| *name == "error");
        let mut key = (slice.name_number, describe(slice.details));
        if self.kinds.len() >= MOST_KINDS && !failed && !self.kind_numbers.contains_key(&key) {
            key.1.clear();
        }
        *self.kind_numbers.entry(key).or_insert_with_key(|(_, detail)| {
            self.kinds.push(EventKind {
                name: printable(slice.name).into(),
                detail: detail.clone(),
                failed,
                longest: Longest::default(),
            });
            self.kinds.len() as u32 - 1
        })
    }

    /// The grain grows only when merging at the present one is not enough.
    fn merge_down_to(&mut self, most: usize) {
        const FINEST_GRAIN: u64 = 1_000;
        self.grain = self.grain.max(FINEST_GRAIN);
        loop {
            let rows = self.lines.values_mut().flat_map(|line| &mut line.rows);
            self.held = rows.map(|row| merge(row, self.grain, &self.kinds)).sum();
            if self.held <= most || self.grain == u64::MAX {
                return;
            }
            self.grain = self.grain.saturating_mul(2);
        }
    }
}

impl Event {
    pub(crate) fn busy(&self) -> u64 {
        self.end - self.start - self.idle
    }
}

impl Line {
    /// Events come in the order in which they end.
    fn add(&mut self, event: Event) {
        let is_beside = |row: &&mut Vec<Event>| row.last().is_none_or(|it| it.start <= event.start);
        let Some(row) = self.rows.iter_mut().find(is_beside) else {
            return self.rows.push(vec![event]);
        };
        let start = row.last().map_or(event.start, |last| event.start.max(last.end));
        row.push(Event { start, end: event.end.max(start), ..event });
    }
}

/// Joins neighbours that together last no longer than `grain`. Returns how many events remain.
fn merge(row: &mut Vec<Event>, grain: u64, kinds: &[EventKind]) -> usize {
    row.dedup_by(|next, last| {
        let fits = next.end - last.start <= grain;
        if fits {
            let kind = if kinds[next.kind as usize].failed { next.kind } else { last.kind };
            let count = last.count.saturating_add(next.count);
            let idle = last.idle + (next.start - last.end) + next.idle;
            *last = Event { start: last.start, end: next.end, kind, count, idle, link: 0 };
        }
        fits
    });
    row.len()
}

/// Divides the time into `parts`, and keeps the peak and the last sample of each.
pub(crate) fn thinned(samples: &[Sample], parts: u64) -> Vec<Sample> {
    let (Some(first), Some(last)) = (samples.first(), samples.last()) else { return Vec::new() };
    let part = |sample: &Sample| (sample.0 - first.0) / ((last.0 - first.0) / parts + 1);
    let kept = samples
        .chunk_by(|a, b| part(a) == part(b))
        .flat_map(|samples| [samples.iter().max_by_key(|(_, bytes)| bytes), samples.last()]);
    let mut kept: Vec<_> = kept.flatten().copied().collect();
    kept.dedup();
    kept
}

fn describe(details: &[(&str, Detail)]) -> String {
    let words = details.iter().map(|(name, detail)| match detail {
        Detail::Number(count) if *name == "bytes" => bytes(*count),
        Detail::Number(number) => format!("{name} {number}"),
        Detail::Text(text) => format!("{} {text}", name.replace('_', " ")),
    });
    words.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::{Detail, Event, MOST_LINES, MOST_SAMPLES, Slice, Span, Timeline, Track, TrackKind};

    fn thread(timeline: &mut Timeline, number: u32) -> Track {
        let track = Track { number, pid: 1, kind: TrackKind::Thread { id: number } };
        timeline.track(track, "main");
        track
    }

    fn call(timeline: &mut Timeline, track: Track, start: u64, end: u64, fails: bool) {
        let error = fails.then(|| ("error", Detail::Text("CL_INVALID_VALUE".into())));
        let (span, details) = (Span { start, end }, error.as_slice());
        timeline.slice(&Slice { track, name: "a", name_number: 0, span, arrow: None, details });
    }

    #[test]
    fn merging_keeps_long_events_failures_the_count_and_the_busy_time() {
        let mut timeline = Timeline::default();
        let track = thread(&mut timeline, 1);
        for index in 0..1_000 {
            call(&mut timeline, track, index * 700, index * 700 + 100, index == 501);
        }
        call(&mut timeline, track, 700_000, 900_000, false);
        timeline.merge_down_to(100);

        let row = &timeline.lines()[0].rows[0];
        assert!((50..=100).contains(&row.len()), "{}", row.len());
        assert_eq!(row.iter().map(|event| event.count).sum::<u32>(), 1_001);
        assert_eq!(row.iter().map(Event::busy).sum::<u64>(), 300_000);
        assert_eq!(row.last().map(|last| (last.start, last.count)), Some((700_000, 1)));
        let failed: Vec<_> =
            row.iter().filter(|it| timeline.kinds[it.kind as usize].failed).collect();
        assert!(matches!(failed[..], [one] if (one.start..one.end).contains(&(501 * 700))));
    }

    #[test]
    fn a_call_that_encloses_another_gets_a_row_of_its_own() {
        let mut timeline = Timeline::default();
        let track = thread(&mut timeline, 1);
        for (start, end) in [(20, 30), (10, 40), (50, 60)] {
            call(&mut timeline, track, start, end, false);
        }
        let rows = timeline.lines()[0].rows.iter();
        let starts: Vec<Vec<_>> = rows.map(|row| row.iter().map(|it| it.start).collect()).collect();
        assert_eq!(starts, [vec![20, 50], vec![10]]);
    }

    #[test]
    fn the_events_of_surplus_threads_are_counted() {
        let mut timeline = Timeline::default();
        for number in 0..MOST_LINES as u32 + 3 {
            let track = thread(&mut timeline, number);
            call(&mut timeline, track, 0, 1, false);
        }
        assert_eq!((timeline.lines().len(), timeline.left_out), (MOST_LINES, 3));
    }

    #[test]
    fn thinning_keeps_the_peak_of_memory_and_its_last_value() {
        let mut timeline = Timeline::default();
        let track = Track { number: 1, pid: 1, kind: TrackKind::Memory { process: 0 } };
        timeline.track(track, "memory");
        for time in 0..100_000 {
            timeline.memory(track, time, if time == 777 { 1 << 30 } else { time % 10 });
        }
        let samples = &timeline.lines()[0].samples;
        assert!(samples.len() <= MOST_SAMPLES && samples.contains(&(777, 1 << 30)));
        assert_eq!(samples.last(), Some(&(99_999, 9)));
    }
}
