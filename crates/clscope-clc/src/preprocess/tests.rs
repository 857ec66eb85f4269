use std::fs;
use std::process::Command;

use clscope_testkit::run;

use super::{Answers, Preprocessed, Question, preprocess};
use crate::options::Options;
use crate::token::spaced;
use crate::{Source, lexer, print};

fn preprocessed(text: &str, options: &str, answers: &Answers) -> Preprocessed {
    let source = Source { text: text.into(), ..Source::default() };
    preprocess(&source, &Options::parse(options), "", answers)
}

fn condition(text: &str) -> Question {
    Question::Condition(text.into())
}

/// The tokens of printed source, without its directives.
fn code(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    spaced(&lexer::tokens(lines.join("\n").as_bytes(), &"".into()).unwrap())
}

#[track_caller]
fn assert_agrees_with_cpp(text: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let theirs =
        run(Command::new("cpp").args(["-P", "-w", "-trigraphs"]).arg(file.path())).exits(0).stdout;
    let Preprocessed { tokens: ours, error, .. } = preprocessed(text, "", &Answers::new());
    assert_eq!(error, None);
    assert_eq!(code(&print::print(&ours)), code(&theirs), "for\n{text}");
}

#[test]
fn macros_expand_as_in_cpp() {
    for text in [
        "#define a a + b\n#define b a * b\na b",
        "#define f(x) x g\n#define g(x) f(x)\nf(1)(2)(3) f f\n(4)",
        "#define id(x) x\n#define self id(self)\nid(id)(1) self id(self)",
        "#define open f(\n#define f(x) [x]\nopen 1) f((1, 2)) f()",
        "#define s(x) #x\n#define t(x) s(x)\n#define N 1+ 2\ns( a  \"b\\n\" '\"' /**/c) t(N) t(-N) s()",
        "#define c(a, b, d) a ## b ## d\n#define xy 7\nc(x,y,) c(,,) c(1,e,+) c(,<,<) c(p q,,r s)",
        "#define v(f, ...) f(0, ## __VA_ARGS__) #__VA_ARGS__\nv(g) v(g, 1, (2, 3))",
        "#define v(rest...) {rest}\n#define none() 1\nv() v(1, 2) none() none",
        "#define v(a, ...) [a __VA_OPT__(, a ## x (__VA_ARGS__)) y ## __VA_OPT__(z) #__VA_OPT__(a)]\n\
         #define E\nv(b) v(b,) v(b, E) v(b, 1, 2)",
        "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA",
        "??=define T(a) a??(0??) ??/\n??! ??-1\nT(b)",
        "#define P +\n#define E\nP+ +P -E- x/E*y 1.E.2 a<<=b <: :>",
        "#define L __LINE__\na\\\nb L\n#line 40\nL /*\n*/ L __COUNTER__ __COUNTER__\r\nL",
        "#define f(x) x\nf(1\n#if 0\n, it's\n#else\n+ 2\n#endif\n) // f(\\\n3",
    ] {
        assert_agrees_with_cpp(text);
    }
}

#[test]
fn conditions_hold_as_in_cpp() {
    let conditions = [
        "1 + 2 * 3 == 7 && 8 - 3 - 2 == 3",
        "-1 < 0u",
        "-1 >> 1u < 0",
        "(1 ? -1 : 0u) > 0",
        "0 && 1 / 0 || 1 || 1 % 0",
        "0x10 + 010 + 0b10 == 26UL",
        "'a' == 97 && '\\n' == 10 && '\\377' < 0",
        "~0 == 18446744073709551615",
        "defined ON && !defined(OFF) && TWICE(ON) == 2 && !OFF",
        "0 ? 1 : 0 ? 1 : 0",
        "-7 / 2 == -3 && -7 % 2 == -1 && (1 | 2 ^ 3 & 1) == 3",
    ];
    let group = |condition| format!("#if {condition}\nyes\n#elif 1\nno\n#else\nnever\n#endif\n");
    let definitions = "#define ON 1\n#undef OFF\n#define TWICE(x) (2 * x)\n";
    assert_agrees_with_cpp(&(definitions.to_owned() + &conditions.map(group).concat()));
}

#[test]
fn only_what_the_program_leaves_open_is_asked_of_the_device() {
    let text = "#if LEVEL > 1\n#endif\n#if VERSION >= LEVEL\n#ifdef inner\n#endif\nnew\n#endif";
    assert_eq!(
        preprocessed(text, "-DLEVEL=2", &Answers::new()).unanswered,
        [condition("VERSION >= 2")]
    );
    let second =
        preprocessed(text, "-DLEVEL=2", &Answers::from([(condition("VERSION >= 2"), "1".into())]));
    assert_eq!(second.unanswered, [condition("defined(inner)")]);
    assert_eq!(spaced(&second.tokens), "new");
}

#[test]
fn a_device_s_macro_is_expanded_before_it_is_stringified_or_pasted() {
    let text =
        "#define S_(x) #x\n#define S(x) S_(x)\n#define P_(a, b) a##b\n#define P(a, b) P_(a, b)
        #define impl_300 chosen\n#define FLAG_ON on
        S_(VERSION) P_(v, VERSION) P(impl_, VERSION) P(FLAG_, ON) P(PI, f) P(1, VERSION) S(PI)
        _Pragma(S(unroll VERSION))";
    let answers = Answers::from([
        (condition("defined(VERSION)"), "1".into()),
        (condition("defined(PI)"), "1".into()),
        (condition("defined(ON)"), "0".into()),
        (condition("defined(FLAG_)"), "0".into()),
        (Question::Expansion("VERSION".into()), "300".into()),
    ]);
    let result = preprocessed(text, "", &answers);
    assert_eq!((result.error, result.unanswered), (None, vec![]));
    let printed = print::print(&result.tokens);
    assert!(printed.contains("\n#pragma unroll VERSION\n"), "{printed}");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, printed).unwrap();
    let mut cpp = Command::new("cpp");
    let seen = run(cpp.args(["-P", "-DVERSION=300", "-DPI=3.14"]).arg(file.path())).exits(0).stdout;
    assert_eq!(code(&seen), r#""VERSION" vVERSION chosen on 3.14f 1300 "" "3.14" """#);
}

#[test]
fn the_line_in_a_macro_s_body_is_where_its_use_ends_as_in_clang() {
    let tokens = preprocessed("#define L(a) a __LINE__\nL(__LINE__\n)", "", &Answers::new()).tokens;
    assert_eq!(spaced(&tokens), "2 3");
}

#[test]
fn options_define_and_undefine_in_order() {
    let options = r#"-DA -D B="x y" -DF(a)=a##a -DGONE=1 -U GONE -DS=\"s\" -cl-mad-enable"#;
    let tokens = preprocessed("A B F(z) GONE S", options, &Answers::new()).tokens;
    assert_eq!(spaced(&tokens), r#"#undef GONE 1 x y zz GONE "s""#);
    assert_eq!(Options::parse(options).for_compiler(), "-cl-mad-enable");
}

#[test]
fn faults_name_their_line() {
    for (text, fault) in [
        ("\n#error no good", "<source>:2: #error no good"),
        ("#if 1\n", "<source>:1: `#if` has no `#endif`"),
        ("#line 9 \"a.cl\"\n#include <gone.h>", "a.cl:9: cannot find `gone.h`"),
        ("#include \"/dev/zero\"", "<source>:1: cannot find `/dev/zero`"),
        ("#define f(a) a\nf(1, 2)", "<source>:2: macro `f` takes 1 arguments, not 2"),
        ("#if 1 / 0\n#endif", "<source>:1: `#if 1 / 0` has no value"),
        ("/* open", "<source>:1: a comment has no end"),
    ] {
        assert_eq!(preprocessed(text, "", &Answers::new()).error.unwrap().to_string(), fault);
    }
}
