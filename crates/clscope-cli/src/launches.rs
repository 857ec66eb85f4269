//! The flags that `run` and `replay` share: which launches, and which checks of their kernels.

use std::ops::RangeInclusive;

use clap::{Args, ValueEnum};
use clscope_capture::Selection;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Check {
    Memory,
    Uninit,
    Race,
    Barrier,
    Nan,
}

#[derive(Args)]
pub(crate) struct LaunchFlags {
    /// Find kernels' own bugs, at their lines [default: memory,uninit,race,barrier]
    #[arg(long, value_name = "CHECK,...", require_equals = true)]
    #[arg(num_args = 0..=1, value_delimiter = ',')]
    pub(crate) sanitize: Option<Vec<Check>>,

    /// Only kernels with this name, in which * is any text; may be repeated
    #[arg(long, value_name = "NAME")]
    kernel: Vec<String>,

    /// Only these launches, counted from 1, as in 7, 3-9 or 100-
    #[arg(long, value_name = "A-B", value_parser = launches)]
    launches: Option<RangeInclusive<u64>>,
}

impl LaunchFlags {
    pub(crate) fn selection(&self) -> Selection {
        Selection {
            kernels: self.kernel.clone(),
            launches: self.launches.clone().unwrap_or(1..=u64::MAX),
        }
    }
}

fn launches(text: &str) -> Result<RangeInclusive<u64>, String> {
    let number = |part: &str| match part.trim().parse() {
        Ok(0) => Err("launches count from 1".to_owned()),
        parsed => parsed.map_err(|_| "give a number or a range, as in 7, 3-9 or 100-".to_owned()),
    };
    let (first, last) = match text.split_once('-') {
        Some((first, "")) => (number(first)?, u64::MAX),
        Some((first, last)) => (number(first)?, number(last)?),
        None => (number(text)?, number(text)?),
    };
    if first <= last { Ok(first..=last) } else { Err(format!("{first} comes after {last}")) }
}
