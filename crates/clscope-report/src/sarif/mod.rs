//! Findings as SARIF 2.1.0, which GitHub's code scanning and editors read.
//!
//! Like a page it is made to be published, so it has neither the home folder nor a command line.

mod fingerprint;
mod message;
mod paths;
mod result;
mod rule;

use serde_json::{Value, json};

use self::paths::Roots;
use crate::Finding;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// What one command has found.
#[derive(Debug, Default)]
pub struct Log {
    /// Each becomes a result.
    pub findings: Vec<Finding>,
    /// The file at which to show a finding that has no place. GitHub rejects a whole log for one
    /// result without a file.
    pub program: Option<String>,
    /// What has gone wrong with the command itself.
    pub warnings: Vec<String>,
    /// Whether it has seen all that it was to look at.
    pub is_complete: bool,
}

impl Log {
    /// The document, with paths from the top of the repository that holds the working folder.
    ///
    /// A log replaces the results of the last one with the same `category`, and only those.
    pub fn to_json(&self, category: &str) -> Value {
        let roots = Roots::here();
        let mut ids: Vec<&str> = self.findings.iter().map(|finding| &*finding.id).collect();
        ids.sort_unstable();
        ids.dedup();
        let prints = fingerprint::of_each(&self.findings, &roots);
        let program = self.program.as_deref().unwrap_or(".");
        let results = self.findings.iter().zip(prints).map(|(finding, print)| {
            let mut result = result::of(finding, program, &roots);
            result["ruleIndex"] = json!(ids.partition_point(|id| **id < *finding.id));
            result["partialFingerprints"] = json!({fingerprint::KEY: print});
            result
        });
        let notification =
            |text: &String| json!({"level": "warning", "message": message::of(text)});
        json!({
            "$schema": SCHEMA,
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {
                    "name": "clscope",
                    "semanticVersion": env!("CARGO_PKG_VERSION"),
                    "rules": Value::from_iter(ids.iter().map(|id| rule::of(id))),
                }},
                "automationDetails": {"id": format!("{category}/")},
                "invocations": [{
                    "executionSuccessful": self.is_complete,
                    "toolExecutionNotifications":
                        Value::from_iter(self.warnings.iter().map(notification)),
                }],
                "originalUriBaseIds": paths::base_ids(),
                "columnKind": "utf16CodeUnits",
                "results": Value::from_iter(results),
            }],
        })
    }
}
