//! A place in a program.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use clscope_spec::text::printable_lines;
use serde::{Deserialize, Serialize};

/// A place in the host's code. Without debug information it has no file and line.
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
            (Some(file), None, _) => f.write_str(file)?,
            (.., Some(module)) => {
                let name = Path::new(module).file_name().unwrap_or_default();
                write!(f, "{}+{offset:#x}", name.display())?;
            }
            _ => write!(f, "{offset:#x}")?,
        }
        self.function.as_ref().map_or(Ok(()), |function| write!(f, " in {function}"))
    }
}

/// A place in the source that a program has given to OpenCL, after any `#line` and `#include`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelLocation {
    /// None for a string that is no file's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Counted from 1.
    pub line: u32,
    /// The byte in the line, counted from 1.
    pub column: u32,
    /// The column after the expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_column: Option<u32>,
    /// The kernel or the helper that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// The text of the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// What to say under the expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl KernelLocation {
    /// What stands for the name of a source that is no file.
    pub const NO_FILE: &str = "<source>";

    /// The line's text before the expression, in it and after it, as a terminal may show it.
    pub(crate) fn source_parts(&self) -> Option<[Cow<'_, str>; 3]> {
        let (start, end) = (self.column.checked_sub(1)?, self.end_column?.checked_sub(1)?);
        let (before, rest) = self.source.as_ref()?.split_at_checked(start as usize)?;
        let (marked, after) = rest.split_at_checked(end.checked_sub(start)? as usize)?;
        Some([before, marked, after].map(printable_lines))
    }
}

/// As in `blur.cl:12:16 in row_sum`.
impl fmt::Display for KernelLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}",
            self.file.as_deref().unwrap_or(Self::NO_FILE),
            self.line,
            self.column
        )?;
        self.function.as_ref().map_or(Ok(()), |function| write!(f, " in {function}"))
    }
}
