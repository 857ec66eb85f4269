//! `--images`, and the cures that plain `verify` names.

use clscope_testkit::{Driver, Stack, test_on, test_with};

use super::Report;
use crate::clscope;
use crate::run::without_images;

#[test]
fn queries_cures_pocls_abort() {
    let stack = Stack::of(Driver::Pocl);
    Report::of(&stack, &["--images", "queries"]).assert_passes_at_least(130);
    let outcome = clscope(&stack, &["verify"]).exits(1);
    outcome
        .prints("passes with --images queries")
        .prints("clscope run --images queries -- PROGRAM");
}

#[test]
fn queries_cures_rusticls_queries_and_leaves_its_sampling_to_software() {
    let report = Report::of(&Stack::of(Driver::Rusticl), &["--images", "queries"]);
    assert_eq!(report.ids(), ["wrong-sampling"]);
    assert_eq!(report.finding("repeat")["cure"], "software");
}

#[test_on(all)]
fn software_passes_on_every_driver(driver: Driver) {
    Report::of(&Stack::of(driver), &["--images", "software"]).assert_passes_at_least(130);
}

#[test]
fn auto_passes_on_a_device_without_images() {
    let stack = without_images("pthread");
    assert_eq!(Report::of(&stack, &[]).ids(), ["no-images"]);
    Report::of(&stack, &["--images", "auto"]).assert_passes_at_least(130);
}

#[test_with(conda_forge)]
fn software_passes_with_every_format_on_every_type() {
    let report = Report::of(&Stack::of(Driver::Intel), &["--images", "software", "--full"]);
    report.assert_passes_at_least(9_000);
    assert!(report.findings().is_empty(), "{:#?}", report.messages());
}
