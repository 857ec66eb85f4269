//! Rewriting a large program, beside compiling it.

use std::process::Command;

use anyhow::Result;

use super::{Bench, Row, measure};

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let program =
        bench.rust_program("rewrite", &["--package", "clscope-images", "--bench", "rewrite"])?;
    let rivals = ["lower", "compile"].map(|task| {
        let mut command = Command::new(&program);
        command.arg(task).arg(&bench.kernels);
        command.env("POCL_KERNEL_CACHE", "0").env("CUDA_CACHE_DISABLE", "1");
        command
    });
    let [ours, theirs] = measure::own_figures(rivals, bench.runs)?;
    let name = bench.kernels.file_name().unwrap_or_default().display();
    Ok(vec![Row {
        what: format!("Rewriting `{name}`"),
        unit: "ms",
        ours,
        peer: Some(("compiling it".into(), theirs)),
        target: Some(0.1),
    }])
}
