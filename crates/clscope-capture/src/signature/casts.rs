//! Finds what a pointer to bytes really points to, from the casts that a kernel applies to it.

use clscope_clc::tree::{ExprId, ExprKind, SymbolId};
use clscope_clc::{Scalar, UnaryOp};
use foldhash::HashSet;

use super::{ParsedKernel, symbol_of};

/// The type of number that `parameter` is cast to point to, if there is just one that is no byte.
pub(super) fn target(kernel: &ParsedKernel, parameter: SymbolId) -> Option<Scalar> {
    let tree = kernel.tree;
    let (mut variables, mut pointers) =
        (HashSet::from_iter([parameter]), HashSet::<ExprId>::default());
    let mut known = 0;
    while known < variables.len() + pointers.len() {
        known = variables.len() + pointers.len();
        // Each expression comes after its operands.
        for (id, expr) in kernel.functions.iter().flat_map(|it| tree.exprs_in(&it.body_span)) {
            let has = |operand: &ExprId| pointers.contains(operand);
            let is_derived = match &expr.kind {
                ExprKind::Name(Some(symbol)) => {
                    variables.contains(symbol)
                        || tree[*symbol].initializer.as_ref().is_some_and(has)
                }
                ExprKind::Parenthesized(inner) | ExprKind::Cast(inner) => has(inner),
                ExprKind::Binary(_, one, other) | ExprKind::Conditional(_, Some(one), other) => {
                    has(one) || has(other)
                }
                ExprKind::Unary(UnaryOp::AddressOf, inner) => {
                    matches!(&tree.without_parentheses(*inner).kind, ExprKind::Index(base, _) if has(base))
                }
                ExprKind::Assignment(_, to, from) if has(from) => {
                    variables.extend(symbol_of(tree.without_parentheses(*to)));
                    true
                }
                ExprKind::Call(callee, arguments) => {
                    let name =
                        symbol_of(tree.without_parentheses(*callee)).map(|it| &tree[it].name);
                    let symbols = kernel.functions.iter().map(|it| &tree[it.symbol]);
                    let signatures =
                        symbols.filter(|it| Some(&it.name) == name).flat_map(|it| it.signature());
                    let pairs = signatures.flat_map(|it| it.parameters.iter().zip(arguments));
                    variables
                        .extend(pairs.filter(|(_, argument)| has(argument)).map(|(to, _)| *to));
                    false
                }
                _ => false,
            };
            if is_derived && tree.types.element(expr.ty).is_some() {
                pointers.insert(id);
            }
        }
    }
    let targets =
        pointers.iter().filter_map(|&it| tree.types.lanes(tree.types.element(tree[it].ty)?));
    let scalars = HashSet::from_iter(targets.map(|(scalar, _)| scalar).filter(|it| it.size() > 1));
    scalars.iter().next().copied().filter(|_| scalars.len() == 1)
}
