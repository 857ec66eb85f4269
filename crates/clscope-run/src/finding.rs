//! What a run finds. Errors and warnings are shown as they are made, and each only once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Write as _;

pub(crate) use clscope_report::Finding;
use clscope_report::{Location, Severity, stack};
use clscope_spec::text::printable;

use crate::policy::Policy;
use crate::report::Report;

/// The id of the note that has a successful build's warnings.
pub(crate) const BUILD_WARNING: &str = "build-warning";

/// `Some` finding. The message and the fix are format strings, each `notes` is an option or a list,
/// and the severity is `Error` unless it is given.
macro_rules! found {
    (
        id: $id:expr,
        $(severity: $severity:expr,)?
        $(subject: $subject:expr,)?
        message: $message:literal,
        $(notes: $notes:expr,)*
        $(fix: $fix:literal,)?
    ) => {
        Some(
            $crate::finding::Finding::new($id, format!($message))
                $(.severity($severity))?
                $(.subject($subject))?
                $(.notes($notes))*
                $(.fix(format!($fix)))?
        )
    };
}
pub(crate) use found;

/// Writes to standard error in one piece, as the program shares it. If that fails there is no one
/// left to tell.
pub(crate) fn tell(text: &str) {
    let mut stderr = std::io::stderr();
    let plain = anstream::AutoStream::choice(&stderr) == anstream::ColorChoice::Never;
    let text = if plain { anstream::adapter::strip_str(text).to_string() } else { text.to_owned() };
    let _ = stderr.write_all(text.as_bytes());
}

/// A finding on one line. Only a note has not had its message shown already.
pub(crate) fn brief(finding: &Finding) -> String {
    // A compiler's warnings say little without their lines.
    if finding.id == BUILD_WARNING {
        return finding.to_text(true, None) + "\n\n";
    }
    let mut rest = String::new();
    let in_kernel = finding.kernel_location.as_ref().map(ToString::to_string);
    if let Some(place) = in_kernel.or(stack::describe(&finding.stack)).or(finding.place()) {
        rest += &format!(" at {place}");
    }
    if finding.count > 1 {
        rest += &format!(", {} times", finding.count);
    }
    if finding.severity == Severity::Note {
        rest += &format!(": {}", finding.message);
    }
    format!("{}{}\n", finding.headline(true), printable(&rest))
}

/// What the findings of one mistake share, by whichever callers it is reached.
#[derive(PartialEq, Eq, Hash)]
struct Mistake {
    id: Cow<'static, str>,
    title: String,
    location: Option<Location>,
    subject: String,
    // A finding must not vanish into the count of one that is milder, or that is left out.
    severity: Severity,
    is_allowed: bool,
}

/// Of the findings with one title at one place, so many are shown in full, and later ones on a line each.
const MOST_IN_FULL: usize = 3;
/// Any further stack of one mistake counts towards the last of these.
const MOST_STACKS: usize = 64;

#[derive(Default)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    /// The numbers of each mistake's findings, one for each stack.
    numbers: HashMap<Mistake, Vec<usize>>,
    /// How many have been shown with each title at each place.
    shown: HashMap<(String, Option<Location>), usize>,
    policy: Policy,
    /// How many are errors that the policy does not allow.
    errors: usize,
    is_silent: bool,
    is_short: bool,
}

impl Findings {
    /// They are kept, and not shown.
    pub(crate) fn silent() -> Self {
        Self { is_silent: true, ..Self::default() }
    }

    /// With `is_short` each is shown at once, on one line.
    pub(crate) fn shown(is_short: bool) -> Self {
        Self { is_short, ..Self::default() }
    }

    pub(crate) fn under(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    pub(crate) fn all(&self) -> &[Finding] {
        &self.list
    }

    pub(crate) fn errors(&self) -> usize {
        self.errors
    }

    /// Shows a finding, or counts it if it is a repeat. Returns its number.
    pub(crate) fn add(&mut self, mut finding: Finding) -> usize {
        let is_allowed = self.policy.allowing(&finding).is_some();
        let mistake = Mistake {
            id: finding.id.clone(),
            title: finding.title.clone(),
            location: finding.location.clone(),
            subject: finding.subject.clone(),
            severity: finding.severity,
            is_allowed,
        };
        finding.severity = self.policy.severity(&finding);
        let numbers = self.numbers.entry(mistake).or_default();
        let own = stack::own_frames(&finding.stack);
        // A call in which a program has probed something is one note, whoever has wanted to know.
        let is_alike = |number: &&usize| {
            finding.severity == Severity::Note
                || stack::own_frames(&self.list[**number].stack) == own
        };
        // Leaks come grouped by their stacks already.
        let earlier = if finding.is_leak() { &[] } else { &numbers[..] };
        if let Some(&number) = earlier.iter().find(is_alike).or(earlier.get(MOST_STACKS - 1)) {
            self.list[number].count += finding.count;
            return number;
        }
        self.errors += usize::from(finding.severity == Severity::Error && !is_allowed);
        // Notes wait for the summary, so as not to break into a program that is working.
        let waits = finding.severity == Severity::Note || finding.is_leak();
        if self.is_short && !is_allowed {
            tell(&finding.to_line());
        } else if !(waits || is_allowed || self.is_silent) {
            let shown =
                self.shown.entry((finding.title.clone(), finding.location.clone())).or_default();
            *shown += 1;
            let is_in_full = *shown <= MOST_IN_FULL;
            // Only a finding in a kernel says how many it stands for: "and 23 more".
            if finding.work_item.is_some() {
                finding.count_when_shown = finding.count;
            }
            tell(&if is_in_full { finding.to_text(true, None) + "\n\n" } else { brief(&finding) });
        }
        numbers.push(self.list.len());
        self.list.push(finding);
        self.list.len() - 1
    }

    /// Counts one more of the finding with this number.
    pub(crate) fn repeat(&mut self, number: usize) {
        self.list[number].count += 1;
    }

    pub(crate) fn add_to(&self, report: &mut Report) {
        report.findings = self.list.clone();
        self.policy.apply(report);
    }
}

#[cfg(test)]
mod tests {
    use clscope_report::{Finding, Frame, Location, Severity};

    use super::{Findings, MOST_STACKS};
    use crate::policy::Policy;

    /// A mistake in a helper, which is called from this line.
    fn called_from(line: usize) -> Finding {
        let at = |file: &str, line| {
            let location = Location {
                file: Some(file.into()),
                line: Some(line as u32),
                ..Location::default()
            };
            Frame { location, external: false }
        };
        let stack = vec![at("helper.c", 1), at("main.c", line)];
        Finding {
            location: Some(stack[0].location.clone()),
            stack,
            ..Finding::new("failed-call", "")
        }
    }

    #[test]
    fn an_error_is_not_counted_among_those_that_are_allowed() {
        let rule = |line| format!("failed-call@main.c:{line}").parse().unwrap();
        let allow = (1..=MOST_STACKS).map(rule).collect();
        let mut findings = Findings::silent().under(Policy { allow, ..Policy::default() });
        for line in 1..=MOST_STACKS + 1 {
            findings.add(called_from(line));
        }
        assert_eq!(findings.errors(), 1);
    }

    #[test]
    fn a_warning_is_not_counted_as_a_repeat_of_a_note() {
        let mut findings = Findings::silent();
        for severity in [Severity::Note, Severity::Warning, Severity::Note] {
            findings.add(called_from(1).severity(severity));
        }
        let counts = Vec::from_iter(findings.all().iter().map(|it| (it.severity, it.count)));
        assert_eq!(counts, [(Severity::Note, 2), (Severity::Warning, 1)]);
    }
}
