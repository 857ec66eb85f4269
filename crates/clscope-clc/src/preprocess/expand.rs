//! Replaces macros by their bodies, and reads the result again.

use std::ops::Range;
use std::rc::Rc;

use super::Preprocessor;
use super::macros::Macro;
use crate::error::Result;
use crate::token::{Token, TokenKind};

const DEEPEST: usize = 256;
/// Thirty macros that each use the one before twice would fill the memory.
const MOST_COST: usize = 20_000_000;

pub(super) enum Pending {
    Token(Token),
    /// The end of this macro's expansion.
    End(Rc<Macro>),
    /// The end of tokens that are expanded by themselves.
    Stop,
}

type Arguments = Vec<Vec<Token>>;

/// One use of a macro.
struct Invocation<'a> {
    name: &'a Token,
    /// The line of its last token.
    end_line: u32,
    definition: &'a Macro,
    arguments: Arguments,
    /// Each argument with its own macros expanded, once that has been needed.
    expanded: Vec<Option<Vec<Token>>>,
}

impl Preprocessor<'_> {
    fn definition(&self, token: &Token) -> Option<&Rc<Macro>> {
        let may_be_macro = token.kind == TokenKind::Name && !token.is_painted;
        may_be_macro.then(|| self.macros.get(&token.text)?.as_ref())?
    }

    pub(super) fn next_unexpanded(&mut self) -> Result<Option<Token>> {
        loop {
            match self.pending.pop() {
                None => return self.next_from_file(),
                Some(Pending::End(definition)) => definition.is_active.set(false),
                Some(Pending::Stop) => {
                    self.pending.push(Pending::Stop);
                    return Ok(None);
                }
                Some(Pending::Token(mut token)) => {
                    token.is_painted |= self.definition(&token).is_some_and(|m| m.is_active.get());
                    return Ok(Some(token));
                }
            }
        }
    }

    pub(super) fn next_expanded(&mut self) -> Result<Option<Token>> {
        while let Some(token) = self.next_unexpanded()? {
            let Some(definition) = self.definition(&token).cloned() else {
                return self.built_in(token).map(Some);
            };
            let Some((arguments, end_line)) = self.arguments(&token, &definition)? else {
                return Ok(Some(token));
            };
            let expanded = vec![None; arguments.len()];
            let mut invocation =
                Invocation { name: &token, end_line, definition: &definition, arguments, expanded };
            let mut replacement = self.substitute(&mut invocation, 0..definition.body.len())?;
            if let Some(first) = replacement.first_mut() {
                first.follows_space = token.follows_space;
            }
            definition.is_active.set(true);
            self.pending.push(Pending::End(definition));
            self.pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(None)
    }

    /// Expands tokens as though nothing followed them.
    pub(super) fn expand_all(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        if let Some(first) = tokens.first().filter(|_| self.depth >= DEEPEST) {
            return Err(first.unsupported("macros nest too deeply"));
        }
        self.depth += 1;
        self.pending.push(Pending::Stop);
        self.pending.extend(tokens.into_iter().rev().map(Pending::Token));
        let mut expanded = Vec::new();
        while let Some(token) = self.next_expanded()? {
            expanded.push(token);
        }
        self.pending.pop();
        self.depth -= 1;
        Ok(expanded)
    }

    fn built_in(&mut self, token: Token) -> Result<Token> {
        match &*token.text {
            "__LINE__" => Ok(token.replaced(TokenKind::Number, token.end_line.to_string())),
            "__FILE__" => {
                Ok(token.replaced(TokenKind::String, format!("\"{}\"", token.place.file)))
            }
            "__COUNTER__" => {
                self.counter += 1;
                Ok(token.replaced(TokenKind::Number, (self.counter - 1).to_string()))
            }
            "defined" if self.is_in_condition => self.defined_operator(&token),
            "__has_include" if self.is_in_condition => self.has_include_operator(&token),
            name => {
                // Only an argument's tokens can still reach a `#` or a `##`.
                let is_name = token.kind == TokenKind::Name;
                let was_scanned = self.depth > 0 && is_name && !self.macros.contains_key(name);
                Ok(Token { was_scanned, ..token })
            }
        }
    }

    /// The arguments, and the line on which they end. None if the macro takes some and no
    /// parenthesis follows.
    fn arguments(&mut self, name: &Token, definition: &Macro) -> Result<Option<(Arguments, u32)>> {
        let Some(parameters) = &definition.parameters else {
            return Ok(Some((Vec::new(), name.end_line)));
        };
        let next = self.next_unexpanded()?;
        if !next.as_ref().is_some_and(|open| open.is("(")) {
            self.pending.extend(next.map(Pending::Token));
            return Ok(None);
        }
        let most = if definition.is_variadic { parameters.len() } else { usize::MAX };
        let (mut arguments, end_line) = self.read_arguments(name, most)?;
        if parameters.is_empty() && arguments[0].is_empty() {
            arguments.pop();
        } else if definition.is_variadic && arguments.len() + 1 == parameters.len() {
            arguments.push(Vec::new());
        }
        if arguments.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), arguments.len());
            let fault = format!("macro `{}` takes {wanted} arguments, not {given}", name.text);
            return Err(name.invalid(fault));
        }
        Ok(Some((arguments, end_line)))
    }

    fn read_arguments(&mut self, name: &Token, most: usize) -> Result<(Arguments, u32)> {
        let (mut arguments, mut current) = (Vec::new(), Vec::new());
        let mut depth = 0;
        while let Some(token) = self.next_unexpanded()? {
            if depth == 0 && (token.is(")") || (token.is(",") && arguments.len() + 1 < most)) {
                arguments.push(std::mem::take(&mut current));
                if token.is(")") {
                    return Ok((arguments, token.end_line));
                }
            } else {
                self.spend(name, 1)?;
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                current.push(token);
            }
        }
        Err(name.invalid(format_args!("the arguments of macro `{}` have no end", name.text)))
    }

    /// What a part of the macro's body becomes.
    fn substitute(
        &mut self,
        invocation: &mut Invocation,
        part: Range<usize>,
    ) -> Result<Vec<Token>> {
        let mut result = Vec::new();
        let mut position = part.start;
        self.spend(invocation.name, 1)?;
        while position < part.end {
            let follows_space = invocation.definition.body[position].follows_space;
            let start = result.len();
            self.piece(invocation, &mut position, part.end, &mut result)?;
            let piece = &mut result[start..];
            self.spend(invocation.name, piece.iter().map(cost).sum())?;
            piece.iter_mut().for_each(|token| token.is_expanded = true);
            if let Some(first) = piece.first_mut() {
                first.follows_space = follows_space;
            }
        }
        Ok(result)
    }

    fn spend(&mut self, name: &Token, cost: usize) -> Result<()> {
        self.expanded += cost;
        if self.expanded > MOST_COST {
            return Err(name.unsupported("macros expand to too many tokens"));
        }
        Ok(())
    }

    /// Adds what the body's next operand becomes, together with all that `##` joins to it.
    fn piece(
        &mut self,
        invocation: &mut Invocation,
        position: &mut usize,
        end: usize,
        result: &mut Vec<Token>,
    ) -> Result<()> {
        let definition = invocation.definition;
        if let Some(index) = definition.parameter_at(*position)
            && !definition.has_at(*position + 1, "##")
        {
            *position += 1;
            result.extend_from_slice(self.expanded_argument(invocation, index)?);
            return Ok(());
        }
        let start = result.len();
        self.operand(invocation, position, result)?;
        while definition.has_at(*position, "##") && *position + 1 < end {
            *position += 1;
            let (is_rest, right) = (invocation.is_rest(*position), result.len());
            self.operand(invocation, position, result)?;
            let has_right = right < result.len();
            if right > start && is_rest && result[right - 1].is(",") {
                // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if it is alone.
                result.truncate(if has_right { usize::MAX } else { right - 1 });
            } else if right > start && has_right {
                let first = result.remove(right);
                result[right - 1] = self.paste(&result[right - 1], &first)?;
            }
            self.spend(
                invocation.name,
                result.last().map_or(0, cost) + result.len().saturating_sub(right),
            )?;
        }
        Ok(())
    }

    fn expanded_argument<'i>(
        &mut self,
        invocation: &'i mut Invocation,
        index: usize,
    ) -> Result<&'i [Token]> {
        let expanded = match invocation.expanded[index].take() {
            Some(expanded) => expanded,
            None => self.expand_all(invocation.arguments[index].clone())?,
        };
        Ok(invocation.expanded[index].insert(expanded))
    }

    /// Adds the body's next token, or the argument that it names as it was written, or as a string.
    fn operand(
        &mut self,
        invocation: &mut Invocation,
        position: &mut usize,
        result: &mut Vec<Token>,
    ) -> Result<()> {
        let (definition, at) = (invocation.definition, *position);
        *position += 1;
        let (place, end_line) = (invocation.name.place.clone(), invocation.end_line);
        let token = Token { place, end_line, ..definition.body[at].clone() };
        if let Some(index) = definition.parameter_at(at) {
            result.extend_from_slice(&invocation.arguments[index]);
        } else if definition.option_end(at).is_some() {
            result.extend(self.option(invocation, at, position)?);
        } else if !token.is("#") {
            result.push(token);
        } else if let Some(index) = definition.parameter_at(at + 1) {
            *position += 1;
            result.push(self.stringify(&token, &invocation.arguments[index]));
        } else if definition.option_end(at + 1).is_some() {
            let option = self.option(invocation, at + 1, position)?;
            result.push(self.stringify(&token, &option));
        } else {
            result.push(token);
        }
        Ok(())
    }

    /// What the `__VA_OPT__` at `at` becomes. Moves `position` past it.
    fn option(
        &mut self,
        invocation: &mut Invocation,
        at: usize,
        position: &mut usize,
    ) -> Result<Vec<Token>> {
        let definition = invocation.definition;
        let inside = at + 2..definition.option_end(at).unwrap_or(at);
        if inside.clone().any(|at| definition.has_at(at, "__VA_OPT__")) {
            return Err(invocation.name.invalid("`__VA_OPT__` is inside another"));
        }
        *position = inside.end + 1;
        if self.expanded_argument(invocation, invocation.arguments.len() - 1)?.is_empty() {
            return Ok(Vec::new());
        }
        self.substitute(invocation, inside)
    }
}

impl Invocation<'_> {
    fn is_rest(&self, position: usize) -> bool {
        let last = self.arguments.len().checked_sub(1);
        self.definition.is_variadic && self.definition.parameter_at(position) == last
    }
}

/// A long token counts as many, since `#` and `##` can double a token's length at each step.
pub(super) fn cost(token: &Token) -> usize {
    let length = token.text.len().min(1 << 22);
    1 + length / 32 + (length / 256).pow(2)
}
