//! The faults of real drivers, and no others.

use clscope_testkit::{Driver, Stack, test_with};
use serde_json::json;

use super::Report;
use crate::clscope;

#[test_with(conda_forge)]
fn intel_passes_with_every_format_on_every_type() {
    Report::of(&Stack::of(Driver::Intel), &["--full"]).assert_passes_at_least(9_000);
}

#[test_with(conda_forge)]
fn pocl_7_passes() {
    Report::of(&Stack::of(Driver::Pocl7), &[]).assert_passes_at_least(130);
}

#[test_with(conda_forge)]
fn a_loader_with_only_opencl_1_2_serves_a_newer_platform() {
    let stack = Stack::of(Driver::Intel).env("CLSCOPE_LOADER", clscope_testkit::old_loader(12));
    Report::of(&stack, &[]).assert_passes_at_least(130);
}

#[test]
fn pocl_3s_abort_in_a_query_costs_one_check() {
    let report = Report::of(&Stack::of(Driver::Pocl), &[]);
    assert_eq!(report.ids(), ["crash"]);
    let crash = report.finding("SIGABRT");
    assert_eq!(crash["checks"][0]["image_type"], "image1d_buffer_t");
    assert!(crash["output"].as_str().unwrap().contains("undefined symbol"), "{crash}");
    assert_eq!((report.count("failed"), report.count("skipped")), (1, 0));
}

#[test]
fn rusticl_has_wrong_widths_formats_and_repeats() {
    let report = Report::of(&Stack::of(Driver::Rusticl), &[]);
    assert_eq!(report.ids(), ["wrong-image-query", "wrong-image-query", "wrong-sampling"]);
    let width = json!({
        "what": "get_image_width(read_only image1d_buffer_t)", "expected": "8", "actual": "17"
    });
    assert_eq!(report.finding("get_image_width")["values"]["mismatches"][0], width);
    assert_eq!(report.finding("get_image_width")["cure"], "queries");
    for check in report.finding("sampling")["checks"].as_array().unwrap() {
        assert!(check["case"].as_str().unwrap().starts_with("repeat nearest"), "{check}");
    }
}

#[test]
fn oclgrind_filters_wrongly_without_an_addressing_mode() {
    let stack = Stack::of(Driver::Oclgrind).env("COLUMNS", "300");
    let report = Report::of(&stack, &[]);
    assert_eq!(report.ids(), ["wrong-sampling"]);
    report.finding("with none linear unnormalized and none linear normalized.");

    let markdown = clscope(&stack, &["verify", "--format", "markdown"]).exits(1);
    markdown
        .prints("# Device 0:0: Oclgrind")
        .prints("| Expected")
        .prints("| the pixel at (1.75, 0.75)");
}
