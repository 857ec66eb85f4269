//! Ways to measure programs. Rivals take turns, so that a change of load touches all alike.

use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

pub(super) use crate::process::output;

/// The median time from start to exit, in milliseconds.
pub(super) fn wall_times<const N: usize>(rivals: [Command; N], runs: u32) -> Result<[f64; N]> {
    Ok(take_turns(rivals, runs, milliseconds)?.map(|sorted| sorted[sorted.len() / 2]))
}

/// The time of one run.
pub(super) fn milliseconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    output(command)?;
    let elapsed = start.elapsed();
    // Whatever the program left to the kernel to clear away is not charged to the next.
    thread::sleep(elapsed / 4);
    Ok(elapsed.as_secs_f64() * 1e3)
}

/// The least of the figures that programs print, which time their own inner loop.
pub(super) fn own_figures<const N: usize>(rivals: [Command; N], runs: u32) -> Result<[f64; N]> {
    let samples = take_turns(rivals, runs, |command| {
        output(command)?.trim().parse().with_context(|| format!("{command:?} printed no number"))
    })?;
    Ok(samples.map(|sorted| sorted[0]))
}

/// Each rival's samples, sorted. A first round, which fills the caches, does not count.
pub(super) fn take_turns<const N: usize>(
    mut rivals: [Command; N],
    runs: u32,
    sample: impl Fn(&mut Command) -> Result<f64>,
) -> Result<[Vec<f64>; N]> {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..=runs {
        for (command, samples) in rivals.iter_mut().zip(&mut samples) {
            samples.extend(Some(sample(command)?).filter(|_| round > 0));
        }
    }
    samples.iter_mut().for_each(|samples| samples.sort_by(f64::total_cmp));
    Ok(samples)
}

/// The peak resident memory of the process itself, without its children, in megabytes.
///
/// Its output is a pipe that is already full, which holds it at the end of its work.
pub(super) fn peak_megabytes(mut command: Command) -> Result<f64> {
    const PIPE_CAPACITY: usize = 64 << 10;
    const PATIENCE: Duration = Duration::from_secs(60);

    let (mut reader, mut writer) = io::pipe()?;
    writer.write_all(&[0; PIPE_CAPACITY])?;
    let mut child = command.stdout(writer).spawn()?;
    drop(command);

    let read = |file| fs::read_to_string(format!("/proc/{}/{file}", child.id()));
    let start = Instant::now();
    while !read("wchan")?.contains("pipe_write") {
        ensure!(start.elapsed() < PATIENCE, "the program never wrote its result");
        thread::sleep(Duration::from_millis(20));
    }
    let status = read("status")?;
    io::copy(&mut reader, &mut io::sink())?;
    child.wait()?;

    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
}
