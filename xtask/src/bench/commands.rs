//! The commands that report devices, beside clinfo.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{Bench, Row, measure};

/// Our arguments, clinfo's, and the target.
const PAIRS: &[(&str, &str, f64)] = &[
    ("list", "-l", 1.0),
    ("info", "", 0.5),
    ("get max-compute-units", "--prop CL_DEVICE_MAX_COMPUTE_UNITS", 0.5),
    ("clinfo --prop CL_DEVICE_MAX_COMPUTE_UNITS", "--prop CL_DEVICE_MAX_COMPUTE_UNITS", 0.5),
];

const MOST_MEGABYTES: f64 = 20.0;

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let clscope = bench.clscope()?;
    let mut rows = Vec::new();
    for &(ours, theirs, target) in PAIRS {
        let rivals = [command(&clscope, ours), command(&bench.clinfo, theirs)];
        let [our_time, their_time] = measure::wall_times(rivals, bench.runs)?;
        rows.push(Row {
            what: format!("`{ours}`"),
            unit: "ms",
            ours: our_time,
            peer: Some((format!("`{}`", format!("clinfo {theirs}").trim()), their_time)),
            target: Some(target),
        });
    }
    rows.push(Row {
        what: "Memory of `formats --json`".into(),
        unit: "MB",
        ours: measure::peak_megabytes(command(&clscope, "formats --json"))?,
        peer: None,
        target: Some(MOST_MEGABYTES),
    });
    Ok(rows)
}

fn command(program: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    command
}
