//! A table that sets devices or machines side by side, and marks the rows in which they differ.

use clscope_spec::text::printable;
use maud::{Markup, Render, html};

use crate::document::Span;

/// With more columns than this, a sheet scrolls even on a wide screen. Divided ones count double.
const MOST_FITTED: usize = 4;

/// A table with a column for each device or machine.
pub struct Sheet {
    /// What stands above the labels.
    pub corner: &'static str,
    /// What is set side by side.
    pub columns: Vec<Column>,
    /// The titles of the parts into which each column is divided, if it is.
    pub parts: Vec<String>,
    /// The rows. A group without any is left out.
    pub groups: Vec<Group>,
}

/// The head of a column.
#[derive(Clone)]
pub struct Column {
    /// Such as an index, or the name of a report.
    pub place: String,
    /// The name of the device or platform.
    pub name: String,
}

/// Rows under one title.
pub struct Group {
    /// What the rows have in common.
    pub title: String,
    /// The rows, in order.
    pub rows: Vec<Row>,
}

/// One property or image format.
pub struct Row {
    /// What the row is about.
    pub label: String,
    /// Another name for it, which the search knows and the pointer shows.
    pub alias: String,
    /// More words for the search, which are not shown.
    pub keywords: String,
    /// Whether the row stays when only differences are shown.
    pub differs: bool,
    /// One for each column, or for each part of each column.
    pub cells: Vec<Cell>,
}

/// One value in a [`Row`].
#[derive(Clone, PartialEq)]
pub enum Cell {
    /// Not provided, or not in the report.
    Unknown,
    /// A single value.
    Text(Span),
    /// Whether the row's subject is there.
    Has(bool),
    /// The members of a set. Those that another column lacks are marked.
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
            tr.item.differs[self.differs] data-keywords=(self.keywords) {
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
