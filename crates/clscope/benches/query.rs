//! Prints the nanoseconds that one typed query takes, in the best of many rounds.
//! `cargo xtask bench query` sets it beside the same loop in C.

use std::hint::black_box;
use std::time::{Duration, Instant};

use clscope::info;

const ROUNDS: u32 = 200;
const CALLS: u32 = 10_000;

fn main() -> clscope::Result<()> {
    let device = clscope::devices()?.remove(0);
    let (mut best, mut sum) = (Duration::MAX, 0);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        for _ in 0..CALLS {
            sum += u64::from(device.get(info::device::MaxComputeUnits)?);
        }
        best = best.min(start.elapsed());
    }
    black_box(sum);
    println!("{}", best.as_secs_f64() * 1e9 / f64::from(CALLS));
    Ok(())
}
