//! Asks the drivers from a child process, so that one that crashes or hangs cannot take us along.
//!
//! The child is this executable again. It goes through the loader, as any program would, and
//! streams [`event::Event`]s, from which both sides assemble the same snapshot.

mod child;
mod event;
mod request;
mod supervisor;

pub(crate) use child::serve;
pub(crate) use request::{Request, Scope};
pub(crate) use supervisor::ask;

/// The first argument of a child. The second is its [`Request`].
pub(crate) const CHILD_MARKER: &str = "--internal-probe";
