//! The form of an explanation.

use clscope_spec::ErrorCode;

use crate::checks::case::Case;
use crate::finding::Finding;

/// The code that the specification gives to a broken condition, and the test for it. A rule looks
/// for its parameters by name, so it serves every function that has them.
pub(super) type Rule = (ErrorCode, fn(&Case) -> Option<Finding>);
