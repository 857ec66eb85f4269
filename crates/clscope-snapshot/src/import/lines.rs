//! Reads the human form of clinfo, and AMD's clinfo, which differs only in its labels.

use clscope_spec::info::{device, platform};
use clscope_spec::value::Flags;
use clscope_spec::{Kind, Value};

use super::builder::Builder;
use super::foreign::{self, Layout};
use super::labels::{self, after_label};
use super::text::DAMAGED;
use super::values;
use crate::clinfo::VALUE_COLUMN;
use crate::clinfo::row::{Row, Style};
use crate::clinfo::style::NOT_APPLICABLE;
use crate::clinfo::words::{self, Vocabulary};

/// So many unknown lines in a row are another tool's output, where nothing else tells.
const LONGEST_INTERRUPTION: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Clinfo,
    Amd,
}

/// A value that the next lines may continue.
enum Open {
    /// `seen` has the bits whose line has come.
    Checklist {
        vocabulary: &'static Vocabulary,
        bits: u64,
        seen: u64,
    },
    NameVersions(Vec<Value>),
    /// From lines such as `Max work items[1]`.
    Sizes(Vec<Value>),
}

struct Reader {
    dialect: Dialect,
    builder: Builder,
    open: Option<(&'static Row, Open)>,
    /// Whether the spacing is still clinfo's own, so that blanks around a value are the driver's.
    is_pristine: bool,
    layout: Layout,
    /// Of the first line that names a platform or a device.
    name_indent: Option<usize>,
}

pub(super) fn read(text: &str, dialect: Dialect) -> Builder {
    let first = match dialect {
        Dialect::Clinfo => device::Name.property(),
        Dialect::Amd => device::Type.property(),
    };
    let mut reader = Reader {
        dialect,
        builder: Builder::new(first),
        open: None,
        is_pristine: false,
        layout: Layout::default(),
        name_indent: None,
    };
    for line in text.split_inclusive('\n') {
        match line.strip_suffix('\n') {
            Some(line) => reader.line(line),
            None => reader.last_line(line),
        }
    }
    reader.close(false);
    reader.builder
}

/// The number in `Number of platforms   2`, where `label` is what precedes it.
pub(super) fn count(line: &str, label: &str) -> Option<usize> {
    after_label(line.trim(), label)?.trim().parse().ok()
}

/// Whether the line that counts platforms is exactly as clinfo wrote it.
pub(super) fn is_pristine(line: &str) -> bool {
    !line.starts_with(' ') && line.rfind(' ') == Some(VALUE_COLUMN - 1) && line.len() > VALUE_COLUMN
}

/// The value in `rest`, which follows a label that ends at `column`.
pub(super) fn value_text(rest: &str, column: usize, is_pristine: bool) -> &str {
    let padding = VALUE_COLUMN.saturating_sub(column).max(2);
    match rest.split_at_checked(padding) {
        Some((padding, value)) if is_pristine && padding.trim().is_empty() => value,
        _ => rest.trim(),
    }
}

impl Reader {
    /// The row whose label opens `line`, and the rest of the line.
    fn find<'a>(&self, line: &'a str) -> Option<(&'static Row, &'a str)> {
        // AMD's labels end in a colon and clinfo's do not. Other lines are other programs'.
        let has_colon = |(_, rest): &(&Row, &str)| line[..line.len() - rest.len()].ends_with(':');
        match self.dialect {
            Dialect::Amd => {
                labels::AMD.find(line).filter(|it| has_colon(it) || it.1.trim().is_empty())
            }
            Dialect::Clinfo => labels::CLINFO.find(line).filter(|it| !has_colon(it)),
        }
    }

    fn line(&mut self, line: &str) {
        let text = line.trim_ascii_start();
        if text.is_empty() {
            return;
        }
        if self.continues(text) {
            return self.layout.resume();
        }
        if let Some((row, rest)) = self.find(text) {
            self.close(true);
            if is_longer_label(text, rest) {
                return;
            }
            if self.is_under_trailer(row, line.len() - text.len()) {
                self.builder.end_platforms();
            } else if self.layout.admits(line, rest) {
                self.row(row, value_text(rest, line.len() - rest.len(), self.is_pristine));
            } else if self.builder.opens_device(row) {
                self.builder.skip_to_next_device();
            }
        } else if let Some(count) = count(text, "Number of platforms") {
            self.is_pristine = self.dialect == Dialect::Clinfo && is_pristine(line);
            self.builder.expect_platforms(count);
        } else if let Some(count) = count(text, "Number of devices") {
            self.close(true);
            self.builder.expect_devices(count);
        } else if text.starts_with("Number of offine devices") {
            self.close(true);
            self.builder.skip_devices();
        } else if labels::is_trailer(text) {
            self.close(true);
            self.builder.end_platforms();
        } else if text.split_once("  ").and_then(|(_, rest)| values::name_version(rest)).is_some() {
            // A list under a label of some later clinfo.
            self.close(true);
        } else if is_ellipsis(text) || is_part_of_item(text) {
            self.close(false);
        } else if foreign::is_prompt(text) {
            self.close(false);
            self.layout.interrupt();
            self.builder.skip_to_next_device();
        } else if self.layout.interrupt() >= LONGEST_INTERRUPTION
            && self.dialect == Dialect::Amd
            && !self.layout.has_columns()
        {
            self.close(false);
            self.builder.skip_to_next_device();
        }
    }

    /// Whether `row` repeats a name under `NULL platform behavior`. Where `grep` has removed that
    /// heading, only the deeper indentation shows it.
    fn is_under_trailer(&mut self, row: &Row, indent: usize) -> bool {
        let names = [platform::Name.property(), device::Name.property()];
        self.dialect == Dialect::Clinfo
            && row.property().is_some_and(|property| names.contains(&property))
            && indent == *self.name_indent.get_or_insert(indent) + 2
            && indent >= 4
    }

    /// A line without its line break may have been cut anywhere, as in `Global memory size  13`.
    fn last_line(&mut self, line: &str) {
        let text = line.trim_ascii_start();
        let is_whole = match self.find(text) {
            // AMD's clinfo ends with this line, so a paste may well lack only the line break.
            Some((row, rest)) if row.property() == Some(device::Extensions.property()) => {
                let last = rest.split_whitespace().next_back().unwrap_or_default();
                self.dialect == Dialect::Amd
                    && self.builder.is_at_last_device()
                    && labels::is_extension(last)
            }
            Some((row, rest)) => values::shows_its_end(row, rest),
            None => !matches!(self.open, Some((_, Open::Sizes(_)))),
        };
        if is_whole {
            self.line(line);
        } else {
            self.builder.note_cut();
        }
    }

    fn row(&mut self, row: &'static Row, text: &str) {
        let Some(property) = row.property() else { return };
        let open = match (row.style, property.kind()) {
            _ if text.trim_start().starts_with('<') => None,
            (Style::Checklist(..), _) if text.trim() == NOT_APPLICABLE => return,
            (Style::Checklist(vocabulary, _), _) => {
                Some(Open::Checklist { vocabulary, bits: 0, seen: 0 })
            }
            (_, Kind::List(Kind::NameVersion)) => {
                values::name_version(text).map(|first| Open::NameVersions(vec![first]))
            }
            _ if property == device::MaxWorkItemSizes.property() && !text.contains('x') => {
                values::number(text).map(|first| Open::Sizes(vec![Value::Unsigned(first)]))
            }
            _ => None,
        };
        match open {
            Some(open) => self.open = Some((row, open)),
            None => self.builder.row(row, text),
        }
        if self.dialect == Dialect::Amd && property == device::Extensions.property() {
            // Labels such as `Name:` that follow a device's last line are not its own.
            self.builder.skip_to_next_device();
        }
    }

    /// Adds `line` to the open value, if it belongs there.
    fn continues(&mut self, line: &str) -> bool {
        match &mut self.open {
            Some((_, Open::Checklist { vocabulary, bits, seen })) => {
                let is_set = |word| values::boolean(after_label(line, word)?);
                let mut words = vocabulary.list.iter();
                let Some((bit, is_set)) = words.find_map(|w| Some((w.value, is_set(w.human)?)))
                else {
                    return false;
                };
                *bits |= if is_set && *seen & bit == 0 { bit } else { 0 };
                *seen |= bit;
                true
            }
            // A label may stand before the first item of the next list.
            Some((_, Open::NameVersions(items))) if labels::CLINFO.find(line).is_none() => {
                values::name_version(line).map(|item| items.push(item)).is_some()
            }
            Some((_, Open::Sizes(items))) => {
                let index = format!("[{}]", items.len());
                let rest = line.split_once(&index).map(|(_, rest)| rest.trim_start_matches(':'));
                rest.and_then(values::number).map(|n| items.push(Value::Unsigned(n))).is_some()
            }
            _ => false,
        }
    }

    /// Stores the open value. Unless `is_followed` by more of the report, a list may be partial.
    fn close(&mut self, is_followed: bool) {
        let Some((row, open)) = self.open.take() else { return };
        let Some(property) = row.property() else { return };
        match (open, property.kind()) {
            (Open::Checklist { vocabulary, bits, seen }, Kind::Flags(set))
                if seen == vocabulary.mask() =>
            {
                // AMD's clinfo has no line for the last two of these bits.
                let is_single = property == device::SingleFpConfig.property();
                let unknown = if is_single { words::SINGLE_FP.mask() & !seen } else { 0 };
                let [flags, unknown] = [bits, unknown].map(|bits| Flags::new(set, bits));
                self.builder.partial_flags(property, flags, unknown);
            }
            // Some bits are unknown.
            (Open::Checklist { .. }, _) => {}
            (Open::NameVersions(items) | Open::Sizes(items), _) => {
                if is_followed || self.builder.is_whole_list(property, items.len()) {
                    self.builder.value(property, Value::List(items));
                } else {
                    self.builder.note_cut();
                }
            }
        }
    }
}

/// Whether `line` has a label that is unknown, but begins like the known one before `rest`.
fn is_longer_label(line: &str, rest: &str) -> bool {
    let is_one_space = rest.strip_prefix(' ').is_some_and(|rest| !rest.starts_with([' ', '\t']));
    let gap = || rest.trim_end().find("   ").map(|at| line.len() - rest.len() + at);
    is_one_space && gap().is_some_and(|column| column < VALUE_COLUMN)
}

/// Whether `line` stands for lines that were left out, as `...` or `[…]` do.
fn is_ellipsis(line: &str) -> bool {
    let marks = line.trim_end().trim_matches(['[', ']', '(', ')']);
    !marks.is_empty() && marks.chars().all(|mark| matches!(mark, '.' | '…'))
}

/// Whether `line` is what wrapping has left of a name and its version.
fn is_part_of_item(line: &str) -> bool {
    line.contains(DAMAGED) || ["cl_", "__opencl", "0x"].iter().any(|start| line.starts_with(start))
}
