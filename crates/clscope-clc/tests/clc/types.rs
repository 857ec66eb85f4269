//! Types, address spaces, layouts and scopes.

use clscope_clc::tree::ExprKind;
use clscope_clc::{Target, Tree, TypeKind, parse, spaced};

use crate::clang::with_claims;
use crate::{assert_clang_agrees, compile, parsed};

/// The type of each expression that is spelled `text`.
fn types_of(tree: &Tree, text: &str) -> Vec<String> {
    let exprs = tree.exprs().map(|(_, expr)| expr);
    let matching = exprs.filter(|expr| spaced(&tree.tokens[expr.span.clone()]) == text);
    matching.map(|expr| tree.types.spelling(expr.ty).unwrap_or("?".into())).collect()
}

#[test]
fn clang_agrees_on_every_construct() {
    let text = include_str!("language.cl");
    let tree = parsed(text, "-cl-std=CL2.0");
    assert_clang_agrees(&tree, text, "-cl-std=CL2.0");
    for (_, lvalue) in tree.exprs().filter(|(_, expr)| expr.is_lvalue) {
        let is_known = *tree.types.kind(lvalue.ty) != TypeKind::Unknown;
        let text = spaced(&tree.tokens[lvalue.span.clone()]);
        assert!(is_known && lvalue.ty.qualifiers.space.is_some(), "{text}");
    }
    let size = |name: &str| {
        let (_, symbol) = tree.symbols().find(|(_, symbol)| *symbol.name == *name).unwrap();
        tree.types.layout(symbol.ty).unwrap().size
    };
    let names = ["node", "packed", "padded", "table", "greeting", "pairs", "size_class"];
    assert_eq!(names.map(size), [96, 14, 32, 24, 6, 16, 2]);
}

#[test]
fn clang_refuses_a_false_claim() {
    // Without a generic space, `*p` is private.
    let tree = parsed("int f(int *p) { return *p; }", "");
    compile(&with_claims(&tree), "").exits(0);
    compile(&with_claims(&tree), "-cl-std=CL2.0").exits(1).complains("size is negative");
}

#[test]
fn lanes_lie_where_their_vector_does() {
    let tree =
        parsed("void f(global const int8 *v, local float3 *w) { v->hi.y; (*w).hi; w[0][1]; }", "");
    assert_eq!(types_of(&tree, "v -> hi . y"), ["__global const int"]);
    assert_eq!(types_of(&tree, "w [ 0 ] [ 1 ]"), ["__local float"]);
    let swizzles = tree.exprs().filter_map(|(_, expr)| match &expr.kind {
        ExprKind::Swizzle(selection, lanes) => Some((selection.offset.unwrap(), &lanes[..])),
        _ => None,
    });
    assert_eq!(Vec::from_iter(swizzles), [(16, &[4, 5, 6, 7][..]), (4, &[1]), (8, &[2, 3])]);
}

#[test]
fn an_inner_declaration_hides_an_outer_one_and_a_built_in_type() {
    let text = "typedef struct { int head, tail; } queue_t; typedef char T; struct s { int a; };
        void f(queue_t x, int atomic_int, int pipe) {
            x; atomic_int * pipe;
            { T T = 0; struct s { T2 a; } x; x.a; T * pipe; }
            for (struct s x; ; ) x.a;
            x;
        }";
    let tree = parsed(text, "");
    assert_eq!(types_of(&tree, "x . a"), ["__private T2", "__private int"]);
    let x = ["queue_t", "struct s", "struct s", "queue_t"].map(|name| format!("__private {name}"));
    assert_eq!(types_of(&tree, "x"), x);
    assert_eq!([types_of(&tree, "T * pipe"), types_of(&tree, "atomic_int * pipe")], [["int"]; 2]);
}

#[test]
fn sizes_follow_the_device_or_are_unknown() {
    let text = "struct { char a; size_t b; global int *c; } narrow; struct { vendor_t a; } foreign;
        int open[DEVICE_LIMIT]; struct { int a : 3; } bits; long huge[1ul << 62];
        int elided[][2] = { 1, 2, 3 };";
    let tree = parsed(text, "");
    let tree = parse(tree.tokens, Target { is_64_bit: false, ..tree.types.target });
    let sizes = tree.symbols().map(|(_, symbol)| tree.types.layout(symbol.ty).map(|one| one.size));
    assert_eq!(Vec::from_iter(sizes), [Some(12), None, None, None, None, None]);
}

#[test]
fn the_operand_of_sizeof_is_not_evaluated() {
    let tree =
        parsed("int f(int *p) { __typeof__(p[0]) a = p[1]; return sizeof p[2] + p[3]; }", "");
    let indexes = tree.exprs().filter(|(_, expr)| matches!(expr.kind, ExprKind::Index(..)));
    assert!(indexes.map(|(_, expr)| expr.is_evaluated).eq([false, true, false, true]));
}
