//! What the host's calls mean for the checks, and what is said of a finding.

use std::collections::BTreeSet;
use std::fs;

use clscope_testkit::{Driver, Outcome, Stack, run, test_on};
use serde_json::{Value as Json, json};

use super::without_leaks;
use crate::CLSCOPE;
use crate::run::{finding, pocl, program, source, supervise};

#[track_caller]
fn sanitize(stack: &Stack, flags: &[&str], way: &str) -> (Outcome, Json) {
    let flags = if flags.is_empty() { &["--sanitize"] } else { flags };
    let (outcome, report) = supervise(stack, flags, &[program("sanitized"), way.into()]);
    (outcome.exits(0), report)
}

fn ids(report: &Json) -> Vec<&str> {
    without_leaks(report).iter().map(|finding| finding["id"].as_str().unwrap()).collect()
}

/// The line of `sanitized.c` that has this comment.
fn line(mark: &str) -> usize {
    let text = fs::read_to_string(source("sanitized")).unwrap();
    text.lines().position(|line| line.contains(&format!("/* {mark} */"))).unwrap() + 1
}

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn a_finding_has_every_place_and_comes_by_the_next_wait(driver: Driver) {
    let (outcome, report) = sanitize(&Stack::of(driver), &["--sanitize=memory"], "overrun");
    let found = finding(&report, "out-of-bounds-read");
    assert_eq!(
        found["message"],
        "kernel `copy` reads 1 byte at offset 64 of `in`, a buffer of 64 bytes"
    );
    assert_eq!((&found["count"], &found["work_item"]), (&json!(36), &json!([64, 0, 0])));
    let place = &found["kernel_location"];
    assert_eq!(
        [&place["line"], &place["column"], &place["function"]],
        [&json!(2), &json!(29), &json!("copy")]
    );
    assert_eq!(found["location"]["line"], line("LAUNCH"));
    let related = found["related"].as_array().unwrap().iter().map(|it| &it["location"]["line"]);
    assert!(related.eq(&[json!(line("MADE")), json!(line("COPY"))]), "{found:#}");

    let (before, after) = outcome.stderr.split_once("waited").unwrap();
    let drawn = "\
2 |     out[get_global_id(0)] = in[get_global_id(0)]; /* COPY */
  |                             ^^^^^^^^^^^^^^^^^^^^ 1 byte at offset 64, in a buffer of 64 bytes
  = work-item (64, 0, 0), and 35 more
";
    assert!(before.starts_with("error: kernel `copy` reads past the end of `in`\n"), "{before}");
    assert!(before.contains(drawn), "{before}");
    assert!(after.contains("1 of 1 launch checked for memory, 1 error"), "{after}");
}

#[test]
fn a_page_and_a_saved_report_have_the_kernel_s_line() {
    let (folder, stack) = (tempfile::tempdir().unwrap(), pocl());
    let clscope = |arguments: &[&str]| {
        run(stack.command(CLSCOPE).arg("run").args(arguments).current_dir(&folder)).exits(0)
    };
    let host = program("sanitized");
    clscope(&["--sanitize", "--report", "run.json", host.to_str().unwrap(), "overrun"]);
    for name in ["run.html", "run.md"] {
        clscope(&["--from", "run.json", "--report", name]);
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(text.contains("in[get_global_id(0)]") && text.contains(":2:29 in copy"), "{text}");
    }
}

#[test_on(Pocl, Pocl7, Intel)]
fn each_kind_of_transfer_is_followed_to_the_byte(driver: Driver) {
    for has_shadow in [false, true] {
        for gap in [None, Some(6), Some(12), Some(19), Some(23), Some(39), Some(55), Some(60)] {
            let stack = Stack::of(driver).env("GAP", gap.unwrap_or(-1).to_string());
            let stack = if has_shadow { stack.env("SHADOW", "1") } else { stack };
            let (_, report) = sanitize(&stack, &[], "transfers");
            let first = without_leaks(&report)
                .into_iter()
                .map(|it| (it["id"].clone(), it["work_item"][0].clone()));
            let expected = gap.map(|gap| (json!("uninitialized-read"), json!(gap)));
            assert_eq!(Vec::from_iter(first), Vec::from_iter(expected), "{has_shadow}");
        }
    }
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_write_counts_for_the_commands_that_run_after_it_whenever_they_were_enqueued(driver: Driver) {
    for way in ["write_overtakes_launch", "write_overtakes_copy", "write_follows_copy"] {
        assert_eq!(ids(&sanitize(&Stack::of(driver), &[], way).1), [""; 0], "{way}");
        let (_, report) = sanitize(&Stack::of(driver).env("SHORT", "1"), &[], way);
        assert_eq!(finding(&report, "uninitialized-read")["work_item"][0], 63, "{way}");
    }
}

#[test_on(Pocl, Intel)]
fn memory_that_a_function_of_the_program_s_does_not_free_keeps_its_bounds(driver: Driver) {
    let (_, report) = sanitize(&Stack::of(driver), &["--sanitize=memory"], "pooled");
    assert_eq!(ids(&report), ["out-of-bounds-write"]);
    assert_eq!(finding(&report, "out-of-bounds-write")["work_item"][0], 8);
}

#[test]
fn kernels_and_launches_can_be_selected() {
    let selected = |flags: &[&str]| {
        let (_, report) = sanitize(&pocl(), &[&["--sanitize"], flags].concat(), "three_launches");
        assert_eq!(report["sanitize"]["launches"], 3);
        (ids(&report).join(" "), report["sanitize"]["checked"].as_u64().unwrap())
    };
    assert_eq!(selected(&[]), ("out-of-bounds-write out-of-bounds-read".into(), 3));
    assert_eq!(selected(&["--kernel", "c*y"]), ("out-of-bounds-read".into(), 2));
    assert_eq!(selected(&["--launches", "1-2"]), ("out-of-bounds-write".into(), 2));
    assert_eq!(
        selected(&["--launches", "2-", "--kernel", "copy"]),
        ("out-of-bounds-read".into(), 1)
    );
    assert_eq!(selected(&["--kernel", "cpy"]), ("not-sanitized".into(), 0));
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    for (flags, cause) in [
        ("--sanitize=memroy", "memory"),
        ("--sanitize --launches 0-3", "count from 1"),
        ("--sanitize --launches 9-3", "9 comes after 3"),
        ("--kernel copy", "--sanitize"),
    ] {
        let outcome =
            run(pocl().command(CLSCOPE).arg("run").args(flags.split(' ')).arg("true")).exits(2);
        assert!(outcome.stderr.contains(cause), "{outcome:?}");
    }
}

#[test_on(Pocl, Pocl7, Intel)]
fn an_infinity_is_found_only_on_request(driver: Driver) {
    let (_, report) = sanitize(&Stack::of(driver), &["--sanitize=nan"], "infinity");
    let found = finding(&report, "nan-stored");
    assert_eq!((&found["kernel_location"]["line"], &found["work_item"][0]), (&json!(5), &json!(3)));
    assert_eq!(ids(&sanitize(&Stack::of(driver), &[], "infinity").1), [""; 0]);
}

#[test]
fn a_dimension_that_the_kernel_never_asks_about_gets_a_warning() {
    let (_, report) = sanitize(&pocl(), &["--sanitize=memory"], "two_dimensions");
    let found = finding(&report, "unused-dimension");
    assert_eq!((&found["count"], &found["severity"]), (&json!(1), &json!("warning")));
    assert!(found["message"].as_str().unwrap().starts_with("the global size is 8x5"));
}

#[test]
fn a_write_to_a_read_only_buffer_is_made_unless_it_could_fault() {
    let (outcome, report) = sanitize(&pocl(), &[], "writes_read_only");
    outcome.prints("xxxx constant");
    assert_eq!(ids(&report), ["forbidden-access"; 2]);
}

#[test]
fn integers_get_a_warning_only_while_a_kernel_would_compute_with_them_as_reals() {
    let (_, report) = sanitize(&pocl(), &[], "integers");
    let found = finding(&report, "integers-as-reals");
    assert_eq!(found["count"], 1);
    assert_eq!(found["title"], "kernel `twice` takes integers for reals");
}

#[test_on(Pocl7, Intel)]
fn integers_that_a_command_buffer_replaces_get_no_warning(driver: Driver) {
    assert_eq!(ids(&sanitize(&Stack::of(driver), &[], "integers_replaced").1), [""; 0]);
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_launch_that_waits_for_the_host_holds_up_no_other(driver: Driver) {
    let (_, report) = sanitize(&Stack::of(driver), &[], "gated");
    assert_eq!(
        (ids(&report), &report["sanitize"]["checked"]),
        (vec!["out-of-bounds-read"], &json!(2))
    );
}

#[test_on(Pocl, Pocl7, Intel)]
fn queries_and_build_logs_show_the_original(driver: Driver) {
    let stack = Stack::of(driver);
    let native = run(stack.command(program("sanitized")).arg("queries")).exits(0);
    assert_eq!(sanitize(&stack, &[], "queries").0.stdout, native.stdout);
    sanitize(&stack, &[], "does_not_build");
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_pointer_is_followed_into_another_part_of_a_link(driver: Driver) {
    let (_, report) = sanitize(&Stack::of(driver), &[], "linked");
    let place = &finding(&report, "out-of-bounds-read")["kernel_location"];
    assert_eq!((&place["line"], &place["function"]), (&json!(3), &json!("at")));

    let (_, report) = sanitize(&Stack::of(driver).env("UNPARSED", "1"), &[], "linked");
    assert_eq!(ids(&report), ["not-sanitized"]);
    assert_eq!(
        finding(&report, "not-sanitized")["message"],
        "it is linked with `at`, which cannot be rewritten"
    );
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_cached_binary_is_checked_again_and_still_runs_alone(driver: Driver) {
    let folder = tempfile::tempdir().unwrap();
    let stack =
        || Stack::of(driver).env("CACHE", folder.path().join("binary")).caching_in(folder.path());
    for _ in 0..2 {
        let (_, report) = sanitize(&stack().env("OVERRUN", "1"), &[], "cached");
        assert_eq!(finding(&report, "out-of-bounds-write")["kernel_location"]["line"], 2);
    }
    run(stack().command(program("sanitized")).arg("cached")).exits(0);
}

#[test]
fn a_foreign_binary_runs_under_the_guard() {
    let folder = tempfile::tempdir().unwrap();
    let stack = pocl().env("CACHE", folder.path().join("binary")).caching_in(folder.path());
    run(stack.command(program("sanitized")).arg("cached")).exits(0);
    let (_, report) = sanitize(&stack.env("OVERRUN", "1"), &[], "cached");
    assert!(finding(&report, "not-sanitized")["message"].as_str().unwrap().contains("binary"));
    assert!(finding(&report, "out-of-bounds-write")["kernel_location"].is_null());
    assert_eq!(report["sanitize"]["checked"], 0);
}

#[test]
fn what_cannot_be_checked_is_named_and_causes_no_false_finding() {
    let (_, report) = sanitize(&pocl(), &[], "beyond_clscope");
    let titles =
        BTreeSet::from_iter(without_leaks(&report).iter().map(|it| it["title"].as_str().unwrap()));
    assert_eq!(
        titles,
        ["kernel `partly` is only partly checked", "kernel `not_at_all` is not checked"].into()
    );
    assert_eq!(report["sanitize"]["checked"], 3);

    let (_, report) = sanitize(&pocl(), &[], "many_parameters");
    assert!(finding(&report, "not-sanitized")["message"].as_str().unwrap().contains("allows 1024"));
}
