//! Preprocessing tokens, and where they stand.

use std::fmt::Display;
use std::rc::Rc;

use crate::error::{Error, Fault};

/// What sort of token it is. Keywords are names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are C's own terms")]
pub enum TokenKind {
    Name,
    Number,
    Character,
    String,
    Punctuator,
    /// A whole line that is left for the compiler, such as a `#pragma`.
    Directive,
    /// A literal that the compiler has yet to make from a macro of the device, with `#` or `##`.
    Deferred,
}

/// A place as a compiler would report it, after any `#line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// As it stands between the quotes of a `#line`.
    pub file: Rc<str>,
    /// From 1.
    pub line: u32,
    /// The byte in the line, from 1.
    pub column: u32,
}

impl Place {
    pub(crate) fn fault(&self, message: impl Display) -> Box<Fault> {
        let (file, message) = (self.file.to_string(), message.to_string());
        Box::new(Fault { file, line: self.line, column: self.column, message })
    }
}

/// One token of a program.
#[derive(Clone, Debug)]
pub struct Token {
    /// What sort it is.
    pub kind: TokenKind,
    /// Its spelling.
    pub text: Rc<str>,
    /// Where it was written. For a token of a macro's body, where the macro was used.
    pub place: Place,
    /// What `__LINE__` would be here: for a token of a macro's body, the line on which the use ends.
    pub(crate) end_line: u32,
    pub(crate) starts_line: bool,
    pub(crate) follows_space: bool,
    /// It comes out of a macro, so its neighbours may not be those that it was written with.
    pub(crate) is_expanded: bool,
    /// It was met inside the macro that it names, and is never expanded again.
    pub(crate) is_painted: bool,
    /// It was looked up as a macro, and the program has never defined or undefined it.
    pub(crate) was_scanned: bool,
}

impl Token {
    /// Whether it is spelled `text`.
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    /// Whether it is spelled as one of `texts`.
    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    /// Another token in this one's place.
    pub fn replaced(&self, kind: TokenKind, text: impl Into<Rc<str>>) -> Self {
        let (text, place) = (text.into(), self.place.clone());
        Self {
            kind,
            text,
            place,
            is_expanded: true,
            is_painted: false,
            was_scanned: false,
            ..*self
        }
    }

    /// An [`Error::Invalid`] at this token.
    pub fn invalid(&self, message: impl Display) -> Error {
        Error::Invalid(self.place.fault(message))
    }

    /// An [`Error::Unsupported`] at this token.
    pub fn unsupported(&self, message: impl Display) -> Error {
        Error::Unsupported(self.place.fault(message))
    }
}

/// The tokens as they were written, with one space for any gap.
pub(crate) fn spelling(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}

/// The tokens with a space between each two, so that none can run together.
pub fn spaced(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ")
}

/// Makes `text` fit to stand between double quotes.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}
