//! `clscope clinfo` beside the real clinfo 3.0.23.

mod any_vendor;
mod flags;
mod real_drivers;

use clscope_testkit::{Outcome, Stack, run};
use serde_json::Value as Json;

use crate::clscope;

/// Runs `clscope clinfo` with flags that spaces separate.
#[track_caller]
fn ours(stack: &Stack, flags: &str) -> Outcome {
    let arguments: Vec<_> = ["clinfo"].into_iter().chain(flags.split_whitespace()).collect();
    clscope(stack, &arguments)
}

#[track_caller]
fn theirs(stack: &Stack, flags: &str) -> Outcome {
    run(stack.command("clinfo").args(flags.split_whitespace()))
}

/// Asserts that both programs give the same status, and the same bytes or the same JSON.
#[track_caller]
fn assert_same(stack: &Stack, flags: &str) {
    let (ours, theirs) = (ours(stack, flags), theirs(stack, flags));
    assert_eq!(ours.status, theirs.status, "`{flags}`: {}", ours.stderr);
    if !flags.contains("--json") {
        return assert_same_text(&ours.stdout, &theirs.stdout, flags);
    }
    let pretty = |text| serde_json::from_str::<Json>(text).map(|json| format!("{json:#}"));
    assert_same_text(&pretty(&ours.stdout).unwrap(), &pretty(&theirs.stdout).unwrap(), flags);
}

/// Names the first line that differs, which is easier to read than two whole reports.
#[track_caller]
fn assert_same_text(ours: &str, theirs: &str, flags: &str) {
    let mut previous = "";
    for (ours, theirs) in ours.split_inclusive('\n').zip(theirs.split_inclusive('\n')) {
        assert_eq!(ours, theirs, "`{flags}`, after {previous:?}");
        previous = ours;
    }
    assert_eq!(ours.len(), theirs.len(), "`{flags}`: one goes on after {previous:?}");
}
