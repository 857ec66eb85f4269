//! A report's content, apart from how it is printed.
//!
//! All strings here but [`Span::prose`] are plain text, wherever they came from. Each printer
//! escapes them for its own medium, so a view cannot forget to.

mod finding;
pub(crate) mod html;
mod markdown;
mod terminal;
mod wrap;

pub use terminal::Terminal;

use crate::Finding;

/// Blocks, in order.
#[derive(Clone, Debug, Default)]
pub struct Document(Vec<Block>);

#[derive(Clone, Debug)]
enum Block {
    Title(String),
    Heading(String),
    Paragraph(Span),
    Items(Vec<Span>),
    Numbered(Vec<Point>),
    Verbatim(String),
    Finding(Box<Finding>),
    Fields(Vec<(String, Span)>),
    Table { header: Vec<String>, rows: Vec<Vec<Span>> },
}

/// Text, and what it means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    text: String,
    tone: Tone,
    is_prose: bool,
}

/// An entry of a numbered list.
#[derive(Clone, Debug)]
pub struct Point {
    /// What it says.
    pub text: Span,
    /// What stands below that, each with a label such as `Fix`.
    pub details: Vec<(&'static str, Span)>,
}

impl Span {
    /// Sentences of our own, with backticks around code. They are Markdown already.
    pub fn prose(text: &'static str) -> Self {
        Self { is_prose: true, ..text.into() }
    }
}

/// What colour would add. The words must say it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Faint,
    Good,
    Warning,
    Bad,
}

impl Tone {
    /// `text` in this tone.
    pub fn of(self, text: impl ToString) -> Span {
        Span { text: text.to_string(), tone: self, is_prose: false }
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Span {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Document {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens the document with those of `warnings` that it does not have yet.
    pub fn with_warnings(mut self, warnings: &[String]) -> Self {
        let mut new: Vec<Span> = Vec::new();
        for text in warnings {
            if !self.warnings().chain(&new).any(|known| known.text.contains(text)) {
                new.push(Tone::Warning.of(text));
            }
        }
        if !new.is_empty() {
            self.0.insert(0, Block::Items(new));
        }
        self
    }

    /// Replaces `from` in the paragraphs and verbatim lines, which is where a driver is quoted.
    pub fn replace(&mut self, from: &str, to: &str) {
        for block in &mut self.0 {
            if let Block::Paragraph(Span { text, .. }) | Block::Verbatim(text) = block {
                *text = text.replace(from, to);
            }
        }
    }

    /// The paragraphs and items whose tone is a warning or worse.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Span> {
        let spans = self.0.iter().flat_map(|block| match block {
            Block::Paragraph(span) => std::slice::from_ref(span),
            Block::Items(spans) => spans,
            _ => &[],
        });
        spans.filter(|span| matches!(span.tone, Tone::Warning | Tone::Bad))
    }

    /// Starts a main part, such as one device.
    pub fn title(&mut self, text: impl ToString) {
        self.0.push(Block::Title(text.to_string()));
    }

    /// Starts a part within that.
    pub fn heading(&mut self, text: impl ToString) {
        self.0.push(Block::Heading(text.to_string()));
    }

    /// Prose, which is wrapped.
    pub fn paragraph(&mut self, text: impl Into<Span>) {
        self.0.push(Block::Paragraph(text.into()));
    }

    /// A bulleted list.
    pub fn items(&mut self, items: impl IntoIterator<Item: Into<Span>>) {
        self.0.push(Block::Items(items.into_iter().map(Into::into).collect()));
    }

    /// A numbered list.
    pub fn numbered(&mut self, points: impl IntoIterator<Item = Point>) {
        self.0.push(Block::Numbered(points.into_iter().collect()));
    }

    /// Lines that are never wrapped, such as a command to paste or a build log.
    pub fn verbatim(&mut self, text: impl ToString) {
        self.0.push(Block::Verbatim(text.to_string()));
    }

    /// A finding, with its place, notes and fix.
    pub fn finding(&mut self, finding: &Finding) {
        self.0.push(Block::Finding(Box::new(finding.clone())));
    }

    /// Labels with their values. The values of all such blocks line up.
    pub fn fields(&mut self, fields: impl IntoIterator<Item = (impl ToString, impl Into<Span>)>) {
        let fields = fields.into_iter().map(|(label, value)| (label.to_string(), value.into()));
        self.0.push(Block::Fields(fields.collect()));
    }

    /// Rows under a header, each with as many cells.
    pub fn table(&mut self, header: impl IntoIterator<Item: ToString>, rows: Vec<Vec<Span>>) {
        let header = header.into_iter().map(|title| title.to_string()).collect();
        self.0.push(Block::Table { header, rows });
    }
}
