//! Which declaration each name refers to.

use super::parser::{Parser, Shadowed};
use crate::error::Result;
use crate::tree::{Scope, ScopeId, Symbol, SymbolId};
use crate::types::Type;

impl<'t> Parser<'t> {
    pub(super) fn in_new_scope<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let start = self.position();
        self.tree.scopes.push(Scope { parent: Some(self.scope), span: start..start });
        self.in_scope(ScopeId(self.tree.scopes.len() - 1), parse)
    }

    /// Parses in the scope of a function's parameters, which began at their list.
    pub(super) fn with_parameters<T>(
        &mut self,
        parameters: &[SymbolId],
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(&first) = parameters.first() else { return parse(self) };
        self.in_scope(self.tree[first].scope, |parser| {
            parameters.iter().for_each(|&parameter| parser.bind(parameter));
            parse(parser)
        })
    }

    fn in_scope<T>(
        &mut self,
        scope: ScopeId,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (outer, declared) = (self.scope, self.shadowed.len());
        self.scope = scope;
        let result = parse(self);
        self.tree.scopes[scope.0].span.end = self.end();
        self.scope = outer;
        self.forget_since(declared);
        result
    }

    /// Undoes all but the first `count` declarations.
    pub(super) fn forget_since(&mut self, count: usize) {
        for shadowed in self.shadowed.drain(count..).rev() {
            match shadowed {
                Shadowed::Name(name, Some(symbol)) => _ = self.names.insert(name, symbol),
                Shadowed::Name(name, None) => _ = self.names.remove(name),
                Shadowed::Tag(name, Some(tag)) => _ = self.tags.insert(name, tag),
                Shadowed::Tag(name, None) => _ = self.tags.remove(name),
            }
        }
    }

    pub(super) fn declare(&mut self, symbol: Symbol) -> SymbolId {
        self.tree.symbols.push(symbol);
        let id = SymbolId(self.tree.symbols.len() - 1);
        self.bind(id);
        id
    }

    fn bind(&mut self, symbol: SymbolId) {
        if !self.tree[symbol].name.is_empty() {
            let name = &*self.tokens[self.tree[symbol].at].text;
            self.shadowed.push(Shadowed::Name(name, self.names.insert(name, symbol)));
        }
    }

    pub(super) fn declare_tag(&mut self, tag: &'t str, ty: Type) {
        self.shadowed.push(Shadowed::Tag(tag, self.tags.insert(tag, (ty, self.scope))));
    }

    pub(super) fn is_at_file_scope(&self) -> bool {
        self.tree[self.scope].parent.is_none()
    }
}
