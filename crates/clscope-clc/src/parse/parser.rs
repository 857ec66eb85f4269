//! The parser's state, and how it steps through tokens.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::error::{Error, Result};
use crate::token::{Token, TokenKind};
use crate::tree::{ScopeId, Span, SymbolId, Tree};
use crate::types::{Alignment, Type};

/// The parser recurses, and must fit the stack of any thread. Clang's own limit is 256 brackets.
const DEEPEST: usize = 256;

pub(super) struct Parser<'t> {
    pub(super) tokens: &'t [Token],
    /// The positions of the tokens that are not directives.
    code: Vec<usize>,
    /// The index in `code` of the next token.
    pub(super) next: usize,
    depth: usize,
    /// Has no tokens until the end.
    pub(super) tree: Tree,
    pub(super) scope: ScopeId,
    pub(super) names: HashMap<&'t str, SymbolId>,
    /// The structs, unions and enums, each with the scope that declares it.
    pub(super) tags: HashMap<&'t str, (Type, ScopeId)>,
    /// What each name meant before it was last declared, oldest first.
    pub(super) shadowed: Vec<Shadowed<'t>>,
    /// The undeclared names that have been used as types.
    pub(super) vendor_types: HashSet<&'t str>,
    /// The values of `#pragma pack` that have been pushed, and last the current one.
    pub(super) packings: Vec<Alignment>,
    /// The position up to which `packings` has followed the pragmas.
    pub(super) packed_until: usize,
}

pub(super) enum Shadowed<'t> {
    Name(&'t str, Option<SymbolId>),
    Tag(&'t str, Option<(Type, ScopeId)>),
}

impl<'t> Parser<'t> {
    pub(super) fn new(tokens: &'t [Token], tree: Tree) -> Self {
        Self {
            tokens,
            code: (0..tokens.len()).filter(|&at| tokens[at].kind != TokenKind::Directive).collect(),
            next: 0,
            depth: 0,
            tree,
            scope: ScopeId(0),
            names: HashMap::default(),
            tags: HashMap::default(),
            shadowed: Vec::new(),
            vendor_types: HashSet::default(),
            packings: vec![Alignment::Unstated],
            packed_until: 0,
        }
    }

    /// The token that is `ahead` of the next.
    pub(super) fn token(&self, ahead: usize) -> Option<&'t Token> {
        self.code.get(self.next + ahead).map(|&at| &self.tokens[at])
    }

    /// Empty past the end.
    pub(super) fn peek(&self, ahead: usize) -> &'t str {
        self.token(ahead).map_or("", |token| &token.text)
    }

    pub(super) fn kind(&self, ahead: usize) -> Option<TokenKind> {
        self.token(ahead).map(|token| token.kind)
    }

    pub(super) fn at(&self, text: &str) -> bool {
        self.peek(0) == text
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.next >= self.code.len()
    }

    /// The position of the next token.
    pub(super) fn position(&self) -> usize {
        self.code.get(self.next).copied().unwrap_or(self.tokens.len())
    }

    /// The position after the last token that was taken.
    pub(super) fn end(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.code[last] + 1)
    }

    pub(super) fn since(&self, start: usize) -> Span {
        start..self.end().max(start)
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.next = (self.next + count).min(self.code.len());
    }

    pub(super) fn take(&mut self) -> &'t str {
        let text = self.peek(0);
        self.skip(1);
        text
    }

    pub(super) fn accept(&mut self, text: &str) -> bool {
        let is_there = self.at(text);
        self.skip(is_there.into());
        is_there
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn expect_name(&mut self) -> Result<Rc<str>> {
        let name = self.token(0).filter(|token| token.kind == TokenKind::Name);
        let name = name.ok_or_else(|| self.expected("a name"))?;
        self.skip(1);
        Ok(Rc::clone(&name.text))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        match self.token(0) {
            Some(token) => token.invalid(format_args!("expected {what}, not `{}`", token.text)),
            None => self.nearest().invalid(format_args!("expected {what} before the end")),
        }
    }

    /// Nothing is parsed unless there is a token.
    fn nearest(&self) -> &'t Token {
        &self.tokens[self.code[self.next.min(self.code.len() - 1)]]
    }

    /// How far ahead the token after the brackets that open at `ahead` is.
    pub(super) fn after_brackets(&self, ahead: usize) -> Option<usize> {
        let mut depth = 0_isize;
        for at in ahead.. {
            match self.peek(at) {
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                "" | ";" | "}" => break,
                _ => {}
            }
            if depth <= 0 {
                return Some(at + 1).filter(|_| at > ahead);
            }
        }
        None
    }

    pub(super) fn skip_brackets(&mut self) -> Result<()> {
        let length = self.after_brackets(0).ok_or_else(|| self.expected("matching brackets"))?;
        self.skip(length);
        Ok(())
    }

    /// Every path by which the parser can call itself goes through here.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(self.nearest().unsupported("the code nests too deeply"));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Items with commas between them, up to and with `close`.
    pub(super) fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.at(close) {
            items.push(item(self)?);
            if !self.accept(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(items)
    }
}
