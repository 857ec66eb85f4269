//! How the supervisor's memory and processor time grow with the program's work.

use std::ffi::OsStr;

use anyhow::Result;

use super::run::Programs;
use super::{Bench, Row, measure};

const LAUNCHES: u32 = 10_000_000;
/// Its copy of the unread records can vary by a thread buffer's size.
const MOST_GROWTH_MEGABYTES: f64 = 2.0;
const LOADS: [u32; 2] = [100_000, 10_000];
/// Quadratic time would give 10. Larger tables miss the processor's caches more often.
const MOST_SLOWDOWN: f64 = 1.5;

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let programs = Programs::new(bench)?;
    let command = |work: &str, count: u32| {
        let count = count.to_string();
        let words: [&OsStr; 4] =
            [programs.calls.as_ref(), work.as_ref(), "1".as_ref(), count.as_ref()];
        programs.ours("", &words)
    };
    let mut rows = vec![Row {
        what: "The supervisor's growth over ten million launches".into(),
        unit: "MB",
        ours: measure::output(&mut command("launches", LAUNCHES))?.trim().parse()?,
        peer: None,
        target: Some(MOST_GROWTH_MEGABYTES),
    }];
    for (work, name) in [("buffers", "live buffers"), ("pending", "pending commands")] {
        let rivals = LOADS.map(|count| command(work, count));
        let [many, few] = measure::own_figures(rivals, bench.runs)?;
        rows.push(Row {
            what: format!("Its time for each of 100,000 {name}"),
            unit: "µs",
            ours: many / 1e3,
            peer: Some(("of 10,000".into(), few / 1e3)),
            target: Some(MOST_SLOWDOWN),
        });
    }
    Ok(rows)
}
