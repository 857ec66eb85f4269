//! Writes tokens out as source, each at the line and column where a compiler should report it.

use std::fmt::Write;
use std::iter;

use crate::preprocess::{Answers, DEFERRED_MACROS, Question};
use crate::token::{Place, Token, TokenKind};

/// A longer run of empty lines becomes a `#line`.
const MOST_EMPTY_LINES: u32 = 16;
/// Columns are kept up to here. Beyond, the padding would make a long line's text quadratic.
const WIDEST: usize = 1000;
/// These never run together with a neighbour.
const SEPARATORS: [&str; 8] = ["(", ")", "[", "]", "{", "}", ",", ";"];

/// Source that a compiler reports at the places of `tokens`.
pub fn print<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    let mut printer = Printer::default();
    for token in tokens.into_iter().filter(|token| !token.text.is_empty()) {
        printer.print(token);
    }
    printer.text + "\n"
}

/// One source for several devices, from the text for each and the answers that led to it.
pub fn select_by_device(texts: &[(&Answers, &str)]) -> String {
    if let [(_, first), others @ ..] = texts
        && others.iter().all(|(_, text)| text == first)
    {
        return (*first).to_owned();
    }
    let term = |(question, answer): (&Question, &String)| match question {
        Question::Condition(condition) => format!(" && !!({condition}) == {answer}"),
        Question::Expansion(name) => format!(" && {name} == {answer}"),
    };
    let mut whole = DEFERRED_MACROS.join("\n") + "\n#if 0\n";
    for (answers, text) in texts {
        whole += &format!("#elif 1{}\n{text}", answers.iter().map(term).collect::<String>());
    }
    whole + "#endif\n"
}

#[derive(Default)]
struct Printer<'a> {
    text: String,
    line: u32,
    line_start: usize,
    /// The furthest column of a token on this line of the original.
    furthest: u32,
    last: Option<&'a Token>,
}

impl<'a> Printer<'a> {
    fn print(&mut self, token: &'a Token) {
        self.reach_line(token);
        let wanted = token.place.column as usize;
        let is_apart = self.column() > 1 && self.last.is_some_and(|last| needs_space(last, token));
        let mut gap = usize::from(is_apart);
        // Where the line has grown, the rest of it starts afresh, so that columns stay right.
        // A directive before a `(` would keep a macro of the device from taking its arguments.
        let is_further = token.place.column > self.furthest && token.place.line == self.line;
        let is_new = is_further && !token.is_any(&SEPARATORS);
        if self.column() + gap > wanted && is_new && wanted <= WIDEST {
            self.mark(&token.place, false);
            gap = 0;
        }
        if is_new {
            self.furthest = token.place.column;
        }
        if wanted <= WIDEST {
            gap = gap.max(wanted.saturating_sub(self.column()));
        }
        self.text.extend(iter::repeat_n(' ', gap));
        self.text += &token.text;
        self.last = Some(token);
    }

    fn column(&self) -> usize {
        self.text.len() - self.line_start + 1
    }

    fn reach_line(&mut self, token: &Token) {
        let Place { file, line, .. } = &token.place;
        let Some(last) = self.last.filter(|last| last.place.file == *file) else {
            return self.mark(&token.place, true);
        };
        let needs_own_line =
            last.kind == TokenKind::Directive || token.kind == TokenKind::Directive;
        match line.checked_sub(self.line) {
            Some(ahead @ 1..=MOST_EMPTY_LINES) => {
                self.text.extend(iter::repeat_n('\n', ahead as usize));
                self.begin_line(*line);
            }
            Some(0) if !needs_own_line => {}
            // A macro's body goes on after an argument that stood on a later line.
            None if token.is_expanded && !needs_own_line => {}
            _ => self.mark(&token.place, false),
        }
    }

    fn mark(&mut self, Place { file, line, .. }: &Place, is_other_file: bool) {
        let _ = match is_other_file {
            true => write!(self.text, "\n#line {line} \"{file}\"\n"),
            false => write!(self.text, "\n#line {line}\n"),
        };
        self.begin_line(*line);
    }

    fn begin_line(&mut self, line: u32) {
        (self.line, self.line_start, self.furthest) = (line, self.text.len(), 0);
    }
}

fn needs_space(last: &Token, token: &Token) -> bool {
    let could_join = !last.is_any(&SEPARATORS) && !token.is_any(&SEPARATORS);
    // Tokens that touched in the source, with no empty macro between them, still stay apart.
    let end = last.place.column as usize + last.text.len();
    let touched = !last.is_expanded && !token.is_expanded && end == token.place.column as usize;
    token.follows_space || (could_join && !touched)
}
