//! A place in a program.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// One frame of a stack. Without debug information it has no file and line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    /// The source file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// Demangled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// The executable or library.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    /// The return address, within the module.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
}

/// As in `src/blur.c:88 in apply_blur`, or `libblur.so+0x1a2b`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.offset.unwrap_or(0);
        match (&self.file, self.line, &self.module) {
            (Some(file), Some(line), _) => write!(f, "{file}:{line}")?,
            (.., Some(module)) => {
                let name = Path::new(module).file_name().unwrap_or_default();
                write!(f, "{}+{offset:#x}", name.display())?;
            }
            _ => write!(f, "{offset:#x}")?,
        }
        self.function.as_ref().map_or(Ok(()), |function| write!(f, " in {function}"))
    }
}
