//! A comparison as a page, with a pair of bars in each row.

use clscope_report::page::{self, Page};
use clscope_spec::text::printable;
use maud::{Markup, html};

use super::view::Section;
use super::{Change, RunComparison};
use crate::timing::shortened;

impl RunComparison {
    /// As a page.
    pub fn to_page(&self) -> Page {
        let mut page = Page::new("Two OpenCL runs");
        page.lead(page::verdict(&self.outcome()));
        page.lead(
            html! { @for sentence in &self.experiments { p { (page::sentence(sentence)) } } },
        );
        page.lead(
            html! { p.hint { "Of each pair of bars, the upper is before and the lower after." } },
        );
        for section in self.sections() {
            page.section(section.title, table(&section));
        }
        page
    }
}

fn larger(change: Change) -> u64 {
    change.before.max(change.after).unwrap_or(0)
}

fn table(Section { header, rows, has_one_unit, .. }: &Section) -> Markup {
    let largest = rows.iter().filter_map(|row| row.main).map(larger).max();
    let scale = |change| largest.filter(|_| *has_one_unit).unwrap_or(larger(change));
    html! {
        div.frame.scrolls tabindex="0" {
            table.figures.compared {
                thead {
                    tr {
                        @for title in *header { th scope="col" { (title) } }
                        @if largest.is_some() { th.share aria-hidden="true" {} }
                    }
                }
                tbody {
                    @for row in rows {
                        tr.item.differs[row.differs] {
                            th scope="row" title=(printable(&row.name)) { (printable(&shortened(&row.name))) }
                            @for cell in &row.cells { td { (cell) } }
                            @if let Some(change) = row.main { (bars(change, scale(change))) }
                        }
                    }
                }
            }
        }
    }
}

fn bars(change: Change, whole: u64) -> Markup {
    let width =
        |it: Option<u64>| format!("{:.1}%", 100.0 * it.unwrap_or(0) as f64 / whole.max(1) as f64);
    html! {
        td.share aria-hidden="true" {
            svg.pair {
                rect.before width=(width(change.before)) height="45%" {}
                rect y="55%" width=(width(change.after)) height="45%" {}
            }
        }
    }
}
