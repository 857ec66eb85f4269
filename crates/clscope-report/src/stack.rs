//! A call stack, and which of its frames are worth a reader's time.

use serde::{Deserialize, Serialize};

use crate::Location;

/// One function on a call stack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// Where in it the call is.
    #[serde(flatten)]
    pub location: Location,
    /// It is not the user's code, but a binding's, a wrapper's or a runtime's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub external: bool,
}

/// The user's own frames, by which stacks are told apart. Each stands once, however deep a
/// recursion has gone.
pub fn own_frames(stack: &[Frame]) -> Vec<&Location> {
    let mut own = Vec::new();
    for frame in stack.iter().filter(|frame| !frame.external) {
        if !own.contains(&&frame.location) {
            own.push(&frame.location);
        }
    }
    own
}

/// Up to `most` of the user's frames after the first. Where some have lines, it is only those.
pub fn callers(stack: &[Frame], most: usize) -> Vec<&Location> {
    let mut callers: Vec<_> = own_frames(stack).into_iter().skip(1).collect();
    if callers.iter().any(|caller| caller.line.is_some()) {
        callers.retain(|caller| caller.line.is_some());
    }
    callers.truncate(most);
    callers
}

/// The first frame and its caller, as in `util.c:5 in make, from blur.c:12 in main`.
pub fn describe(stack: &[Frame]) -> Option<String> {
    let caller = callers(stack, 1).first().map(|caller| format!(", from {caller}"));
    Some(format!("{}{}", stack.first()?.location, caller.unwrap_or_default()))
}
