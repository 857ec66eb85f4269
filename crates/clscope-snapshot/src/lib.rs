//! A [`Snapshot`] of an OpenCL stack, and all that is made from one.
//!
//! A live machine and a saved file both become a snapshot, so every report works the same on
//! either. [`views`] turn it into a document or a page of [`clscope_report`]. [`json`] saves it,
//! and [`import`] reads it back, as it does clinfo's output.
//!
//! This crate calls no driver. It serves the `clscope` executable, and is not a stable interface.

#![forbid(unsafe_code)]

mod anonymize;
mod answers;
pub mod clinfo;
pub mod diff;
pub mod emulation;
pub mod import;
pub mod json;
mod literal;
pub mod names;
pub mod require;
mod selection;
mod snapshot;
pub mod views;

pub use anonymize::Owner;
pub use answers::{Answers, Fault};
pub use selection::{Selector, UnknownDevice};
pub use snapshot::{
    Device, DeviceRef, Failure, FailureKind, FormatSupport, Loader, Platform, Snapshot,
};
