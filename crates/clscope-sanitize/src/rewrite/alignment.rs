//! Aligns the private arrays that a function casts to another type, as in `*(float4 *)values`.
//!
//! Such code works without clscope because compilers give arrays more alignment than their type
//! asks for. Whether they still do once the checks are in would be a matter of luck.

use std::collections::BTreeSet;

use clscope_clc::tree::{ExprKind, Function, SymbolId, SymbolKind};
use clscope_clc::{AddressSpace, TypeKind};

use super::rewriter::Rewriter;

/// That of `long16`.
const GREATEST_ALIGNMENT: u64 = 128;

impl Rewriter<'_> {
    pub(super) fn align_cast_arrays(&mut self, function: &Function) {
        let tree = self.tree;
        let casts = tree.exprs_in(&function.body_span).filter(|(_, expr)| {
            matches!(
                (&expr.kind, tree.types.kind(expr.ty)),
                (ExprKind::Cast(_), TypeKind::Pointer(_))
            )
        });
        let operands = casts.flat_map(|(_, cast)| tree.exprs_in(&cast.span));
        let named = operands.filter_map(|(_, expr)| match expr.kind {
            ExprKind::Name(symbol) => symbol,
            _ => None,
        });
        for id in BTreeSet::from_iter(named) {
            self.align(id);
        }
    }

    fn align(&mut self, id: SymbolId) -> Option<()> {
        let (tree, symbol) = (self.tree, &self.tree[id]);
        let is_private = symbol.ty.qualifiers.space.is_none_or(|it| it == AddressSpace::Private);
        let is_array = matches!(tree.types.kind(symbol.ty), TypeKind::Array(..));
        (matches!(symbol.kind, SymbolKind::Variable) && is_private && is_array).then_some(())?;
        let layout = tree.types.layout(symbol.ty)?;
        let alignment = GREATEST_ALIGNMENT.min(1 << layout.size.checked_ilog2()?);
        // The attribute follows the declarator's brackets.
        let (mut last, mut depth) = (symbol.at, 0);
        while depth > 0 || tree.tokens.get(last + 1)?.is("[") {
            last += 1;
            depth += i32::from(tree.tokens[last].is("[")) - i32::from(tree.tokens[last].is("]"));
        }
        let is_whole = tree.tokens[last + 1].is_any(&["=", ",", ";"]);
        (is_whole && alignment > layout.alignment).then(|| {
            self.edits.insert_after(last, &format!(" __attribute__((aligned({alignment})))"))
        })
    }
}
