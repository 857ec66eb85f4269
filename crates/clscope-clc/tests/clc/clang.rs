//! Has Clang judge a tree: its shape, and every type, address space, size, offset and value in it.

use clscope_clc::tree::{Expr, ExprKind, Span};
use clscope_clc::{Edits, TokenKind, Tree, TypeKind, spaced};

/// The claims about an expression repeat its text, so longer ones get none of their own.
const LONGEST: usize = 60;

/// The program with each expression in parentheses, under claims that fail to compile if they are
/// false. If the tree has the right shape, it compiles to the same code as the original.
pub(crate) fn with_claims(tree: &Tree) -> String {
    let mut edits = Edits::new(&tree.tokens);
    for (_, expr) in tree.functions().flat_map(|function| tree.exprs_in(&function.body_span)) {
        // Clang takes no parentheses around the name of a function, and crashes on those around a block.
        let is_function =
            matches!(tree.types.kind(expr.ty), TypeKind::Function(_) | TypeKind::Block(_));
        if is_function
            || matches!(expr.kind, ExprKind::Name(None) | ExprKind::List(_) | ExprKind::Type)
        {
            continue;
        }
        match claims(tree, expr) {
            Some(claims) => {
                let open = format!("(__builtin_choose_expr(sizeof(char[{claims} ? 1 : -1]), (");
                edits.wrap(&expr.span, &open, "), 0))");
            }
            None => edits.wrap(&expr.span, "(", ")"),
        }
    }
    edits.print()
}

fn text(tree: &Tree, span: &Span) -> Option<String> {
    let tokens = &tree.tokens[span.clone()];
    let is_plain = tokens.iter().all(|token| token.kind != TokenKind::Directive);
    (is_plain && tokens.len() <= LONGEST).then(|| spaced(tokens))
}

fn claims(tree: &Tree, expr: &Expr) -> Option<String> {
    let (types, own) = (&tree.types, text(tree, &expr.span)?);
    let is_string = matches!(expr.kind, ExprKind::Literal) && expr.is_lvalue;
    let is_special = matches!(
        types.kind(expr.ty),
        TypeKind::Image(_) | TypeKind::Sampler | TypeKind::Pipe(_) | TypeKind::Void
    );
    let name = types.spelling(expr.ty).filter(|_| !is_string && !is_special)?;
    // Clang gives lanes and compound literals no qualifiers. Elsewhere a pointer shows them.
    let is_lane = match expr.kind {
        ExprKind::Index(base, _) => types.lanes(tree[base].ty).is_some(),
        _ => matches!(expr.kind, ExprKind::Swizzle(..) | ExprKind::Parenthesized(_)),
    };
    let has_literal = tree
        .exprs_in(&expr.span)
        .any(|(_, part)| matches!(part.kind, ExprKind::CompoundLiteral(_)));
    let star = if expr.is_lvalue && !is_lane && !has_literal { "*" } else { "" };
    let mut all =
        format!("__builtin_types_compatible_p(__typeof__({own}){star}, __typeof__({name}){star})");
    if let Some(layout) = types.layout(expr.ty) {
        all += &format!(" && sizeof({own}) == {}", layout.size);
    }
    if let Some(value) = expr.value {
        all += &format!(" && (ulong)({own}) == {}ul", value as u64);
    }
    if let ExprKind::Member(selection) = expr.kind
        && let Some(offset) = selection.offset
    {
        let star = if selection.is_arrow { "*" } else { "" };
        let (base, field) =
            (text(tree, &tree[selection.base].span)?, &tree.tokens[expr.span.end - 1].text);
        all += &format!(" && __builtin_offsetof(__typeof__({star}({base})), {field}) == {offset}");
    }
    Some(all)
}
