//! The reference, against values worked out on paper.
