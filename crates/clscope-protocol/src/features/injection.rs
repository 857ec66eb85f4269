//! The rules of `--fail`, as the interposer applies them.

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::message::messages;

messages!(Injection, IsAtPlace => bool, Injected, Feigned);

/// The rules. Of two that pick one call, the first stands. Each has the shared counter of its
/// index, for the calls that it has covered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injection(pub Vec<Failure>);

/// Asks whether a stack leads to a rule's place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IsAtPlace {
    /// The rule's index.
    pub rule: usize,
    /// The return addresses, innermost first.
    pub stack: Vec<u64>,
}

/// Attached to a call that the rule with this index has kept from being made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injected(pub usize);

/// A call has been given a false status by the rule with this index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feigned(pub usize);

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
