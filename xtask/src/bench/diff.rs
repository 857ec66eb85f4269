//! `diff` over a cluster: its time, and how time and memory grow with the number of reports.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Bench, Row, measure};

const REPORTS: usize = 1000;
const MOST_MILLISECONDS: f64 = 2000.0;

/// Four times the reports may cost four times as much, and a little for noise.
const GROWTH: usize = 4;
const MOST_GROWTH: f64 = 4.4;

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let clscope = bench.clscope()?;
    let samples = [
        ("snapshots", measure::output(Command::new(&clscope).arg("snapshot"))?),
        ("clinfo dumps", measure::output(&mut Command::new(&bench.clinfo))?),
    ];
    let mut rows = Vec::new();
    for (kind, sample) in samples {
        let folder = tempfile::tempdir()?;
        let files = cluster(folder.path(), &sample)?;
        let diff = |count: usize| {
            // The reports differ, so its status is 1.
            let mut command = Command::new("sh");
            command
                .args(["-c", r#""$0" diff "$@"; test $? = 1"#])
                .arg(&clscope)
                .args(&files[..count]);
            command
        };
        let bare = |count: usize| {
            let mut command = Command::new(&clscope);
            command.arg("diff").args(&files[..count]);
            measure::peak_megabytes(command)
        };
        let [few, many] =
            measure::wall_times([diff(REPORTS), diff(files.len())], bench.runs.min(3))?;
        let growth = |what: &str, unit, ours, theirs| Row {
            what: format!("{what} for {} {kind}", files.len()),
            unit,
            ours,
            peer: Some((format!("{REPORTS} of them"), theirs)),
            target: Some(MOST_GROWTH),
        };
        let what = format!("`diff` of {REPORTS} {kind} of {} kB", sample.len() / 1000);
        rows.push(Row { what, unit: "ms", ours: few, peer: None, target: Some(MOST_MILLISECONDS) });
        rows.push(growth("Time", "ms", many, few));
        rows.push(growth("Memory", "MB", bare(files.len())?, bare(REPORTS)?));
    }
    Ok(rows)
}

/// Copies of `sample`, of which every tenth has an extension that no other has.
fn cluster(folder: &Path, sample: &str) -> Result<Vec<PathBuf>> {
    let write = |number: usize| {
        let path = folder.join(number.to_string());
        let odd = || sample.replace("cl_khr_byte_addressable_store", &format!("cl_node_{number}"));
        fs::write(&path, if number % 10 == 9 { odd() } else { sample.to_owned() })?;
        Ok(path)
    };
    (0..REPORTS * GROWTH).map(write).collect()
}
