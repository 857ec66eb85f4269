//! What `clscope run` costs a loop of small launches in Python and in Java.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::Args;

use super::{Bench, Row, measure};

const MOST_SLOWDOWN: f64 = 1.15;

/// Only those that are given are measured.
#[derive(Args)]
#[group(id = "bindings")]
pub(super) struct Bindings {
    /// A Python that has pyopencl
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,

    /// The jar of LWJGL 2, whose native library `java` must find
    #[arg(long, value_name = "PATH")]
    lwjgl: Option<PathBuf>,
}

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let Bindings { python, lwjgl } = &bench.bindings;
    let source = |name: &str| {
        let original = crate::root().join("xtask/peers").join(name);
        bench.program(name, |target| Ok(fs::copy(original, target).map(drop)?))
    };
    let mut loops: Vec<(_, Vec<OsString>)> = Vec::new();
    if let Some(python) = python {
        let alone = vec![python.into(), source("launches.py")?.into()];
        let beside = [&alone[..], &["busy".into()]].concat();
        loops.extend([("pyopencl", alone), ("pyopencl, beside a busy thread", beside)]);
    }
    if let Some(jar) = lwjgl {
        let program = source("Launches.java")?;
        loops.push(("LWJGL", vec!["java".into(), "-cp".into(), jar.into(), program.into()]));
    }
    let clscope = bench.clscope()?;
    let compare = |(name, words): (_, Vec<OsString>)| {
        let (mut ours, mut bare) = (Command::new(&clscope), Command::new(&words[0]));
        ours.args(["run", "--"]).args(&words);
        bare.args(&words[1..]);
        let [ours, bare] = measure::own_figures([ours, bare], bench.runs)?;
        Ok(Row {
            what: format!("A launch through {name}"),
            unit: "µs",
            ours,
            peer: Some(("bare".into(), bare)),
            target: Some(MOST_SLOWDOWN),
        })
    };
    loops.into_iter().map(compare).collect()
}
