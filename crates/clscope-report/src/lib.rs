//! What clscope's commands report, and how it is printed.
//!
//! A [`Finding`] is one problem. A [`Document`] is a report's content, which prints as text, as
//! Markdown or as part of a [`page`]. The [`catalog`] describes each kind of finding.
//!
//! This crate calls no driver. It serves the `clscope` executable, and is not a stable interface.

#![forbid(unsafe_code)]

pub mod catalog;
pub mod document;
mod finding;
mod home;
mod location;
pub mod page;
pub mod sarif;
mod short;
mod spot;
pub mod stack;

pub use document::Document;
pub use finding::{Finding, Related, Severity};
pub use location::{KernelLocation, Location};
pub use stack::Frame;
