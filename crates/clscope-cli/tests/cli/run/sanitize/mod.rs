//! `run --sanitize`.

mod host;
mod suites;

use serde_json::Value as Json;

use super::findings;

/// The test programs leave much for their exit to release.
fn without_leaks(report: &Json) -> Vec<&Json> {
    findings(report).iter().filter(|finding| finding["id"] != "leak").collect()
}
