//! Asks the drivers from worker processes, so that one that crashes or hangs costs only its answers.
//!
//! A worker goes through the loader, as any program would, and streams `Event`s, from which both
//! sides assemble the same snapshot. On a healthy machine that is all. Otherwise `supervisor` gives
//! each driver that may be at fault a `session` of its own, and `results` merges their answers.

mod address;
mod child;
mod event;
mod failure;
mod request;
mod results;
mod session;
mod spinner;
mod supervisor;

pub use address::{Address, with_own_driver};
pub(crate) use event::KernelCheck;
pub(crate) use failure::{DriverFailure, LoadFailure};
pub(crate) use request::ProbeTask;
pub use request::{Request, Scope};
pub(crate) use results::{IndexedPlatform, ProbeResults};
pub(crate) use session::Session;
pub(crate) use spinner::spin_during;
pub(crate) use supervisor::examine;
pub use supervisor::{Probed, ask};
