//! A line of a report while it is being rejoined: what its label is, and what may follow.

use clscope_spec::{Kind, Object, Value};

use crate::clinfo::VALUE_COLUMN;
use crate::clinfo::row::{Row, Style};
use crate::import::raw::RawLine;
use crate::import::{labels, values};

/// A label and the start of its value are within this many bytes.
const LONGEST_HEAD: usize = 256;

/// How lines start that have no row in the tables of labels.
const OTHER_STARTS: &[&str] = &[
    "Number of platforms",
    "Number of devices",
    "Number of offine",
    "#PLATFORMS",
    "CL_PLATFORM_",
    "ICD loader",
    "Platform ID:",
];

/// What follows a line's label.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Content {
    /// The label is not known, or there is none.
    #[default]
    Unlabelled,
    /// At most a remark. The value is on the lines below.
    Heading,
    /// Any text, so that nothing shows whether a part is missing.
    Text,
    Extensions,
    /// A name and its version, which is one line of a list.
    Item,
    /// A number, or words from a fixed set.
    Typed,
}

#[derive(Default)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) content: Content,
    pub(super) row: Option<&'static Row>,
    /// Where the label ends, if there is one.
    label_end: Option<usize>,
}

impl Line {
    pub(super) fn new(piece: &str, previous: &Self) -> Self {
        let is_in_list = previous.content == Content::Item && !has_label(piece);
        let content = if is_in_list { Content::Item } else { Content::Unlabelled };
        let mut line = Self { text: piece.to_owned(), content, ..Self::default() };
        line.classify();
        line
    }

    pub(super) fn push(&mut self, glue: &str, piece: &str) {
        let is_settled = self.text.len() > LONGEST_HEAD;
        self.text.extend([glue, piece]);
        if !is_settled {
            self.classify();
        }
    }

    /// Appends the first piece of the value, and restores the padding if it was dropped.
    pub(super) fn push_value(&mut self, piece: &str) {
        if self.text.ends_with([' ', '\t']) {
            return self.push("", piece);
        }
        let padding = VALUE_COLUMN.saturating_sub(self.text.len()).max(2);
        self.push(&" ".repeat(padding), piece.trim_ascii_start());
    }

    fn classify(&mut self) {
        let Some((row, rest)) = label(&self.text) else { return };
        let is_raw = RawLine::parse(&self.text).name.starts_with("CL_");
        let kind = row.and_then(Row::property).map(|property| property.kind());
        self.content = match (row.map(|row| row.style), kind) {
            (Some(Style::Heading(_)), _) => Content::Heading,
            (Some(Style::Checklist(..)), _) if !is_raw => Content::Heading,
            (_, Some(Kind::List(Kind::NameVersion))) if !is_raw => Content::Item,
            (_, Some(Kind::Words)) if rest.trim_start().starts_with("cl") => Content::Extensions,
            (_, Some(Kind::Text | Kind::Words)) => Content::Text,
            _ => Content::Typed,
        };
        (self.row, self.label_end) = (row, Some(self.text.len() - rest.len()));
    }

    fn value(&self) -> Option<&str> {
        Some(self.text[self.label_end?..].trim_ascii())
    }

    pub(super) fn awaits_value(&self) -> bool {
        self.text.len() <= LONGEST_HEAD && self.value() == Some("")
    }

    /// Whether the value is one of clinfo's error messages, and lacks its closing bracket.
    pub(super) fn is_in_message(&self) -> bool {
        let is_open = |value: &str| value.starts_with('<') && !value.ends_with('>');
        self.text.len() <= LONGEST_HEAD && self.value().is_some_and(is_open)
    }

    pub(super) fn is_whole_item(&self) -> bool {
        let item = self.value().unwrap_or(&self.text);
        self.content == Content::Item
            && (item.len() > LONGEST_HEAD
                || item.ends_with('>')
                || values::name_version(item).is_some())
    }

    pub(super) fn shows_its_end(&self) -> bool {
        self.row.zip(self.value()).is_some_and(|(row, value)| values::shows_its_end(row, value))
    }

    /// Whether `piece` adds the unit or the remark that ends a typed value.
    pub(super) fn is_completed_by(&self, piece: &str) -> bool {
        let is_whole = |(row, value)| values::shows_its_end(row, &format!("{value}{piece}"));
        self.reads_with("", piece).is_some()
            && !self.shows_its_end()
            && self.row.zip(self.value()).is_some_and(is_whole)
    }

    /// Whether it is like no line of a report.
    pub(super) fn is_unknown(&self) -> bool {
        self.content == Content::Unlabelled && !has_label(&self.text) && !has_columns(&self.text)
    }

    /// The values that a typed line would have with `piece` appended, if it could be read.
    pub(super) fn reads_with(&self, glue: &str, piece: &str) -> Option<Vec<Value>> {
        let is_typed = self.content == Content::Typed && self.text.len() <= LONGEST_HEAD;
        let text = format!("{}{glue}{piece}", &self.text[self.label_end.filter(|_| is_typed)?..]);
        match self.row {
            Some(row) => values::of_row(row, &text),
            // A count, or a line of a bit set.
            None => (values::number(text.trim()).map(Value::Unsigned))
                .or(values::boolean(&text).map(Value::Bool))
                .map(|value| vec![value]),
        }
    }

    /// Whether `next` starts another line of the report.
    pub(super) fn is_ended_by(&self, next: &str) -> bool {
        let is_due = self.awaits_value() && self.content != Content::Heading;
        let is_in_list = self.content == Content::Extensions && next.trim_ascii().starts_with("cl");
        has_label(next) || !is_due && !is_in_list && has_columns(next)
    }
}

/// Whether `piece` starts like a known line of any form of report.
pub(super) fn has_label(piece: &str) -> bool {
    label(piece).is_some()
        || labels::starts_label(piece.trim_ascii())
        || labels::is_trailer(piece)
        || RawLine::parse(piece).tag.is_some()
}

/// Whether `piece` is laid out as an indented label and its padding, although that is not known.
fn has_columns(piece: &str) -> bool {
    let text = piece.trim_ascii_start();
    piece.len() - text.len() >= 2
        && text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && (text.contains("   ") || text.contains('\t'))
}

/// The row of a known line, where it has one, and the text after its label.
fn label(line: &str) -> Option<(Option<&'static Row>, &str)> {
    let text = line.trim_ascii_start();
    if let Some((row, rest)) = labels::list_entry(text) {
        return Some((Some(row), rest));
    }
    let raw = RawLine::parse(text);
    if raw.tag.is_some() || raw.name.starts_with("CL_PLATFORM_") {
        let row = labels::RAW.get(raw.name);
        let is_own = |row: &Row| row.property().is_some_and(|it| it.object() == Object::Platform);
        let is_known =
            raw.name.starts_with('#') || row.is_some_and(|it| raw.tag.is_some() || is_own(it));
        if is_known {
            return Some((row, raw.rest));
        }
    }
    if let Some(rest) = labels::checklist_word(text) {
        return Some((None, rest));
    }
    // Words such as `Local` and `Version` also occur within values.
    let is_label = |(row, rest): &(&Row, &str)| {
        let label = &text[..text.len() - rest.len()];
        label.ends_with(':')
            || label.contains(' ')
            || line.starts_with("  ") && rest.trim().is_empty()
            || matches!(row.property().map(|it| it.kind()), Some(Kind::Unsigned(_)))
                && rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '<')
    };
    let found = labels::AMD.find(text).into_iter().chain(labels::CLINFO.find(text));
    if let Some((row, rest)) = found.filter(is_label).min_by_key(|(_, rest)| rest.len()) {
        return Some((Some(row), rest));
    }
    if let Some((_, rest)) = text.strip_prefix("Max work item").and_then(|it| it.split_once(']')) {
        return Some((None, rest.trim_start_matches(':')));
    }
    OTHER_STARTS
        .iter()
        .find_map(|start| Some((None, text.strip_prefix(start)?.trim_start_matches(':'))))
}
