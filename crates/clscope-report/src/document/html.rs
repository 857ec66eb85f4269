//! Prints a document as part of a [`Page`](crate::page::Page).

use clscope_spec::text::printable;
use maud::{Markup, Render, html};

use super::{Block, Document, Point, Span, Tone};
use crate::page;

impl Document {
    /// Each title with the blocks under it. The first part may have no title.
    pub(crate) fn to_parts(&self) -> impl Iterator<Item = (Option<&str>, Markup)> {
        let parts = self.0.chunk_by(|_, next| !matches!(next, Block::Title(_)));
        parts.map(|part| match part {
            [Block::Title(title), rest @ ..] => (Some(title.as_str()), blocks(rest)),
            _ => (None, blocks(part)),
        })
    }
}

impl Render for Document {
    fn render(&self) -> Markup {
        blocks(&self.0)
    }
}

fn blocks(blocks: &[Block]) -> Markup {
    html! { @for block in blocks { (block) } }
}

impl Render for Block {
    fn render(&self) -> Markup {
        html! {
            @match self {
                Self::Title(text) | Self::Heading(text) => h3 { (printable(text)) },
                Self::Paragraph(text) => p { (text) },
                Self::Items(items) => ul { @for item in items { li { (item) } } },
                Self::Numbered(points) => ol { @for point in points { (point) } },
                Self::Verbatim(text) => (page::lines(text)),
                Self::Fields(fields) if fields.is_empty() => {},
                Self::Fields(fields) => dl.frame.fields {
                    @for (label, value) in fields {
                        div.item { dt { (printable(label)) } dd { (value) } }
                    }
                },
                Self::Table { header, rows } => (table(header, rows)),
            }
        }
    }
}

fn table(header: &[String], rows: &[Vec<Span>]) -> Markup {
    html! {
        div.frame.scrolls tabindex="0" {
            table {
                thead { tr { @for title in header { th scope="col" { (printable(title)) } } } }
                tbody { @for row in rows { tr.item { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}

impl Render for Point {
    fn render(&self) -> Markup {
        html! {
            li.item {
                p { (self.text) }
                @for (label, text) in &self.details { p.detail { b { (label) ":" } " " (text) } }
            }
        }
    }
}

impl Render for Span {
    fn render(&self) -> Markup {
        if self.tone == Tone::Plain {
            self.words()
        } else {
            html! { span.(self.class()) { (self.words()) } }
        }
    }
}

impl Span {
    /// Its markup, without the tone.
    pub(crate) fn words(&self) -> Markup {
        let text = printable(&self.text);
        html! {
            @if self.is_prose {
                @for (index, part) in text.split('`').enumerate() {
                    @if index % 2 == 1 { code { (part) } } @else { (part) }
                }
            } @else {
                (text)
            }
        }
    }

    /// The stylesheet's name for its tone.
    pub(crate) fn class(&self) -> &'static str {
        match self.tone {
            Tone::Plain => "plain",
            Tone::Strong => "strong",
            Tone::Faint => "faint",
            Tone::Good => "good",
            Tone::Warning => "doubtful",
            Tone::Bad => "bad",
        }
    }
}
