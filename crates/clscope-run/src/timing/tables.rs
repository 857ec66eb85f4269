//! The tables that `--profile` prints, and that a page shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clscope_report::Document;
use clscope_report::document::{Span, Terminal};
use clscope_spec::text::{bytes, counted};

use super::words::{duration, share, shortened};
use crate::finding;
use crate::profile::{Cause, DeviceUse, Gaps, KernelTimes, Place, Profile, Transfers};
use crate::report::{Kernel, Report, total};

/// The report has the rest.
const MOST_ROWS: usize = 20;
const MOST_PARTS: usize = 4;
/// A reason for a device's idle time must account for one part in so many of its span.
const LEAST_GAP_SHARE: u64 = 50;
const NONE: &str = "-";

/// All columns but the first are figures.
pub(crate) struct Table {
    pub(crate) header: Vec<&'static str>,
    pub(crate) rows: Vec<Row>,
    /// What the rows' weights are shares of.
    pub(crate) whole: u64,
}

pub(crate) struct Row {
    pub(crate) cells: Vec<String>,
    /// Its time, or the bytes of transfers.
    pub(crate) weight: u64,
    /// The same split up, the largest first.
    pub(crate) parts: Vec<Row>,
}

impl Row {
    fn new(name: String, figures: impl IntoIterator<Item = String>, weight: u64) -> Self {
        Self { cells: [name].into_iter().chain(figures).collect(), weight, parts: Vec::new() }
    }
}

impl Report {
    /// Writes the profile to standard error, if calls were timed.
    pub fn print_profile(&self) {
        let mut document = Document::new();
        self.add_profile(&mut document);
        let text = document.to_text(Terminal { width: None, colour: true });
        if !text.is_empty() {
            finding::tell(&format!("\n{text}\n"));
        }
    }

    pub(crate) fn add_profile(&self, document: &mut Document) {
        let Some(profile) = self.profile.as_ref().filter(|_| self.is_attached()) else { return };
        Table::of_devices(profile).add_to(document);
        Table::of_gaps(profile).add_to(document);
        Table::of_calls(self).add_to(document);
        Table::of_kernels(self).add_to(document);
        Table::of_transfers(profile).add_to(document);
        Table::of_builds(profile).add_to(document);
        document.paragraph(format!("Peak device memory: {}", bytes(profile.peak_memory_bytes)));
        if let Some(estimates) = profile.estimates() {
            document.paragraph(estimates);
        }
    }
}

impl Profile {
    /// What `~` means, under `--sample`.
    pub(crate) fn estimates(&self) -> Option<String> {
        self.sample
            .map(|n| format!("~ marks an estimate: one launch in {n} of each kernel was timed."))
    }
}

impl DeviceUse {
    /// Its busy time as a share of `whole`.
    pub(crate) fn busy_share(&self, whole: Option<u64>) -> Option<String> {
        Some(marked(share(self.busy_ns?, whole?), self.estimated))
    }

    /// The count and the time of its gaps, the longest first. Those whose stacks read alike are one.
    fn gaps_by_label(&self) -> Vec<(String, [u64; 2])> {
        let mut sums = BTreeMap::<_, [u64; 2]>::new();
        for gaps in &self.gaps {
            let [count, ns] = sums.entry(gaps.label()).or_default();
            (*count, *ns) = (count.saturating_add(gaps.count), ns.saturating_add(gaps.idle_ns));
        }
        let mut all = Vec::from_iter(sums);
        all.sort_by_key(|(_, [_, ns])| Reverse(*ns));
        all
    }
}

impl Gaps {
    fn label(&self) -> String {
        let (call, here) = (&self.call, self.place.location.as_ref());
        match (self.cause, &self.after, here) {
            (Cause::HostCode, Some(after), Some(here)) => {
                format!("host code from {after} to {here}")
            }
            (Cause::HostCode, ..) => format!("host code before {call}"),
            (Cause::Call, ..) => at(call, &self.place),
            (Cause::Start, ..) => at(&format!("start of {call}"), &self.place),
        }
    }
}

impl Table {
    fn new<const N: usize>(header: [&'static str; N], rows: impl Iterator<Item = Row>) -> Self {
        let rows = Vec::from_iter(rows);
        Self { header: header.into(), whole: total(rows.iter().map(|row| row.weight)), rows }
    }

    pub(crate) fn of_devices(profile: &Profile) -> Self {
        let rows = profile.devices.iter().map(|device| {
            let figures = [
                Some(device.commands.to_string()),
                device.busy_ns.map(|ns| marked(duration(ns), device.estimated)),
                device.busy_share(profile.run_ns),
                device.busy_share(device.span_ns),
            ];
            Row::new(device.name.clone(), figures.map(or_none), device.busy_ns.unwrap_or(0))
        });
        let header = ["Device", "Commands", "Busy", "Of the run", "First to last command"];
        Self { whole: profile.run_ns.unwrap_or(0), ..Self::new(header, rows) }
    }

    pub(crate) fn of_gaps(profile: &Profile) -> Self {
        let rows = profile.devices.iter().flat_map(|device| {
            let (least, all) =
                (device.span_ns.unwrap_or(0) / LEAST_GAP_SHARE, device.gaps_by_label());
            let large = all.into_iter().filter(move |(_, [_, ns])| *ns >= least);
            large.take(MOST_PARTS).map(|(label, [count, ns])| {
                let owner = (profile.devices.len() > 1).then(|| format!("{}: ", device.name));
                Row::new(owner.unwrap_or_default() + &label, [count.to_string(), duration(ns)], ns)
            })
        });
        let header = ["Idle during", "Gaps", "Idle time"];
        Self { whole: profile.run_ns.unwrap_or(0), ..Self::new(header, rows) }
    }

    pub(crate) fn of_calls(report: &Report) -> Self {
        let mut calls: Vec<_> = report.calls.iter().collect();
        calls.sort_by_key(|(_, calls)| Reverse(calls.host_ns));
        let rows = calls.into_iter().map(|(name, calls)| {
            let mean = calls.host_ns.and_then(|total| total.checked_div(calls.count));
            let times = [calls.host_ns, mean, calls.longest_ns].map(time);
            let figures = [calls.count.to_string()].into_iter().chain(times);
            Row::new(name.to_string(), figures, calls.host_ns.unwrap_or(0))
        });
        Self::new(["Call", "Count", "Host time", "Mean", "Longest"], rows)
    }

    /// A kernel with several shapes has a part for each, in their order.
    pub(crate) fn of_kernels(report: &Report) -> Self {
        let device_ns = |kernel: &Kernel| kernel.times.as_ref().map(|times| times.device_ns);
        let mut kernels: Vec<_> = report.kernels.iter().collect();
        kernels.sort_by_key(|(_, kernel)| Reverse(device_ns(kernel)));
        let all = total(report.kernels.values().filter_map(device_ns));
        let rows = kernels.into_iter().map(|(name, kernel)| {
            let shapes = kernel.shapes.iter().filter(|_| kernel.shapes.len() > 1);
            let parts = shapes.map(|it| launches(it.label(), it.launches, it.times.as_ref(), all));
            let row = launches(name.clone(), kernel.launches, kernel.times.as_ref(), all);
            Row { parts: parts.collect(), ..row }
        });
        let header = ["Kernel", "Launches", "Device time", "Share", "Mean", "Shortest", "Longest"];
        Self::new(header, rows)
    }

    pub(crate) fn of_transfers(profile: &Profile) -> Self {
        let rows = profile.transfers.iter().map(|(route, all)| {
            let parts = all.sites.iter().map(|site| {
                let size = match [site.smallest_bytes, site.largest_bytes].map(bytes) {
                    [smallest, largest] if smallest == largest => smallest,
                    [smallest, largest] => format!("{smallest} to {largest}"),
                };
                transfers(at(&size, &site.place), &site.totals)
            });
            Row { parts: parts.collect(), ..transfers(route.label().to_owned(), all) }
        });
        Self::new(["Transfer", "Count", "Size", "Device time", "Rate"], rows)
    }

    pub(crate) fn of_builds(profile: &Profile) -> Self {
        let rows = profile.builds.iter().map(|builds| {
            let figures = [builds.count.to_string(), duration(builds.host_ns)];
            Row::new(at(&builds.call, &builds.place), figures, builds.host_ns)
        });
        Self::new(["Build", "Count", "Host time"], rows)
    }

    /// Figures stand to the right, and parts under their row.
    fn add_to(&self, document: &mut Document) {
        if self.rows.is_empty() {
            return;
        }
        let shown = Vec::from_iter(self.rows.iter().take(MOST_ROWS).flat_map(|row| {
            [("", row)].into_iter().chain(row.parts.iter().take(MOST_PARTS).map(|it| ("  ", it)))
        }));
        let width = |column: usize| {
            let widths = shown.iter().map(|(_, row)| row.cells[column].chars().count());
            if column == 0 { 0 } else { widths.fold(self.header[column].len(), usize::max) }
        };
        let pad = |(column, cell): (usize, &str)| format!("{cell:>0$}", width(column));
        let cells = |(indent, row): &(&str, &Row)| {
            let figures = row.cells.iter().map(String::as_str).enumerate().skip(1).map(pad);
            let name = format!("{indent}{}", shortened(&row.cells[0]));
            [name].into_iter().chain(figures).map(Span::from).collect()
        };
        let header = self.header.iter().copied().enumerate().map(pad);
        document.table(header, shown.iter().map(cells).collect());
        let all: usize = self.rows.iter().map(|row| 1 + row.parts.len()).sum();
        if all > shown.len() {
            let more = counted(all - shown.len(), "more row");
            document.paragraph(format!("and {more}, which --report lists"));
        }
    }
}

/// `all` is the time of all kernels.
fn launches(name: String, count: u64, times: Option<&KernelTimes>, all: u64) -> Row {
    let figures = times.map_or([NONE; 5].map(str::to_owned), |times| {
        let &KernelTimes { timed_launches, device_ns, estimated, spread } = times;
        let share = format!("{:.1}%", 100.0 * device_ns as f64 / all.max(1) as f64);
        let mean = time(device_ns.checked_div(if estimated { count } else { timed_launches }));
        let [sum, share, mean] = [duration(device_ns), share, mean].map(|it| marked(it, estimated));
        [sum, share, mean, duration(spread.shortest_ns), duration(spread.longest_ns)]
    });
    let figures = [count.to_string()].into_iter().chain(figures);
    Row::new(name, figures, times.map_or(0, |times| times.device_ns))
}

fn transfers(name: String, transfers: &Transfers) -> Row {
    let rate = or_none(transfers.bytes_per_second.map(|rate| bytes(rate) + "/s"));
    let figures =
        [transfers.count.to_string(), bytes(transfers.bytes), time(transfers.device_ns), rate];
    Row::new(name, figures, transfers.bytes)
}

fn at(what: &str, place: &Place) -> String {
    place.describe().map_or(what.to_owned(), |place| format!("{what} at {place}"))
}

pub(crate) fn marked(figure: String, is_estimate: bool) -> String {
    if is_estimate { format!("~{figure}") } else { figure }
}

fn or_none(figure: Option<String>) -> String {
    figure.unwrap_or_else(|| NONE.to_owned())
}

fn time(nanoseconds: Option<u64>) -> String {
    or_none(nanoseconds.map(duration))
}
