//! What `run --capture` costs in time and bytes, beside the Intercept Layer's capture.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use anyhow::Result;

use super::run::{FFMPEG, Programs};
use super::{Bench, Row, measure};

const CAPTURE: &str = "--capture out/it";
/// A run writes up to gigabytes, and varies little.
const MOST_RUNS: u32 = 5;
const MANY_LAUNCHES: &str = "100000";

pub(super) fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let (programs, solver) = (Programs::new(bench)?, bench.c_program("solver")?);
    let solving = |side: &str, steps: &str| vec![solver.clone().into(), side.into(), steps.into()];
    let ffmpeg: Vec<_> = FFMPEG.split_whitespace().map(OsString::from).collect();
    let mut rows = Vec::new();
    if !bench.no_ffmpeg {
        rows.extend(beside_peer(bench, &programs, "ffmpeg, 100 frames", &ffmpeg)?);
    }
    let name = "Jacobi's method, 300 steps on 512 x 512";
    rows.extend(beside_peer(bench, &programs, name, &solving("512", "300"))?);
    rows.extend([
        not_picked(bench, &programs)?,
        opening(bench, &programs, &solving("4", MANY_LAUNCHES))?,
    ]);
    Ok(rows)
}

fn beside_peer(
    bench: &Bench,
    programs: &Programs,
    name: &str,
    words: &[OsString],
) -> Result<[Row; 2]> {
    let cliloader = bench.interposers.cliloader.as_deref().map(Path::canonicalize).transpose()?;
    let rivals = || {
        let mut peer = programs.quiet(words);
        if let Some(cliloader) = &cliloader {
            peer = programs.quiet(&[cliloader]);
            peer.args(["-q", "--dump-dir", "out"]).args(words).env("CLI_CaptureReplay", "1");
        }
        [programs.ours(CAPTURE, words), peer]
    };
    let out = programs.scratch.path().join("out");
    let run = |command: &mut Command| -> Result<_> {
        fs::create_dir(&out)?;
        let figures = [measure::milliseconds(command)?, bytes_in(&out)? as f64 / 1e6];
        fs::remove_dir_all(&out)?;
        Ok(figures)
    };
    let times = measure::take_turns(rivals(), bench.runs.min(MOST_RUNS), |it| Ok(run(it)?[0]))?;
    let [ours, theirs] = times.map(|sorted| sorted[sorted.len() / 2]);
    let [own_size, their_size] = rivals().map(|mut it| -> Result<_> { Ok(run(&mut it)?[1]) });
    let (has_peer, peer) = (cliloader.is_some(), || "the Intercept Layer".to_owned());
    Ok([
        Row {
            what: format!("Capturing {name}"),
            unit: "ms",
            ours,
            peer: Some((if has_peer { peer() } else { "bare".into() }, theirs)),
            target: has_peer.then_some(0.5),
        },
        Row {
            what: "Its size".into(),
            unit: "MB",
            ours: own_size?,
            peer: Some((peer(), their_size?)).filter(|_| has_peer),
            target: has_peer.then_some(0.25),
        },
    ])
}

fn bytes_in(path: &Path) -> io::Result<u64> {
    if !path.is_dir() {
        return Ok(path.metadata()?.len());
    }
    fs::read_dir(path)?.map(|entry| bytes_in(&entry?.path())).sum()
}

fn not_picked(bench: &Bench, programs: &Programs) -> Result<Row> {
    let words: [OsString; 3] = [programs.calls.clone().into(), "launch".into(), "1".into()];
    let rivals = ["--capture none --kernel none", ""].map(|flags| programs.ours(flags, &words));
    let [ours, plain] = measure::own_figures(rivals, bench.runs)?.map(|it| it / 1e3);
    let (what, peer) =
        ("A launch that `--kernel` does not pick".into(), Some(("plain `run`".into(), plain)));
    Ok(Row { what, unit: "µs", ours, peer, target: Some(1.05) })
}

fn opening(bench: &Bench, programs: &Programs, solver: &[OsString]) -> Result<Row> {
    measure::output(&mut programs.ours("--capture many", solver))?;
    let mut listing = programs.quiet(&[bench.clscope()?]);
    listing.args(["replay", "many", "--list", "--launches", MANY_LAUNCHES]);
    let [ours] = measure::wall_times([listing], bench.runs)?;
    Ok(Row {
        what: "Opening the last launch of 100,000".into(),
        unit: "ms",
        ours,
        peer: None,
        target: Some(1000.0),
    })
}
