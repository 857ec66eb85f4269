//! Bad input gets an error with a place. It never panics, overflows the stack or fills the memory.

use std::{env, thread};

use clscope_clc::{Answers, Edits, Error, Options, Source, Target, parse, preprocess};

use crate::{faults, parsed};

const DIRECTIVES: &str = r#"
#define JOIN(a, ...) a ## __VA_ARGS__ __VA_OPT__(, #a)
#if defined(JOIN) && (1 << 62) / -1 > 'a' || __has_include(<none.h>)
_Pragma("pack(push, 4)")
#elif VERSION ? 0x10u : ~0
#line 9 "other.cl"
#pragma push_macro("JOIN")
#endif
"#;

/// Runs every stage, and returns the errors.
fn errors(text: &[u8]) -> Vec<Error> {
    let options = Options::parse("-cl-std=CL2.0");
    let preprocessed = preprocess(&Source::new(text), &options, "", &Answers::new());
    let tree = parse(preprocessed.tokens, Target::new(options.language()));
    let mut edits = Edits::new(&tree.tokens);
    let mut end = 0;
    for (_, expr) in tree.exprs() {
        assert!(!expr.span.is_empty() && expr.span.end >= end, "{expr:?} is out of order");
        end = expr.span.end;
        tree.types.spelling(expr.ty);
        edits.wrap(&expr.span, "(", ")");
    }
    edits.print();
    let unparsed = tree.unparsed().map(|(_, error)| error.clone());
    preprocessed.error.into_iter().chain(unparsed).collect()
}

#[test]
fn mutated_source_gets_errors_with_places() {
    let whole = DIRECTIVES.to_owned() + include_str!("language.cl");
    let pieces: Vec<_> =
        whole.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let rounds = env::var("CLSCOPE_FUZZ_ROUNDS").map_or(300, |count| count.parse().unwrap());
    let mut count = 0;
    for _ in 0..rounds {
        let mut mutated: Vec<_> = pieces.iter().map(|piece| piece.as_bytes().to_vec()).collect();
        for _ in 0..random.usize(1..40) {
            let (at, other) = (random.usize(..mutated.len()), random.usize(..pieces.len()));
            match random.u8(..6) {
                0 => mutated[at].clear(),
                1 => mutated[at].push(random.u8(..)),
                2 => mutated[at].truncate(1),
                3 => mutated[at].extend(b"18446744073709551615"),
                4 => mutated[at] = pieces[other].into(),
                _ => mutated[at].extend(pieces[other..].iter().take(9).flat_map(|one| one.bytes())),
            }
        }
        let text = mutated.concat();
        let end = if random.u8(..4) == 0 { random.usize(..text.len()) } else { text.len() };
        for error in errors(&text[..end]) {
            let (Error::Invalid(fault) | Error::Unsupported(fault)) = error else {
                panic!("{error}")
            };
            assert!(fault.column > 0 && !fault.message.is_empty(), "{fault:?}");
            count += 1;
        }
    }
    assert!(count > rounds, "the mutations broke too little");
}

/// On the stack that Rust gives a thread by default.
#[track_caller]
fn assert_refused(text: String, reason: &str) {
    let start = text[..40].to_owned();
    let thread = thread::Builder::new().stack_size(2 << 20).spawn(move || errors(text.as_bytes()));
    let errors = thread.unwrap().join().unwrap();
    assert!(
        errors.first().is_some_and(|first| first.to_string().contains(reason)),
        "{start}: {errors:?}"
    );
}

#[test]
fn deep_nesting_is_refused() {
    for open in [
        "(",
        "- ",
        "(int)",
        "sizeof ",
        "f(",
        "a[",
        "1 ? ",
        "{",
        "({",
        "^{",
        "if (1) ",
        "do ",
        "for (;;) ",
        "a: while (1) ",
        "(int4)(",
        "(int[]){",
        "struct {",
        "__typeof__(",
        "(int[sizeof",
        "enum { a = sizeof(",
        "_Generic(1, int: ",
        "int __attribute__((aligned(sizeof(",
        "int f(",
        "asm(\"\" : \"\"(({",
    ] {
        assert_refused(format!("void f(void) {{ {}", open.repeat(2000)), "nests too deeply");
    }
    assert_refused(format!("int {}", "(".repeat(2000)), "nests too deeply");
    assert_refused(format!("int a = {}", "{".repeat(2000)), "nests too deeply");
    for open in ["(", "!", "1 ? ", "1 || 1 && 1 + 1 * ("] {
        assert_refused(format!("#if {}", open.repeat(2000)), "has no value");
    }
    let calls = "f(".repeat(300) + &")".repeat(300);
    assert_refused(format!("#define f(a) a\n{calls}"), "macros nest too deeply");
}

#[test]
fn long_chains_are_not_nesting() {
    for link in ["a + ", "a = ", "a, ", "a ? a : ", "if (a) a; else ", "case 1: "] {
        let text = format!("void f(int a) {{ {} a; }}", link.repeat(5000));
        assert_eq!(faults(&parsed(&text, "")), [""; 0], "{link}");
    }
    let text = format!("int {}a{}; void f(void) {{ a; }}", "*".repeat(5000), "[1]".repeat(5000));
    assert_eq!(errors(text.as_bytes()), []);
}

#[test]
fn macros_that_double_at_each_step_are_refused() {
    let doubled = |step: &dyn Fn(usize) -> String| (1..60).map(step).collect::<String>();
    let word = "x".repeat(60_000);
    for text in [
        format!(
            "#define m0 {word}\n{}m59",
            doubled(&|n| format!("#define m{n} m{0} m{0}\n", n - 1))
        ),
        format!(
            "#define m0(a) a\n{}m59(x)",
            doubled(&|n| format!("#define m{n}(a) m{}(a##a)\n", n - 1))
        ),
        format!(
            "#define m0(a) a\n{}m59(x)",
            doubled(&|n| format!("#define m{n}(a) m{}(#a #a)\n", n - 1))
        ),
    ] {
        assert_refused(text, "macros expand to too many tokens");
    }
}
