//! What the user asks of `--sanitize`.

use std::collections::BTreeSet;
use std::fmt;

use clscope_capture::Selection;

/// One of the sanitizer's checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    /// Accesses that are outside their object, misaligned or forbidden.
    Memory,
    /// Reads of memory that nothing has written.
    Uninit,
    /// Data races between work-items.
    Race,
    /// Barriers that a group does not reach together.
    Barrier,
    /// Stores of a NaN or an infinity.
    Nan,
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Which checks to make, and on what.
#[derive(Clone, Debug)]
pub struct SanitizeOptions {
    /// At least one.
    pub checks: BTreeSet<Check>,
    /// The launches to check.
    pub selection: Selection,
}

impl SanitizeOptions {
    pub(crate) fn has(&self, check: Check) -> bool {
        self.checks.contains(&check)
    }
}
