//! Asks the drivers from child processes, so that one that crashes or hangs cannot take us along.
//!
//! A child is a copy of this process, or this executable again. It goes through the loader, as any program would, and
//! streams [`event::Event`]s, from which both sides assemble the same snapshot. On a healthy
//! machine that is all. Otherwise [`supervisor`] gives each driver in doubt a [`session`] of its
//! own, and [`outcome`] puts the pieces together.

mod address;
mod child;
mod event;
mod mishap;
mod outcome;
mod request;
mod session;
mod spinner;
mod supervisor;

pub(crate) use address::{Address, own_driver_command};
pub(crate) use child::serve;
pub(crate) use event::KernelCheck;
pub(crate) use mishap::{Ending, Mishap, Refusal};
pub(crate) use outcome::{Outcome, Placed};
pub use request::{Request, Scope};
pub(crate) use session::{Session, Terms, receive};
pub(crate) use spinner::spin_during;
pub(crate) use supervisor::examine;
pub use supervisor::{Probed, ask};

/// The first argument of a child. The second is its [`request::Order`].
pub(crate) const CHILD_MARKER: &str = "--internal-probe";
