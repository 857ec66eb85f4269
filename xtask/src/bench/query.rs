//! A typed query, beside the same from C.

use std::process::Command;

use anyhow::Result;

use super::{Bench, Row, measure};

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let rust = bench.rust_program("query", &["--package", "clscope", "--bench", "query"])?;
    let rivals = [rust, bench.c_program("query")?].map(Command::new);
    let [ours, theirs] = measure::own_figures(rivals, bench.runs)?;
    Ok(vec![Row {
        what: "`device.get(MaxComputeUnits)`".into(),
        unit: "ns",
        ours,
        peer: Some(("C".into(), theirs)),
        target: Some(1.05),
    }])
}
