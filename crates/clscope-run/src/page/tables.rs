//! The tables of a run. Those of the profile are whole, and each row has a bar for its share.

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_spec::text::printable;
use maud::{Markup, Render, html};

use crate::report::Report;
use crate::timing::Table;

pub(super) fn kernels(report: &Report) -> Option<Markup> {
    figures(Table::of_kernels(report))
}

pub(super) fn calls(report: &Report) -> Option<Markup> {
    let mut table = Table::of_calls(report);
    table.header.push("Failed");
    for row in &mut table.rows {
        row.cells.push(report.calls[row.cells[0].as_str()].errors.to_string());
    }
    figures(table)
}

pub(super) fn transfers(report: &Report) -> Option<Markup> {
    figures(Table::of_transfers(report.profile.as_ref()?))
}

pub(super) fn builds(report: &Report) -> Option<Markup> {
    figures(Table::of_builds(report.profile.as_ref()?))
}

pub(super) fn processes(report: &Report) -> Option<Markup> {
    let rows = report.processes.iter().map(|process| {
        let loader = process.loader.as_deref().map_or(Tone::Faint.of("unknown"), Into::into);
        vec![Tone::Plain.of(process.pid), process.program.as_str().into(), loader]
    });
    plain(["Process", "Program", "Loader"], rows.collect())
}

pub(super) fn injections(report: &Report) -> Option<Markup> {
    let rows = report.injections.iter().map(|it| rule_row(&it.rule, it.fired));
    plain(["Rule", "Calls that it failed"], rows.collect())
}

pub(super) fn allowed(report: &Report) -> Option<Markup> {
    let rows = report.allowed.iter().map(|it| rule_row(&it.rule, it.findings));
    plain(["Rule", "Findings that it allowed"], rows.collect())
}

fn rule_row(rule: &str, uses: u64) -> Vec<Span> {
    vec![rule.into(), if uses == 0 { Tone::Warning } else { Tone::Plain }.of(uses)]
}

fn plain<const N: usize>(header: [&str; N], rows: Vec<Vec<Span>>) -> Option<Markup> {
    (!rows.is_empty()).then(|| {
        let mut document = Document::new();
        document.table(header, rows);
        document.render()
    })
}

fn figures(Table { header, rows }: Table) -> Option<Markup> {
    let (label, titles) = header.split_first().filter(|_| !rows.is_empty())?;
    let total: f64 = rows.iter().map(|row| row.weight as f64).sum();
    Some(html! {
        div.frame.scrolls tabindex="0" {
            table.figures {
                thead {
                    tr {
                        th scope="col" { (label) }
                        @for title in titles { th scope="col" { (title) } }
                        th.share aria-hidden="true" {}
                    }
                }
                tbody {
                    @for row in &rows {
                        tr.item {
                            th scope="row" { (printable(&row.cells[0])) }
                            @for cell in &row.cells[1..] { td { (cell) } }
                            (bar(row.weight as f64 / total.max(1.0)))
                        }
                    }
                }
            }
        }
    })
}

fn bar(share: f64) -> Markup {
    let width = format!("{:.1}%", 100.0 * share);
    html! { td.share aria-hidden="true" { svg { rect width=(width) height="100%" {} } } }
}
