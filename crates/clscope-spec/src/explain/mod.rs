//! What each status code means, and why a call returns it.
//!
//! ```
//! use clscope_spec::{ErrorCode, explain};
//!
//! let code = ErrorCode::INVALID_WORK_GROUP_SIZE;
//! assert!(explain::meaning(code).unwrap().contains("local size"));
//! let likeliest = explain::causes(code, "clEnqueueNDRangeKernel").next().unwrap();
//! assert!(likeliest.fix.starts_with("Round the global size up"));
//! ```

mod calls;
mod libraries;
mod message;
mod spelling;
mod tables;
#[cfg(test)]
mod tests;

use calls::Calls;
pub use libraries::{Library, LibraryCode};
pub use message::Message;
pub use spelling::{ParseCodeError, is_spelling_of, read_function, read_number};

use crate::ErrorCode;
use crate::function::Signature;
use crate::registry::{self, Constant};

/// What one name of a status code means.
#[derive(Debug)]
pub struct Explanation {
    /// The code's name in C, or its number if it has none.
    name: &'static str,
    /// A sentence or two.
    pub meaning: &'static str,
    /// For all calls, the most common first.
    pub causes: &'static [Cause],
}

/// One reason for an error. Both texts are whole sentences, with backticks around code.
#[derive(Debug)]
pub struct Cause {
    calls: &'static [Calls],
    /// What went wrong.
    pub problem: &'static str,
    /// What to do about it.
    pub fix: &'static str,
}

/// An explanation for each name of `code`. There is none for a code that nobody is known to use.
pub fn explanations(code: ErrorCode) -> impl Iterator<Item = &'static Explanation> {
    let find = |name: &str| tables::all().find(|explanation| explanation.name == name);
    let unnamed = if code.name().is_none() { find(&code.to_string()) } else { None };
    code.names().filter_map(find).chain(unnamed)
}

/// What `code` means under its usual name.
pub fn meaning(code: ErrorCode) -> Option<&'static str> {
    explanations(code).next().map(|explanation| explanation.meaning)
}

/// Why the function named `call` returns `code`, the most common cause first. There is none if it
/// is not known to return that code.
pub fn causes(code: ErrorCode, call: &str) -> impl Iterator<Item = &'static Cause> + use<> {
    let call = crate::function::signature(call);
    explanations(code)
        .flat_map(|explanation| explanation.causes)
        .filter(move |cause| call.is_some_and(|call| cause.applies_to(call)))
}

impl Explanation {
    /// The registry's entry, which has the name and what provides it.
    pub fn constant(&self) -> Option<&'static Constant> {
        registry::ERRORS.member(self.name)
    }
}

impl Cause {
    /// Whether `call` can fail for this reason.
    pub fn applies_to(&self, call: &Signature) -> bool {
        self.calls.iter().any(|calls| calls.contains(call))
    }

    /// Where it occurs, for people: names of calls, the usual ones first, and phrases such as
    /// `every call that takes a queue`.
    pub fn outline_of_calls(&self) -> Vec<&'static str> {
        self.calls.iter().flat_map(Calls::outline).collect()
    }
}
