//! Rewriting a large program, beside compiling it.

use std::process::Command;

use anyhow::Result;

use super::{Bench, Row, measure};

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let program =
        bench.rust_program("rewrite", &["--package", "clscope-run", "--bench", "rewrite"])?;
    let rivals = ["lower", "sanitize", "compile"].map(|task| {
        let mut command = Command::new(&program);
        command.arg(task).arg(&bench.kernels);
        command.env("POCL_KERNEL_CACHE", "0").env("CUDA_CACHE_DISABLE", "1");
        command
    });
    let [lowered, sanitized, theirs] = measure::own_figures(rivals, bench.runs)?;
    let name = bench.kernels.file_name().unwrap_or_default().display();
    let row = |(flag, ours)| Row {
        what: format!("Rewriting `{name}` for `{flag}`"),
        unit: "ms",
        ours,
        peer: Some(("compiling it".into(), theirs)),
        target: Some(0.1),
    };
    Ok([("--images", lowered), ("--sanitize", sanitized)].map(row).into())
}
