//! A [`Snapshot`] of an OpenCL stack, and all that is made from one.
//!
//! A live machine and a saved file both become a snapshot, so every report works the same on
//! either. [`views`] turn it into a [`Document`], which prints as text or Markdown, or into a
//! [`page`]. [`json`] saves and reads it.
//!
//! This crate calls no driver. It serves the `clscope` executable, and is not a stable interface.

#![forbid(unsafe_code)]

mod anonymize;
mod answers;
pub mod clinfo;
pub mod diff;
pub mod document;
mod finding;
pub mod import;
pub mod json;
mod literal;
pub mod names;
pub mod page;
pub mod play;
pub mod require;
mod selection;
mod snapshot;
pub mod views;

pub use anonymize::Owner;
pub use answers::{Answers, Fault};
pub use document::Document;
pub use finding::{Finding, Severity};
pub use selection::{Selector, UnknownDevice};
pub use snapshot::{
    Device, DeviceRef, Failure, FailureKind, FormatSupport, Loader, Platform, Snapshot,
};
