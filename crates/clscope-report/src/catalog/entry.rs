//! The form of an entry, and the macro in which the tables are written.

use super::Example;
use crate::Severity;

/// One kind of finding. Its texts are sentences, with backticks around code.
#[derive(Debug)]
pub struct Entry {
    /// As in [`Finding::id`](crate::Finding::id).
    pub id: &'static str,
    /// What it usually is. A single finding may be milder or graver.
    pub severity: Severity,
    /// What is wrong, in one sentence.
    pub summary: &'static str,
    /// What else is worth knowing. It may be empty.
    pub details: &'static str,
    /// What to do. It may be empty.
    pub fix: &'static str,
    /// The flag without which it is not looked for, or else empty.
    pub needs: &'static str,
    /// The flags under which the example shows it, where `needs` is not enough.
    pub(super) example_flags: &'static str,
    /// The example's OpenCL C and its host code. See [`Example`] for their form.
    pub(super) kernel: &'static str,
    pub(super) host: &'static str,
}

impl Entry {
    pub(super) const BLANK: Self = Self {
        id: "",
        severity: Severity::Error,
        summary: "",
        details: "",
        fix: "",
        needs: "",
        example_flags: "",
        kernel: "",
        host: "",
    };

    /// None where the cause is not in a few lines of code.
    pub fn example(&self) -> Option<Example> {
        let flags = if self.example_flags.is_empty() { self.needs } else { self.example_flags };
        Example::from_diffs(self.kernel, self.host, flags)
    }
}

/// Defines `ENTRIES`. Each is a severity, an id, and those fields of [`Entry`] that are not empty.
macro_rules! entries {
    ($($severity:ident $id:literal { $($field:ident: $text:expr,)* })*) => {
        pub(super) const ENTRIES: &[$crate::catalog::Entry] = &[$(
            $crate::catalog::Entry {
                id: $id,
                severity: $crate::Severity::$severity,
                $($field: $text,)*
                ..$crate::catalog::Entry::BLANK
            },
        )*];
    };
}

pub(super) use entries;
