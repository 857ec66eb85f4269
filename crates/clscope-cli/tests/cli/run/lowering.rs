//! `--images`: programs and kernels, on the ways of `programs/lowered.c`.

use std::fs;
use std::path::Path;
use std::process::Command;

use clscope_testkit::{Driver, Outcome, Stack, run, test_on, test_with};
use serde_json::Value as Json;
use tempfile::TempDir;

use super::{finding, findings, program, supervise, without_images};

const MODES: [&str; 2] = ["queries", "software"];

/// A driver, and a folder that is both the working directory and the home of clscope's cache.
struct LoweringFolder {
    stack: Stack,
    folder: TempDir,
    /// Those of `run`, besides `--images`.
    flags: Vec<String>,
}

impl LoweringFolder {
    fn on(driver: Driver) -> Self {
        Self::with(Stack::of(driver))
    }

    fn with(stack: Stack) -> Self {
        let folder = TempDir::new().unwrap();
        let stack = stack.caching_in(folder.path());
        Self { stack, folder, flags: Vec::new() }
    }

    #[track_caller]
    fn lowered(&self, mode: &str, way: &str) -> (Outcome, Json) {
        let lowered = program("lowered");
        let command = ["env".as_ref(), "-C".as_ref(), self.folder.path(), &lowered, Path::new(way)];
        let flags = self.flags.iter().map(String::as_str).chain(["--images", mode]);
        supervise(&self.stack, &Vec::from_iter(flags), &command)
    }

    #[track_caller]
    fn passes(&self, mode: &str, way: &str) -> Outcome {
        let (outcome, report) = self.lowered(mode, way);
        assert!(findings(&report).is_empty(), "{mode} {way}: {}", outcome.stderr);
        outcome.exits(0)
    }

    /// Expects `not-lowered` with this severity, and no other finding but leaks.
    #[track_caller]
    fn not_lowered(&self, mode: &str, way: &str, severity: &str) -> Outcome {
        let (outcome, report) = self.lowered(mode, way);
        let found = findings(&report).iter().filter(|finding| finding["id"] != "leak");
        assert_eq!(found.count(), 1, "{}", outcome.stderr);
        assert_eq!(finding(&report, "not-lowered")["severity"], severity, "{}", outcome.stderr);
        outcome
    }

    fn write_source(&self, source: &str) {
        fs::write(self.folder.path().join("k.cl"), source).unwrap();
    }

    fn write_spirv(&self, source: &str) {
        self.write_source(source);
        let mut clang = Command::new("clang-14");
        clang.args(["--target=spir64", "-O1", "-emit-llvm", "-c", "k.cl"]);
        run(clang.current_dir(&self.folder)).exits(0);
        let mut translator = Command::new("llvm-spirv-14");
        run(translator.args(["--spirv-max-version=1.0", "k.bc"]).current_dir(&self.folder))
            .exits(0);
    }

    fn bare(&self, way: &str) -> Outcome {
        run(self.stack.command(program("lowered")).current_dir(&self.folder).arg(way))
    }
}

#[test_on(Pocl, Intel, Rusticl)]
fn slots_follow_images_through_includes_macros_typedefs_and_calls(driver: Driver) {
    let place = LoweringFolder::on(driver);
    for mode in MODES {
        place.passes(mode, "real_code");
    }
}

#[test_on(Pocl, Pocl7, Intel)]
fn unusual_code_gives_what_the_driver_s_own_compiler_makes_of_it(driver: Driver) {
    let (place, values) = (LoweringFolder::on(driver), "1".repeat(12));
    place.write_source(include_str!("programs/unusual.cl"));
    place.bare("print_values").exits(0).prints(&values);
    for mode in MODES {
        place.passes(mode, "print_values").prints(&values);
    }
}

#[test]
fn queries_cures_the_width_of_a_buffer_image() {
    for driver in [Driver::Pocl, Driver::Rusticl] {
        let place = LoweringFolder::on(driver);
        assert_ne!(place.bare("buffer_width").status, Some(0), "{driver:?} has been mended");
        place.passes("queries", "buffer_width").prints("37 1");
    }
}

#[test]
fn slots_that_are_never_read_leave_the_other_arguments_alone() {
    LoweringFolder::on(Driver::Rusticl).passes("queries", "no_queries");
}

#[test_with(conda_forge)]
fn the_program_sees_its_own_source_options_and_arguments() {
    let place = LoweringFolder::on(Driver::Intel);
    for mode in MODES {
        place.lowered(mode, "own_view").0.exits(0).complains("past the end of its 3 arguments");
    }
}

#[test_with(conda_forge)]
fn a_cached_binary_works_on_the_next_run_with_or_without_clscope() {
    for way in ["save_built", "save_linked"] {
        let place = LoweringFolder::on(Driver::Intel);
        place.passes("software", way);
        for mode in MODES {
            place.passes(mode, "load");
        }
        place.bare("load").exits(0);
    }
}

#[test]
fn images_pass_between_programs_that_are_linked() {
    let place = LoweringFolder::on(Driver::Pocl);
    for mode in MODES {
        place.passes(mode, "linked");
    }
}

#[test_with(conda_forge)]
fn a_foreign_binary_gets_a_finding_and_never_a_software_image() {
    let place = LoweringFolder::on(Driver::Intel);
    place.bare("save_built").exits(0);
    for (mode, severity, status) in [("queries", "warning", 0), ("software", "error", 99)] {
        let (outcome, report) = place.lowered(mode, "load");
        outcome.exits(status).complains("kernel `sizes`: it comes as a binary");
        let finding = finding(&report, "not-lowered");
        assert_eq!(finding["severity"], severity);
        assert_eq!(finding["location"]["function"], "set");
    }
}

#[test_on(Pocl, Intel, Rusticl)]
fn a_query_is_left_to_the_driver_only_where_it_answers_rightly(driver: Driver) {
    let source = "enum { UNLOWERABLE = __builtin_types_compatible_p(image2d_t, int) };
        kernel void k(image1d_buffer_t i, global int2 *out) { *out = (int2)(get_image_width(i), 1); }";
    let (severity, status, words) = match driver {
        Driver::Intel => ("warning", 0, "pass `clscope verify`"),
        Driver::Rusticl => ("error", 99, "get_image_width"),
        _ => ("error", 99, "SIGABRT"),
    };
    let place = LoweringFolder::on(driver);
    place.write_source(source);
    place.not_lowered("queries", "from_source_file", severity).exits(status).complains(words);
}

#[test]
fn a_program_that_makes_no_query_needs_no_lowering() {
    let outcome = LoweringFolder::on(Driver::Pocl).not_lowered("queries", "too_many", "note");
    assert_eq!(outcome.exits(0).stdout, "0\n");
}

#[test_on(Intel, Pocl7)]
fn spirv_gets_a_finding_and_never_a_software_image(driver: Driver) {
    let source = |width| {
        format!("kernel void k(image2d_t i, global int2 *n) {{ *n = (int2)({width}, 1); }}")
    };
    let place = LoweringFolder::on(driver);
    place.write_spirv(&source("37"));
    place.not_lowered("queries", "from_spirv_file", "note").exits(0);
    place.write_spirv(&source("get_image_width(i)"));
    place.not_lowered("queries", "from_spirv_file", "warning").exits(0);
    place.not_lowered("software", "from_spirv_file", "error").exits(99).complains("SPIR-V");
}

#[test_on(Intel, Pocl7)]
fn spirv_runs_unchecked_under_the_sanitizer_with_a_note(driver: Driver) {
    let mut place = LoweringFolder::on(driver);
    place.flags.push("--sanitize".into());
    place.write_spirv("kernel void k(image2d_t i, global int2 *n) { *n = (int2)(37, 1); }");
    let (outcome, report) = place.lowered("native", "from_spirv_file");
    outcome.exits(0).complains("0 of 1 launch checked");
    assert!(finding(&report, "not-sanitized")["message"].as_str().unwrap().contains("SPIR-V"));
}

#[test]
fn a_link_that_would_pass_an_image_without_slots_is_refused() {
    let outcome = LoweringFolder::on(Driver::Pocl).not_lowered("queries", "half_linked", "error");
    outcome.exits(0).complains("other parts may pass it images");
}

#[test_with(conda_forge)]
fn two_devices_share_a_program_and_its_images() {
    let place = LoweringFolder::with(Stack::of(Driver::Pocl7).env("POCL_DEVICES", "pthread basic"));
    for mode in MODES {
        place.passes(mode, "two_devices");
    }
}

#[test]
fn the_other_features_of_run_see_the_program_s_own_calls() {
    for mode in MODES {
        let mut place = LoweringFolder::on(Driver::Pocl);
        let path = |name| place.folder.path().join(name);
        let outputs =
            ["log", "trace", "dump"].map(|name| format!("--{name}={}.json", path(name).display()));
        place.flags = [&outputs[..], &["--guard".into(), "--profile".into()]].concat();
        let (outcome, report) = place.lowered(mode, "overrun");
        outcome.exits(0).complains("argument 1, `global int* out`, was written at offset 8");
        let overruns = findings(&report).iter().filter(|it| it["id"] == "out-of-bounds-write");
        assert_eq!(overruns.count(), 2, "one for each line that launches");
        assert_eq!(report["kernels"]["spill"]["timed_launches"], 2);
        assert_eq!(report["profile"]["transfers"]["host_to_device"]["bytes"], 64);

        let read = |path| fs::read_to_string(path).unwrap();
        let (log, trace) = (read(path("log.json")), read(path("trace.json")));
        for (call, count) in [("clBuildProgram", 1), ("clSetKernelArg", 2), ("clCreateBuffer", 1)] {
            assert_eq!([&log, &trace].map(|text| text.matches(call).count()), [count; 2], "{call}");
        }
        assert!(trace.contains(r#""WriteImage""#) && trace.contains(r#""spill""#));
        let [saved] = &report["dump"].as_array().unwrap()[..] else { panic!("{report:#}") };
        let source = read(Path::new(saved["folder"].as_str().unwrap()).join("source.cl"));
        assert!(source.starts_with("kernel void spill(image2d_t in, global int *out)"), "{source}");
    }
}

#[test_with(conda_forge)]
fn a_binary_is_remembered_even_if_the_dump_asks_for_it_first() {
    let mut place = LoweringFolder::on(Driver::Intel);
    place.flags = vec![format!("--dump={}", place.folder.path().join("dump").display())];
    place.passes("software", "save_built");
    place.passes("software", "load");
}

#[test]
fn too_many_parameters_get_a_finding_with_the_limit() {
    let outcome = LoweringFolder::on(Driver::Pocl).not_lowered("software", "too_many", "error");
    outcome.exits(0).prints("-38").complains("41 images, and CL_DEVICE_MAX_PARAMETER_SIZE is 1024");
}

#[test]
fn a_build_error_keeps_its_line_and_column() {
    // Oclgrind's compiler, like NVIDIA's, ignores `#line` in its messages.
    for (driver, severity) in [(Driver::Pocl, ""), (Driver::Oclgrind, "error: ")] {
        let place = LoweringFolder::on(driver);
        for mode in MODES {
            let (outcome, _) = place.lowered(mode, "faulty");
            let outcome = outcome.exits(0).complains("7 |     *out += undeclared;");
            outcome.prints(&format!(":7:13: {severity}use of undeclared identifier"));
        }
    }
}

#[test]
fn a_variant_follows_the_formats_samplers_and_values_that_are_bound() {
    let place = LoweringFolder::on(Driver::Pocl);
    place.passes("software", "rebound").prints("51 0\n511 1\n2 0\n513 1\n");
}

#[test]
fn auto_serves_a_whole_context_if_one_device_has_no_images() {
    let stack = without_images("basic").env("POCL_DEVICES", "pthread basic");
    LoweringFolder::with(stack).passes("auto", "two_devices");
}

#[test]
fn auto_leaves_a_device_with_images_alone() {
    let place = LoweringFolder::on(Driver::Rusticl);
    let (outcome, _) = place.lowered("auto", "buffer_width");
    assert_eq!(outcome.stdout, place.bare("buffer_width").stdout);
}
