//! Compilers' build logs: [`parse`] reads the diagnostics in one, and [`render`] shows them at
//! their source lines.

mod parse;
mod render;
mod source;
#[cfg(test)]
mod tests;

use std::fmt;

pub use parse::parse;
pub use render::{Style, render};
pub use source::Sources;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The build cannot succeed.
    Error,
    /// The code is suspect.
    Warning,
    /// More about another diagnostic.
    Note,
}

/// A place in OpenCL C source, as the compiler counts it: `#line` directives apply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SourceLocation {
    /// The name of the program's source, or the path of an included file.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The byte in the line, from 1.
    pub column: Option<usize>,
}

/// One message of a compiler or a linker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// The compiler's words.
    pub message: String,
    /// Where it applies. Linkers name no place.
    pub location: Option<SourceLocation>,
    /// The `#include` lines that lead to it, outermost first, where the compiler tells them.
    pub included_from: Vec<SourceLocation>,
    /// Macro expansions, candidate functions and the like.
    pub notes: Vec<Diagnostic>,
    /// The compiler's own quote of the source, for when that cannot be found.
    quote: String,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}
