//! A table that sets devices or machines side by side, and marks the rows in which they differ.

use clscope_spec::text::printable;
use maud::{Markup, Render, html};

use crate::document::Span;

/// With more columns than this, a sheet scrolls even on a wide screen. Divided ones count double.
const MOST_FITTED: usize = 4;

pub(crate) struct Sheet {
    /// What stands above the labels.
    pub(crate) corner: &'static str,
    pub(crate) columns: Vec<Column>,
    /// The titles of the parts into which each column is divided, if it is.
    pub(crate) parts: Vec<String>,
    pub(crate) groups: Vec<Group>,
}

#[derive(Clone)]
pub(crate) struct Column {
    /// Such as an index, or the name of a report.
    pub(crate) place: String,
    pub(crate) name: String,
}

pub(crate) struct Group {
    pub(crate) title: String,
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) label: String,
    /// Another name for it, which the search knows and the pointer shows.
    pub(crate) alias: String,
    pub(crate) differs: bool,
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Cell {
    Unknown,
    Text(Span),
    /// Whether the row's subject is there.
    Has(bool),
    Members(Vec<String>),
    /// Letters, with `-` for each that is missing.
    Letters(String),
}

impl Render for Sheet {
    fn render(&self) -> Markup {
        let (count, is_divided) = (self.columns.len(), !self.parts.is_empty());
        let span = self.parts.len().max(1);
        let fits = count <= if is_divided { MOST_FITTED / 2 } else { MOST_FITTED };
        html! {
            div.frame.scrolls.fits[fits] tabindex="0" {
                table.sheet.compared[count > 1].(if is_divided { "matrix" } else { "properties" }) {
                    thead { (self.header()) }
                    @for group in self.groups.iter().filter(|group| !group.rows.is_empty()) {
                        tbody {
                            tr.group {
                                th scope="rowgroup" colspan=(1 + count * span) {
                                    span { (printable(&group.title)) }
                                }
                            }
                            @for row in &group.rows { (row.to_markup(span)) }
                        }
                    }
                }
            }
        }
    }
}

impl Sheet {
    fn header(&self) -> Markup {
        let is_divided = !self.parts.is_empty();
        html! {
            tr {
                th.corner scope="col" rowspan=[is_divided.then_some(2)] { (self.corner) }
                @for Column { place, name } in &self.columns {
                    th.edge scope="col" colspan=[is_divided.then_some(self.parts.len())] {
                        div { small { (printable(place)) } " " (printable(name)) }
                    }
                }
            }
            @if is_divided {
                tr.parts {
                    @for _ in &self.columns {
                        @for (index, part) in self.parts.iter().enumerate() {
                            th.edge[index == 0] scope="col" { (part) }
                        }
                    }
                }
            }
        }
    }
}

impl Row {
    /// Each column has `span` of the cells.
    fn to_markup(&self, span: usize) -> Markup {
        html! {
            tr.item.differs[self.differs] {
                th scope="row" title=(printable(&self.alias)) { (printable(&self.label)) }
                @for (index, cell) in self.cells.iter().enumerate() {
                    td.edge[index % span == 0] { (self.cell(cell)) }
                }
            }
        }
    }

    fn cell(&self, cell: &Cell) -> Markup {
        html! {
            @match cell {
                Cell::Unknown => span.faint title="Not provided, or not in the report" { "–" },
                Cell::Text(text) => (text),
                Cell::Has(true) => span.yes { "yes" },
                Cell::Has(false) => span.faint { "no" },
                Cell::Members(members) if members.is_empty() => "none",
                Cell::Members(members) => @for member in members {
                    @if self.differs && self.is_missing_somewhere(member) {
                        mark.chip { (printable(member)) } " "
                    } @else {
                        span.chip { (printable(member)) } " "
                    }
                },
                Cell::Letters(letters) => {
                    @let missing = letters.matches('-').count();
                    span.letters.all[missing == 0].none[missing == letters.len()] { (letters) }
                },
            }
        }
    }

    fn is_missing_somewhere(&self, member: &String) -> bool {
        let lacks = |cell: &Cell| matches!(cell, Cell::Members(all) if !all.contains(member));
        self.cells.iter().any(lacks)
    }
}
