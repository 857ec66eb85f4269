use proptest::test_runner::{Config, RngSeed};
use proptest::{prop_assert, proptest};

use super::{Diagnostic, Sources, Style, parse, render};

const SOURCE: &[u8] = b"#include \"tile.h\"\nkernel void k(global int *o) {\n  o[0] = SQ(2);\n}\n";
const HEADER: &[u8] = b"#define SQ(x) ((x)*(y))\n";

fn show(log: &str, text: &[u8]) -> String {
    let include = |path: &str| (path == "inc/tile.h").then(|| HEADER.to_vec());
    let sources = Sources { name: "blur.cl", text, include: &include };
    render(log, &parse(log, "blur.cl"), true, &sources, Style::Plain)
}

fn summaries(log: &str) -> Vec<String> {
    let summary = |found: &Diagnostic| match &found.location {
        Some(place) => format!("{place} {} {}", found.severity, found.message),
        None => format!("{} {}", found.severity, found.message),
    };
    parse(log, "blur.cl").iter().map(summary).collect()
}

#[test]
fn each_drivers_name_for_the_source_becomes_the_users() {
    let logs = [
        "error: /home/a b/.cache/pocl/kcache/tempfile_wCFm0n.cl:3:10: no: bad\nDevice cpu failed\n",
        "Compilation started\n14:3:10: error: no: bad\n    3 |   o[0] = SQ(2);\n      |   ^~\n",
        "input.cl:3:10: error: no: bad\nError executing LLVM compilation action.\n",
        "<kernel>:3:10: error: no: bad\n  o[0] = SQ(2);\n         ^\n",
        ":3:10: error: no: bad\r\n",
        "/tmp/comgr-1f2e/input/CompileSource:3:10: fatal error: no: bad\n1 error generated.\n",
        "C:\\Temp\\OCL4120T1.cl:3:10: error: no: bad\n",
    ];
    for log in logs {
        assert_eq!(summaries(log), ["blur.cl:3:10 error no: bad"], "{log}");
    }
}

#[test]
fn a_header_keeps_its_own_name() {
    let log = "./input.cl:1:2: warning: a\nC:\\my dir\\OCLmath.cl:7:1: error: b\n";
    assert_eq!(summaries(log), ["./input.cl:1:2 warning a", "C:\\my dir\\OCLmath.cl:7:1 error b"]);
}

#[test]
fn linker_errors_are_found_among_the_other_lines() {
    let logs = [
        "Error(s) while linking: \nCannot find symbol ext in kernel library\nDevice cpu failed\n",
        "remark: <unknown>:0:0: 15 instructions\nJIT session error: Symbols not found: [ ext ]\n",
        "(file=input,line=0,column=0,index=0): Unresolved external reference to \"ext\".\n",
        "ptxas info    : 0 bytes gmem\nptxas fatal   : Unresolved extern function 'ext'\n",
        "ptxas application ptx input, line 16; error   : Unknown symbol 'ext'\n",
    ];
    for log in logs {
        let found = summaries(log);
        assert!(
            matches!(&found[..], [one] if one.starts_with("error ") && one.contains("ext")),
            "{log}"
        );
    }
}

#[test]
fn a_macros_fault_is_shown_at_its_use_and_its_definition() {
    let log = "1:3:10: error: use of undeclared identifier 'y'\n\
               inc/tile.h:1:21: note: expanded from macro 'SQ'\n";
    let expected = "\
error: use of undeclared identifier 'y'
 --> blur.cl:3:10
  |
3 |   o[0] = SQ(2);
  |          ^^
  |
note: expanded from macro 'SQ'
 --> inc/tile.h:1:21
  |
1 | #define SQ(x) ((x)*(y))
  |                     ^";
    assert_eq!(show(log, SOURCE), expected);

    let pocl =
        "error: /c/tempfile_a.cl:3:10 <Spelling=inc/tile.h:1:21>: use of undeclared identifier 'y'";
    assert_eq!(show(pocl, SOURCE), expected.replace("macro 'SQ'", "a macro"));
}

#[test]
fn the_chain_of_includes_holds_for_the_rest_of_the_header() {
    let log = "In file included from <kernel>:1:\ninc/tile.h:1:9: warning: a\n\
               inc/tile.h:1:21: error: b\n<kernel>:3:3: error: c\n";
    let depths: Vec<_> = parse(log, "blur.cl").iter().map(|d| d.included_from.len()).collect();
    assert_eq!(depths, [1, 1, 0]);
    assert_eq!(show(log, SOURCE).matches("= note: included from blur.cl:1").count(), 2);
}

#[test]
fn quoted_source_and_repeats_are_not_diagnostics() {
    let log = "input.cl:1:1: warning: a\nputs(\"x.c:1:2: error: b\");\n^~~~\n\
               input.cl:1:1: warning: a\n    1 | // x.c:1:2: error: b\n      | ^\n";
    assert_eq!(summaries(log), ["blur.cl:1:1 warning a"]);
}

#[test]
fn line_directives_lead_to_the_right_text() {
    let text = b"int a;\n#line 1 \"filters/blur.cl\"\nint b;\nint c;\n#line 40\nint d;\n";
    assert!(show("filters/blur.cl:2:5: error: e", text).contains("2 | int c;"));
    assert!(show("filters/blur.cl:40:5: error: e", text).contains("40 | int d;"));
    assert!(show("input.cl:1:5: error: e", text).contains("1 | int a;"));
}

#[test]
fn the_caret_counts_characters_where_the_compiler_counts_bytes() {
    let expected = "1 | /* é */ bad;\n  |         ^^^";
    assert!(show("1:1:10: error: e", "/* é */ bad;\r\n".as_bytes()).ends_with(expected));
    let expected = expected.replace('é', "\u{fffd}");
    assert!(show("1:1:9: error: e", b"/* \xe9 */ bad;\r\n").ends_with(&expected));
}

#[test]
fn a_place_that_cannot_be_read_is_still_named() {
    assert!(show("gone.h:8:2: error: e", SOURCE).contains("--> gone.h:8:2"));
}

#[test]
fn long_lists_of_candidates_are_cut_short() {
    let notes: String = (1..=9).map(|n| format!("1:3:10: note: candidate {n}\n")).collect();
    let shown = show(&format!("1:3:10: error: e\n{notes}"), SOURCE);
    assert_eq!(shown.matches("candidate").count(), 3);
    assert!(shown.ends_with("= note: candidate 3\n  = note: the log has 6 more notes"), "{shown}");
}

#[test]
fn a_log_that_names_no_error_is_shown_whole() {
    let log = "input.cl:1:1: warning: a\nBackend gave up \x1b[2J\n";
    assert_eq!(show(log, SOURCE), "input.cl:1:1: warning: a\nBackend gave up \\x1b[2J");
}

#[test]
fn a_linkers_error_keeps_what_refers_to_the_symbol() {
    let log = "lld: error: undefined symbol: ext\n>>> referenced by a.o:(k)\n\
               >>> referenced by a.o:(k)\nError: no executable\n";
    assert_eq!(summaries(log), ["error undefined symbol: ext", "error no executable"]);
    assert_eq!(show(log, SOURCE).matches("= note: referenced by a.o:(k)").count(), 1);
}

#[test]
fn a_back_ends_error_keeps_the_kernels_name() {
    let shown = show("error: no doubles here\nin kernel: 'k'\n", SOURCE);
    assert!(shown.contains("= note: in kernel: 'k'"), "{shown}");
}

#[test]
fn qualcomms_and_edgs_errors_are_shown_at_their_lines() {
    let quote = "    o[0] = SQ(2);\n           ^\n";
    for log in [
        format!("BC-src-code:3:10: error: no such name\n{quote}1 diagnostic(s) generated.\n"),
        format!("\"C:\\T\\OCLF0.tmp.cl\", line 3: error:\n          no such name\n{quote}\n"),
        format!("\"/tmp/OCLx8Zq.cl\", line 3: error #20: no such\n          name\n{quote}"),
    ] {
        let expected =
            "error: no such name\n --> blur.cl:3:10\n  |\n3 |   o[0] = SQ(2);\n  |          ^^";
        assert_eq!(show(&log, SOURCE), expected, "{log}");
    }
}

#[test]
fn a_failed_build_shows_the_lines_of_no_known_form() {
    let log = "Compilation started\nout of registers in k\n(12) odd form\n  a = b;\n  ^\n\
               error: backend failed\n1 error generated.\nCompilation failed\n";
    let expected = "error: backend failed\n\nthe log also says:\n\
                    out of registers in k\n(12) odd form\n  a = b;\n  ^";
    assert_eq!(show(log, SOURCE), expected);

    let sources = Sources { name: "blur.cl", text: SOURCE, include: &|_| None };
    assert_eq!(render("k was vectorized\n", &[], false, &sources, Style::Plain), "");
}

#[test]
fn only_candidates_are_cut_from_the_notes() {
    let notes: String = (1..=5).map(|n| format!("1:3:10: note: expanded from M{n}\n")).collect();
    assert!(show(&format!("1:3:10: error: e\n{notes}"), SOURCE).contains("expanded from M5"));
}

#[test]
fn the_compilers_quote_stands_in_for_source_that_cannot_be_found() {
    let shown = show("unheard-of:8:5: error: e\nint bad;\n    ^\n", SOURCE);
    assert!(shown.contains("--> unheard-of:8:5") && shown.contains("int bad;"), "{shown}");
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_place_in_any_source_renders_as_plain_text(
        log in "(input.cl:[0-3]:[0-9]{1,3}: (error|note): [a\\x1b\\x07é]{0,4}\n|\\PC{0,9}\n){1,4}",
        text in proptest::string::bytes_regex("(?-u:[a \\t\"\\n\\r\\x1b\\x9b\\xe9]|\\xe4\\xb8\\xad){0,300}").unwrap(),
    ) {
        prop_assert!(!show(&log, &text).contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
    }
}
