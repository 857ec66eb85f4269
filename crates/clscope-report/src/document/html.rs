//! Prints a document as part of a [`Page`](crate::page::Page).

use clscope_spec::text::{printable, printable_lines};
use maud::{Markup, Render, html};

use super::{Block, Document, Point, Span, Tone};
use crate::{Finding, home};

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
                Self::Verbatim(text) => (lines(text)),
                Self::Finding(finding) => (finding.to_card(html! {})),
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

impl Finding {
    /// As a box on a page, which ends with `evidence`, such as source lines or a picture.
    pub fn to_card(&self, evidence: impl Render) -> Markup {
        let facts = [
            (!self.title.is_empty()).then(|| self.id.to_string()),
            self.injected.then(|| "injected".to_owned()),
            self.played.then(|| "refused by the emulated device".to_owned()),
            self.is_repeated().then(|| format!("{} times", self.count)),
            self.location.as_ref().map(ToString::to_string),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        html! {
            article.item.finding.(self.severity) {
                h3 { span.badge { (self.severity) } " " (sentence(self.heading())) }
                p { (sentence(&self.message)) }
                @for (place, label) in self.kernel_places() {
                    p.detail { code { (sentence(&place.to_string())) } ": " (sentence(label)) }
                    @if let Some([before, marked, after]) = place.source_parts() {
                        pre.source tabindex="0" {
                            span.here data-line=(place.line) { (before) u { (marked) } (after) "\n" }
                        }
                    }
                }
                @for note in &self.notes { p.detail { b { "Note:" } " " (sentence(note)) } }
                @match &self.fix {
                    Some(fix) if self.fix_is_script || fix.contains('\n') => {
                        (lines(&home::shorten_in_script(fix)))
                    },
                    Some(fix) => p { b.good { "Fix:" } " " (sentence(fix)) },
                    None => {},
                }
                @if let Some(diagnostics) = &self.diagnostics { (lines(diagnostics)) }
                @if !facts.is_empty() { p.hint { (printable(&facts)) } }
                (evidence)
                @if self.frames().nth(1).is_some() { (self.stack_list()) }
            }
        }
    }

    /// It starts open if the user's code has more than one frame.
    fn stack_list(&self) -> Markup {
        html! {
            details.stack open[self.callers().is_some()] {
                summary { "Call stack" }
                ol {
                    @for frame in self.frames() {
                        li.hint[frame.external] { code { (printable(&frame.location.to_string())) } }
                    }
                }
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

/// Lines that are never wrapped. They take the focus, so that the keyboard can scroll them.
pub fn lines(text: &str) -> Markup {
    html! { pre tabindex="0" { (printable_lines(text).trim_end()) } }
}

/// Text that has names in backticks. The backticks stay, as they may be part of a name.
pub fn sentence(text: &str) -> Markup {
    let text = printable(text);
    let parts: Vec<_> = text.split('`').collect();
    let is_balanced = parts.len() % 2 == 1;
    let tick = html! { span.tick { "`" } };
    html! {
        @if is_balanced {
            @for (index, part) in parts.iter().enumerate() {
                @if index % 2 == 1 { code { (tick) (part) (tick) } } @else { (part) }
            }
        } @else {
            (text)
        }
    }
}
