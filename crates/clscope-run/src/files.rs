//! Reads the files that a program or its debug information names, which may be anything.

use std::path::Path;
use std::{fs, io};

use clscope_spec::text::bytes;

/// A plain file of up to `largest` bytes. Opening a pipe would wait for ever.
pub(crate) fn read(path: &Path, largest: u64) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        it if !it.is_file() => Err(io::Error::other("it is not a plain file")),
        it if it.len() > largest => {
            Err(io::Error::other(format!("it is larger than {}", bytes(largest))))
        }
        // Those of `/proc` claim to be empty, and reading one may never end.
        it if it.len() == 0 => Ok(Vec::new()),
        _ => fs::read(path),
    }
}
