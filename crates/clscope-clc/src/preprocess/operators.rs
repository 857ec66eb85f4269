//! The operators `#` and `##`.
//!
//! A compiler would have expanded the device's macros in an argument on its way to them, as in
//! `STRING(__OPENCL_VERSION__)`. Where that makes a literal, the work is left to the compiler.
//! Where it makes a name, which may be another macro's, the device is asked.

use std::rc::Rc;

use super::Preprocessor;
use super::questions::Question;
use crate::error::Result;
use crate::lexer;
use crate::token::{Token, TokenKind, escaped};

/// What the text of a [`TokenKind::Deferred`] token needs.
pub(crate) const DEFERRED_MACROS: [&str; 4] = [
    "#define CLSCOPE_STRING_(x) #x",
    "#define CLSCOPE_STRING(x) CLSCOPE_STRING_(x)",
    "#define CLSCOPE_PASTE_(x, y) x##y",
    "#define CLSCOPE_PASTE(x, y) CLSCOPE_PASTE_(x, y)",
];

impl Preprocessor<'_> {
    pub(super) fn stringify(&mut self, at: &Token, argument: &[Token]) -> Token {
        let (mut plain, mut deferred) = (String::from('"'), String::from('"'));
        for (position, token) in argument.iter().enumerate() {
            let space = if token.follows_space && position > 0 { " " } else { "" };
            let text = match token.kind {
                TokenKind::String | TokenKind::Character => &escaped(&token.text),
                _ => &*token.text,
            };
            plain.extend([space, text]);
            if self.is_device_macro(token) {
                deferred.extend([space, "\" CLSCOPE_STRING(", text, ") \""]);
            } else {
                deferred.extend([space, text]);
            }
        }
        let [plain, deferred] = [plain, deferred].map(|text| Rc::<str>::from(text + "\""));
        if plain == deferred {
            return at.replaced(TokenKind::String, plain);
        }
        self.deferred.insert(Rc::clone(&deferred), plain);
        at.replaced(TokenKind::Deferred, deferred)
    }

    pub(super) fn paste(&mut self, left: &Token, right: &Token) -> Result<Token> {
        let mut text = format!("{}{}", left.text, right.text);
        let (is_left_open, is_right_open) =
            (self.is_device_macro(left), self.is_device_macro(right));
        let makes_name = left.kind == TokenKind::Name && !is_left_open;
        if is_right_open && makes_name && right.kind == TokenKind::Name {
            if let Some(word) = self.questions.ask(Question::Expansion(right.text.to_string())) {
                text = format!("{}{word}", left.text);
            }
        } else if is_left_open || is_right_open {
            let call: Rc<str> = format!("CLSCOPE_PASTE({}, {})", left.text, right.text).into();
            self.deferred.insert(Rc::clone(&call), text.into());
            return Ok(left.replaced(TokenKind::Deferred, call));
        }
        match lexer::single_token(&text) {
            Some(kind) => Ok(left.replaced(kind, text)),
            None => {
                Err(left.invalid(format_args!("pasting gives `{text}`, which is not one token")))
            }
        }
    }

    /// What is between the quotes of a string, with the device's macros as they were written.
    pub(super) fn unquoted(&self, token: &Token) -> Option<String> {
        let text = self.deferred.get(&token.text).unwrap_or(&token.text);
        Some(text.strip_prefix('"')?.strip_suffix('"')?.to_owned())
    }

    /// Whether the device's compiler would have replaced this token by now.
    fn is_device_macro(&mut self, token: &Token) -> bool {
        let name = &token.text;
        match token.kind {
            TokenKind::Name if token.was_scanned && looks_predefined(name) => {
                self.questions.holds(format!("defined({name})")).unwrap_or(false)
            }
            kind => kind == TokenKind::Deferred,
        }
    }
}

/// The specification's macros have these forms. Asking about other names would cost most programs
/// that paste a probe.
fn looks_predefined(name: &str) -> bool {
    let is_capital = name.len() > 1 && name.starts_with(|first: char| first.is_ascii_uppercase());
    is_capital || name.starts_with('_') || name.starts_with("cl_") || name.starts_with("cles_")
}
