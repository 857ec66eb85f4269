//! A macro's definition.

use std::cell::Cell;
use std::rc::Rc;

use crate::error::Result;
use crate::token::{Token, TokenKind};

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

    /// The position of the `)` that ends a `__VA_OPT__` at `position`.
    pub(super) fn option_end(&self, position: usize) -> Option<usize> {
        if !(self.is_variadic
            && self.has_at(position, "__VA_OPT__")
            && self.has_at(position + 1, "("))
        {
            return None;
        }
        let mut depth = 0;
        (position + 1..self.body.len()).find(|&at| {
            depth += i32::from(self.has_at(at, "(")) - i32::from(self.has_at(at, ")"));
            depth == 0
        })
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
        [name] if name.kind == TokenKind::Name => Some(Rc::clone(&name.text)),
        [name, dots] if name.kind == TokenKind::Name && dots.is("...") => {
            Some(Rc::clone(&name.text))
        }
        _ => None,
    };
    list.split(|token| token.is(",")).map(name).collect()
}

pub(super) fn macro_name<'t>(at: &Token, operands: &'t [Token]) -> Result<&'t Token> {
    let name = operands.first().filter(|name| name.kind == TokenKind::Name);
    name.ok_or_else(|| at.invalid(format_args!("`{}` needs a macro's name", at.text)))
}
