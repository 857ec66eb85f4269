//! The kinds of line break, and which of them a text is known to have.

use std::borrow::Cow;

use super::line::{Content, Line};
use crate::import::labels;

/// No name in a list is longer, even with its version.
const LONGEST_WORD: usize = 64;

/// No form of report starts its values further right.
const LAST_VALUE_COLUMN: usize = 74;

/// What the names of extensions begin with.
const PREFIXES: [&str; 2] = ["cl_", "cles_"];

const TAB: usize = 8;

/// How a line ends that had no room for the next word.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Break {
    /// In the last column, with no blank on either side: inside a word, or just after one.
    Tight,
    /// In the last column, next to a blank.
    Full,
    /// Earlier, after a blank. `fold -s` does this.
    AfterBlank,
    /// One column earlier, where a blank was dropped.
    OneShort,
    /// Earlier still, and the blank is gone. Mail programs do this.
    Ragged,
}

/// What is known of how a text was wrapped.
#[derive(Default)]
pub(super) struct Wrapping {
    /// Of the longest line. The true width is no less.
    pub(super) width: usize,
    /// Whether runs of blanks were reduced to one, which may have been after the wrapping.
    pub(super) is_collapsed: bool,
    is_proven: bool,
    /// Whether a [`Break::Tight`] was inside a word.
    splits_words: bool,
    /// The width of the longest line that ends inside a name.
    widest_split: usize,
    /// Whether one stood for a blank.
    drops_last_blank: bool,
    has_after_blank: bool,
    has_ragged: bool,
    /// Whether the lengths of lines tell nothing, as where a short one ends inside a word.
    is_irregular: bool,
}

impl Wrapping {
    pub(super) fn with_width(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// Checks each break that can be: in or between known names, and in typed values.
    pub(super) fn learn(text: &str, width: usize) -> Self {
        // The output of `clinfo -l` has no padding to lose.
        if !["   ", "\t", "Platform #"].iter().any(|it| text.contains(it)) {
            // Any line may have been full.
            return Self { is_collapsed: true, is_irregular: true, ..Self::learn_at(text, 0) };
        }
        // Where the padding fills a line, no line with a label shows the width, but a value does.
        let is_value = |(last, next): &(&str, &str)| {
            next.starts_with(' ') && {
                let line = Line::new(last, &Line::default());
                line.awaits_value() && !line.is_ended_by(next)
            }
        };
        let width = pairs(text).filter(is_value).map(|it| columns(it.1)).fold(width, usize::max);
        // So does a line that ends inside a name.
        let first = Self::learn_at(text, width);
        if first.widest_split > width { Self::learn_at(text, first.widest_split) } else { first }
    }

    fn learn_at(text: &str, width: usize) -> Self {
        let mut wrapping = Self::with_width(width);
        for (last, next) in pairs(text) {
            let line = Line::new(last, &Line::default());
            let at = wrapping.break_between(&line, last, next);
            let may_continue = !line.is_ended_by(next);
            if may_continue {
                wrapping.check_names(at, last, next);
            }
            wrapping.is_proven |= line.content == Content::Item
                && !line.is_whole_item()
                && next.trim_start().starts_with("0x");
            if let Some(at) = at.filter(|_| may_continue && !last.ends_with('-')) {
                wrapping.check_value(at, &line, next);
            }
        }
        wrapping
    }

    /// Records that no line starts with a blank. Where words are split, some would have.
    pub(super) fn note_no_indentation(&mut self) {
        self.is_irregular |= self.splits_words;
    }

    /// Learns from a break that is inside a known name or in a list of extensions.
    pub(super) fn check_names(&mut self, at: Option<Break>, last: &str, next: &str) {
        if completes_name(last, next) {
            self.is_irregular |= at != Some(Break::Tight);
            // Even `fold -s` splits a word that is longer than a line.
            self.splits_words |= last.contains([' ', '\t']);
            self.widest_split = self.widest_split.max(columns(last));
            self.is_proven = true;
            return;
        }
        let is_in_list = last.contains("cl_") && !last.ends_with(')') && !next.contains("0x");
        let starts_name = |word: &str| has_prefix(word) && !PREFIXES.contains(&word);
        let words = || next.split('"').next().unwrap_or_default().split_ascii_whitespace();
        let Some(first) = words().next().filter(|first| is_name(first)) else { return };
        let Some(at) = at.filter(|_| is_in_list && words().any(starts_name)) else { return };
        if starts_name(first) && (at != Break::Tight || ends_with_known_name(last)) {
            self.note(at, " ");
        } else if at == Break::Tight && !has_prefix(first) && last.contains(' ') {
            self.widest_split = self.widest_split.max(columns(last));
            self.note(at, "");
        }
    }

    /// Learns from a break after which a typed value reads otherwise.
    fn check_value(&mut self, at: Break, line: &Line, next: &str) {
        let alone = line.reads_with("", "");
        let adds = |glue| line.reads_with(glue, next).is_some_and(|it| Some(it) != alone);
        let starts_version = line.content == Content::Item && next.trim().starts_with("0x");
        let (is_direct, is_spaced) = (adds(""), adds(" ") || starts_version);
        match at {
            Break::Tight if is_direct != is_spaced && !starts_version => {
                self.note(at, if is_direct { "" } else { " " });
            }
            Break::AfterBlank if is_spaced => self.note(at, " "),
            // Dropped padding looks ragged, however the text was wrapped.
            Break::Ragged if is_spaced && !line.awaits_value() && !starts_version => {
                self.note(at, " ");
            }
            _ => self.is_proven |= is_spaced || line.is_completed_by(next),
        }
    }

    /// Records that a break of this kind stood for `glue`.
    fn note(&mut self, at: Break, glue: &str) {
        self.is_proven = true;
        match at {
            Break::Tight if glue.is_empty() => self.splits_words = true,
            Break::Tight => self.drops_last_blank = true,
            Break::Full | Break::OneShort => {}
            Break::AfterBlank => self.has_after_blank = true,
            Break::Ragged => self.has_ragged = true,
        }
    }

    pub(super) fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// The kind of break after `last`, unless the first word of `next` would have fitted there.
    pub(super) fn break_between(&self, line: &Line, last: &str, next: &str) -> Option<Break> {
        let end = columns(last);
        // The padding after a label may have been dropped.
        let used = if line.awaits_value() { end.max(LAST_VALUE_COLUMN) } else { end };
        let indent = next.len() - next.trim_ascii_start().len();
        let word = next[indent..].find([' ', '\t']).map_or(next, |at| &next[..indent + at]);
        let has_blank = last.ends_with([' ', '\t']);
        (columns_after(used, word) + usize::from(!has_blank) >= self.width).then(|| {
            let is_full = end >= self.width || next.starts_with('\t');
            match (is_full, has_blank) {
                (true, false) if indent == 0 => Break::Tight,
                (true, _) => Break::Full,
                (false, true) => Break::AfterBlank,
                (false, false) if end + 1 == self.width => Break::OneShort,
                (false, false) => Break::Ragged,
            }
        })
    }

    /// What a break after `last` stands for, if breaks of its kind are known.
    pub(super) fn glue(&self, at: Break, last: &str) -> Option<&'static str> {
        let breaks_at_blanks = self.has_ragged || self.drops_last_blank;
        let is_one_word = !last.contains([' ', '\t']);
        match at {
            _ if self.is_irregular || !self.is_proven => None,
            Break::Full => Some(""),
            Break::AfterBlank => self.has_after_blank.then_some(""),
            // Some programs split a word after a hyphen, or one that is longer than a line.
            _ if breaks_at_blanks && last.ends_with('-') => None,
            Break::Tight if is_one_word && self.has_after_blank => Some(""),
            Break::Tight if breaks_at_blanks => (!self.splits_words && !is_one_word).then_some(" "),
            Break::Tight => self.splits_words.then_some(""),
            Break::OneShort => (breaks_at_blanks || self.splits_words).then_some(" "),
            Break::Ragged => self.has_ragged.then_some(" "),
        }
    }

    /// Whether there is a word that would have been moved from after `last` to the next line.
    pub(super) fn could_break_after(&self, last: &str) -> bool {
        let room = self.width.saturating_sub(columns(last));
        let breaks_early = if last.ends_with([' ', '\t']) {
            self.has_after_blank || !self.splits_words
        } else {
            !self.splits_words || self.has_ragged || self.is_irregular
        };
        room <= if breaks_early { LONGEST_WORD } else { 1 }
    }
}

/// Each line that is not blank, with the next such line.
pub(super) fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.lines().filter(|line| !line.trim_ascii().is_empty());
    lines.clone().zip(lines.skip(1))
}

/// `text` without the indentation that all lines have, from the first `member` to the last.
pub(super) fn dedent(text: &str, is_member: fn(&str) -> bool) -> Cow<'_, str> {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let after = text.lines().rev().take_while(|line| !is_member(line)).count();
    let body = text.lines().take(text.lines().count() - after).skip_while(|line| !is_member(line));
    match body.filter(|line| !line.trim_ascii().is_empty()).map(indent).min() {
        None | Some(0) => Cow::Borrowed(text),
        Some(common) => {
            text.split_inclusive('\n').map(|line| &line[indent(line).min(common)..]).collect()
        }
    }
}

/// The width of the longest `member` of `text`. A word that is too long for a line does not count.
pub(super) fn widest(text: &str, is_member: fn(&str) -> bool) -> usize {
    text.lines().fold(0, |widest, line| {
        let counts =
            |width: &usize| *width > widest && line.contains([' ', '\t']) && is_member(line);
        Some(columns(line)).filter(counts).unwrap_or(widest)
    })
}

/// The width of `text` on a terminal.
fn columns(text: &str) -> usize {
    columns_after(0, text)
}

fn columns_after(start: usize, text: &str) -> usize {
    let mut parts = text.split('\t').map(|part| part.chars().count());
    let first = start + parts.next().unwrap_or(0);
    parts.fold(first, |column, part| (column + 1).next_multiple_of(TAB) + part)
}

/// What joins `next` to a list of extensions, if it is the list's next line. `usual` is what the
/// break stands for elsewhere in the text.
pub(super) fn extension_glue(
    list: &str,
    next: &str,
    usual: Option<&'static str>,
) -> Option<&'static str> {
    let is_adjacent = !list.ends_with([' ', '\t']) && !next.starts_with([' ', '\t']);
    let mut words = next.split_ascii_whitespace();
    let first = words.next().filter(|first| is_name(first))?;
    if !words.clone().all(could_be_extension) {
        return None;
    }
    // Names such as `cl_pocl_content_size` have the prefix twice.
    let starts_name = has_prefix(first) && !list.ends_with("_po") && !list.ends_with("open");
    if is_adjacent && completes_name(list, next) {
        Some("")
    } else if starts_name || !is_adjacent && could_be_extension(first) {
        Some(usual.filter(|_| !is_adjacent).unwrap_or(" "))
    } else if is_adjacent && (usual == Some("") || !has_prefix(first) && words.next().is_some()) {
        Some("")
    } else {
        usual.filter(|_| could_be_extension(first) && first.len() > "cl".len())
    }
}

/// Whether a list of extensions ends with a whole name.
pub(super) fn ends_with_known_name(list: &str) -> bool {
    list.split_ascii_whitespace().next_back().is_some_and(labels::is_extension)
}

/// Whether `line` could be a later line of a list of extensions.
pub(super) fn is_extension_list(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    // A word such as `Thanks` is no part of a name.
    let is_prose = line.starts_with(char::is_uppercase) && !line.contains('_');
    !is_prose && words.next().is_some_and(is_name) && words.all(could_be_extension)
}

/// A terminal breaks a name anywhere, even in its prefix.
fn could_be_extension(word: &str) -> bool {
    is_name(word) && PREFIXES.iter().any(|it| word.starts_with(it) || it.starts_with(word))
}

fn has_prefix(word: &str) -> bool {
    PREFIXES.iter().any(|prefix| word.starts_with(prefix))
}

pub(super) fn is_name(word: &str) -> bool {
    word.chars().all(is_in_name)
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn first_name(text: &str) -> &str {
    text.split(|character| !is_in_name(character)).next().unwrap_or_default()
}

/// Whether the end of `last` and the start of `next` are the two parts of a known name.
fn completes_name(last: &str, next: &str) -> bool {
    let length =
        last.bytes().rev().take(2 * LONGEST_WORD).take_while(|it| is_in_name((*it).into()));
    let (front, back) = (&last[last.len() - length.count()..], first_name(next));
    let name = format!("{front}{back}");
    !front.is_empty()
        && !back.is_empty()
        && (labels::is_extension(&name)
            || labels::RAW.contains_key(name.as_str())
            || ["FULL_PROFILE", "OpenCL"].contains(&name.as_str()))
}
