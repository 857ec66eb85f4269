//! What a build is given.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// All that a build reads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Source {
    /// The program's strings, joined.
    pub text: Vec<u8>,
    /// The file that they come from, for diagnostics and for `#include "..."`.
    pub path: Option<String>,
    /// The build options.
    pub options: String,
    /// Where relative paths start. By default that is the working directory.
    pub directory: PathBuf,
    /// Files by name or path, which are found before any on disk.
    pub headers: BTreeMap<String, Vec<u8>>,
}

impl Source {
    /// A program with no options and no headers.
    pub fn new(text: impl Into<Vec<u8>>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Sets the build options.
    #[must_use]
    pub fn with_options(self, options: impl Into<String>) -> Self {
        Self { options: options.into(), ..self }
    }

    /// Names the file that the text comes from.
    #[must_use]
    pub fn with_path(self, path: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..self }
    }
}
