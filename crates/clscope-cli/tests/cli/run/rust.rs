//! The library's `pipeline` example, whole and broken in many ways.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clscope_testkit::{Driver, Outcome, Stack, root, run, rustc, test_on};
use serde_json::Value as Json;

use super::{findings, pocl, supervise};

const MAIN: &str = "main.rs";
const FILTERS: &str = "filters.cl";

/// A copy of the example: its name, the file that differs, a text there, and what replaces it.
type Variant = (&'static str, &'static str, &'static str, &'static str);

const VARIANTS: &[Variant] = &[
    ("whole", MAIN, "fn main", "fn main"),
    ("float_radius", MAIN, r#""radius", 1)"#, r#""radius", 1.5f32)"#),
    ("short_picture", MAIN, "&disc()", "&disc()[1..]"),
    ("no_profiling", MAIN, "QueueProperties::PROFILING_ENABLE", "QueueProperties::empty()"),
    ("misspelt_kernel", MAIN, r#"kernel("resize")"#, r#"kernel("rezise")"#),
    ("undeclared_name", FILTERS, "slope += luma", "slope += lumen"),
    ("absent_format", MAIN, "ChannelOrder::RGBA", "ChannelOrder::SRGBA"),
    ("unset_argument", MAIN, r#"resize.set_arg("output", &shrunk)?;"#, ""),
    (
        "uneven_groups",
        MAIN,
        "kernel.range_covering(&device, size)?",
        "clscope::NdRange::new(size).with_local([16, 16])",
    ),
    ("write_only_input", MAIN, "READ_WRITE, format, large", "WRITE_ONLY, format, large"),
    ("no_bounds_check", FILTERS, "if (any(at >= size))", "if (false)"),
    ("forgotten_image", MAIN, "    Ok(())", "    std::mem::forget(blurred); Ok(())"),
    // These make the library try calls that fail.
    (
        "described",
        MAIN,
        "    Ok(())",
        r#"    let source = "typedef long Index; kernel void k(Index index) {}";
        Program::build(&context, source, "")?.kernel("k")?.set_arg(0, 7i64)?;
        let _ = (edges.describe(), shrunk.describe(), queue.describe(), program.describe());
        Ok(())"#,
    ),
];

/// The sources of every variant, as modules of one program.
fn sources() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pipelines");
        let (mut modules, mut arms) = (String::new(), String::new());
        for &(name, changed, old, new) in VARIANTS {
            fs::create_dir_all(folder.join(name)).unwrap();
            for file in [MAIN, FILTERS] {
                let example = root().join("crates/clscope/examples/pipeline").join(file);
                let mut text = fs::read_to_string(example).unwrap();
                if file == changed {
                    assert_eq!(text.matches(old).count(), 1, "{old} in {file}");
                    text = text.replace(old, new);
                }
                let text = text.replace("fn main", "pub fn main");
                fs::write(folder.join(name).join(file), text).unwrap();
            }
            modules += &format!("#[path = \"{name}/{MAIN}\"] mod {name};\n");
            arms += &format!("{name:?} => {name}::main(),\n");
        }
        let choice = "std::env::args().nth(1).unwrap().as_str()";
        let main = format!("match {choice} {{ {arms} _ => unreachable!() }}");
        let text = format!("{modules} fn main() -> clscope::Result<()> {{ {main} }}");
        fs::write(folder.join("all.rs"), text).unwrap();
        folder
    })
}

fn compile(name: &str, flags: &[&str]) -> PathBuf {
    let program = sources().join(name);
    run(rustc(&sources().join("all.rs"), &program).arg("--cap-lints=allow").args(flags)).exits(0);
    program
}

fn try_variant(stack: &Stack, flags: &[&str], variant: &str) -> (Outcome, Json) {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    let program = PROGRAM.get_or_init(|| compile("debug", &["-g"]));
    supervise(stack, flags, &[program.as_os_str(), variant.as_ref()])
}

/// As in `whole/main.rs:7`, for the line that holds `code`.
fn place(variant: &str, code: &str) -> String {
    let text = fs::read_to_string(sources().join(variant).join(MAIN)).unwrap();
    let index = text.lines().position(|line| line.contains(code)).expect(code);
    format!("{variant}/{MAIN}:{}", index + 1)
}

/// Asserts that all findings have this id, and that one is at the line that holds `code`.
#[track_caller]
fn is_found(flags: &[&str], variant: &str, id: &str, code: &str, text: &str) {
    let (outcome, report) = try_variant(&pocl(), flags, variant);
    assert!(findings(&report).iter().all(|finding| finding["id"] == id), "{report:#}");
    // The library's own error has a place too, but names no function.
    let location = format!("{} in all::{variant}::main", place(variant, code));
    outcome.complains(&location).complains(text);
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_correct_program_gets_no_finding_for_what_the_library_tries(driver: Driver) {
    for variant in ["whole", "described"] {
        let (outcome, _) = try_variant(&Stack::of(driver), &["--guard"], variant);
        outcome.exits(0).prints("..####").complains("calls, no findings");
    }
}

#[test]
fn what_the_library_refuses_is_told_by_its_own_error() {
    let cases = [
        ("float_radius", r#""radius""#, "`int radius`, is an integer but was given a floating"),
        ("short_picture", "&disc()", "take 57600 bytes, and the slice has 57596"),
        ("write_only_input", r#""input", &blurred"#, "an image made with CL_MEM_WRITE_ONLY"),
        ("no_profiling", "event.profile()", "made without CL_QUEUE_PROFILING_ENABLE"),
    ];
    for (variant, code, text) in cases {
        let (outcome, report) = try_variant(&pocl(), &[], variant);
        outcome.exits(1).complains(text).complains(&place(variant, code));
        assert!(findings(&report).is_empty(), "{report:#}");
    }
}

#[test]
fn what_the_driver_refuses_is_found_at_the_programs_own_line() {
    let cases = [
        ("misspelt_kernel", "no-such-kernel", "rezise", "did you mean `resize`?"),
        ("undeclared_name", "build-failed", "Program::build", "slope += lumen"),
        ("absent_format", "unsupported-format", "Image::from_slice", "CL_RGBA CL_UNORM_INT8"),
        ("unset_argument", "unset-argument", "queue.launch", "image2d_t output`, has not been"),
        ("uneven_groups", "uneven-work-groups", "queue.launch", "up to 128x128"),
    ];
    for (variant, id, code, text) in cases {
        is_found(&[], variant, id, code, text);
    }
}

#[test]
fn what_nobody_refuses_is_found_at_the_programs_own_line() {
    let overrun = "`global uchar* strengths`, was written at offset 800";
    is_found(&["--guard"], "no_bounds_check", "out-of-bounds-write", "queue.launch", overrun);
    is_found(&[], "forgotten_image", "leak", "let blurred", "1 image (56.25 KiB)");
}

#[test]
fn without_debug_information_the_programs_own_function_is_named() {
    let program = compile("bare", &["-Cstrip=debuginfo"]);
    let (_, report) = supervise(&pocl(), &[], &[program.as_os_str(), "uneven_groups".as_ref()]);
    assert_eq!(findings(&report).len(), 1, "{report:#}");
    assert_eq!(findings(&report)[0]["location"]["function"], "all::uneven_groups::main");
}
