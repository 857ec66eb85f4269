//! clinfo's formats: one table of its labels and styles.

#![expect(dead_code, reason = "the readers need only a part of the table")]

mod gate;
pub(crate) mod row;
pub(crate) mod table;
pub(crate) mod words;

pub use gate::Subject;

/// Where values start, after the label.
pub(crate) const VALUE_COLUMN: usize = 50;
