//! Setting an argument and launching, beside the same in C, `opencl3` and `ocl`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Bench, Row, measure};

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let ours = bench.rust_program("launch", &["--package", "clscope", "--bench", "launch"])?;
    let c = bench.c_program("launch")?;
    let (opencl3, ocl) = (peer(bench, "launch-opencl3")?, peer(bench, "launch-ocl")?);
    let rivals = [
        with_events(&ours),
        with_events(&c),
        Command::new(opencl3),
        Command::new(ours),
        Command::new(c),
        Command::new(ocl),
    ];
    let [ours_with, c_with, opencl3, ours_without, c_without, ocl] =
        measure::own_figures(rivals, bench.runs)?;
    let row = |call, ours, name: &str, theirs, target| Row {
        what: format!("`set_arg` and `{call}`"),
        unit: "ns",
        ours,
        peer: Some((name.into(), theirs)),
        target: Some(target),
    };
    Ok(vec![
        row("launch", ours_with, "C", c_with, 1.05),
        row("launch", ours_with, "opencl3", opencl3, 1.0),
        row("launch_without_event", ours_without, "C", c_without, 1.05),
        row("launch_without_event", ours_without, "opencl3", opencl3, 1.0),
        row("launch_without_event", ours_without, "ocl", ocl, 1.0),
    ])
}

fn peer(bench: &Bench, name: &str) -> Result<PathBuf> {
    let manifest = "xtask/peers/rust/Cargo.toml";
    let selection = ["--manifest-path", manifest, "--target-dir", "target/peers", "--bin", name];
    bench.rust_program(name, &selection)
}

fn with_events(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg("event");
    command
}
