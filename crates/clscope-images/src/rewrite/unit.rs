//! A program's tokens with their brackets matched, and the changes that are made to them.

use std::iter;
use std::ops::Range;

use clscope_clc::Result;
use clscope_clc::{Token, TokenKind};

pub(super) struct Unit {
    pub(super) tokens: Vec<Token>,
    /// For an opening bracket, the position of its partner. For any other token, its own.
    ends: Vec<usize>,
}

impl Unit {
    pub(super) fn new(tokens: Vec<Token>) -> Result<Self> {
        let mut ends: Vec<_> = (0..tokens.len()).collect();
        let mut open = Vec::new();
        let unmatched =
            |token: &Token| token.invalid(format_args!("`{}` is unmatched", token.text));
        for (at, token) in tokens.iter().enumerate() {
            match &*token.text {
                "(" => open.push((at, ")")),
                "[" => open.push((at, "]")),
                "{" => open.push((at, "}")),
                ")" | "]" | "}" => match open.pop() {
                    Some((start, closer)) if token.is(closer) => ends[start] = at,
                    _ => return Err(unmatched(token)),
                },
                _ => {}
            }
        }
        match open.pop() {
            Some((start, _)) => Err(unmatched(&tokens[start])),
            None => Ok(Self { tokens, ends }),
        }
    }

    /// The position of the bracket that closes the one at `open`.
    pub(super) fn end(&self, open: usize) -> usize {
        self.ends[open]
    }

    pub(super) fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.end(open)
    }

    pub(super) fn has_at(&self, at: usize, text: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(text))
    }

    /// Whether a name and then a parenthesis stand at `at`, as in a call or a declarator.
    pub(super) fn is_applied(&self, at: usize) -> bool {
        self.tokens[at].kind == TokenKind::Name && self.has_at(at + 1, "(")
    }

    /// The positions in `range` that are in no bracket. An opening bracket stands for its group.
    pub(super) fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let within = move |at: usize| (at < range.end).then_some(at);
        iter::successors(within(range.start), move |&at| within(self.end(at) + 1))
    }

    /// The arguments or parameters in the parentheses that open at `open`.
    pub(super) fn list(&self, open: usize) -> Vec<Range<usize>> {
        let inside = self.inside(open);
        let commas = self.outermost(inside.clone()).filter(|&at| self.has_at(at, ","));
        let mut start = inside.start;
        let mut items = Vec::new();
        for end in commas.chain([inside.end]) {
            items.push(start..end);
            start = end + 1;
        }
        items.retain(|item| !item.is_empty());
        items
    }
}

/// A copy of the tokens whose texts change. None moves, so each keeps its line.
pub(super) struct Edits {
    pub(super) tokens: Vec<Token>,
    pub(super) is_changed: bool,
}

impl Edits {
    pub(super) fn new(unit: &Unit) -> Self {
        Self { tokens: unit.tokens.clone(), is_changed: false }
    }

    pub(super) fn replace(&mut self, at: usize, text: &str) {
        let token = &mut self.tokens[at];
        *token = token.replaced(token.kind, text);
        self.is_changed = true;
    }

    /// Leaves the directives, which reach beyond the code that they stand in.
    pub(super) fn erase(&mut self, range: Range<usize>) {
        for at in range {
            if self.tokens[at].kind != TokenKind::Directive {
                self.replace(at, "");
            }
        }
    }

    /// Puts text before a closing bracket, after what has been put there already.
    pub(super) fn prepend(&mut self, close: usize, text: &str) {
        let old = &self.tokens[close].text;
        let (earlier, bracket) = old.split_at(old.len() - 1);
        self.replace(close, &format!("{earlier}{text}{bracket}"));
    }

    /// Puts text after an opening bracket.
    pub(super) fn append(&mut self, open: usize, text: &str) {
        self.replace(open, &format!("{}{text}", self.tokens[open].text));
    }
}
