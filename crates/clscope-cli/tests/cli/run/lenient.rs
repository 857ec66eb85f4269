//! A call that breaks the specification gets a warning although it succeeds, and its twin none.

use clscope_testkit::{Driver, Stack, compile_library, test_on};

use super::mistakes::{check_on, check_under};
use super::{finding, findings, pocl, program, source, supervise};

fn lenient() -> Stack {
    pocl().env("OPENCL_LAYERS", compile_library(&source("lenient_layer"), &[]))
}

#[test]
fn each_condition_holds_under_a_driver_that_takes_anything() {
    check_under(&lenient(), Driver::Pocl, &[], "lenient");
}

#[test_on(Pocl, Pocl7, Intel)]
fn the_calls_at_the_very_limits_get_no_finding(driver: Driver) {
    let (outcome, report) = supervise(&Stack::of(driver), &[], &[program("lenient")]);
    outcome.exits(0);
    assert!(findings(&report).is_empty(), "{report:#}");
}

#[test_on(Rusticl, Oclgrind)]
fn what_a_real_driver_lets_pass_is_found(driver: Driver) {
    check_on(driver, &[], "let_pass");
}

#[test]
fn a_warning_is_shown_once_and_counted_after_its_thread_no_longer_stops() {
    let command = [program("let_pass").into_os_string(), "often".into()];
    let (outcome, report) = supervise(&lenient(), &["--error-exitcode", "9"], &command);
    let stderr = outcome.exits(0).stderr;
    assert_eq!(stderr.matches("other drivers will refuse it").count(), 1, "{stderr}");
    assert_eq!(finding(&report, "uneven-work-groups")["count"], 300);
}

#[test_on(Intel)]
fn uneven_groups_get_no_finding_in_a_program_that_is_built_for_them(driver: Driver) {
    let command = [program("let_pass").into_os_string(), "non_uniform".into()];
    let (outcome, report) = supervise(&Stack::of(driver), &[], &command);
    outcome.exits(0);
    assert!(findings(&report).is_empty(), "{report:#}");
}
