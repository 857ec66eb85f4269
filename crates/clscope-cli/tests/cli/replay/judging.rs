//! What a replay says of launches that differ, crash or hang.

use clscope_testkit::{Driver, compile_library, compile_program, run, shared, test_on, test_with};
use serde_json::json;

use super::{CaptureFolder, FILE, each};
use crate::run::source;
use crate::{CLSCOPE, document};

/// With `FAULT` defined, `grade` is wrong in one element.
pub(super) const GRADING: &str = "
    kernel void start(global float *v) { int i = get_global_id(0); v[i] = i * 0.5f; }
    kernel void wave(global float *v) { int i = get_global_id(0); v[i] += sin(v[i]) * native_exp(v[i] / 1000); }
    kernel void grade(global float *v) {
        int i = get_global_id(0);
        v[i] = i * 0.5f + 4;
    #ifdef FAULT
        if (i == 777) v[i] = 0;
    #endif
    }
    kernel void twice(global float *v) { v[get_global_id(0)] *= 2; }";

fn line_of_each_launch() -> usize {
    crate::marked_line(&source("captured"), "// each launch")
}

#[test]
fn the_first_launch_that_differs_leads_and_its_difference_does_not_spread() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture_kernels(GRADING, "start wave grade twice", &[]).exits(0);
    let launches = place.launches(&["--build-options", "-DFAULT"], 1);
    assert_eq!(each(&launches, "/verdict"), json!(["same", "same", "differs", "same"]));
    let first = json!({"element": 777, "expected": 392.5, "actual": 0.0});
    let difference = json!({"argument": "v", "type": "float", "count": 1, "elements": 1024, "first": first, "worst": first});
    assert_eq!(
        (&launches[2]["differences"], &launches[2]["stable"]),
        (&json!([difference]), &json!(true))
    );
    let outcome = place.replay(&["--build-options", "-DFAULT"]).exits(1);
    assert!(
        outcome.stdout.starts_with("error: launch 3, of kernel `grade`, differs\n"),
        "{outcome:?}"
    );
    outcome
        .prints(&format!("captured.c:{} in from_file", line_of_each_launch()))
        .prints("the first is v[777]: expected 392.5, actual 0.0")
        .prints("4 launches: 3 same and 1 differs");
}

#[test_on(Intel, Rusticl)]
fn another_driver_s_rounding_is_close_unless_the_same_bits_are_demanded(driver: Driver) {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture_kernels(GRADING, "start wave grade", &[]).exits(0);
    let place = place.moved_to(driver);
    assert_eq!(place.verdicts(&[], 0), ["same", "close", "same"]);
    assert_eq!(place.verdicts(&["--tolerance", "0"], 1), ["same", "differs", "same"]);
}

#[test]
fn rusticl_s_repeat_addressing_is_found_and_the_exported_program_shows_it() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture("tiling", &[]).exits(0);
    place.replay(&["--export", "out"]).exits(0);
    place.run_export().exits(0);
    let place = place.moved_to(Driver::Rusticl);
    place
        .replay(&[])
        .exits(1)
        .prints("`row` differs in 1 of 1024")
        .prints("each time")
        .prints("--export");
    place.run_export().exits(1).prints("row[0]: expected");
}

#[test]
fn a_kernel_whose_results_vary_is_told_apart() {
    let place = CaptureFolder::on(Driver::Pocl);
    let source = "kernel void k(global ulong *a) { if (!get_global_id(0)) *a = __builtin_readcyclecounter(); }";
    place.capture_kernels(source, "k", &[]).exits(0);
    let outcome = place.replay(&[]).exits(1).prints("other results from run to run");
    outcome.prints("`clscope replay app.capture --launches 1 --sanitize`");
}

#[test]
fn a_crash_or_a_hang_costs_one_launch() {
    let place = CaptureFolder::on(Driver::Pocl);
    let source = "#ifndef BAD\n#define BAD 0\n#endif
        kernel void good(global int *a) { a[get_global_id(0)] += 1; }
        kernel void crash(global int *a) { a[BAD * (1L << 44)] = 1; }
        kernel void hang(volatile global int *a) { while (BAD && a[1] != -1) {} }";
    place.capture_kernels(source, "good crash good hang good", &[]).exits(0);
    let launches = place.launches(&["--build-options", "-DBAD=1", "--time-limit", "8"], 1);
    assert_eq!(each(&launches, "/verdict"), json!(["same", "not-run", "same", "not-run", "same"]));
    assert_eq!(each(&launches, "/suspect"), json!([null, "kernel", null, "kernel", null]));
    assert_eq!(launches[1]["reason"], "it has crashed: SIGSEGV");
    assert!(launches[3]["reason"].as_str().unwrap().starts_with("it has not ended in 8 s"));
}

#[test_on(Pocl, Intel)]
fn the_launch_that_crashed_the_program_can_be_sanitized(driver: Driver) {
    let place = CaptureFolder::on(driver);
    let source = "kernel void good(global int *a) { a[get_global_id(0)] = 1 << 30; }
        kernel void crash(global int *a) {
            a[a[0] * 4096L] = 1; }";
    let outcome = place.capture_kernels(source, "good crash good", &[]).complains("saved 2 of 2");
    assert_ne!(outcome.status, Some(0));
    let listed = each(&place.launches(&["--list"], 0), "/reason");
    assert_eq!(listed, json!([null, "no outputs: the program ended before it did"]));
    let launches = place.launches(&["--sanitize=memory"], 1);
    assert_eq!(each(&launches, "/findings/0/id"), json!([null, "out-of-bounds-write"]));
    let finding = &launches[1]["findings"][0];
    assert_eq!(
        (&finding["kernel_location"]["line"], &finding["location"]["line"]),
        (&json!(3), &json!(line_of_each_launch()))
    );
    assert!(!finding.to_string().contains(".rs"), "{finding:#}");
    place
        .replay(&["--sanitize", "--launches", "1"])
        .exits(0)
        .prints("the sanitizer has no findings");
}

#[test]
fn a_sanitized_replay_tells_a_fault_once_and_names_nothing_of_its_own() {
    let place = CaptureFolder::on(Driver::Pocl);
    let source = |body| format!("kernel void k(global int *a) {{\n    {body}\n}}\n");
    place.capture_kernels(&source("a[get_global_id(0)] = 1;"), "k", &[]).exits(0);
    // It differs, so it is run again to see whether it always does.
    place.write("edit.txt", source("a[get_global_id(0) + 1] = 2;"));
    let launches = place.launches(&["--sanitize=memory", "--source", "edit.txt"], 1);
    assert_eq!(launches[0]["verdict"], "differs");
    let [finding] = &launches[0]["findings"].as_array().unwrap()[..] else {
        panic!("{launches:#?}")
    };
    assert_eq!(finding["kernel_location"]["file"], "edit.txt");
    let launch = &finding["location"];
    let launch = format!("{}:{}", launch["file"].as_str().unwrap(), line_of_each_launch());
    assert_eq!(
        finding["notes"],
        json!(["work-item (1023, 0, 0)", format!("launch 1, at {launch} in from_file")])
    );
}

#[test]
fn a_replay_has_no_network_and_writes_no_file_unless_it_is_told_to() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture_kernels(GRADING, "start", &[]).exits(0);
    let (layer, file) = (compile_library(&source("escaping_layer"), &[]), place.path("escaped"));
    let replay = |flags: &[&str]| {
        let mut command = place.command(CLSCOPE);
        run(command
            .args(["replay", FILE, "--json"])
            .args(flags)
            .env("OPENCL_LAYERS", &layer)
            .env("ESCAPE", &file))
        .exits(0)
    };
    let outcome = replay(&[]).complains("socket: refused");
    if document("replay", &outcome)["confined"] == true {
        assert!(!file.exists());
    } else {
        outcome
            .complains("not fully confined: it can still write files: the kernel has no Landlock");
    }
    let outcome = replay(&["--unconfined"]).complains("file: made\nsocket: made");
    assert_eq!(document("replay", &outcome)["confined"], false);
}

#[test_with(shared)]
fn the_race_in_diverge_is_found() {
    let place = CaptureFolder::on(Driver::Pocl);
    let program = compile_program(&shared("cases/silent/diverge.cpp"), &["-w", "-lstdc++"]);
    run(place.command(CLSCOPE).args(["run", "--capture", FILE]).arg(program)).exits(0);
    let ids = each(&place.launches(&["--sanitize"], 1), "/findings/0/id");
    assert!(ids[0].is_null() && ids[1].is_null() && ids[2].is_string(), "{ids}");
}
