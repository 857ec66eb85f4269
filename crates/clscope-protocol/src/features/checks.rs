//! The messages of the default checks.

use clscope_spec::function::ObjectKind;
use serde::{Deserialize, Serialize};

/// What is doubtful about a call.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum ValidationRequest {
    /// A handle in this parameter is unknown, released or of another kind.
    Handle { parameter: usize, position: usize },
    /// No rule admits what `clSetKernelArg` was given.
    Argument,
    /// The object that is this argument of the launched kernel has been released.
    Binding { index: usize },
}

/// What to do about a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Verdict {
    /// Make the call.
    Forward,
    /// Make the call, and await the supervisor when it returns.
    Watch,
    /// Make the call, and take the handle for good from now on.
    Adopt,
    /// Make the call, and hold this argument of every such kernel to `rule` from now on.
    Expect { rule: Rule },
    /// Fail with this code, without calling the driver.
    Refuse { code: i32 },
}

/// What a kernel argument may be set to without asking again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Rule {
    /// Any value of this size.
    Value { size: u64 },
    /// A size, and no value.
    Local,
    /// A live object of this kind, or NULL if `nullable`.
    Object { kind: ObjectKind, nullable: bool },
}
