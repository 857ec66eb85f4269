//! Writes tokens out as source, each on the line where a compiler should report it.

use std::fmt::Write;
use std::iter;

use crate::token::{Kind, Place, Token};

/// A longer run of empty lines becomes a `#line`.
const MOST_EMPTY_LINES: u32 = 16;
/// These never run together with a neighbour.
const SEPARATORS: [&str; 8] = ["(", ")", "[", "]", "{", "}", ",", ";"];

pub(crate) fn print(tokens: &[Token]) -> String {
    let mut printer = Printer::default();
    for token in tokens.iter().filter(|token| !token.text.is_empty()) {
        printer.print(token);
    }
    printer.text + "\n"
}

#[derive(Default)]
struct Printer<'a> {
    text: String,
    line: u32,
    line_start: usize,
    last: Option<&'a Token>,
}

impl<'a> Printer<'a> {
    fn print(&mut self, token: &'a Token) {
        self.reach_line(token);
        let column = self.text.len() - self.line_start + 1;
        let is_apart = self.last.is_some_and(|last| column > 1 && needs_space(last, token));
        let short = (token.place.column as usize).saturating_sub(column);
        self.text.extend(iter::repeat_n(' ', short.max(usize::from(is_apart))));
        self.text += &token.text;
        self.last = Some(token);
    }

    fn reach_line(&mut self, token: &Token) {
        let Place { file, line, .. } = &token.place;
        let Some(last) = self.last.filter(|last| last.place.file == *file) else {
            return self.mark(&token.place);
        };
        let needs_own_line = last.kind == Kind::Directive || token.kind == Kind::Directive;
        match line.checked_sub(self.line) {
            Some(ahead @ 1..=MOST_EMPTY_LINES) => {
                self.text.extend(iter::repeat_n('\n', ahead as usize));
                (self.line, self.line_start) = (*line, self.text.len());
            }
            Some(0) if !needs_own_line => {}
            // A macro's body goes on after an argument that stood on a later line.
            None if token.is_expanded && !needs_own_line => {}
            _ => self.mark(&token.place),
        }
    }

    fn mark(&mut self, place: &Place) {
        let _ = write!(self.text, "\n#line {} \"{}\"\n", place.line, place.file);
        (self.line, self.line_start) = (place.line, self.text.len());
    }
}

fn needs_space(last: &Token, token: &Token) -> bool {
    let could_join = !last.is_any(&SEPARATORS) && !token.is_any(&SEPARATORS);
    // Tokens that touched in the source, with no empty macro between them, still stay apart.
    let end = last.place.column as usize + last.text.len();
    let touched = !last.is_expanded && !token.is_expanded && end == token.place.column as usize;
    token.follows_space || (could_join && !touched)
}
