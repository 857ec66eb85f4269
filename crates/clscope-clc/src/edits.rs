//! Changes to a program's tokens. No token moves, so spans stay valid and lines stay right.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::print::print;
use crate::token::{Token, TokenKind};

/// Changes to tokens, by their positions. Any text must fit on one line.
#[derive(Debug)]
pub struct Edits<'a> {
    tokens: &'a [Token],
    changes: BTreeMap<usize, Change>,
}

#[derive(Debug, Default)]
struct Change {
    before: String,
    replacement: Option<String>,
    after: String,
}

impl<'a> Edits<'a> {
    /// None yet.
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, changes: BTreeMap::new() }
    }

    /// Whether nothing has been changed.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Puts text in the place of a token. What has been put around the token stays.
    pub fn replace(&mut self, at: usize, text: &str) {
        self.changes.entry(at).or_default().replacement = Some(text.to_owned());
    }

    /// Removes tokens and what has been put around them. Directives stay, as they reach further.
    pub fn erase(&mut self, span: Range<usize>) {
        for at in span.filter(|&at| self.tokens[at].kind != TokenKind::Directive) {
            self.changes
                .insert(at, Change { replacement: Some(String::new()), ..Change::default() });
        }
    }

    /// Removes a span as [`Edits::erase`] does, and returns its text with the changes so far.
    pub fn take(&mut self, span: &Range<usize>) -> String {
        let mut text = String::new();
        for at in span.clone().filter(|&at| self.tokens[at].kind != TokenKind::Directive) {
            let Change { before, replacement, after } = self.changes.entry(at).or_default();
            let middle = replacement.replace(String::new());
            let pieces = [&**before, middle.as_deref().unwrap_or(&self.tokens[at].text), after];
            for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
                text.extend([piece, " "]);
            }
            (*before, *after) = Default::default();
        }
        text.pop();
        text
    }

    /// Puts text in the place of a span, and of all that has been put around its tokens.
    pub fn replace_span(&mut self, span: &Range<usize>, text: &str) {
        self.erase(span.clone());
        self.replace(span.start, text);
    }

    /// Puts text directly before a token, after what has been put there already.
    pub fn insert_before(&mut self, at: usize, text: &str) {
        self.changes.entry(at).or_default().before += text;
    }

    /// Puts text after a token, and after what has been put there already.
    pub fn insert_after(&mut self, at: usize, text: &str) {
        self.changes.entry(at).or_default().after += text;
    }

    /// Puts text around a span, outside earlier wrappings. So wrap an operand before its operator.
    pub fn wrap(&mut self, span: &Range<usize>, open: &str, close: &str) {
        self.changes.entry(span.start).or_default().before.insert_str(0, open);
        self.insert_after(span.end - 1, close);
    }

    /// The changed source, which a compiler reports at the original's lines and columns.
    pub fn print(&self) -> String {
        let pieces = |(&at, change): (&usize, &Change)| {
            let token = &self.tokens[at];
            // With no column of its own, it leaves the original's to the token beside it.
            let inserted = |text: &str| {
                let mut inserted = token.replaced(TokenKind::Name, text);
                (inserted.place.column, inserted.follows_space) = (0, false);
                inserted
            };
            let replaced =
                change.replacement.as_deref().map(|text| token.replaced(token.kind, text));
            let middle = replaced.unwrap_or_else(|| token.clone());
            (at, [inserted(&change.before), middle, inserted(&change.after)])
        };
        let changed: BTreeMap<_, _> = self.changes.iter().map(pieces).collect();
        let all = self.tokens.iter().enumerate();
        print(all.flat_map(|(at, token)| match changed.get(&at) {
            Some(pieces) => &pieces[..],
            None => std::slice::from_ref(token),
        }))
    }
}
