//! The rules of `--fail`, as the interposer applies them.

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

/// The name of the file in which all processes count the calls that each [`Failure`] covers: one
/// word a rule.
pub const TALLY_FILE: &str = "tally";

/// Which calls are to fail, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The function.
    pub function: Function,
    /// Its error code, or 0 if it can only return NULL.
    pub code: i32,
    /// Which of the covered calls fails, from 1. Without it they all do.
    pub nth: Option<u64>,
    /// It covers only the calls from one place, which the supervisor can tell by their stacks.
    pub has_place: bool,
    /// The call is made after all, and only the status that it returns is false.
    pub is_feigned: bool,
}
