//! What the last lines of a run say, and what they suggest when nothing was found.

use std::path::PathBuf;

use clscope_testkit::{compile_program, root};

use super::{pocl, program, supervise};

const SANITIZE: &str = "help: kernels were not checked";

fn example(name: &str) -> PathBuf {
    compile_program(&root().join(format!("examples/{name}.c")), &["-UCL_TARGET_OPENCL_VERSION"])
}

#[test]
fn the_sanitizer_is_suggested_only_where_kernels_ran_and_nothing_else_is_wrong() {
    for (name, flags, is_suggested) in [
        ("overrun", &[][..], true),
        ("overrun", &["--profile"], false),
        ("race", &[], false),
        ("rows", &["--allow", "*"], false),
    ] {
        let (outcome, _) = supervise(&pocl(), flags, &[example(name)]);
        assert_eq!(outcome.stderr.contains(SANITIZE), is_suggested, "{name}: {outcome:?}");
    }
}

#[test]
fn the_sanitizer_points_to_a_read_whose_result_may_be_used_early() {
    let command = [program("waits").into_os_string(), "uses_result_early".into()];
    let (outcome, _) = supervise(&pocl(), &["--sanitize"], &command);
    outcome
        .complains("help: the read at ")
        .complains("in uses_result_early")
        .complains("no launch");

    let (outcome, _) = supervise(&pocl(), &["--sanitize=memory"], &[example("app")]);
    assert!(!outcome.stderr.contains("help:"), "its read blocks: {outcome:?}");
}

#[test]
fn a_finding_that_has_counted_its_work_items_is_not_shown_again() {
    let (outcome, report) = supervise(&pocl(), &["--sanitize"], &[example("overrun")]);
    assert_eq!(report["findings"][0]["count"], 24);
    assert_eq!(outcome.complains("and 23 more").stderr.matches("error: ").count(), 1);
}
