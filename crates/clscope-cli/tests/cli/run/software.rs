//! `--images software`: the host's calls, and real programs.

use std::ffi::OsStr;
use std::fs;

use clscope_testkit::{Driver, Outcome, Stack, compile_library, run, test_on};

use super::{findings, pocl, program, source, supervise};
use crate::CLSCOPE;
use crate::clients::{PIGLIT_PASS, ffmpeg_with, piglit};

#[track_caller]
fn in_software(stack: &Stack, command: &[impl AsRef<OsStr>]) -> Outcome {
    let mut clscope = stack.command(CLSCOPE);
    run(clscope.args(["run", "--no-check", "--images", "software", "--"]).args(command)).exits(0)
}

#[track_caller]
fn holds_on(driver: Driver, way: &str) {
    in_software(&Stack::of(driver), &[program("software").as_os_str(), way.as_ref()]);
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn transfers_follow_pitches_and_wait_lists(driver: Driver) {
    holds_on(driver, "transfers");
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn regions_side_by_side_can_be_mapped_at_once(driver: Driver) {
    holds_on(driver, "maps");
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_fill_touches_only_its_region(driver: Driver) {
    holds_on(driver, "fills");
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn an_image_shares_the_pixels_of_its_parent_and_keeps_it_alive(driver: Driver) {
    holds_on(driver, "views");
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn bad_arguments_get_the_specification_s_codes(driver: Driver) {
    holds_on(driver, "errors");
    holds_on(driver, "errors_over_buffers");
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_parameter_takes_only_its_own_kind_of_object(driver: Driver) {
    holds_on(driver, "arguments");
}

#[test]
fn what_software_images_refuse_is_explained() {
    let program = program("software");
    for (way, causes) in [
        ("maps", &["still has 2 mappings"][..]),
        ("views", &["cannot share the pixels of image#"]),
        ("errors_over_buffers", &["is not aligned to 16 bytes", "was made over buffer#1"]),
        ("arguments", &["whose channel order is CL_R"]),
    ] {
        let (outcome, report) =
            supervise(&pocl(), &["--images=software"], &[program.as_os_str(), way.as_ref()]);
        let outcome =
            causes.iter().fold(outcome.exits(0), |outcome, cause| outcome.complains(cause));
        assert!(findings(&report).iter().all(|it| it["id"] != "failed-call"), "{}", outcome.stderr);
    }
}

#[test]
fn a_rectangle_that_the_driver_refuses_goes_row_by_row_as_one_command() {
    let stack = pocl().env("OPENCL_LAYERS", compile_library(&source("rows_layer"), &[]));
    in_software(&stack, &[program("software").as_os_str(), "by_rows".as_ref()]);
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_sampler_answers_queries_and_reaches_the_kernel(driver: Driver) {
    holds_on(driver, "samplers");
}

#[test]
fn an_order_that_ends_in_x_has_the_specification_s_size_and_border() {
    in_software(&pocl(), &[program("software").as_os_str(), "ignored_channels".as_ref()]);
}

#[test_on(Pocl, Intel)]
fn transfers_work_under_the_guard_and_are_timed(driver: Driver) {
    let (program, flags) =
        (program("software"), ["--no-check", "--images=software", "--guard", "--profile"]);
    for way in ["transfers", "maps", "fills", "views"] {
        let (outcome, report) =
            supervise(&Stack::of(driver), &flags, &[program.as_os_str(), way.as_ref()]);
        outcome.exits(0);
        assert_eq!(report["profile"]["untimed_commands"], 0, "{way} on {driver:?}");
    }
}

/// The chroma plane of nv12 is `CL_RG`, which PoCL 3.1 lacks.
#[test]
fn ffmpeg_transposes_nv12_as_its_cpu_filter_does() {
    let ffmpeg = |filters| ffmpeg_with("0.0", 5, filters);
    let stack = pocl();
    let on_cpu = run(stack.command("ffmpeg").args(&ffmpeg("format=nv12,transpose")[1..]));
    let on_device = ffmpeg("format=nv12,hwupload,transpose_opencl,hwdownload,format=nv12");
    assert_eq!(in_software(&stack, &on_device).stdout, on_cpu.exits(0).prints("MD5=").stdout);
}

#[test]
fn piglit_s_image_and_sampler_tests_pass() {
    let about_images = |folder: &str, prefix: &str| {
        let entries = fs::read_dir(piglit(folder)).expect("run scripts/setup-tests");
        let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
        paths.retain(|path| {
            let name = path.file_name().unwrap().to_string_lossy();
            name.starts_with(prefix) && (name.contains("image") || name.contains("sampler"))
        });
        assert!(paths.len() >= 3, "{paths:?}");
        paths
    };
    let stack = pocl();
    for test in about_images("bin", "cl-api-") {
        in_software(&stack, &[test]).prints(PIGLIT_PASS);
    }
    for kernel in about_images("tests/cl/program/execute", "") {
        in_software(&stack, &[piglit("bin/cl-program-tester"), kernel]).prints(PIGLIT_PASS);
    }
}
