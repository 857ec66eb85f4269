//! Six kernels under `run --sanitize`, beside the same alone and under other checkers.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::cases::{Case, Cases};
use super::{Bench, Row};

/// The program takes the best of many launches itself.
const MOST_RUNS: u32 = 3;
/// Oclgrind would take hours at the usual size.
const SIMULATED_SIDE: &str = "128";

#[derive(Args)]
#[group(id = "checkers")]
pub(super) struct Peers {
    /// A peer of `run --sanitize`: the `oclgrind` of jrprice/Oclgrind
    #[arg(long, value_name = "PATH")]
    oclgrind: Option<PathBuf>,

    /// A peer of `run --sanitize`: NVIDIA's, which needs `nvcc` beside it or on the path
    #[arg(long, value_name = "PATH")]
    compute_sanitizer: Option<PathBuf>,
}

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let (program, clscope) = (bench.c_program("sanitize")?, bench.clscope()?);
    let mut rows = Vec::new();
    for (flag, targets) in [("--sanitize=memory", [2.5, 2.0]), ("--sanitize", [12.0, 10.0])] {
        let mut checked = Command::new(&clscope);
        checked.args(["run", "--no-check", flag, "--"]).arg(&program);
        let [ours, native] =
            Cases::least([checked, Command::new(&program)], bench.runs.min(MOST_RUNS))?;
        let target = targets[usize::from(native.is_gpu)];
        rows.extend(compare(&format!("`{flag}`"), ours.all, native.all, Some(target))?);
    }
    let Peers { oclgrind, compute_sanitizer } = &bench.checkers;
    if let Some(oclgrind) = oclgrind {
        let (mut simulated, mut native) = (Command::new(oclgrind), Command::new(&program));
        simulated.args(["--data-races", "--uninitialized"]).arg(&program).arg(SIMULATED_SIDE);
        native.arg(SIMULATED_SIDE);
        let [theirs, native] = Cases::least([simulated, native], 1)?;
        rows.extend(compare("Oclgrind", theirs.all, native.all, None)?);
    }
    if let Some(sanitizer) = compute_sanitizer {
        let cuda = bench.program("sanitize-cuda", |target| build_as_cuda(sanitizer, target))?;
        let mut checked = Command::new(sanitizer);
        checked.args(["--log-file", "/dev/null"]).arg(&cuda);
        let [theirs, native] = Cases::least([checked, Command::new(cuda)], 1)?;
        rows.extend(compare("compute-sanitizer's memcheck", theirs.all, native.all, None)?);
    }
    Ok(rows)
}

fn build_as_cuda(sanitizer: &Path, target: &Path) -> Result<()> {
    let beside = Some(sanitizer.with_file_name("nvcc")).filter(|path| path.is_file());
    let mut nvcc = Command::new(beside.unwrap_or("nvcc".into()));
    nvcc.args(["-x", "cu", "-O2", "-arch=native"])
        .arg(crate::root().join("xtask/peers/sanitize.c"));
    super::measure::output(nvcc.arg("-o").arg(target)).map(drop)
}

/// A row for each kernel, and one for their geometric means.
fn compare(
    checker: &str,
    checked: Vec<Case>,
    native: Vec<Case>,
    target: Option<f64>,
) -> Result<Vec<Row>> {
    let row = |what: &str, checked: f64, native: f64, target| Row {
        what: format!("{checker}: {what}"),
        unit: "µs",
        ours: checked * 1e3,
        peer: Some(("native".into(), native * 1e3)),
        target,
    };
    let mean = |all: &[Case]| {
        (all.iter().map(|it| it.milliseconds.ln()).sum::<f64>() / all.len() as f64).exp()
    };
    let mut rows = Vec::new();
    for (nth, theirs) in native.iter().enumerate() {
        let ours =
            checked.get(nth).with_context(|| format!("{checker} has not run {}", theirs.name))?;
        ensure!(
            (ours.result / theirs.result - 1.0).abs() < 1e-4,
            "{}: the results differ",
            ours.name
        );
        rows.push(row(&ours.name, ours.milliseconds, theirs.milliseconds, None));
    }
    rows.push(row("geometric mean", mean(&checked), mean(&native), target));
    Ok(rows)
}
