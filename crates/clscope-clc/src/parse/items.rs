//! What stands at file scope. A fault costs one declaration or one function's body, and no more.

use super::declarations::Declared;
use super::keywords::Word;
use super::parser::Parser;
use crate::error::Result;
use crate::token::Token;
use crate::tree::{Function, Item, Scope, SymbolId, Tree};
use crate::types::{Target, Types};

/// Parses preprocessed tokens. It never fails as a whole: see [`Tree::unparsed`].
pub fn parse(tokens: Vec<Token>, target: Target) -> Tree {
    let tree = Tree {
        tokens: Vec::new(),
        types: Types::new(target),
        items: Vec::new(),
        exprs: Vec::new(),
        stmts: Vec::new(),
        symbols: Vec::new(),
        specifiers: Vec::new(),
        scopes: vec![Scope { parent: None, span: 0..tokens.len() }],
    };
    let mut parser = Parser::new(&tokens, tree);
    while !parser.is_at_end() {
        let start = parser.position();
        match parser.or_skip(Parser::item) {
            Ok(item) => parser.tree.items.extend(item),
            Err(error) => parser.tree.items.push(Item::Unparsed(parser.since(start), error)),
        }
    }
    let tree = parser.tree;
    Tree { tokens, ..tree }
}

impl Parser<'_> {
    /// `None` for what declares nothing.
    fn item(&mut self) -> Result<Option<Item>> {
        let start = self.position();
        self.accept("__extension__");
        if self.accept(";") {
            return Ok(None);
        }
        if self.at("_Static_assert") || self.word(0) == Some(Word::Assembly) {
            self.skip(1);
            return self.skip_brackets().and_then(|()| self.expect(";")).map(|()| None);
        }
        Ok(Some(match self.declaration()? {
            Declared::Names(declaration) => Item::Declaration(declaration),
            Declared::Definition(symbol) => Item::Function(self.function(start, symbol)),
        }))
    }

    fn function(&mut self, start: usize, symbol: SymbolId) -> Function {
        let open = self.position();
        let parameters = self.tree[symbol].signature().map(|one| one.parameters.clone());
        let body = self
            .or_skip(|parser| parser.with_parameters(&parameters.unwrap_or_default(), Self::block));
        Function { span: self.since(start), symbol, body, body_span: self.since(open) }
    }

    /// After a fault, drops all that `parse` has made, and moves past the item or the body.
    fn or_skip<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (start, declared) = (self.next, self.shadowed.len());
        let Tree { exprs, stmts, symbols, specifiers, scopes, .. } = &self.tree;
        let lengths = (exprs.len(), stmts.len(), symbols.len(), specifiers.len(), scopes.len());
        parse(self).inspect_err(|_| {
            self.forget_since(declared);
            self.tree.exprs.truncate(lengths.0);
            self.tree.stmts.truncate(lengths.1);
            self.tree.symbols.truncate(lengths.2);
            self.tree.specifiers.truncate(lengths.3);
            self.tree.scopes.truncate(lengths.4);
            self.next = start;
            self.skip_item();
        })
    }

    /// Goes by braces alone, since the fault may be a missing parenthesis.
    fn skip_item(&mut self) {
        let (mut depth, mut is_body, mut last) = (0_usize, false, ")");
        // A kernel cannot be inside anything, so skipping stops there even if a brace is missing.
        let mut has_opened = false;
        while !(self.is_at_end()
            || has_opened && self.word(0) == Some(Word::Kernel) && matches!(last, "}" | ";"))
        {
            let text = self.take();
            match text {
                "{" => {
                    is_body |= depth == 0 && last == ")";
                    (depth, has_opened) = (depth + 1, true);
                }
                "}" if depth > 1 || (depth == 1 && !is_body) => depth -= 1,
                "}" => return,
                ";" if depth == 0 => return,
                _ => {}
            }
            last = text;
        }
    }
}
