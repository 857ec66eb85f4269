//! Kernels on software images, beside the same on the driver's own.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Bench, Row, measure};

/// The program takes the best of many launches itself, and is slow on a CPU.
const MOST_RUNS: u32 = 3;

/// How far the means of the two results may differ: a GPU filters with 8 bits of weight.
const TOLERANCE: f64 = 1e-3;

/// A line that the program prints.
struct Case {
    name: String,
    milliseconds: f64,
    mean: f64,
}

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let program = bench.c_program("images")?;
    let mut software = Command::new(bench.clscope()?);
    software.args(["run", "--no-check", "--images", "software", "--"]).arg(&program);
    let mut native = Command::new(program);
    let (is_gpu, mut ours) = cases(&mut software)?;
    let (_, mut theirs) = cases(&mut native)?;
    for _ in 1..bench.runs.min(MOST_RUNS) {
        keep_least(&mut ours, cases(&mut software)?.1);
        keep_least(&mut theirs, cases(&mut native)?.1);
    }
    let row = |(ours, theirs): (Case, Case)| {
        ensure!((ours.mean - theirs.mean).abs() < TOLERANCE, "{}: the pixels differ", ours.name);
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
    ours.into_iter().zip(theirs).map(row).collect()
}

/// Whether the program ran on a GPU, and what it measured.
fn cases(command: &mut Command) -> Result<(bool, Vec<Case>)> {
    let output = measure::output(command)?;
    let mut lines = output.lines();
    let is_gpu = lines.next() == Some("GPU");
    let parse = |line: &str| {
        let mut fields = line.split('\t');
        Some(Case {
            name: fields.next()?.to_owned(),
            milliseconds: fields.next()?.parse().ok()?,
            mean: fields.next()?.parse().ok()?,
        })
    };
    let cases = lines.map(|line| parse(line).with_context(|| format!("cannot read {line:?}")));
    Ok((is_gpu, cases.collect::<Result<_>>()?))
}

fn keep_least(cases: &mut [Case], again: Vec<Case>) {
    for (case, again) in cases.iter_mut().zip(again) {
        case.milliseconds = case.milliseconds.min(again.milliseconds);
    }
}
