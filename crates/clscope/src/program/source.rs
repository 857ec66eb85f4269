//! OpenCL C source, with the name that diagnostics give it.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use encoding_rs::{Encoding, UTF_8};

use super::options::Alias;
use crate::{Error, ErrorKind, Result};

/// OpenCL C text and its name. A string converts to one named `<source>`.
///
/// ```
/// use clscope::{Program, SourceFile};
/// # let context = clscope::Context::new(&clscope::devices()?[0])?;
///
/// let source = SourceFile::new("blur.cl", "kernel void blur() { radius; }");
/// let error = Program::build(&context, source, "").unwrap_err();
/// assert!(error.to_string().contains("--> blur.cl:1:22"));
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct SourceFile {
    pub(super) name: String,
    pub(super) text: Vec<u8>,
    /// Where its includes are looked for first.
    pub(super) folder: Option<PathBuf>,
}

impl SourceFile {
    /// Text that the program holds, as from `include_str!`. It need not be UTF-8.
    pub fn new(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        let mut text = text.into();
        // Compilers read no UTF-16, and skip UTF-8's mark only at the very start, where some drivers
        // put text of their own. Other bytes stay as they are: they may be in a string literal.
        if let Some((encoding, mark)) = Encoding::for_bom(&text) {
            text.drain(..mark);
            if encoding != UTF_8 {
                text = encoding.decode_without_bom_handling(&text).0.into_owned().into();
            }
        }
        Self { name: name.into(), text, folder: None }
    }

    /// Reads a file. A build finds the files that it includes beside it.
    ///
    /// Fails with [`ErrorKind::File`] when it cannot be read, is empty, or is not text.
    #[track_caller]
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let fault = match read_bounded(path).map(|text| Self::new(&name, text)) {
            Err(error) => format!("cannot read {name}: {error}"),
            Ok(file) if file.text.contains(&0) => format!("{name} is not text: it holds a NUL"),
            Ok(file) if file.text.trim_ascii().is_empty() => format!("{name} is empty"),
            Ok(file) => {
                let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
                return Ok(Self { folder: Some(folder.unwrap_or(".".as_ref()).into()), ..file });
            }
        };
        Err(Error::new(ErrorKind::File, fault))
    }

    /// The name in diagnostics, and for a header the name to include it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its bytes, without a byte-order mark. UTF-16 has become UTF-8.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The text for a driver. Drivers look for includes in the working folder before any other, so
    /// a header beside this file that has the name of one there is given its full path.
    pub(super) fn text_for_compiler(&self) -> Vec<u8> {
        let (Some(folder), Some(alias)) = (&self.folder, self.alias()) else {
            return self.text.clone();
        };
        let is_shadowed = |name: &str| {
            let (beside, working) = (folder.join(name), Path::new(name));
            beside.is_file()
                && working.is_file()
                && beside.canonicalize().ok() != working.canonicalize().ok()
        };
        let mut text = Vec::with_capacity(self.text.len());
        for line in self.text.split_inclusive(|&byte| byte == b'\n') {
            match quoted_include(line).filter(|(_, name)| is_shadowed(name)) {
                Some((at, _)) => {
                    text.extend([&line[..at], alias.for_compiler.as_bytes(), &line[at..]].concat())
                }
                None => text.extend(line),
            }
        }
        text
    }

    /// The full path of its folder, in a form that no path of the user's starts with.
    pub(super) fn alias(&self) -> Option<Alias> {
        let folder = self.folder.as_ref()?;
        let full = std::path::absolute(folder).ok()?;
        Some(Alias::new(format!("{}/./", full.to_str()?.trim_end_matches('/')), folder))
    }
}

/// The name in a line `#include "name"`, and where in the line it starts.
fn quoted_include(line: &[u8]) -> Option<(usize, &str)> {
    let directive = line.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start();
    let rest = directive.strip_prefix(b"include")?.trim_ascii_start().strip_prefix(b"\"")?;
    let name = rest.split(|&byte| byte == b'"').next()?;
    Some((line.len() - rest.len(), str::from_utf8(name).ok()?))
}

/// The bytes of a file, which may be a device with no end.
pub(super) fn read_bounded(path: &Path) -> std::io::Result<Vec<u8>> {
    use std::io::{ErrorKind, Read};

    const LARGEST: u64 = 64 << 20;
    let mut text = Vec::new();
    fs::File::open(path)?.take(LARGEST + 1).read_to_end(&mut text)?;
    if text.len() as u64 > LARGEST {
        return Err(std::io::Error::new(ErrorKind::FileTooLarge, "it is larger than 64 MiB"));
    }
    Ok(text)
}

impl From<String> for SourceFile {
    fn from(text: String) -> Self {
        Self::new("<source>", text)
    }
}

impl From<&str> for SourceFile {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for SourceFile {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&SourceFile> for SourceFile {
    fn from(file: &Self) -> Self {
        file.clone()
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SourceFile").field(&self.name).finish()
    }
}
