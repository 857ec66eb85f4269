//! The tables of a run. Those of the profile are whole, and each row has a bar for its share.

use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_spec::text::printable;
use maud::{Markup, Render, html};

use crate::profile::Profile;
use crate::report::Report;
use crate::timing::{Row, Table, shortened};

pub(super) fn devices(report: &Report) -> Option<Markup> {
    let profile = report.profile.as_ref()?;
    let (devices, gaps) = (figures(Table::of_devices(profile))?, figures(Table::of_gaps(profile)));
    Some(html! { (devices) @if let Some(gaps) = gaps { (gaps) } })
}

/// With a timeline, each kernel that has a time leads to its longest launch there.
pub(super) fn kernels(report: &Report, has_timeline: bool) -> Option<Markup> {
    let table = figures_with(Table::of_kernels(report), |row, part| {
        let own = part.unwrap_or(row);
        let (kernel, shape) = (printable(&row.cells[0]), part.map(|part| &part.cells[0]));
        html! {
            @if has_timeline && own.weight > 0 {
                a href="#timeline" data-kernel=(kernel) data-shape=[shape] { (name(own)) }
            } @else {
                (name(own))
            }
        }
    })?;
    Some(html! {
        (table)
        @if let Some(estimates) = report.profile.as_ref().and_then(Profile::estimates) {
            p.hint { (estimates) }
        }
        @if has_timeline { p #longest.hint hidden { "Click a kernel to see its longest launch." } }
    })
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

fn name(row: &Row) -> Markup {
    html! { (printable(&shortened(&row.cells[0]))) }
}

fn figures(table: Table) -> Option<Markup> {
    figures_with(table, |row, part| name(part.unwrap_or(row)))
}

/// `first_cell` is given a row, and one of its parts if that is the one to draw.
fn figures_with(
    Table { header, rows, whole }: Table,
    first_cell: impl Fn(&Row, Option<&Row>) -> Markup,
) -> Option<Markup> {
    let (label, titles) = header.split_first().filter(|_| !rows.is_empty())?;
    let draw = |row: &Row, part: Option<&Row>| {
        let own = part.unwrap_or(row);
        // The search reads the title too.
        let title = (shortened(&own.cells[0]) != own.cells[0]).then(|| printable(&own.cells[0]));
        html! {
            tr.item.part[part.is_some()] data-keywords=[part.map(|_| printable(&row.cells[0]))] {
                th scope="row" title=[title] { (first_cell(row, part)) }
                @for cell in &own.cells[1..] { td { (cell) } }
                (bar(own.weight as f64 / whole.max(1) as f64))
            }
        }
    };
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
                        (draw(row, None))
                        @for part in &row.parts { (draw(row, Some(part))) }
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
