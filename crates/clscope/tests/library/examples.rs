//! Runs each example on real drivers, and reads what it prints.

use clscope_testkit::{Driver, Stack, example, run, test_on};

#[track_caller]
fn assert_prints(driver: Driver, name: &str, texts: &[&str]) {
    let outcome = run(&mut Stack::of(driver).command(example(name))).exits(0);
    texts.iter().fold(outcome, |outcome, text| outcome.prints(text));
}

#[test_on(Pocl, Pocl7, Intel)]
fn platforms_lists_a_platform_and_its_device(driver: Driver) {
    assert_prints(driver, "platforms", &[" (OpenCL 3.", ")\n  "]);
}

#[test_on(Pocl, Pocl7, Intel)]
fn check_status_names_the_code_and_the_line(driver: Driver) {
    assert_prints(
        driver,
        "check_status",
        &["CL_INVALID_WORK_GROUP_SIZE (-54)", "check_status.rs:8"],
    );
}

#[test_on(Pocl, Pocl7, Intel)]
fn device_report_gives_values_with_their_units(driver: Driver) {
    assert_prints(driver, "device_report", &["doubles: true", "iB)\n", "\ndevice\n  Name "]);
}

#[test_on(Pocl, Pocl7, Intel)]
fn image_formats_gives_the_size_of_a_pixel(driver: Driver) {
    assert_prints(driver, "image_formats", &["CL_RGBA CL_FLOAT: 16 bytes a pixel"]);
}

#[test_on(Pocl, Pocl7, Intel)]
fn describe_covers_every_object(driver: Driver) {
    let titles = [
        "context\n",
        "\nqueue\n",
        "\nbuffer\n",
        "\nimage\n",
        "\nsampler\n",
        "pipe",
        "\nprogram\n",
        "\nkernel\n",
        "\n  argument\n",
        "\nevent\n",
    ];
    assert_prints(driver, "describe", &titles);
}

#[test_on(Pocl, Pocl7, Intel)]
fn build_shows_the_faulty_line_and_reloads_the_binary(driver: Driver) {
    assert_prints(driver, "build", &["--> clear.cl:2:29", "`clear` is back from"]);
}

#[test_on(Pocl, Pocl7, Intel)]
fn blur_spreads_one_pixel_over_nine(driver: Driver) {
    assert_prints(driver, "blur", &["became [25, 25, 25, 25, 25, 25, 25, 25, 25]", "] took "]);
}

#[test_on(all)]
fn pipeline_finds_the_rim_of_its_disc_and_nothing_else(driver: Driver) {
    let outcome = run(&mut Stack::of(driver).command(example("pipeline"))).exits(0);
    let stdout = outcome.prints("edges took ").stdout;
    for (row, line) in stdout.lines().take(20).enumerate() {
        assert_eq!(line.len(), 40, "{stdout}");
        for (column, mark) in line.chars().enumerate() {
            // In the pixels of the picture, whose disc has a radius of 40.
            let (x, y) = (column as f32 * 3.0 + 1.5, row as f32 * 6.0 + 3.0);
            let from_rim = ((x - 60.0).hypot(y - 60.0) - 40.0).abs();
            assert!(if mark == '#' { from_rim < 8.0 } else { from_rim > 1.0 }, "{stdout}");
        }
    }
}

#[test_on(Pocl, Pocl7, Intel)]
fn inspect_opencl3_takes_no_reference(driver: Driver) {
    assert_prints(
        driver,
        "inspect_opencl3",
        &["`local float* scratch`", "has 1 reference", "1024 (1 KiB)"],
    );
}

#[test_on(Pocl, Pocl7, Intel)]
fn svm_gives_a_kernel_memory_from_another_binding(driver: Driver) {
    assert_prints(driver, "svm", &["[0, 1, 2, 3]"]);
}
