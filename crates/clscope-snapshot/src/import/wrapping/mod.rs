//! Rejoins lines that a terminal, a mail program or `fold` has wrapped.
//!
//! Each of those breaks lines in its own way, and `15|0` may have been `150` or `15 0`. So the way
//! is learnt from the breaks that can be checked, such as one inside an extension's name. A value
//! with any other kind of break is marked as [`DAMAGED`], and is then read as unknown.

mod breaks;
mod json;
mod line;

use std::borrow::Cow;

use clscope_spec::info::device;
use clscope_spec::{Kind, Object};

use self::breaks::{Break, Wrapping, dedent, pairs, widest};
pub(super) use self::json::rejoin_json;
use self::line::{Content, Line, has_label};
use super::text::DAMAGED;
use super::{foreign, labels};

/// Nothing wraps at fewer columns than this.
const NARROWEST: usize = 40;
/// Nor at more than this.
const WIDEST: usize = 320;
/// The usual widths, at which a last line may have been wrapped although no other was.
const USUAL: std::ops::RangeInclusive<usize> = 80..=120;

/// `text` with each of a report's properties on one line.
pub(super) fn rejoin(text: &str) -> Cow<'_, str> {
    // People also break a list of extensions by hand.
    let continues_list = |(_, next): (_, &str)| breaks::is_extension_list(next);
    let is_too_wide = widest(text, has_label) > WIDEST && !pairs(text).any(continues_list);
    if is_too_wide || !text.lines().any(has_label) {
        return Cow::Borrowed(text);
    }
    let text = &*dedent(text, has_label);
    let wrapping = Wrapping::learn(text, widest(text, has_label));
    let mut joiner = Joiner { wrapping, has_foreign_lines: false };
    let joined = joiner.join_all(text);
    // Other output after one of the longest lines is a coincidence, unless there is much of it.
    let tolerated = if joiner.wrapping.is_proven() { 0 } else { joined.rows / 5 };
    joiner.has_foreign_lines = joined.foreign > tolerated;
    Cow::Owned(if joiner.has_foreign_lines { joiner.join_all(text).text } else { joined.text })
}

#[derive(Default)]
struct Joined {
    text: String,
    /// How many lines have a row of the tables.
    rows: usize,
    /// How many breaks could not be undone.
    damaged: usize,
    /// How many lines between the report's own are other output.
    foreign: usize,
}

struct Joiner {
    wrapping: Wrapping,
    /// Whether the report is mixed with other output, which could pass for the rest of a value.
    has_foreign_lines: bool,
}

/// What to do with the piece that follows a line.
enum Step {
    /// Append it, with this text before it.
    Join(&'static str),
    /// Append it in the column where values start.
    JoinAsValue,
    /// Mark the line as damaged, and append the piece.
    Damage,
    /// It is a line of its own.
    Separate,
}

impl Joiner {
    fn join_all(&self, text: &str) -> Joined {
        let mut joined = Joined::default();
        let (mut line, mut last, mut is_after_blank) = (Line::default(), "", false);
        let (mut is_in_report, mut is_foreign, mut foreign) = (false, false, 0);
        let mut is_closed = false;
        for piece in text.lines() {
            if piece.trim_ascii().is_empty() {
                is_after_blank = true;
                is_closed |= piece.is_empty() && !line.awaits_value();
                continue;
            }
            let at = self.wrapping.break_between(&line, last, piece);
            match self.step(&line, last, piece, at, is_after_blank) {
                Step::Join(glue) => line.push(glue, piece),
                Step::JoinAsValue if self.wrapping.is_collapsed => line.push(" ", piece),
                Step::JoinAsValue => line.push_value(piece),
                Step::Damage => {
                    line.push(" ", piece);
                    line.text.push(DAMAGED);
                    joined.damaged += 1;
                    foreign += usize::from(at.is_none() && self.wrapping.is_proven());
                }
                Step::Separate => {
                    foreign += usize::from(is_foreign && line.is_unknown());
                    joined.text.extend([&line.text, "\n"]);
                    line = Line::new(piece, &line);
                    if line.row.is_some() {
                        (joined.rows, joined.foreign) = (joined.rows + 1, foreign);
                    }
                    is_in_report = line.row.is_some() || is_in_report && !labels::is_trailer(piece);
                    let is_telling = self.wrapping.is_proven() || self.wrapping.is_collapsed;
                    is_foreign = is_in_report && (at.is_none() || is_telling);
                }
            }
            (last, is_after_blank, is_closed) = (piece, false, false);
        }
        if !is_closed && self.may_lack_its_end(text, &line, last, joined.damaged > 0) {
            line.text.push(DAMAGED);
        }
        joined.text += &line.text;
        joined.text.extend((is_after_blank || text.ends_with('\n')).then_some('\n'));
        joined
    }

    /// `last` is the piece with which `line` ends so far.
    fn step(
        &self,
        line: &Line,
        last: &str,
        next: &str,
        at: Option<Break>,
        is_after_blank: bool,
    ) -> Step {
        let is_wrapped = self.wrapping.is_proven();
        if line.text.is_empty() || line.is_whole_item() || foreign::is_prompt(next) {
            return Step::Separate;
        }
        if at.is_some() && line.awaits_value() && line.reads_with(" ", next).is_some() {
            return Step::JoinAsValue;
        }
        if !(at.is_some() && line.is_in_message()) && line.is_ended_by(next) {
            return Step::Separate;
        }
        let glue = at.and_then(|at| self.wrapping.glue(at, last));
        match line.content {
            Content::Extensions => {
                let could_continue = at.is_some() || breaks::is_extension_list(next);
                if could_continue && let Some(glue) = breaks::extension_glue(&line.text, next, glue)
                {
                    return Step::Join(glue);
                }
                if breaks::ends_with_known_name(&line.text) && !next.contains("cl") {
                    return Step::Separate;
                }
            }
            Content::Item if is_wrapped && line.text.contains(" 0x") => {
                return Step::Join(if at == Some(Break::Tight) { "" } else { " " });
            }
            Content::Item if next.trim_start().starts_with("0x") => return Step::Join(" "),
            // A remark, after padding that was dropped.
            Content::Typed if next.trim_start().starts_with('(') && at != Some(Break::Tight) => {
                return Step::Join(" ");
            }
            _ => {}
        }
        if !is_wrapped {
            // One long line and something after it is either a wrapped value or other output.
            let is_in_name = line.content == Content::Extensions && breaks::is_extension_list(next);
            let lacks_value = line.content != Content::Heading && line.awaits_value();
            let could_be_wrapped = if self.wrapping.is_collapsed {
                !is_after_blank || line.awaits_value()
            } else {
                (at.is_some() || is_in_name) && self.wrapping.width >= NARROWEST && !is_after_blank
            };
            let is_suspect = could_be_wrapped
                && !self.has_foreign_lines
                && (line.content == Content::Text || is_in_name || lacks_value);
            return if is_suspect { Step::Damage } else { Step::Separate };
        }
        self.step_in_wrapped(line, next, at, glue, is_after_blank)
    }

    fn step_in_wrapped(
        &self,
        line: &Line,
        next: &str,
        at: Option<Break>,
        glue: Option<&'static str>,
        is_after_blank: bool,
    ) -> Step {
        let is_doubtful = self.has_foreign_lines || is_after_blank || next.starts_with("  ");
        match (line.content, at, glue) {
            (_, Some(Break::Tight), Some("")) if line.awaits_value() => Step::Join(""),
            (_, Some(_), _) if line.awaits_value() => Step::JoinAsValue,
            (Content::Unlabelled | Content::Heading, None, _) => Step::Separate,
            (_, None, _) if is_after_blank || line.shows_its_end() => Step::Separate,
            (Content::Extensions, None, _) if !breaks::is_name(next.trim()) => Step::Separate,
            (Content::Text, ..) if is_doubtful => Step::Damage,
            (Content::Extensions, ..) | (_, _, None) => Step::Damage,
            (_, _, Some(glue)) => Step::Join(glue),
        }
    }

    /// Whether the last line of `text` could be the first part of a wrapped one.
    fn may_lack_its_end(&self, text: &str, line: &Line, last: &str, is_damaged: bool) -> bool {
        let Some(property) = line.row.and_then(|row| row.property()) else { return false };
        let has_no_room = line.awaits_value() || self.wrapping.could_break_after(last);
        if line.shows_its_end() || !has_no_room {
            return false;
        }
        // Output that was filtered ends anywhere, but a report that ends here was cut, perhaps at
        // its first break.
        let has_heading = text.contains("Number of platforms") || text.contains("#PLATFORMS");
        let is_never_last = property.object() == Object::Platform || line.awaits_value();
        let is_cut = has_heading && (is_never_last || text.contains("_PROFILE"));
        // AMD's report ends with a device's extensions, and so do many excerpts.
        let is_usual_end = property == device::Extensions.property()
            && !USUAL.contains(&self.wrapping.width)
            && !(self.wrapping.is_collapsed && (NARROWEST..=*USUAL.end()).contains(&last.len()))
            && breaks::ends_with_known_name(last);
        let is_open = line.awaits_value()
            || line.content != Content::Typed
            || matches!(property.kind(), Kind::List(_) | Kind::Flags(_));
        self.wrapping.is_proven() || is_damaged || is_open && is_cut && !is_usual_end
    }
}
