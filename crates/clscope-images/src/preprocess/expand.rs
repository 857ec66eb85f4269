//! Replaces macros by their bodies, and reads the result again.

use std::rc::Rc;

use super::Preprocessor;
use super::macros::{self, Macro};
use crate::error::Result;
use crate::token::{Kind, Token};

const DEEPEST: usize = 256;
/// Thirty macros that each use the one before twice would fill the memory.
const MOST_TOKENS: usize = 10_000_000;

pub(super) enum Pending {
    Token(Token),
    /// The end of this macro's expansion.
    End(Rc<Macro>),
    /// The end of tokens that are expanded by themselves.
    Stop,
}

/// One use of a macro.
struct Invocation<'a> {
    name: &'a Token,
    definition: &'a Macro,
    arguments: Vec<Vec<Token>>,
    /// Each argument with its own macros expanded, once that has been needed.
    expanded: Vec<Option<Vec<Token>>>,
}

impl Preprocessor<'_> {
    fn definition(&self, token: &Token) -> Option<&Rc<Macro>> {
        let may_be_macro = token.kind == Kind::Name && !token.is_painted;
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
            let Some(arguments) = self.arguments(&token, &definition)? else {
                return Ok(Some(token));
            };
            let expanded = vec![None; arguments.len()];
            let invocation =
                Invocation { name: &token, definition: &definition, arguments, expanded };
            let replacement = self.substitute(invocation)?;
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
            "__LINE__" => Ok(token.replaced(Kind::Number, token.place.line.to_string())),
            "__FILE__" => Ok(token.replaced(Kind::String, format!("\"{}\"", token.place.file))),
            "__COUNTER__" => {
                self.counter += 1;
                Ok(token.replaced(Kind::Number, (self.counter - 1).to_string()))
            }
            "defined" if self.is_in_condition => self.defined_operator(&token),
            "__has_include" if self.is_in_condition => self.has_include_operator(&token),
            _ => Ok(token),
        }
    }

    /// None if the macro takes arguments and no parenthesis follows.
    fn arguments(&mut self, name: &Token, definition: &Macro) -> Result<Option<Vec<Vec<Token>>>> {
        let Some(parameters) = &definition.parameters else { return Ok(Some(Vec::new())) };
        let next = self.next_unexpanded()?;
        if !next.as_ref().is_some_and(|open| open.is("(")) {
            self.pending.extend(next.map(Pending::Token));
            return Ok(None);
        }
        let most = if definition.is_variadic { parameters.len() } else { usize::MAX };
        let mut arguments = self.read_arguments(name, most)?;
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
        Ok(Some(arguments))
    }

    fn read_arguments(&mut self, name: &Token, most: usize) -> Result<Vec<Vec<Token>>> {
        let (mut arguments, mut current) = (Vec::new(), Vec::new());
        let mut depth = 0;
        while let Some(token) = self.next_unexpanded()? {
            if depth == 0 && (token.is(")") || (token.is(",") && arguments.len() + 1 < most)) {
                arguments.push(std::mem::take(&mut current));
                if token.is(")") {
                    return Ok(arguments);
                }
            } else {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                current.push(token);
            }
        }
        Err(name.invalid(format_args!("the arguments of macro `{}` have no end", name.text)))
    }

    fn substitute(&mut self, mut invocation: Invocation) -> Result<Vec<Token>> {
        let Invocation { name, definition, .. } = invocation;
        let mut result = Vec::new();
        let mut position = 0;
        while position < definition.body.len() {
            let follows_space = definition.body[position].follows_space;
            let mut piece = self.piece(&mut invocation, &mut position)?;
            if let Some(first) = piece.first_mut() {
                first.follows_space =
                    if result.is_empty() { name.follows_space } else { follows_space };
            }
            self.expanded += piece.len();
            if self.expanded > MOST_TOKENS {
                return Err(name.unsupported("macros expand to too many tokens"));
            }
            result.extend(piece.into_iter().map(|token| Token { is_expanded: true, ..token }));
        }
        Ok(result)
    }

    /// What the body's next operand becomes, together with all that `##` joins to it.
    fn piece(&mut self, invocation: &mut Invocation, position: &mut usize) -> Result<Vec<Token>> {
        let definition = invocation.definition;
        if let Some(index) = definition.parameter_at(*position)
            && !definition.has_at(*position + 1, "##")
        {
            *position += 1;
            let expanded = match invocation.expanded[index].take() {
                Some(expanded) => expanded,
                None => self.expand_all(invocation.arguments[index].clone())?,
            };
            return Ok(invocation.expanded[index].insert(expanded).clone());
        }
        let mut piece = invocation.operand(position);
        while definition.has_at(*position, "##") && *position + 1 < definition.body.len() {
            *position += 1;
            let is_rest = invocation.is_rest(*position);
            let right = invocation.operand(position);
            piece = join(piece, right, is_rest)?;
        }
        Ok(piece)
    }
}

impl Invocation<'_> {
    /// The body's next token, or the argument that it names as it was written, or as a string.
    fn operand(&self, position: &mut usize) -> Vec<Token> {
        let Self { definition, arguments, .. } = self;
        let at = *position;
        *position += 1;
        let token = Token { place: self.name.place.clone(), ..definition.body[at].clone() };
        match (definition.parameter_at(at), definition.parameter_at(at + 1)) {
            (Some(index), _) => arguments[index].clone(),
            (None, Some(index)) if token.is("#") => {
                *position += 1;
                vec![macros::stringify(&token, &arguments[index])]
            }
            _ => vec![token],
        }
    }

    fn is_rest(&self, position: usize) -> bool {
        let last = self.arguments.len().checked_sub(1);
        self.definition.is_variadic && self.definition.parameter_at(position) == last
    }
}

/// `left ## right`. GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if it is alone.
fn join(mut left: Vec<Token>, right: Vec<Token>, is_rest: bool) -> Result<Vec<Token>> {
    let mut right = right.into_iter();
    match left.pop() {
        Some(comma) if is_rest && comma.is(",") => left.extend((right.len() > 0).then_some(comma)),
        Some(last) => match right.next() {
            Some(first) => left.push(macros::paste(&last, &first)?),
            None => left.push(last),
        },
        None => {}
    }
    left.extend(right);
    Ok(left)
}
