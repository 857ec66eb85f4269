//! Whether following the advice of `run --profile` gains what it says.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use anyhow::Result;
use serde_json::Value as Json;

use super::run::Programs;
use super::{Bench, Row, measure};

const SOURCE: &str = "crates/clscope-cli/tests/cli/run/programs/slow.c";
const FLAGS: [&str; 2] = ["-DCL_TARGET_OPENCL_VERSION=300", "-Wno-deprecated-declarations"];
const REPORT: &str = "report.json";

/// Each way of that program, with its advice.
const WAYS: [(&str, &str); 7] = [
    ("builds", "repeated-build"),
    ("waits", "frequent-waits"),
    ("transfers", "small-transfers"),
    ("allocations", "repeated-allocation"),
    ("uploads", "repeated-upload"),
    ("local_size", "poor-local-size"),
    ("idling", "idle-device"),
];

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let (programs, slow) = (Programs::new(bench)?, bench.compiled("slow", SOURCE, &FLAGS)?);
    let report = programs.scratch.path().join(REPORT);
    let row = |(way, id): (&str, &str)| {
        let words: [&OsStr; 3] = [slow.as_ref(), way.as_ref(), "mended".as_ref()];
        let profiled = programs.ours(&format!("--profile --report {REPORT}"), &words[..2]);
        let rivals = [profiled, programs.quiet(&words[..2]), programs.quiet(&words)];
        // What a report says is lost, or else what the program has taken.
        let milliseconds = |command: &mut Command| {
            let printed = measure::output(command)?;
            let Ok(text) = fs::read(&report) else { return Ok(printed.trim().parse()?) };
            fs::remove_file(&report)?;
            Ok(lost_ns(&serde_json::from_slice(&text)?, id) / 1e6)
        };
        let samples = measure::take_turns(rivals, bench.runs, milliseconds)?;
        let [said, before, after] = samples.map(|sorted| sorted[sorted.len() / 2]);
        Ok(Row {
            what: format!("`{id}`, of {before:.0} ms"),
            unit: "ms",
            ours: said,
            peer: Some(("gained by mending".into(), before - after)),
            target: None,
        })
    };
    WAYS.into_iter().map(row).collect()
}

fn lost_ns(report: &Json, id: &str) -> f64 {
    let findings = report["findings"].as_array().into_iter().flatten();
    findings.filter(|it| it["id"] == id).filter_map(|it| it["lost_ns"].as_f64()).sum()
}
