//! What it costs to time launches on their device: under `run --profile`, in the program itself, and
//! under the Intercept Layer.

use std::ffi::OsString;

use anyhow::Result;

use super::run::{Peer, Programs};
use super::{Bench, Row, measure};

const LAUNCHES: &str = "20000";
/// The targets are for NVIDIA's driver. A CPU's shares its cores with the supervisor.
const MOST_OVER_OWN_TIMING: f64 = 1.1;
const MOST_OVER_BARE_WHEN_SAMPLED: f64 = 1.5;

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let programs = Programs::new(bench)?;
    let words = |way: &str| -> [OsString; 4] {
        [programs.calls.clone().into(), way.into(), "1".into(), LAUNCHES.into()]
    };
    let own_timing = || Some(("timed by the program".to_owned(), programs.quiet(&words("timed"))));
    let bare = || Some(("bare".to_owned(), programs.quiet(&words("steady"))));
    let cases = [
        ("--no-check --profile", own_timing(), Some(MOST_OVER_OWN_TIMING)),
        ("--no-check --profile", programs.peer(&Peer::Cliloader("-d"), &words("steady"))?, None),
        ("--no-check --profile --sample 16", bare(), Some(MOST_OVER_BARE_WHEN_SAMPLED)),
        ("--profile", own_timing(), None),
        ("--profile --sample 16", bare(), None),
    ];
    let mut rows = Vec::new();
    for (flags, peer, target) in cases {
        let Some((name, peer)) = peer else { continue };
        let rivals = [programs.ours(flags, &words("steady")), peer];
        let [ours, theirs] = measure::own_figures(rivals, bench.runs)?.map(|ns| ns / 1e3);
        let what = format!("Launch, `{flags}`");
        rows.push(Row { what, unit: "µs", ours, peer: Some((name, theirs)), target });
    }
    Ok(rows)
}
