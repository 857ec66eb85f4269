//! A comparison as tables, for a terminal, for Markdown and for its page.

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_spec::text::{bytes, counted};

use super::findings::FindingChange;
use super::{Change, RunComparison, Verdict};
use crate::timing::{duration, marked, shortened};

/// Of the rows that do not differ, a table in text has so many.
const MOST_ALIKE: usize = 10;

pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) header: &'static [&'static str],
    pub(super) rows: Vec<Row>,
    /// Whether the rows have one unit, so that their bars can share a scale.
    pub(super) has_one_unit: bool,
}

pub(super) struct Row {
    pub(super) name: String,
    pub(super) cells: Vec<Span>,
    pub(super) differs: bool,
    /// The figure that it is mostly about.
    pub(super) main: Option<Change>,
}

impl Change {
    /// As in `200 -> 20`, or `200` if that is how both read.
    fn show(self, text: impl Fn(u64) -> String) -> Span {
        let [before, after] = [self.before, self.after].map(|it| it.map_or("-".to_owned(), &text));
        let tone = if self.verdict.differs() { Tone::Strong } else { Tone::Plain };
        tone.of(if before == after { before } else { format!("{before} -> {after}") })
    }

    /// As in `3.2 times faster`, given the words for lower and for higher.
    pub(super) fn judge(self, [lower, higher]: [&str; 2]) -> Span {
        let (before, after) = (self.before.unwrap_or(0) as f64, self.after.unwrap_or(0) as f64);
        let (tone, word) = match self.verdict {
            Verdict::Same => return Tone::Faint.of("same"),
            Verdict::WithinNoise => return Tone::Faint.of("within noise"),
            Verdict::Unknown => return Tone::Faint.of("-"),
            Verdict::Lower if after == 0.0 => return Tone::Good.of("gone"),
            Verdict::Higher if before == 0.0 => return Tone::Strong.of("new"),
            Verdict::Lower => (Tone::Good, lower),
            Verdict::Higher => (Tone::Warning, higher),
        };
        tone.of(match before.max(after) / before.min(after) {
            ratio @ 9.95.. => format!("{ratio:.0} times {word}"),
            ratio @ 1.5.. => format!("{ratio:.1} times {word}"),
            ratio @ 1.005.. => format!("{ratio:.2} times {word}"),
            _ => format!("slightly {word}"),
        })
    }
}

const SPEED: [&str; 2] = ["faster", "slower"];

fn count(change: Change) -> Span {
    change.show(|count| count.to_string())
}

fn row(name: &str, cells: Vec<Span>, others: &[Change], main: Change) -> Row {
    let differs = others.iter().chain([&main]).any(|change| change.verdict.differs());
    Row { name: name.to_owned(), cells, differs, main: Some(main) }
}

fn finding(finding: &FindingChange) -> Row {
    let &FindingChange { before, after, verdict, severity, .. } = finding;
    let change = match verdict {
        Verdict::Higher => Tone::Warning.of("new"),
        Verdict::Lower => Tone::Good.of("gone"),
        Verdict::Same => Tone::Faint.of("stays"),
        Verdict::WithinNoise => Tone::Faint.of("within noise"),
        Verdict::Unknown => Tone::Faint.of("looked for in one run"),
    };
    let place = finding.location.as_ref().map_or(String::new(), |it| shortened(&it.to_string()));
    let counts = count(Change { before: Some(before), after: Some(after), verdict });
    let cells = vec![place.into(), counts, change];
    Row {
        name: format!("{severity}: {}", finding.id),
        cells,
        differs: verdict.differs(),
        main: None,
    }
}

impl RunComparison {
    pub(super) fn sections(&self) -> Vec<Section> {
        let figures = &self.figures;
        let total = |name, change: Change, text: fn(u64) -> String, words| {
            row(name, vec![change.show(text), change.judge(words)], &[], change)
        };
        let mut totals = vec![
            total("Run after its set-up", figures.work_ns, duration, SPEED),
            total("Builds", figures.builds.count, |it| it.to_string(), ["fewer", "more"]),
            total("Time in builds", figures.builds.host_ns, duration, SPEED),
            total("Peak device memory", figures.peak_memory_bytes, bytes, ["less", "more"]),
        ];
        totals.retain(|row| row.main.is_some_and(|it| it.before.or(it.after).is_some()));
        let kernels = figures.kernels.iter().map(|it| {
            let time = it.device_ns.show(|ns| marked(duration(ns), it.estimated));
            let cells = vec![count(it.launches), time, it.device_ns.judge(SPEED)];
            row(&it.name, cells, &[it.launches], it.device_ns)
        });
        let transfers = figures.transfers.iter().map(|it| {
            let (time, change) = (it.device_ns.show(duration), it.device_ns.judge(SPEED));
            let cells = vec![count(it.count), it.bytes.show(bytes), time, change];
            row(it.route.label(), cells, &[it.count, it.bytes], it.device_ns)
        });
        let section = |title, header, rows| Section { title, header, rows, has_one_unit: true };
        let findings = self.findings.iter().map(finding);
        let sections = [
            Section {
                has_one_unit: false,
                ..section("Totals", &["Total", "Figure", "Change"], totals)
            },
            section("Kernels", &["Kernel", "Launches", "Device time", "Change"], kernels.collect()),
            section(
                "Transfers",
                &["Transfer", "Count", "Size", "Device time", "Change"],
                transfers.collect(),
            ),
            section("Findings", &["Finding", "Place", "Count", "Change"], findings.collect()),
        ];
        sections.into_iter().filter(|section| !section.rows.is_empty()).collect()
    }

    pub(super) fn outcome(&self) -> Span {
        let Self { before, after, .. } = self;
        let rows = self.sections().into_iter().flat_map(|section| section.rows);
        match (self.same, rows.filter(|row| row.differs).count()) {
            (true, _) => {
                Tone::Good.of(format!("From {before} to {after}, nothing differs beyond noise."))
            }
            (false, 0) => {
                Tone::Strong.of(format!("From {before} to {after}, only the exit status differs."))
            }
            (false, rows) => {
                let rows = counted(rows, "difference");
                Tone::Strong.of(format!("From {before} to {after}: {rows} beyond noise."))
            }
        }
    }

    /// For a terminal or Markdown.
    pub fn to_document(&self) -> Document {
        let mut document = Document::new();
        self.experiments.iter().for_each(|sentence| document.paragraph(sentence.as_str()));
        for Section { header, rows, .. } in self.sections() {
            let (mut alike, all) = (0, rows.len());
            let shown = rows.into_iter().filter(|row| {
                alike += usize::from(!row.differs);
                row.differs || alike <= MOST_ALIKE
            });
            let cells =
                |row: Row| [shortened(&row.name).into()].into_iter().chain(row.cells).collect();
            let rows = Vec::from_iter(shown.map(cells));
            let rest = all - rows.len();
            document.table(header, rows);
            if rest > 0 {
                let more = counted(rest, "more row");
                document.paragraph(format!("and {more} without a difference, which --json lists"));
            }
        }
        document.paragraph(self.outcome());
        document.with_warnings(&self.warnings)
    }
}
