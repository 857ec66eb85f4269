//! A macro's definition, and the operators `#` and `##`.

use std::cell::Cell;
use std::rc::Rc;

use super::directives::macro_name;
use crate::error::Result;
use crate::lexer;
use crate::token::{Kind, Token, escaped, spelling};

pub(super) struct Macro {
    /// None unless it is called like a function.
    pub(super) parameters: Option<Vec<Rc<str>>>,
    /// The last parameter takes all remaining arguments.
    pub(super) is_variadic: bool,
    pub(super) body: Vec<Token>,
    /// Its expansion is being read.
    pub(super) is_active: Cell<bool>,
}

impl Macro {
    /// Gives the name too. `operands` is what follows the `define` at `at`.
    pub(super) fn parse(at: &Token, operands: &[Token]) -> Result<(Rc<str>, Self)> {
        let name = macro_name(at, operands)?;
        let malformed = || at.invalid(format_args!("macro `{}` is malformed", name.text));
        let mut body = &operands[1..];
        let (mut parameters, mut is_variadic) = (None, false);
        if body.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let close = body.iter().position(|token| token.is(")")).ok_or_else(malformed)?;
            parameters = Some(parameter_names(&body[1..close]).ok_or_else(malformed)?);
            is_variadic = body[close - 1].is("...");
            body = &body[close + 1..];
        }
        if [body.first(), body.last()].iter().flatten().any(|end| end.is("##")) {
            return Err(malformed());
        }
        let definition =
            Self { parameters, is_variadic, body: body.to_vec(), is_active: Cell::new(false) };
        Ok((Rc::clone(&name.text), definition))
    }

    /// The number of the parameter that the body names at `position`.
    pub(super) fn parameter_at(&self, position: usize) -> Option<usize> {
        let token = self.body.get(position)?;
        self.parameters.as_ref()?.iter().position(|name| *name == token.text)
    }

    pub(super) fn has_at(&self, position: usize, text: &str) -> bool {
        self.body.get(position).is_some_and(|token| token.is(text))
    }
}

fn parameter_names(list: &[Token]) -> Option<Vec<Rc<str>>> {
    if list.is_empty() {
        return Some(Vec::new());
    }
    let name = |parameter: &[Token]| match parameter {
        [dots] if dots.is("...") => Some("__VA_ARGS__".into()),
        [name] if name.kind == Kind::Name => Some(Rc::clone(&name.text)),
        [name, dots] if name.kind == Kind::Name && dots.is("...") => Some(Rc::clone(&name.text)),
        _ => None,
    };
    list.split(|token| token.is(",")).map(name).collect()
}

pub(super) fn stringify(at: &Token, argument: &[Token]) -> Token {
    let escape = |token: &Token| match token.kind {
        Kind::String | Kind::Character => token.replaced(token.kind, escaped(&token.text)),
        _ => token.clone(),
    };
    let tokens: Vec<_> = argument.iter().map(escape).collect();
    at.replaced(Kind::String, format!("\"{}\"", spelling(&tokens)))
}

pub(super) fn paste(left: &Token, right: &Token) -> Result<Token> {
    let text = format!("{}{}", left.text, right.text);
    match lexer::single_token(&text) {
        Some(kind) => Ok(left.replaced(kind, text)),
        None => Err(left.invalid(format_args!("pasting gives `{text}`, which is not one token"))),
    }
}
