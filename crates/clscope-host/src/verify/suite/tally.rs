//! Counts a check's right and wrong values.

use std::fmt::Display;

use super::outcome::{CheckOutcome, Mismatch, Picture, Wrong};

/// How many wrong values are put into words, besides the first of each operation.
const EXAMPLES: usize = 3;

#[derive(Default)]
pub(crate) struct Tally {
    found: Wrong,
    operation: Option<&'static str>,
}

impl Tally {
    /// Says which of a check's operations the next values come from.
    pub(crate) fn about(&mut self, operation: &'static str) -> &mut Self {
        self.operation = Some(operation);
        self
    }

    pub(crate) fn count(&mut self, is_right: bool, describe: impl FnOnce() -> Mismatch) {
        let found = &mut self.found;
        found.compared += 1;
        if is_right {
            return;
        }
        found.wrong += 1;
        let is_new_operation = self.operation.is_some_and(|it| found.operations.insert(it.into()));
        if is_new_operation || found.mismatches.len() < EXAMPLES {
            found.mismatches.push(describe());
        }
    }

    pub(crate) fn equal<T: PartialEq + Display>(
        &mut self,
        expected: T,
        actual: T,
        what: impl FnOnce() -> String,
    ) {
        self.count(expected == actual, || Mismatch::new(what(), &expected, &actual));
    }

    /// Compares slices of one length. `what` names the element with an index.
    pub(crate) fn all_equal<T: PartialEq + Display>(
        &mut self,
        expected: &[T],
        actual: &[T],
        what: impl Fn(usize) -> String,
    ) {
        for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
            self.equal(expected, actual, || what(index));
        }
    }

    pub(crate) fn illustrate(&mut self, picture: Picture) {
        self.found.picture = Some(picture);
    }
}

impl From<Tally> for CheckOutcome {
    fn from(Tally { found, .. }: Tally) -> Self {
        if found.wrong == 0 { Self::Passed } else { Self::Wrong(found) }
    }
}
