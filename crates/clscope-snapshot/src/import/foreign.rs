//! Tells a report's lines from those of other tools, which have labels such as `Driver version` too.

use crate::clinfo::VALUE_COLUMN;

/// How far left of its usual column a value may start. Tabs make it vary.
const TOLERANCE: usize = 10;

/// Whether `line` is a shell's prompt, after which another command's output follows.
pub(super) fn is_prompt(line: &str) -> bool {
    let line = line.trim_ascii();
    let Some(at) = line.find(['$', '#', '%', '>', '❯']) else { return false };
    let (place, mut rest) = (line[..at].trim_start_matches("PS "), line[at..].chars());
    let (mark, next) = (rest.next(), rest.next());
    let is_one_word = |text: &str| !text.trim_end().contains(' ');
    if mark == Some('>') {
        return place.get(1..3) == Some(":\\");
    }
    let has_user = place.contains('@') && place.split(' ').count() <= 4;
    let is_folder = place.starts_with(['~', '/']) && is_one_word(place);
    next.is_none_or(|next| next == ' ') && (place.is_empty() || has_user || is_folder)
}

/// Where a report has its values, as far as it has been read.
#[derive(Default)]
pub(super) struct Layout {
    /// The column of the last value, if it was padded to line up with others.
    column: Option<usize>,
    /// The lines since then that were no part of the report.
    interruption: usize,
}

impl Layout {
    /// Notes a line that is no part of the report, and returns how many there have been in a row.
    pub(super) fn interrupt(&mut self) -> usize {
        self.interruption += 1;
        self.interruption
    }

    /// Notes a line of the report.
    pub(super) fn resume(&mut self) {
        self.interruption = 0;
    }

    /// Whether values line up, so that [`Self::admits`] can tell a foreign line.
    pub(super) fn has_columns(&self) -> bool {
        self.column.is_some()
    }

    /// Whether `line`, which has `rest` after a known label, is laid out like the lines before it.
    pub(super) fn admits(&mut self, line: &str, rest: &str) -> bool {
        let value = rest.trim_ascii_start();
        if value.is_empty() {
            return true;
        }
        let gap = &rest[..rest.len() - value.len()];
        let before = &line[..line.len() - value.len()];
        let column = before.bytes().fold(0usize, |column, byte| match byte {
            b'\t' => (column + 1).next_multiple_of(8),
            _ => column + 1,
        });
        let is_too_far_left = self.column.is_some_and(|usual| column + TOLERANCE < usual);
        if value.starts_with([':', '=', '|'])
            || is_too_far_left && (self.interruption > 0 || gap == " ")
        {
            self.interruption += 1;
            return false;
        }
        if gap != " " {
            self.column = (column + TOLERANCE >= VALUE_COLUMN).then_some(column.min(VALUE_COLUMN));
        }
        self.resume();
        true
    }
}

#[cfg(test)]
mod tests {
    use super::is_prompt;

    #[test]
    fn prompts_are_told_from_warnings_and_values() {
        let prompts =
            ["$ rocminfo", "me@box:~$", "[me@box src]$ ls", "~/a $ ls", "C:\\a>x", "# ls"];
        prompts.iter().for_each(|line| assert!(is_prompt(line), "{line}"));
        let others = ["#PLATFORMS 1", "commit #19", "load: 5% used", "<get: error -30>", "a@b.org"];
        others.iter().for_each(|line| assert!(!is_prompt(line), "{line}"));
    }
}
