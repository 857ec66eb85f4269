//! Preprocessing tokens, and where they stand.

use std::fmt::{self, Display};
use std::rc::Rc;

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Number,
    Character,
    String,
    Punctuator,
    /// A whole line that is left for the compiler, such as a `#pragma`.
    Directive,
}

/// A place as a compiler would report it, after any `#line`.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// As it stands between the quotes of a `#line`.
    pub(crate) file: Rc<str>,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) text: Rc<str>,
    pub(crate) place: Place,
    pub(crate) starts_line: bool,
    pub(crate) follows_space: bool,
    /// It comes out of a macro, so its neighbours may not be those that it was written with.
    pub(crate) is_expanded: bool,
    /// It was met inside the macro that it names, and is never expanded again.
    pub(crate) is_painted: bool,
}

impl Token {
    pub(crate) fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    pub(crate) fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    /// Another token in this one's place.
    pub(crate) fn replaced(&self, kind: Kind, text: impl Into<Rc<str>>) -> Self {
        Self { kind, text: text.into(), is_expanded: true, is_painted: false, ..self.clone() }
    }

    pub(crate) fn invalid(&self, fault: impl Display) -> Error {
        Error::Invalid(format!("{}: {fault}", self.place))
    }

    pub(crate) fn unsupported(&self, fault: impl Display) -> Error {
        Error::Unsupported(format!("{}: {fault}", self.place))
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
pub(crate) fn spaced(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ")
}

/// Makes `text` fit to stand between double quotes.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
}
