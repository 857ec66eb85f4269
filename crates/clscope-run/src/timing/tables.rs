//! What `--profile` prints.

use std::cmp::Reverse;

use clscope_report::Document;
use clscope_report::document::{Span, Terminal};
use clscope_spec::text::{bytes, counted};

use super::Profile;
use crate::finding;
use crate::report::Report;

/// The report has the rest.
const MOST_ROWS: usize = 20;
const NONE: &str = "-";

impl Report {
    /// Writes the profile to standard error, if calls were timed.
    pub fn print_profile(&self) {
        let Some(profile) = self.profile.as_ref().filter(|_| self.is_attached()) else { return };
        let mut document = Document::new();
        table(&mut document, ["Call", "Count", "Host time", "Mean", "Longest"], calls(self));
        let header = ["Kernel", "Launches", "Device time", "Share", "Mean", "Shortest", "Longest"];
        table(&mut document, header, kernels(self));
        let header = ["Transfer", "Count", "Size", "Device time", "Rate"];
        table(&mut document, header, transfers(profile));
        table(&mut document, ["Build", "Count", "Host time"], builds(profile));
        document.paragraph(format!("Peak device memory: {}", bytes(profile.peak_memory_bytes)));
        finding::tell(&format!("\n{}\n", document.to_text(Terminal { width: None, colour: true })));
    }
}

fn calls(report: &Report) -> Vec<[String; 5]> {
    let mut calls: Vec<_> = report.calls.iter().collect();
    calls.sort_by_key(|(_, calls)| Reverse(calls.host_ns));
    let rows = calls.into_iter().map(|(name, calls)| {
        let mean = calls.host_ns.and_then(|total| total.checked_div(calls.count));
        let [total, mean, longest] = [calls.host_ns, mean, calls.longest_ns].map(time);
        [(*name).to_owned(), calls.count.to_string(), total, mean, longest]
    });
    rows.collect()
}

fn kernels(report: &Report) -> Vec<[String; 7]> {
    let mut kernels: Vec<_> = report.kernels.iter().collect();
    kernels.sort_by_key(|(_, kernel)| Reverse(kernel.times.as_ref().map(|times| times.device_ns)));
    let timed = kernels.iter().filter_map(|(_, kernel)| kernel.times.as_ref());
    let all = timed.map(|times| times.device_ns as f64).sum::<f64>().max(1.0);
    let rows = kernels.into_iter().map(|(name, kernel)| {
        let [total, share, mean, shortest, longest] = match &kernel.times {
            Some(times) => [
                duration(times.device_ns),
                format!("{:.1}%", 100.0 * times.device_ns as f64 / all),
                duration(times.device_ns / times.timed_launches),
                duration(times.shortest_ns),
                duration(times.longest_ns),
            ],
            None => [NONE; 5].map(str::to_owned),
        };
        [name.clone(), kernel.launches.to_string(), total, share, mean, shortest, longest]
    });
    rows.collect()
}

fn transfers(profile: &Profile) -> Vec<[String; 5]> {
    let rows = profile.transfers.iter().map(|(route, transfers)| {
        let rate = transfers.bytes_per_second.map_or(NONE.to_owned(), |rate| bytes(rate) + "/s");
        let count = transfers.count.to_string();
        [route.label().to_owned(), count, bytes(transfers.bytes), time(transfers.device_ns), rate]
    });
    rows.collect()
}

fn builds(profile: &Profile) -> Vec<[String; 3]> {
    let rows = profile.builds.iter().map(|builds| {
        let place = builds.location.as_ref().map(|location| format!(" at {location}"));
        let name = format!("{}{}", builds.call, place.unwrap_or_default());
        [name, builds.count.to_string(), duration(builds.host_ns)]
    });
    rows.collect()
}

/// All columns but the first are figures, which stand to the right.
fn table<const N: usize>(document: &mut Document, header: [&str; N], rows: Vec<[String; N]>) {
    if rows.is_empty() {
        return;
    }
    let (shown, rest) = rows.split_at(rows.len().min(MOST_ROWS));
    let width = |column: usize| {
        let widths = shown.iter().map(|row| row[column].chars().count());
        if column == 0 { 0 } else { widths.fold(header[column].len(), usize::max) }
    };
    let widths: [usize; N] = std::array::from_fn(width);
    let pad = |(cell, width): (&str, usize)| format!("{cell:>width$}");
    let cells = |row: &[String; N]| {
        row.iter().map(String::as_str).zip(widths).map(pad).map(Span::from).collect()
    };
    document.table(header.into_iter().zip(widths).map(pad), shown.iter().map(cells).collect());
    if !rest.is_empty() {
        document
            .paragraph(format!("and {}, which --report lists", counted(rest.len(), "more row")));
    }
}

fn time(nanoseconds: Option<u64>) -> String {
    nanoseconds.map_or(NONE.to_owned(), duration)
}

/// To three digits, in the largest unit that it fills.
fn duration(nanoseconds: u64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let mut scaled = units.into_iter().map(|(size, unit)| (nanoseconds as f64 / size, unit));
    match scaled.find(|(value, _)| *value >= 0.9995) {
        Some((value @ ..9.995, unit)) => format!("{value:.2} {unit}"),
        Some((value @ ..99.95, unit)) => format!("{value:.1} {unit}"),
        Some((value, unit)) => format!("{value:.0} {unit}"),
        None => format!("{nanoseconds} ns"),
    }
}

#[cfg(test)]
mod tests {
    use super::duration;

    #[test]
    fn a_duration_keeps_three_digits_across_its_units() {
        let cases = [
            (0, "0 ns"),
            (999, "999 ns"),
            (1_000, "1.00 us"),
            (9_999, "10.0 us"),
            (999_600, "1.00 ms"),
            (8_120_000, "8.12 ms"),
            (3_600_000_000_000, "3600 s"),
        ];
        for (nanoseconds, text) in cases {
            assert_eq!(duration(nanoseconds), text);
        }
    }
}
