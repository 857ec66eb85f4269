//! What the peers share with `crates/clscope/benches/launch.rs`, which says how they measure.

use std::error::Error;
use std::time::Duration;

const ROUNDS: u32 = 300;
pub const LAUNCHES: u32 = 100;
pub const SOURCE: &str = "kernel void put(global uint *out, uint value) { *out = value; }";

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Prints the nanoseconds for one launch in the quickest `round`.
pub fn print_best(mut round: impl FnMut() -> Result<Duration>) -> Result<()> {
    let mut best = Duration::MAX;
    for _ in 0..ROUNDS {
        best = best.min(round()?);
    }
    println!("{}", best.as_secs_f64() * 1e9 / f64::from(LAUNCHES));
    Ok(())
}
