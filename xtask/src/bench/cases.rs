//! Reads a program that times several kernels itself.

use std::process::Command;

use anyhow::{Context, Result};

use super::measure;

/// What such a program prints: `GPU` or `CPU`, and then a line for each case.
pub(super) struct Cases {
    pub(super) is_gpu: bool,
    pub(super) all: Vec<Case>,
}

pub(super) struct Case {
    pub(super) name: String,
    pub(super) milliseconds: f64,
    /// A number that shows whether the kernel has computed the same.
    pub(super) result: f64,
}

impl Cases {
    /// Runs two programs in turn, and keeps the least time of each case.
    pub(super) fn least(mut rivals: [Command; 2], runs: u32) -> Result<[Self; 2]> {
        let mut least = [Self::of(&mut rivals[0])?, Self::of(&mut rivals[1])?];
        for _ in 1..runs {
            for (cases, command) in least.iter_mut().zip(&mut rivals) {
                for (case, again) in cases.all.iter_mut().zip(Self::of(command)?.all) {
                    case.milliseconds = case.milliseconds.min(again.milliseconds);
                }
            }
        }
        Ok(least)
    }

    fn of(command: &mut Command) -> Result<Self> {
        let output = measure::output(command)?;
        let mut lines = output.lines();
        let is_gpu = lines.next() == Some("GPU");
        let parse = |line: &str| {
            let mut fields = line.split('\t');
            Some(Case {
                name: fields.next()?.to_owned(),
                milliseconds: fields.next()?.parse().ok()?,
                result: fields.next()?.parse().ok()?,
            })
        };
        let all = lines.map(|line| parse(line).with_context(|| format!("cannot read {line:?}")));
        Ok(Self { is_gpu, all: all.collect::<Result<_>>()? })
    }
}
