//! Follows `#if` and its relatives, and asks the device about the conditions that only it can decide.

use std::iter;

use super::Preprocessor;
use super::evaluate::evaluate;
use super::macros::macro_name;
use crate::error::Result;
use crate::token::{Token, TokenKind, spaced};

#[derive(Default)]
pub(super) struct Conditions {
    groups: Vec<Group>,
}

/// From an `#if` to its `#endif`.
struct Group {
    start: Token,
    state: State,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// No branch has been taken yet.
    Waiting,
    Active,
    /// A branch has been taken, or the whole group is skipped.
    Done,
}

impl Conditions {
    pub(super) fn is_active(&self) -> bool {
        self.groups.last().is_none_or(|group| group.state == State::Active)
    }

    pub(super) fn finish(&self) -> Result<()> {
        self.groups.last().map_or(Ok(()), |group| Err(group.start.invalid("`#if` has no `#endif`")))
    }
}

impl Preprocessor<'_> {
    pub(super) fn branch(&mut self, name: &Token, operands: &[Token]) -> Result<()> {
        let mut group = if name.text.starts_with("if") {
            let state = if self.conditions.is_active() { State::Waiting } else { State::Done };
            Group { start: name.clone(), state, has_else: false }
        } else {
            let group = self.conditions.groups.pop();
            let group = group.filter(|group| name.is("endif") || !group.has_else);
            group.ok_or_else(|| name.invalid(format_args!("`#{}` has no `#if`", name.text)))?
        };
        if name.is("endif") {
            return Ok(());
        }
        group.has_else = name.is("else");
        group.state = match group.state {
            State::Waiting if group.has_else || self.holds(name, operands)? => State::Active,
            State::Waiting => State::Waiting,
            State::Active | State::Done => State::Done,
        };
        self.conditions.groups.push(group);
        Ok(())
    }

    fn holds(&mut self, name: &Token, operands: &[Token]) -> Result<bool> {
        let condition = if name.text.ends_with("def") {
            vec![self.definedness(macro_name(name, operands)?)]
        } else {
            self.is_in_condition = true;
            let expanded = self.expand_all(operands.to_vec());
            self.is_in_condition = false;
            expanded?.into_iter().map(|token| self.zero_if_undefined(token)).collect()
        };
        let value = evaluate(&condition);
        let is_open = |token: &Token| matches!(token.kind, TokenKind::Name | TokenKind::Deferred);
        let value = if condition.iter().any(is_open) {
            self.questions.holds(spaced(&condition)).or(value).unwrap_or(false)
        } else {
            value.ok_or_else(|| {
                name.invalid(format_args!("`#if {}` has no value", spaced(operands)))
            })?
        };
        Ok(value != name.text.ends_with("ndef"))
    }

    /// A name that is left over counts as 0, unless it may be the device's.
    fn zero_if_undefined(&self, token: Token) -> Token {
        if self.macros.contains_key(&token.text) { truth(&token, false) } else { token }
    }

    /// A number, or one token that holds the question for the device.
    fn definedness(&self, name: &Token) -> Token {
        match self.macros.get(&name.text) {
            Some(definition) => truth(name, definition.is_some()),
            None => name.replaced(TokenKind::Name, format!("defined({})", name.text)),
        }
    }

    /// The value of the `defined` at `at`, whose operand comes next.
    pub(super) fn defined_operator(&mut self, at: &Token) -> Result<Token> {
        let mut operand = self.next_unexpanded()?;
        if operand.as_ref().is_some_and(|open| open.is("(")) {
            operand = self.next_unexpanded()?;
            let close = self.next_unexpanded()?.filter(|close| close.is(")"));
            close.ok_or_else(|| at.invalid("`defined` lacks its `)`"))?;
        }
        Ok(self.definedness(macro_name(at, operand.as_slice())?))
    }

    /// The value of the `__has_include` at `at`, whose operand comes next.
    pub(super) fn has_include_operator(&mut self, at: &Token) -> Result<Token> {
        let tokens = iter::from_fn(|| self.next_unexpanded().ok().flatten());
        let operand: Vec<_> = tokens.skip(1).take_while(|token| !token.is(")")).collect();
        let header = self.header(at, &operand)?;
        Ok(truth(at, self.files.find(&header).is_some()))
    }
}

fn truth(at: &Token, value: bool) -> Token {
    at.replaced(TokenKind::Number, if value { "1" } else { "0" })
}
