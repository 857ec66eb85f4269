//! What a run finds. Errors and warnings are shown as they are made, and each only once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Write as _;

pub(crate) use clscope_report::Finding;
use clscope_report::{Location, Severity};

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

type Key = (Cow<'static, str>, String, Option<Location>, String);

#[derive(Default)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    numbers: HashMap<Key, usize>,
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

    /// Shows a finding, or counts it if it is a repeat. Returns its number.
    pub(crate) fn add(&mut self, finding: Finding) -> usize {
        let key = (
            finding.id.clone(),
            finding.title.clone(),
            finding.location.clone(),
            finding.subject.clone(),
        );
        if let Some(&number) = self.numbers.get(&key) {
            self.list[number].count += finding.count;
            return number;
        }
        // Notes wait for the summary, so as not to break into a program that is working.
        if self.is_short {
            tell(&finding.to_line());
        } else if finding.severity != Severity::Note && !self.is_silent {
            tell(&(finding.to_text(true, None) + "\n\n"));
        }
        self.numbers.insert(key, self.list.len());
        self.list.push(finding);
        self.list.len() - 1
    }

    /// Counts one more of the finding with this number.
    pub(crate) fn repeat(&mut self, number: usize) {
        self.list[number].count += 1;
    }

    pub(crate) fn into_list(self) -> Vec<Finding> {
        self.list
    }
}
