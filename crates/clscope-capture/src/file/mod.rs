//! A capture's file: a header, and then frames that are only ever appended.
//!
//! A frame refers only to earlier ones, so any beginning of a file is a capture too.

mod frame;
mod reader;
mod saved;
#[cfg(test)]
mod tests;
mod writer;

use std::io;

pub use self::frame::Key;
pub use self::reader::{Capture, Entry};
pub(crate) use self::saved::SavedLaunch;
pub use self::writer::{WriteError, Writer};

use crate::records::Offset;

/// The first byte and the line ending show a file that has been sent as text.
const MAGIC: &[u8; 18] = b"\x89clscope-capture\r\n";
/// The one that is written, and the highest that is read. It follows the magic, in two bytes.
const VERSION: u16 = 1;

/// Why a capture cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system has failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is a pipe, a folder or a device.
    #[error("it is not a regular file")]
    NotAFile,
    /// It does not begin as one.
    #[error("it is not a capture; `clscope run --capture FILE` makes one")]
    NotACapture,
    /// Its bytes have been converted.
    #[error(
        "it has been changed as if it were text; send it again as a binary file, or in an archive"
    )]
    Converted,
    /// It has this version.
    #[error(
        "it is a capture of version {0}, and this clscope reads up to {VERSION}; upgrade clscope"
    )]
    Newer(u16),
    /// The frame at this offset is wrong, in this way.
    #[error("it is damaged at byte {0}: {1}")]
    Damaged(Offset, String),
}

impl Error {
    pub(crate) fn damaged(offset: Offset, how: impl ToString) -> Self {
        Self::Damaged(offset, how.to_string())
    }
}
