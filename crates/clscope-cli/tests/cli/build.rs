//! `clscope build`.

use std::fs;

use clscope_testkit::{Driver, Mock, Outcome, Stack, run, test_on, test_with};
use serde_json::json;
use tempfile::TempDir;

use crate::{CLSCOPE, document, names_in, sarif};

const GOOD: &str = "#include \"tile.h\"
__attribute__((reqd_work_group_size(TILE, 1, 1)))
kernel void sum(global const float *terms, global float *total) {
    local float tile[TILE];
    tile[get_local_id(0)] = terms[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    total[get_local_id(0)] = tile[(int)*terms] * SCALE;
}
kernel void idle() {}
";
const BAD: &[u8] =
    b"\xef\xbb\xbf// caf\xe9\r\n#include \"bad.h\"\r\nkernel void k() {\r\n\tradius = 1;\r\n}\r\n";

/// A folder with these files.
fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

#[track_caller]
fn build(stack: &Stack, folder: &TempDir, arguments: &[&str]) -> Outcome {
    let mut command = stack.command(CLSCOPE);
    run(command.current_dir(folder).args(["build", "--timeout", "120"]).args(arguments))
}

#[test_on(all)]
fn kernels_are_listed_with_their_arguments_and_limits(driver: Driver) {
    let folder = folder(&[
        ("my kernels/sum.cl", GOOD.as_bytes()),
        ("my kernels/tile.h", b"#define TILE 16"),
    ]);
    let arguments = ["my kernels/sum.cl", "--options", "-DSCALE=2", "--json"];
    let json = document("build", &build(&Stack::of(driver), &folder, &arguments).exits(0));
    let [idle, sum] = &json["builds"][0]["kernels"].as_array().unwrap()[..] else {
        panic!("{json:#}")
    };
    assert_eq!((&idle["name"], &idle["arguments"]), (&json!("idle"), &json!([])), "{driver:?}");
    let terms =
        json!({"name": "terms", "type": "float*", "declaration": "global const float* terms"});
    assert_eq!(sum["arguments"][0], terms, "{driver:?}");
    assert_eq!(sum["required_work_group_size"], json!([16, 1, 1]), "{driver:?}");
    assert!(sum["work_group_size"].as_u64() >= Some(16), "{json:#}");
    assert!(sum["local_memory"].as_u64() >= Some(64), "{json:#}");
    build(&Stack::of(driver), &folder, &arguments[..3])
        .exits(0)
        .prints("my kernels/sum.cl on 0:0: ")
        .prints("Built 2 kernels\n")
        .prints("Argument 1           global float* total\n")
        .prints("Required work-group  16x1x1\n");
}

#[test_on(all)]
fn faults_are_shown_in_the_users_files(driver: Driver) {
    let folder = folder(&[("a b/bad.cl", BAD), ("a b/bad.h", b"\n  nonsense here;\n")]);
    build(&Stack::of(driver), &folder, &["a b/bad.cl"])
        .exits(1)
        .prints("Not built: clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE (-11)")
        .prints("\n --> a b/bad.h:2:3\n  |\n2 |   nonsense here;\n  |   ^^^^^^^^")
        .prints("\n --> a b/bad.cl:4:2\n  |\n4 |     radius = 1;\n  |     ^^^^^^\n");
}

#[test_with(conda_forge)]
fn faults_have_their_places_in_json_and_a_block_in_markdown() {
    let folder = folder(&[("a b/bad.cl", BAD), ("a b/bad.h", b"\n  nonsense here;\n")]);
    let stack = Stack::of(Driver::Intel);
    let json = document("build", &build(&stack, &folder, &["a b/bad.cl", "--json"]).exits(1));
    let first = &json["builds"][0]["diagnostics"][0];
    assert_eq!(json["builds"][0]["status"], "failed");
    assert_eq!(first["location"], json!({"file": "a b/bad.h", "line": 2, "column": 3}));
    assert_eq!(first["included_from"], json!([{"file": "a b/bad.cl", "line": 2, "column": null}]));
    build(&stack, &folder, &["a b/bad.cl", "--format", "markdown"]).prints("\n```text\nerror: ");
}

#[test_on(all)]
fn the_header_beside_the_file_wins_over_one_in_the_working_folder(driver: Driver) {
    let folder = folder(&[
        ("src/k.cl", b"#include \"which.h\"\nkernel void NAME() {}"),
        ("src/which.h", b"#define NAME beside\nconstant int narrowed = 1.5;"),
        ("which.h", b"#define NAME elsewhere"),
    ]);
    build(&Stack::of(driver), &folder, &["src/k.cl"]).exits(0).prints("kernel beside\n");
    if driver == Driver::Intel {
        build(&Stack::of(driver), &folder, &["src/k.cl"]).prints("--> src/which.h:2:");
    }
}

#[test]
fn a_warning_is_shown_on_every_run_and_fails_nothing() {
    let folder = folder(&[("k.cl", b"#warning take \x1b[2J care\nint helper(void) { return 1; }")]);
    for _ in 0..2 {
        let outcome = build(&Stack::of(Driver::Pocl), &folder, &["k.cl"]).exits(0);
        let outcome = outcome.prints("Built 0 kernels, with 1 warning").prints("1 | #warning take");
        assert!(!outcome.stdout.contains('\x1b'));
    }
}

#[test]
fn each_file_and_device_is_saved_under_a_name_of_its_own() {
    let source: &[u8] = b"kernel void k() {}";
    let folder = folder(&[("a/k $x.cl", source), ("b/k $x.cl", source)]);
    let stack = Stack::of(Driver::Pocl).env("POCL_DEVICES", "basic pthread");
    let arguments = ["a/k $x.cl", "b/k $x.cl", "--emit", "out/new", "--json"];
    let json = document("build", &build(&stack, &folder, &arguments).exits(0));
    let names = names_in(&folder.path().join("out/new"));
    assert_eq!(names.len(), 8, "{names:?}");
    assert!(names[0].starts_with("k-x-2.0-0.basic-") && names[7].starts_with("k-x.0-1.pthread-"));
    let binary = folder.path().join(json["builds"][0]["binary_file"].as_str().unwrap());
    assert!(fs::read(&binary).unwrap().starts_with(b"poclbin"));

    fs::write(folder.path().join("a/k $x.cl"), "nonsense here;").unwrap();
    let json = document("build", &build(&stack, &folder, &arguments).exits(1));
    let log = folder.path().join(json["builds"][0]["log_file"].as_str().unwrap());
    assert!(fs::read_to_string(log).unwrap().contains("nonsense"));
    assert!(!binary.exists(), "the stale binary is still there");
    assert_eq!(json["builds"][2]["status"], "built");
}

#[test]
fn a_compiler_that_crashes_costs_only_its_own_build() {
    let crash: &[u8] = b"#pragma clang __debug crash\n";
    let folder = folder(&[("crash.cl", crash), ("k.cl", b"kernel void k() {}")]);
    let outcome =
        build(&Stack::of(Driver::Pocl), &folder, &["crash.cl", "k.cl", "--json"]).exits(1);
    let json = document("build", &outcome);
    let [crashed, built] = &json["builds"].as_array().unwrap()[..] else { panic!("{json:#}") };
    assert_eq!((&crashed["status"], &built["status"]), (&json!("crashed"), &json!("built")));
    assert!(crashed["message"].as_str().unwrap().ends_with(" in clBuildProgram"), "{json:#}");
}

#[test_on(Pocl, Intel)]
fn a_bad_option_is_named(driver: Driver) {
    let folder = folder(&[("k.cl", b"kernel void k() {}")]);
    build(&Stack::of(driver), &folder, &["k.cl", "--options", "-bogus"])
        .exits(1)
        .prints("CL_INVALID_BUILD_OPTIONS")
        .prints(": -bogus\n");
}

#[test]
fn a_driver_that_hangs_is_given_up_on() {
    let folder = folder(&[("k.cl", b"kernel void k() {}")]);
    let stack = Stack::of_mock(&Mock::new().fault_at("CONTEXT", "HANGS"));
    run(stack.command(CLSCOPE).current_dir(&folder).args(["build", "k.cl", "--timeout", "2"]))
        .exits(1)
        .prints("the driver timed out: no answer for 2 s in clCreateContext")
        .prints("raise --timeout");
}

#[test]
fn unusable_files_and_folders_are_refused_before_any_build() {
    let folder = folder(&[("k.cl", b"kernel void k() {}"), ("empty.cl", b"")]);
    let cases: [(&[&str], &str); 5] = [
        (&["k.cl", "gone.cl"], "cannot read gone.cl: No such file"),
        (&["empty.cl"], "empty.cl is empty"),
        (&["."], "Is a directory"),
        (&["/dev/null"], "/dev/null is not a regular file"),
        (&["k.cl", "--emit", "k.cl/out"], "cannot make k.cl/out"),
    ];
    for (arguments, complaint) in cases {
        let outcome = build(&Stack::empty(), &folder, arguments).exits(2).complains(complaint);
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn without_a_device_the_json_is_still_whole() {
    let folder = folder(&[("k.cl", b"kernel void k() {}")]);
    let outcome = build(&Stack::empty(), &folder, &["k.cl", "--json"]).exits(1);
    assert_eq!(document("build", &outcome.complains("no OpenCL platform"))["builds"], json!([]));
}

#[test]
fn images_shows_each_kernel_s_slots_and_saves_the_lowered_source() {
    let source = b"#include \"width.h\"\n\
        kernel void k(global int *out, write_only image3d_t cube) { *out = WIDTH(cube); }\n";
    let header = b"#ifdef __OPENCL_VERSION__\n#define WIDTH get_image_width\n#endif\n";
    let folder = folder(&[("src/k.cl", source), ("src/width.h", header)]);
    let stack = Stack::of(Driver::Pocl).env("XDG_CACHE_HOME", folder.path());
    build(&stack, &folder, &["--images", "queries", "src/k.cl"]).exits(0).prints("Slots of cube");

    let arguments = ["--images", "software", "--emit", "out", "--json", "src/k.cl"];
    let built = &document("build", &build(&stack, &folder, &arguments).exits(0))["builds"][0];
    let slots = json!({"image": "cube", "type": "write_only image3d_t", "image_argument": 1, "argument": 2});
    assert_eq!(built["kernels"][0]["slots"], json!([slots]));
    assert!(built["binary_file"].as_str().unwrap().ends_with(".lowered.bin"));
    let lowered = built["lowered_file"].as_str().unwrap();
    build(&stack, &folder, &[lowered]).exits(0).prints("int8 clscope_slots_cube");
}

#[test]
fn a_lowered_source_s_errors_quote_the_original_at_its_column() {
    let line = "    *out = read_imageui(src, STRIDE).x;";
    let source = format!(
        "#include \"a.h\"\nkernel void k(image1d_t src, global uint *out) {{\n{line}\n}}\n"
    );
    let header = "int f(image2d_t a) { return get_image_width(a) + GONE; }";
    let folder = folder(&[("k.cl", source.as_bytes()), ("a.h", header.as_bytes())]);
    for driver in [Driver::Pocl, Driver::Oclgrind] {
        let stack = Stack::of(driver).env("XDG_CACHE_HOME", folder.path());
        let failed = build(&stack, &folder, &["--images", "software", "k.cl"]).exits(1);
        assert!(!failed.stdout.contains("clscope_"), "{}", failed.stdout);
        failed.prints("k.cl:3:30").prints(line).prints("a.h:1:50").prints(header);
    }
}

#[test]
fn a_lowered_source_s_errors_have_the_original_s_files_and_lines() {
    let source = b"#include \"bad.h\"\n\nkernel void k(image2d_t a) {\n    second;\n}\n";
    let folder = folder(&[("k.cl", source), ("bad.h", b"\nvoid f(void) { first; }\n")]);
    for driver in [Driver::Pocl, Driver::Oclgrind] {
        let stack = Stack::of(driver).env("XDG_CACHE_HOME", folder.path());
        for mode in ["queries", "software"] {
            let failed = build(&stack, &folder, &["--images", mode, "k.cl"]).exits(1);
            failed.prints("bad.h:2:16").prints("k.cl:4:5").prints("4 |     second;");
        }
    }
}

#[test]
fn diagnostics_come_as_short_lines_and_as_sarif() {
    let folder = clscope_testkit::folder_with(&[
        ("tile.h", "#define TILE sixteen\n"),
        ("a.cl", "#include \"tile.h\"\nkernel void k(global int *v) { v[0] = TILE; }\n"),
        ("b.cl", "\u{feff}/*é😀*/ kernel void k(global int *v) { v[0] = 1.5f; }\n"),
    ]);
    let stack = Stack::of(Driver::Pocl).env("CLSCOPE_TIMEOUT", "300");
    let build = |words: &str| {
        let mut command = stack.command(crate::CLSCOPE);
        clscope_testkit::run(command.arg("build").args(words.split(' ')).current_dir(folder.path()))
    };
    assert_eq!(
        build("--format short a.cl").exits(1).stdout,
        "a.cl:2:39: error: use of undeclared identifier 'sixteen' [build-failed]\n"
    );
    let results = sarif::results(&build("--format sarif a.cl b.cl").exits(1).stdout);
    let places = Vec::from_iter(results.iter().map(|it| sarif::place(&it["locations"][0])));
    assert_eq!(places, ["a.cl:2:39", "b.cl:1:47"]);
    assert_eq!(results[1]["ruleId"], "build-warning");

    build("-o log.sarif b.cl --options -key=hunter2").exits(1);
    let log = std::fs::read_to_string(folder.path().join("log.sarif")).unwrap();
    assert_eq!(sarif::results(&log)[0]["ruleId"], "build-failed");
    assert!(!log.contains("hunter2"), "{log}");
    crate::clscope(&stack, &["list", "--format", "sarif"])
        .exits(2)
        .complains("only `build` and `run`");
}
