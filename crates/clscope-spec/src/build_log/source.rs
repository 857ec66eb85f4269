//! Finds the source line that a diagnostic points at.

use std::ops::Range;

use encoding_rs::UTF_8;

use super::SourceLocation;
use crate::source_map::SourceMap;

/// Where the text of a program comes from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// The name given to [`parse`](super::parse).
    pub name: &'a str,
    /// The bytes that the driver compiled.
    pub text: &'a [u8],
    /// Gives the bytes of an included file. The path comes from a driver, so it may be anything.
    pub include: &'a dyn Fn(&str) -> Option<Vec<u8>>,
}

/// A line of source, and the part of it to underline.
pub(super) struct Excerpt {
    pub(super) text: String,
    pub(super) span: Range<usize>,
}

impl Sources<'_> {
    /// The bytes of the line that a compiler calls line `number` of `file`.
    pub fn line(&self, file: &str, number: usize) -> Option<Vec<u8>> {
        let in_text = |name, text: &[u8]| find_line(name, text, file, number).map(<[u8]>::to_vec);
        in_text(self.name, self.text).or_else(|| {
            let included = (self.include)(file)?;
            // The compiler may have been given the file without its `#line` directives.
            in_text(file, &included).or_else(|| nth_line(&included, number).map(<[u8]>::to_vec))
        })
    }

    pub(super) fn excerpt(&self, location: &SourceLocation) -> Option<Excerpt> {
        Some(Excerpt::new(&self.line(&location.file, location.line)?, location.column))
    }
}

impl Excerpt {
    fn new(line: &[u8], column: Option<usize>) -> Self {
        let indent = line.len() - line.trim_ascii_start().len();
        let start = column.map_or(indent, |column| column.saturating_sub(1).min(line.len()));
        let decode = |bytes| UTF_8.decode_without_bom_handling(bytes).0;
        let (before, after) = (decode(&line[..start]), decode(&line[start..]));
        let width = match column {
            Some(_) => token_length(&after),
            None => after.len(),
        };
        Self { span: before.len()..before.len() + width, text: format!("{before}{after}") }
    }
}

/// The line of `text` that a compiler would call `line` of `file`, following `#line` directives.
fn find_line<'t>(name: &str, text: &'t [u8], file: &str, line: usize) -> Option<&'t [u8]> {
    nth_line(text, SourceMap::new(name, text).find(file, line)?)
}

fn nth_line(text: &[u8], number: usize) -> Option<&[u8]> {
    Some(text.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)?.trim_ascii_end())
}

/// The length of the word, the quoted text or else the character that starts `text`.
fn token_length(text: &str) -> usize {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    match text.chars().next() {
        Some(first) if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        Some('"') => text[1..].find('"').map_or(1, |inner| inner + 2),
        Some(first) => first.len_utf8(),
        None => 0,
    }
}
