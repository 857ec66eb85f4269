//! The tables that `--profile` prints, and that a page shows.

use std::cmp::Reverse;

use clscope_report::document::{Span, Terminal};
use clscope_report::{Document, stack};
pub(crate) use clscope_spec::text::duration;
use clscope_spec::text::{bytes, counted};

use crate::finding;
use crate::profile::Profile;
use crate::report::{Kernel, Report};

/// The report has the rest.
const MOST_ROWS: usize = 20;
const NONE: &str = "-";

/// All columns but the first are figures.
pub(crate) struct Table {
    pub(crate) header: Vec<&'static str>,
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) cells: Vec<String>,
    /// Its part of what the table adds up: time, or the bytes of transfers.
    pub(crate) weight: u64,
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
        Table::of_calls(self).add_to(document);
        Table::of_kernels(self).add_to(document);
        Table::of_transfers(profile).add_to(document);
        Table::of_builds(profile).add_to(document);
        document.paragraph(format!("Peak device memory: {}", bytes(profile.peak_memory_bytes)));
    }
}

impl Table {
    fn new<const N: usize>(
        header: [&'static str; N],
        rows: impl Iterator<Item = ([String; N], u64)>,
    ) -> Self {
        let rows = rows.map(|(cells, weight)| Row { cells: cells.into(), weight });
        Self { header: header.into(), rows: rows.collect() }
    }

    pub(crate) fn of_calls(report: &Report) -> Self {
        let mut calls: Vec<_> = report.calls.iter().collect();
        calls.sort_by_key(|(_, calls)| Reverse(calls.host_ns));
        let rows = calls.into_iter().map(|(name, calls)| {
            let mean = calls.host_ns.and_then(|total| total.checked_div(calls.count));
            let [total, mean, longest] = [calls.host_ns, mean, calls.longest_ns].map(time);
            let cells = [name.to_string(), calls.count.to_string(), total, mean, longest];
            (cells, calls.host_ns.unwrap_or(0))
        });
        Self::new(["Call", "Count", "Host time", "Mean", "Longest"], rows)
    }

    pub(crate) fn of_kernels(report: &Report) -> Self {
        let device_ns = |kernel: &Kernel| kernel.times.as_ref().map(|times| times.device_ns);
        let mut kernels: Vec<_> = report.kernels.iter().collect();
        kernels.sort_by_key(|(_, kernel)| Reverse(device_ns(kernel)));
        let timed = report.kernels.values().filter_map(device_ns);
        let all = timed.map(|ns| ns as f64).sum::<f64>().max(1.0);
        let rows = kernels.into_iter().map(|(name, kernel)| {
            let [total, share, mean, shortest, longest] = match &kernel.times {
                Some(times) => [
                    duration(times.device_ns),
                    format!("{:.1}%", 100.0 * times.device_ns as f64 / all),
                    time(times.device_ns.checked_div(times.timed_launches)),
                    duration(times.shortest_ns),
                    duration(times.longest_ns),
                ],
                None => [NONE; 5].map(str::to_owned),
            };
            let launches = kernel.launches.to_string();
            let cells = [name.clone(), launches, total, share, mean, shortest, longest];
            (cells, device_ns(kernel).unwrap_or(0))
        });
        Self::new(
            ["Kernel", "Launches", "Device time", "Share", "Mean", "Shortest", "Longest"],
            rows,
        )
    }

    pub(crate) fn of_transfers(profile: &Profile) -> Self {
        let rows = profile.transfers.iter().map(|(route, transfers)| {
            let rate = transfers.bytes_per_second.map_or(NONE.to_owned(), |it| bytes(it) + "/s");
            let (count, size) = (transfers.count.to_string(), bytes(transfers.bytes));
            let cells = [route.label().to_owned(), count, size, time(transfers.device_ns), rate];
            (cells, transfers.bytes)
        });
        Self::new(["Transfer", "Count", "Size", "Device time", "Rate"], rows)
    }

    pub(crate) fn of_builds(profile: &Profile) -> Self {
        let rows = profile.builds.iter().map(|builds| {
            let alone = || builds.location.as_ref().map(ToString::to_string);
            let place = stack::describe(&builds.stack).or_else(alone).map(|it| format!(" at {it}"));
            let name = format!("{}{}", builds.call, place.unwrap_or_default());
            ([name, builds.count.to_string(), duration(builds.host_ns)], builds.host_ns)
        });
        Self::new(["Build", "Count", "Host time"], rows)
    }

    /// Figures stand to the right.
    fn add_to(&self, document: &mut Document) {
        if self.rows.is_empty() {
            return;
        }
        let (shown, rest) = self.rows.split_at(self.rows.len().min(MOST_ROWS));
        let width = |column: usize| {
            let widths = shown.iter().map(|row| row.cells[column].chars().count());
            if column == 0 { 0 } else { widths.fold(self.header[column].len(), usize::max) }
        };
        let pad = |(column, cell): (usize, &str)| format!("{cell:>0$}", width(column));
        let cells = |row: &Row| {
            row.cells.iter().map(String::as_str).enumerate().map(pad).map(Span::from).collect()
        };
        let header = self.header.iter().copied().enumerate().map(pad);
        document.table(header, shown.iter().map(cells).collect());
        if !rest.is_empty() {
            let more = counted(rest.len(), "more row");
            document.paragraph(format!("and {more}, which --report lists"));
        }
    }
}

fn time(nanoseconds: Option<u64>) -> String {
    nanoseconds.map_or(NONE.to_owned(), duration)
}
