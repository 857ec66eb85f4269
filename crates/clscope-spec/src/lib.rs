//! The facts of OpenCL: errors, properties, enums, functions and image formats.
//!
//! This crate does no I/O and calls no driver. It serves the other clscope crates: only what
//! `clscope` re-exports is a stable interface.
//!
//! Names and numbers are generated from the Khronos registry ([`registry`]). What the registry
//! lacks, such as a property's type and unit, is written once, as a row in [`info`].

#![forbid(unsafe_code)]

pub mod argument;
pub mod build_log;
pub mod build_options;
pub mod cl;
mod error_code;
pub mod explain;
pub mod function;
mod image_format;
mod image_type;
pub mod info;
pub mod launch;
pub mod object;
pub mod pixel;
mod property;
pub mod registry;
pub mod source_map;
pub mod text;
pub mod value;
mod version;

pub use error_code::ErrorCode;
pub use image_format::ImageFormat;
pub use image_type::ImageType;
pub use property::{Key, Link, Object, Property, Section, Unit};
pub use registry::{Provider, enums, flags};
pub use value::{Kind, Value};
pub use version::Version;
