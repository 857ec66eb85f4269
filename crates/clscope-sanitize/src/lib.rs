//! Rewrites OpenCL C so that a kernel checks itself. Internal to clscope, and it calls no driver.
//!
//! Each pointer gets an *object* beside it, which says what it came from. Each access is tested
//! against that, and is left out if it is bad. The code that the tests call is in `device`. A
//! kernel writes what it finds to a report, which [`Report`] reads.
//!
//! `clscope_protocol::sanitize` describes the hidden arguments, which the host has to set.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
#![forbid(unsafe_code)]

mod analysis;
mod device;
mod inline;
mod program;
mod report;
mod rewrite;
mod settings;
mod sites;

pub use program::{Sanitized, sanitize};
pub use report::{Fault, FaultKind, Other, Report};
pub use rewrite::{Effect, ParameterEffect, effects};
pub use settings::{Checks, Settings};
pub use sites::{Action, Site, SiteId, Sites};
