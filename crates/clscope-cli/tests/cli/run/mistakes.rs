//! Each program of mistakes gets exactly the findings that its `//~` comments state.

use std::fs;

use clscope_testkit::{Driver, Stack, test_on};
use serde_json::Value as Json;

use super::{findings, program, source, supervise};

#[derive(Debug)]
struct Expected {
    line: usize,
    /// The only driver that objects, if not all do.
    driver: Option<String>,
    severity: String,
    id: String,
    text: String,
}

impl Expected {
    /// Reads `[DRIVER] SEVERITY ID: TEXT`.
    fn parse(line: usize, comment: &str) -> Option<Self> {
        let (head, text) = comment.split_once(": ")?;
        let (driver, severity, id) = match head.split(' ').collect::<Vec<_>>()[..] {
            [severity, id] => (None, severity, id),
            [driver, severity, id] => {
                (Some(driver.strip_prefix('[')?.strip_suffix(']')?), severity, id)
            }
            _ => return None,
        };
        let (driver, id, text) = (driver.map(str::to_owned), id.to_owned(), text.to_owned());
        ["error", "warning", "note"].contains(&severity).then(|| Self {
            line,
            driver,
            severity: severity.to_owned(),
            id,
            text,
        })
    }

    fn matches(&self, finding: &Json) -> bool {
        let notes = finding["notes"].as_array().into_iter().flatten();
        let parts = [&finding["message"]]
            .into_iter()
            .chain(notes)
            .chain([&finding["fix"], &finding["diagnostics"]]);
        let whole = parts.filter_map(Json::as_str).collect::<Vec<_>>().join("\n");
        let mut pieces = self.text.split(" | ").flat_map(|piece| piece.split('*'));
        let has_text = pieces
            .try_fold(whole.as_str(), |rest, piece| Some(rest.split_once(piece)?.1))
            .is_some();
        has_text
            && is_at(finding, self.line)
            && finding["severity"] == *self.severity
            && finding["id"] == *self.id
    }
}

fn is_at(finding: &Json, line: usize) -> bool {
    finding["location"]["line"] == line
}

fn expectations(name: &str) -> Vec<Expected> {
    let (mut all, mut code_line) = (Vec::<Expected>::new(), 0);
    for (index, line) in fs::read_to_string(source(name)).unwrap().lines().enumerate() {
        match line
            .trim()
            .strip_prefix("//~ ")
            .map(|comment| (comment, Expected::parse(code_line, comment)))
        {
            None => code_line = index + 1,
            Some((_, Some(expected))) => all.push(expected),
            Some((more, None)) => all.last_mut().unwrap().text += &format!(" {more}"),
        }
    }
    assert!(!all.is_empty());
    all
}

pub(super) fn check_on(driver: Driver, flags: &[&str], name: &str) {
    check_under(&Stack::of(driver), driver, flags, name);
}

/// The program gets the driver's name as its argument.
pub(super) fn check_under(stack: &Stack, driver: Driver, flags: &[&str], name: &str) {
    let driver = format!("{driver:?}");
    let command = [program(name).into_os_string(), driver.clone().into()];
    let (outcome, report) = supervise(stack, flags, &command);
    let outcome = outcome.exits(0);
    let applies = |expected: &Expected| expected.driver.as_ref().is_none_or(|only| *only == driver);
    let (wanted, excused): (Vec<_>, Vec<_>) = expectations(name).into_iter().partition(applies);
    let mut left = findings(&report).to_vec();
    for expected in wanted {
        let found = left.iter().position(|finding| expected.matches(finding));
        left.remove(
            found.unwrap_or_else(|| panic!("{driver} lacks {expected:#?}\n{}", outcome.stderr)),
        );
    }
    // Where a driver makes an object that it should not, the program leaks it.
    left.retain(|finding| {
        finding["id"] != "leak" || !excused.iter().any(|other| is_at(finding, other.line))
    });
    assert!(left.is_empty(), "{driver} has more: {left:#?}");
    assert!(!outcome.stderr.contains('\x1b'));
}

#[test_on(Pocl, Intel)]
fn bad_launches_are_explained(driver: Driver) {
    check_on(driver, &[], "launches");
}

#[test_on(Pocl, Intel)]
fn bad_arguments_are_explained_by_name_even_where_the_driver_is_silent(driver: Driver) {
    check_on(driver, &[], "arguments");
}

#[test_on(Pocl, Intel)]
fn dead_and_foreign_handles_are_refused_and_leaks_are_listed(driver: Driver) {
    check_on(driver, &[], "handles");
}

#[test_on(Pocl, Intel)]
fn bad_buffers_and_transfers_are_explained(driver: Driver) {
    check_on(driver, &[], "buffers");
}

#[test_on(Pocl, Intel)]
fn bad_images_are_explained(driver: Driver) {
    check_on(driver, &[], "images");
}

#[test_on(Pocl, Intel)]
fn bad_builds_are_explained(driver: Driver) {
    check_on(driver, &[], "builds");
}

#[test_on(Pocl, Intel)]
fn bad_queries_and_events_are_explained_and_probes_are_notes(driver: Driver) {
    check_on(driver, &[], "queries");
}

#[test_on(Pocl, Intel)]
fn a_reference_that_was_taken_unseen_is_never_refused(driver: Driver) {
    check_on(driver, &[], "unseen");
}

#[test]
fn bad_arguments_of_a_kernel_from_a_binary_are_explained_by_index() {
    check_on(Driver::Pocl, &[], "cached");
}

#[test_on(Pocl, Intel)]
fn commands_that_the_program_has_cancelled_are_not_blamed_on_a_kernel(driver: Driver) {
    check_on(driver, &[], "cancelled");
}

#[test]
fn borrowed_handles_and_values_like_handles_get_no_finding() {
    let ways =
        ["chain_of_queries", "two_lenders", "late_callback", "own_queue_type", "handle_as_number"];
    for way in ways {
        let command = [program("borrowed").into_os_string(), way.into()];
        let (outcome, report) = supervise(&Stack::of(Driver::Pocl), &[], &command);
        outcome.exits(0);
        assert!(findings(&report).is_empty(), "{way}: {report:#}");
    }
}

#[test_on(Pocl7)]
fn a_query_through_an_extension_function_is_explained(driver: Driver) {
    check_on(driver, &[], "extension_query");
}

#[test_on(Pocl7, Intel)]
fn bad_command_buffers_are_explained(driver: Driver) {
    check_on(driver, &[], "recorded");
}

#[test_on(Pocl, Intel)]
fn bad_partitions_queues_and_shared_memory_are_explained(driver: Driver) {
    check_on(driver, &[], "features");
}
