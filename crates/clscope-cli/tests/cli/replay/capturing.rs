//! A capture has each launch's true inputs and outputs, however they came about.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use clscope_testkit::{Driver, run, test_on};
use serde_json::{Value as Json, json};

use super::{CaptureFolder, FILE, each};
use crate::run::program;

const OTHER_STEP: [&str; 2] = ["--build-options", "-DSTEP=2"];

impl CaptureFolder {
    /// The first number that each launch has left, as a replay with another step tells. That
    /// replay's own must be one more, which shows that it had the true inputs.
    #[track_caller]
    fn saved_results(&self) -> Json {
        let launches = self.launches(&OTHER_STEP, 1);
        let first = each(&launches, "/differences/0/first");
        for it in first.as_array().unwrap() {
            assert_eq!(
                it["expected"].as_f64().map(|it| it + 1.0),
                it["actual"].as_f64(),
                "{launches:#?}"
            );
        }
        each(&launches, "/differences/0/first/expected")
    }

    #[track_caller]
    fn replays_the_same(&self, count: usize) {
        assert_eq!(self.verdicts(&[], 0), vec!["same"; count]);
    }
}

#[test_on(all)]
fn data_is_saved_however_it_has_arrived(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("arrivals", &[]).exits(0).complains("saved 6 of 6 launches in app.capture");
    assert_eq!(place.saved_results(), json!([11, 21, 31, 41, 51, 61]));
    place.replays_the_same(6);
}

#[test_on(Pocl, Intel)]
fn other_modes_change_nothing_that_is_saved(driver: Driver) {
    let place = CaptureFolder::on(driver);
    for flags in [&["--sanitize", "--profile"][..], &["--guard", "--no-check"]] {
        place.capture("arrivals", flags).exits(0);
        assert_eq!(place.saved_results(), json!([11, 21, 31, 41, 51, 61]), "{flags:?}");
    }
    place.capture("images", &["--images", "software"]).exits(0);
    place.replays_the_same(1);
}

#[test]
fn equal_data_is_stored_once_in_a_file_that_only_its_owner_reads() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write(FILE, "an older file that all can read");
    place
        .capture("large", &[])
        .exits(0)
        .complains("it holds the source of 1 kernel and their data");
    let file = fs::metadata(place.path(FILE)).unwrap();
    assert_eq!(file.permissions().mode() & 0o777, 0o600);
    assert!(file.len() < 20_000, "{}", file.len());
    let first = json!({"element": (10 << 20) - 1, "expected": 8, "actual": 9});
    assert_eq!(place.launches(&OTHER_STEP, 1)[0]["differences"][0]["first"], first);
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn buffers_that_overlap_do_so_in_the_replay(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("aliases", &[]).exits(0);
    assert_eq!(place.saved_results(), json!([6, 71]));
}

#[test_on(Pocl, Intel)]
fn structs_local_memory_and_offsets_are_saved_and_padding_is_not_compared(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("arguments", &[]).exits(0);
    place.replays_the_same(1);
    let difference = &place.launches(&OTHER_STEP, 1)[0]["differences"][0];
    let first = json!({"element": 20, "field": "position[1]", "expected": 7.5, "actual": 8.5});
    assert_eq!((&difference["count"], &difference["first"]), (&json!(1), &first));
}

#[test_on(Pocl, Pocl7, Intel)]
fn images_and_samplers_are_saved(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("images", &[]).exits(0);
    place.replays_the_same(1);
    // The blue of the clamped pixel (3, 2) is byte 78, and in the second slice byte 174.
    let first =
        json!({"element": 11, "field": "b", "pixel": [3, 2, 0], "expected": 262, "actual": 272});
    assert_eq!(place.launches(&OTHER_STEP, 1)[0]["differences"][0]["first"], first);
}

#[test_on(Pocl, Intel)]
fn pointers_in_shared_virtual_memory_are_followed(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("svm", &[]).exits(0);
    place.replays_the_same(1);
    assert_eq!(place.saved_results(), json!([81]));
    place.moved_to(Driver::Rusticl).replay(&[]).exits(1).prints("no shared virtual memory");
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_launch_that_is_held_up_does_not_hold_up_the_program(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("held_up", &[]).exits(0);
    assert_eq!(place.saved_results(), json!([11, 21, 31]));
    place.capture("callbacks", &[]).exits(0);
    assert_eq!(place.saved_results(), json!([1, 2, 3]));
}

#[test_on(Pocl, Intel)]
fn threads_that_share_a_buffer_each_get_their_own_inputs(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("threads", &[]).exits(0);
    let mut results: Vec<u64> = serde_json::from_value(place.saved_results()).unwrap();
    results.sort_unstable();
    assert_eq!(results, Vec::from_iter(1..=30));
}

#[test_on(Pocl, Intel)]
fn a_linked_program_is_saved_as_its_sources(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.capture("linked", &[]).exits(0);
    assert_eq!(place.saved_results(), json!([11]));
}

#[test_on(Pocl, Intel)]
fn a_cached_binary_gives_its_source_and_a_foreign_one_is_kept(driver: Driver) {
    let place = CaptureFolder::on(driver);
    for _ in ["writing the cache", "reading it"] {
        place.capture("cached", &["--deny", "warning", "--error-exitcode", "9"]).exits(0);
    }
    assert_eq!(place.saved_results(), json!([11]));
    run(place.command(program("captured")).arg("cached")).exits(0);

    fs::remove_dir_all(place.path("cache/clscope")).unwrap();
    place.capture("cached", &[]).exits(0).complains("clear that cache once");
    place.replays_the_same(1);
    place.moved_to(Driver::Rusticl).replay(&[]).exits(1).prints("has no result");
}

#[test_on(Pocl7, Intel)]
fn spirv_is_kept_as_it_is(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place.write("k.cl", "kernel void add(global int *a) { a[get_global_id(0)] += 1; }");
    let tool = |name, arguments: &str| {
        run(Command::new(name).args(arguments.split(' ')).current_dir(&place.folder)).exits(0)
    };
    tool("clang-14", "--target=spir64 -O1 -emit-llvm -c k.cl");
    tool("llvm-spirv-14", "--spirv-max-version=1.0 k.bc");
    place.capture("cached", &[]).exits(0);
    place.replays_the_same(1);
    place.replay(&["--export", "out"]).exits(0);
    assert_eq!(
        fs::read(place.path("out/kernel.spv")).unwrap(),
        fs::read(place.path("k.spv")).unwrap()
    );
}

#[test]
fn includes_travel_with_the_capture_even_from_branches_that_were_not_taken() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write("headers/one.h", "#pragma once\n#include \"../two.h\"\n#include \"one.h\"\n");
    place.write(
        "two.h",
        "\u{feff}#ifdef STEP\r\n#include <other.h>\r\n#else\r\n#define BY 1\r\n#endif\r\n",
    );
    place.write("headers/other.h", "#define BY STEP\n");
    let source = "#define NAME \"one.h\"\n#include NAME\nkernel void k(global int *a) { a[get_global_id(0)] = BY; }";
    place.capture_kernels(source, "k", &[]).exits(0);
    fs::remove_dir_all(place.path("headers")).unwrap();
    fs::remove_file(place.path("two.h")).unwrap();
    assert_eq!(place.saved_results(), json!([1]));
    place.replay(&["--build-options", "-DSTEP=wrong+"]).exits(1).prints("CL_BUILD_PROGRAM_FAILURE");
}

#[test_on(Intel)]
fn what_cannot_be_saved_is_marked_with_the_reason(driver: Driver) {
    let place = CaptureFolder::on(driver);
    place
        .capture("through_pipe", &[])
        .exits(0)
        .complains("argument 0 is a pipe")
        .complains("saved 1 of 2");
    let launches = place.launches(&[], 1);
    assert_eq!(each(&launches, "/verdict"), json!(["not-run", "same"]));
    assert_eq!(launches[0]["reason"], "it was not saved: argument 0 is a pipe");

    place.write(
        "k.cl",
        "global int calls; kernel void k(global int *a) { *a = atomic_inc(&calls); }",
    );
    run(place
        .capture_command("from_file", &[])
        .env("KERNELS", "k")
        .env("OPTIONS", "-cl-std=CL2.0"))
    .exits(0);
    place.replay(&["--list"]).exits(0).prints("it uses `calls`, a variable in global memory");
}

#[test]
fn kernel_and_launches_narrow_it_and_launches_keep_their_numbers() {
    let place = CaptureFolder::on(Driver::Pocl);
    let source =
        "kernel void up(global int *a) { *a = 1; } kernel void down(global int *a) { *a = -1; }";
    let capture = |flags| place.capture_kernels(source, "up down up down up down", flags).exits(0);
    capture(&["--kernel", "d*n", "--launches", "3-"]).complains("saved 2 of 6");
    let launches = place.launches(&["--list"], 0);
    assert_eq!(
        (each(&launches, "/index"), each(&launches, "/kernel")),
        (json!([4, 6]), json!(["down", "down"]))
    );
    assert_eq!(each(&place.launches(&["--launches", "6"], 0), "/index"), json!([6]));
    place.replay(&["--kernel", "up"]).exits(2).complains("pick nothing");
    capture(&["--kernel", "sideways"]).complains("no launch was captured");
    place.replay(&[]).exits(2).complains("has no launch");
}

#[test]
fn a_program_of_more_files_than_a_replay_takes_is_not_saved() {
    let place = CaptureFolder::on(Driver::Pocl);
    let mut source = "kernel void k(global int *v) { *v = 1; }\n".to_owned();
    for number in 1..=10_000 {
        place.write(&format!("headers/{number}.h"), "");
        source += &format!("#include \"{number}.h\"\n");
    }
    place.capture_kernels(&source, "k", &[]).exits(0).complains("more than 10000 files");
    assert_eq!(place.verdicts(&[], 1), ["not-run"]);

    place.capture_kernels(&source.replace("#include \"1.h\"", ""), "k", &[]).exits(0);
    assert_eq!(place.verdicts(&[], 0), ["same"]);
}
