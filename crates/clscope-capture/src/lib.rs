//! Captured launches. Internal to clscope: nothing here is a stable interface, but the file is.
//!
//! The supervisor of `clscope run` puts [`records`] in a [`Writer`]. A [`Capture`] reads them back.
//! Its launches can then be listed, [`replay`]ed on a device in a worker process and compared with
//! what was saved, or one of them [`export`]ed as a C program.

mod code;
mod compare;
pub mod export;
mod file;
mod list;
pub mod records;
pub mod replay;
mod selection;
pub mod signature;

pub use code::{Changes, EditedSource, MOST_PROGRAM_BYTES, MOST_PROGRAM_FILES};
pub use file::{Capture, Entry, Error, Key, WriteError, Writer};
pub use list::Listing;
pub use selection::Selection;
