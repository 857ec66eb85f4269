//! The timeline and the memory of a run. Each is drawn here once, so that it shows without
//! JavaScript, and the script in `timeline` puts one that zooms in the place of the first.

use std::cmp::Reverse;
use std::collections::HashMap;

use clscope_spec::text::{bytes, counted, printable};
use maud::{Markup, html};
use serde::Serialize;

use crate::timeline::{
    Event, EventKind, Line, MOST_EVENTS, MOST_LINES, Role, Sample, Timeline, thinned,
};
use crate::timing::{duration, share};

/// The size of a drawing, in its own units.
const WIDTH: u64 = 1000;
const HEIGHT: u64 = 100;
/// So many shades tell how much of its time a line is busy.
const SHADES: u8 = 16;
const TICKS: u64 = 4;
/// The timeline has the memory of the other processes too.
const MOST_MEMORY_CHARTS: usize = 4;

/// What `timeline/events.js` reads.
#[derive(Serialize)]
struct Data<'a> {
    end: u64,
    kinds: &'a [EventKind],
    lines: Vec<LineData<'a>>,
}

#[derive(Serialize)]
struct LineData<'a> {
    track: u32,
    name: String,
    /// As in ` · 0.5% busy`, for a queue.
    usage: String,
    role: Role,
    /// When its process was last heard of.
    end: u64,
    /// Six numbers an event: the gap before it, its length, kind, count, idle time and link.
    rows: Vec<Vec<u64>>,
    samples: &'a [Sample],
}

pub(super) fn timeline(timeline: &Timeline) -> Markup {
    let end = timeline.end(None).max(1);
    html! {
        // In an attribute the data is escaped like any other text.
        div #timeline.frame data-events=(data(timeline, end)) {
            div.chart {
                @for line in timeline.lines().into_iter().filter(|line| line.role != Role::Memory) {
                    (activity(&label(timeline, line), line, end))
                }
                (axis(end))
            }
            div.live hidden {
                div.tools {
                    button #zoom-in type="button" aria-label="Zoom in" { "+" }
                    button #zoom-out type="button" aria-label="Zoom out" { "−" }
                    button #zoom-all type="button" { "Whole run" }
                    span #range {}
                }
                canvas tabindex="0" role="application" aria-label="Timeline" aria-describedby="keys" {}
                output #selection {}
            }
        }
        p #keys.hint hidden {
            "The more of its time a row is busy, the stronger its shade. Pinch, or hold "
            kbd { "Ctrl" } " and scroll, to zoom. Drag to move, and click an event. Keys: "
            kbd { "+" } " " kbd { "-" } " zoom, " kbd { "←" } " " kbd { "→" } " move, "
            kbd { "↑" } " " kbd { "↓" } " pick a row, " kbd { "n" } " " kbd { "p" }
            " next and previous event that the search finds, " kbd { "Enter" } " zoom to it, "
            kbd { "0" } " whole run."
        }
        p #extent.hint { (extent(timeline)) }
    }
}

fn extent(timeline: &Timeline) -> String {
    let mut text = format!("{}.", counted(timeline.seen, "event"));
    if timeline.grain > 0 {
        text += &format!(
            " A page holds {MOST_EVENTS}, so neighbours within {} may be merged. \
             --trace keeps every one.",
            duration(timeline.grain)
        );
    }
    if timeline.left_out > 0 {
        text += &format!(
            " {} of them are on tracks after the first {MOST_LINES}, which only --trace shows.",
            timeline.left_out
        );
    }
    text
}

fn data(timeline: &Timeline, end: u64) -> String {
    // Small numbers take less room than the trace's own.
    let mut links = HashMap::from([(0, 0)]);
    let mut numbers = |row: &Vec<Event>| {
        let mut numbers = Vec::with_capacity(6 * row.len());
        let mut time = 0;
        for &Event { start, end, kind, count, idle, link } in row {
            let next = links.len() as u64;
            let link = *links.entry(link).or_insert(next);
            numbers.extend([start - time, end - start, kind.into(), count.into(), idle, link]);
            time = end;
        }
        numbers
    };
    let lines = timeline.lines().into_iter().map(|line| LineData {
        track: line.track,
        name: label(timeline, line),
        usage: usage(line, end),
        role: line.role,
        end: timeline.end(Some(&line.owner)),
        rows: line.rows.iter().map(&mut numbers).collect(),
        samples: &line.samples,
    });
    let data = Data { end, kinds: &timeline.kinds, lines: lines.collect() };
    serde_json::to_string(&data).expect("it has no map, and no field that can fail")
}

/// Names the process only where there are several.
fn label(timeline: &Timeline, line: &Line) -> String {
    let is_alone = timeline.lines().iter().all(|other| other.owner == line.owner);
    let owner = if is_alone { String::new() } else { format!("{}: ", line.owner.name) };
    printable(&(owner + &line.name)).into_owned()
}

/// `value` as a share of `whole`, in the units of a drawing that is `size` long.
fn scaled(value: u64, whole: u64, size: u64) -> u64 {
    (u128::from(value) * u128::from(size) / u128::from(whole.max(1))) as u64
}

fn usage(line: &Line, end: u64) -> String {
    let busy = line.rows.iter().flatten().map(Event::busy).sum();
    if line.role == Role::Queue { format!(" · {} busy", share(busy, end)) } else { String::new() }
}

/// For each column of a drawing, the share of its time that the line is busy. None without an event.
fn columns(line: &Line, end: u64) -> Vec<Option<f64>> {
    let mut columns = vec![None; WIDTH as usize];
    for event in line.rows.iter().flatten() {
        let [left, right] =
            [event.start, event.end].map(|at| (at as f64 / end as f64) * WIDTH as f64);
        let density = event.busy() as f64 / (event.end - event.start).max(1) as f64;
        let [first, last] = [left, right].map(|x| (x as usize).min(columns.len() - 1));
        for (column, x) in columns[first..=last].iter_mut().zip(first..) {
            let covered = right.min(x as f64 + 1.0) - left.max(x as f64);
            *column.get_or_insert(0.0) += covered * density;
        }
    }
    columns
}

/// A path that covers the columns for which `is_on` holds, from `top` down.
fn stretches(columns: &[Option<f64>], top: u64, is_on: impl Fn(Option<f64>) -> bool) -> String {
    let (mut path, mut x) = (String::new(), 0);
    for stretch in columns.chunk_by(|&a, &b| is_on(a) == is_on(b)) {
        if is_on(stretch[0]) {
            path += &format!("M{x} {top}h{}V{HEIGHT}H{x}z", stretch.len());
        }
        x += stretch.len();
    }
    path
}

/// Shades a line by its use, and underlines it wherever it has an event, however short.
fn activity(label: &str, line: &Line, end: u64) -> Markup {
    let (columns, shades) = (columns(line, end), f64::from(SHADES));
    let shade = |used: Option<f64>| (used.unwrap_or(0.0).min(1.0) * shades).round() as u8;
    let count: u64 = line.rows.iter().flatten().map(|event| u64::from(event.count)).sum();
    html! {
        figure {
            figcaption { (label) span.faint { " · " (counted(count, "event")) (usage(line, end)) } }
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" aria-hidden="true" {
                @for level in 1..=SHADES {
                    @let path = stretches(&columns, 0, |used| shade(used) == level);
                    @if !path.is_empty() { path d=(path) fill-opacity=(f64::from(level) / shades) {} }
                }
                path d=(stretches(&columns, HEIGHT * 9 / 10, |used| used.is_some())) {}
            }
        }
    }
}

fn axis(end: u64) -> Markup {
    html! { div.axis { @for tick in 0..=TICKS { span { (duration(scaled(tick, TICKS, end))) } } } }
}

/// A chart for each of the processes that held the most.
pub(super) fn memory(timeline: &Timeline) -> Option<Markup> {
    let mut lines = timeline.lines();
    lines.retain(|line| line.role == Role::Memory);
    lines.sort_by_key(|line| Reverse(peak(line).1));
    let others = lines.split_off(lines.len().min(MOST_MEMORY_CHARTS));
    (!lines.is_empty()).then(|| {
        html! {
            div.frame.chart {
                @for line in &lines { (memory_chart(timeline, line)) }
                (axis(timeline.end(None)))
            }
            @if !others.is_empty() { p.hint { "The timeline has " (others.len()) " more." } }
        }
    })
}

/// The first time at which it holds the most.
fn peak(line: &Line) -> Sample {
    line.samples.iter().rev().copied().max_by_key(|(_, bytes)| *bytes).unwrap_or_default()
}

fn memory_chart(timeline: &Timeline, line: &Line) -> Markup {
    let (end, (when, most)) = (timeline.end(None), peak(line));
    let mut path = format!("M0 {HEIGHT}");
    for (time, held) in thinned(&line.samples, WIDTH) {
        path += &format!("H{}V{}", scaled(time, end, WIDTH), HEIGHT - scaled(held, most, HEIGHT));
    }
    path += &format!("H{}V{HEIGHT}", scaled(timeline.end(Some(&line.owner)), end, WIDTH));
    let last = line.samples.last().map_or(0, |(_, held)| *held);
    let summary = format!("peak {} at {}, {} at the end", bytes(most), duration(when), bytes(last));
    html! {
        figure {
            figcaption { (label(timeline, line)) span.faint { " · " (summary) } }
            svg.memory role="img" aria-label=(summary) {
                svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" {
                    path d=(path) {}
                }
                @for (y, held) in [("0", most), ("50%", most / 2)] {
                    line x2="100%" y1=(y) y2=(y) {}
                    text x="4" y=(y) dy="1.2em" { (bytes(held)) }
                }
            }
        }
    }
}
