//! The lines that close a run's output on standard error.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use clscope_report::{Severity, stack};
use clscope_spec::text::{counted, listed, printable};

use crate::checks::leaked_amount;
use crate::ending::signal_name;
use crate::finding::{self, BUILD_WARNING, Finding, brief};
use crate::report::{Report, total};
use crate::symbols::{advice_on_lines, file_name};

/// A program that probes a device thoroughly earns dozens.
const MOST_NOTES: usize = 5;
const MOST_REPEATED: usize = 10;
const MOST_LEAKS: usize = 4;
const MOST_MODULES_WITHOUT_LINES: usize = 3;

impl Report {
    /// Shows the leaks, the advice, the notes, the counts of repeats, and the totals.
    pub fn print_summary(&self) {
        let (leaks, others): (Vec<_>, Vec<_>) = self.findings.iter().partition(|it| it.is_leak());
        let is_note = |finding: &&Finding| finding.severity == Severity::Note;
        let (advice, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|it| it.lost_ns.is_some());
        let (mut notes, shown): (Vec<_>, Vec<_>) = others.into_iter().partition(is_note);
        notes.sort_by_key(|note| note.id != BUILD_WARNING);
        let has_recurred = |it: &&Finding| it.is_repeated() && it.count > it.count_when_shown;
        let repeated: Vec<_> = shown.into_iter().filter(has_recurred).collect();
        let mut text = leak_summary(leaks).unwrap_or_default();
        text.extend(advice.into_iter().filter(is_note).map(|it| it.to_text(true, None) + "\n\n"));
        for (all, most, noun) in
            [(notes, MOST_NOTES, "more note"), (repeated, MOST_REPEATED, "more repeated finding")]
        {
            text.extend(all.iter().take(most).copied().map(brief));
            if let Some(rest @ 1..) = all.len().checked_sub(most) {
                text += &format!("and {}, which --report lists\n", counted(rest, noun));
            }
        }
        text.extend(self.unused_rules().chain(self.missing_lines()).chain(self.next_step()));
        text.extend(self.capture.iter().map(|it| format!("clscope: {it}\n")));
        if self.is_attached() {
            text += &format!("clscope: {}\n", self.totals());
        }
        finding::tell(&text);
    }

    pub(crate) fn unused_rules(&self) -> impl Iterator<Item = String> {
        let unused = self.allowed.iter().filter(|it| it.findings == 0 && !self.running);
        unused
            .map(|it| format!("clscope: the rule `{}` has allowed nothing\n", printable(&it.rule)))
    }

    /// How to get lines for the errors and warnings that have none.
    fn missing_lines(&self) -> impl Iterator<Item = String> {
        let shown = self.findings.iter().filter(|finding| finding.severity != Severity::Note);
        let modules = shown.filter_map(|finding| finding.location.as_ref()?.module.as_ref());
        let modules = BTreeSet::from_iter(modules.map(Path::new));
        modules.into_iter().take(MOST_MODULES_WITHOUT_LINES).filter_map(|module| {
            let help = format!("for lines in {}, {}", file_name(module), advice_on_lines(module)?);
            Some(format!("help: {}\n", printable(&help)))
        })
    }

    /// The totals, and how the program ended.
    pub(crate) fn outcome(&self) -> String {
        let totals =
            if self.is_attached() { self.totals() } else { "No OpenCL call was seen".into() };
        let ending = match self.signal {
            _ if self.running => "was still running".to_owned(),
            Some(signal) => format!("was ended by {}", signal_name(signal)),
            None => format!("exited with status {}", self.exit),
        };
        format!("{totals}. The program {ending}.")
    }

    fn totals(&self) -> String {
        let calls = counted(total(self.calls.values().map(|calls| calls.count)), "OpenCL call");
        let tally = |severity: Severity| {
            let count = self.findings.iter().filter(|finding| finding.severity == severity).count();
            (count > 0).then(|| counted(count, &severity.to_string()))
        };
        let found: Vec<_> = [Severity::Error, Severity::Warning, Severity::Note]
            .into_iter()
            .filter_map(tally)
            .collect();
        let found = match (found.is_empty(), total(self.allowed.iter().map(|it| it.findings))) {
            (true, 0) => "no findings".into(),
            (true, allowed) => format!("no findings ({allowed} allowed)"),
            (false, 0) => listed(found, "and"),
            (false, allowed) => format!("{} ({allowed} more allowed)", listed(found, "and")),
        };
        let sanitized = self.sanitize.as_ref().map_or(String::new(), |it| format!("{it}, "));
        match self.processes.len() {
            1 => format!("{calls}, {sanitized}{found}"),
            processes => format!("{calls} in {processes} processes, {sanitized}{found}"),
        }
    }
}

/// One leak in full, or of several the largest on a line each.
fn leak_summary(mut leaks: Vec<&Finding>) -> Option<String> {
    if let [only] = leaks[..] {
        return Some(only.to_text(true, None) + "\n\n");
    }
    leaks.sort_by_key(|leak| Reverse((leak.bytes, leak.count)));
    let count = total(leaks.iter().map(|leak| leak.count));
    let size = total(leaks.iter().filter_map(|leak| leak.bytes));
    let head = Finding::new(Finding::LEAK, "")
        .severity(leaks.iter().map(|leak| leak.severity).max()?)
        .title(format!("{} leaked", leaked_amount(count, "object", size)));
    let mut text = head.headline(true) + "\n";
    // A line that says "and 1 more" would take as much room as that one.
    let shown = if leaks.len() == MOST_LEAKS + 1 { leaks.len() } else { MOST_LEAKS };
    for leak in leaks.iter().take(shown) {
        let noun = leak.object.as_deref().unwrap_or("object");
        let what =
            printable(&leaked_amount(leak.count, noun, leak.bytes.unwrap_or(0))).into_owned();
        let place = stack::describe(&leak.stack).map(|place| format!(" made at {place}"));
        text += &format!("   = {what}{}\n", printable(&place.unwrap_or_default()));
    }
    if let Some(rest @ 1..) = leaks.len().checked_sub(shown) {
        text += &format!("   = and those of {rest} more places, which --report lists\n");
    }
    Some(text + "\n")
}
