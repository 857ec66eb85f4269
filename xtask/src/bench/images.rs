//! Kernels on software images, beside the same on the driver's own.

use std::process::Command;

use anyhow::{Result, ensure};

use super::cases::{Case, Cases};
use super::{Bench, Row};

/// The program takes the best of many launches itself, and is slow on a CPU.
const MOST_RUNS: u32 = 3;

/// How far the means of the two results may differ: a GPU filters with 8 bits of weight.
const TOLERANCE: f64 = 1e-3;

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let program = bench.c_program("images")?;
    let mut software = Command::new(bench.clscope()?);
    software.args(["run", "--no-check", "--images", "software", "--"]).arg(&program);
    let [ours, theirs] =
        Cases::least([software, Command::new(program)], bench.runs.min(MOST_RUNS))?;
    let is_gpu = ours.is_gpu;
    let row = |(ours, theirs): (Case, Case)| {
        ensure!(
            (ours.result - theirs.result).abs() < TOLERANCE,
            "{}: the pixels differ",
            ours.name
        );
        let on_gpu = if ours.name.starts_with("bilinear") { 1.5 } else { 1.1 };
        let (unit, scale) = if is_gpu { ("µs", 1e3) } else { ("ms", 1.0) };
        Ok(Row {
            what: ours.name,
            unit,
            ours: ours.milliseconds * scale,
            peer: Some(("native".into(), theirs.milliseconds * scale)),
            target: Some(if is_gpu { on_gpu } else { 1.0 }),
        })
    };
    ours.all.into_iter().zip(theirs.all).map(row).collect()
}
