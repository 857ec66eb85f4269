//! Vendors' extensions, faults, and printing.

use clscope_clc::tree::{ExprKind, StmtKind};
use clscope_clc::{Edits, SourceMap, Tree, spaced};

use crate::{compile, faults, parsed};

/// The functions whose bodies were parsed.
fn whole_functions(tree: &Tree) -> Vec<&str> {
    let whole = tree.functions().filter(|function| function.body.is_ok());
    whole.map(|function| &*tree[function.symbol].name).collect()
}

#[test]
fn vendors_types_keywords_and_assembly_are_tolerated() {
    let text = r#"
        __vendor_inline float __vendor_call twice(float a) { return vendor_mul(a, VENDOR_TWO); }
        extern int __builtin_IB_lane(void) __asm__("lane") __attribute__((const, , weak));
        __kernel_exec(64, float4) void k(global int *__vendor_hint out, global vendor_t *all,
                                         __attribute__((nosvm)) __attribute__((depth(1 + 2))) global int *in) {
            intel_sub_group_avc_mce_payload_t payload = intel_initialize(out[0]);
            fifth __attribute__((aligned(8))) own;
            other_type *pointer = (other_type *)0, copy = (third_t)(out[1]);
            volatile wide32 wide = (wide32)(0);
            wide.lo.s0 = all[1].field + (fourth) 1 + (VENDOR_ONE) - 1;
            asm volatile ("add.u32 %0, %1, %2;" : [sum] "=r"(out[2]), "+r"(out[3]) : "r"(in[4]) : "memory");
            __asm__("bar.sync 0;" ::: "memory");
            [[intel::ivdep]] for (;;) __attribute__((fallthrough));
        }"#;
    let tree = parsed(text, "");
    assert_eq!((faults(&tree), whole_functions(&tree)), (vec![], vec!["twice", "k"]));
    let kernel = tree[tree.functions().last().unwrap().symbol].signature().unwrap();
    let names = kernel.parameters.iter().map(|&parameter| &*tree[parameter].name);
    assert!(kernel.is_kernel && names.eq(["out", "all", "in"]));
    let operands = tree.stmts().find_map(|(_, statement)| match &statement.kind {
        StmtKind::Assembly { outputs, inputs } => Some([outputs, inputs].map(Vec::len)),
        _ => None,
    });
    assert_eq!(operands, Some([2, 1]));
    let casts = tree.exprs().filter(|(_, expr)| matches!(expr.kind, ExprKind::Cast(_)));
    assert_eq!(casts.count(), 4);
}

#[test]
fn a_fault_costs_one_function_or_declaration() {
    for (broken, fault) in [
        ("void bad(int a) { if (a { a++; } }", "expected `)`, not `{`"),
        ("void bad(int a) { typedef int before; a = ; }", "expected an expression, not `;`"),
        ("void bad(int a) { if (a) { a++; }", "expected `;`, not `{`"),
        ("void bad(int a b) { { } }", "expected `)`, not `b`"),
        ("template <class T> T bad(T a) { return a; }", "expected a name, not `<`"),
        ("struct bad { int a b; } c;", "expected `;`, not `b`"),
        ("}", "expected a type, not `}`"),
    ] {
        let text = format!(
            "int before(void) {{ return 1; }}\n{broken}\nkernel void after(global int *a) {{ *a = before(); }}"
        );
        let tree = parsed(&text, "");
        assert_eq!(whole_functions(&tree), ["before", "after"], "{broken}");
        let line = if fault.ends_with("`;`, not `{`") { 3 } else { 2 };
        assert_eq!(faults(&tree), [format!("<source>:{line}: {fault}")]);
        let texts = tree.exprs().map(|(_, expr)| spaced(&tree.tokens[expr.span.clone()]));
        assert!(
            texts.eq(["1", "a", "* a", "before", "before ( )", "* a = before ( )"]),
            "{broken}"
        );
    }
}

#[test]
fn a_body_that_is_not_parsed_keeps_its_signature() {
    let tree = parsed("kernel void k(global int *a, float b) { @ }", "");
    let function = tree.functions().next().unwrap();
    assert!(function.body.is_err());
    assert_eq!(tree[function.symbol].signature().unwrap().parameters.len(), 2);
}

#[test]
fn a_compiler_reports_changed_source_at_the_original_s_line_and_column() {
    let text = "#define LONG_SUM (1 + 2 + 3 + 4 + 5 + 6 + 7)\n#define AS as_float\n\
        kernel void k(global int *a) {\n#pragma unroll\n\
        \tfor (;;) a[0] = LONG_SUM + AS(a[1]) + missing;\n}";
    let tree = parsed(text, "");
    let mut edits = Edits::new(&tree.tokens);
    for (_, index) in tree.exprs().filter(|(_, expr)| matches!(expr.kind, ExprKind::Index(..))) {
        edits.wrap(&index.span, "(*(global int *)&", ")");
    }
    let (_, body) = tree.stmts().find(|(_, one)| matches!(one.kind, StmtKind::For { .. })).unwrap();
    edits.wrap(&body.span, "{", "}");
    let printed = edits.print();
    compile(text, "").exits(1).complains("k.cl:5:40: error").complains("1 error generated");
    compile(&printed, "").exits(1).complains("<source>:5:40: error").complains("1 error generated");

    let line = printed.lines().position(|line| line.contains("missing")).unwrap() + 1;
    let log =
        SourceMap::new("", printed.as_bytes()).restore_log(&format!("<kernel>:{line}:40: error"));
    assert_eq!(log.unwrap(), "<source>:5:40: error");
}
