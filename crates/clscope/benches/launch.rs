//! Prints the nanoseconds that it takes to set an argument and launch, in the best of many rounds.
//! `cargo xtask bench launch` sets it beside the same loop in C, `opencl3` and `ocl`.
//!
//! A user event holds the queue back, so that only the host's work is timed. With the argument
//! `event`, each launch makes an event.

use std::time::{Duration, Instant};

use clscope::flags::MemFlags;
use clscope::{Buffer, Context, Program, Queue, UserEvent};

const ROUNDS: u32 = 300;
const LAUNCHES: u32 = 100;
const SOURCE: &str = "kernel void put(global uint *out, uint value) { *out = value; }";

fn main() -> clscope::Result<()> {
    let makes_events = std::env::args().any(|argument| argument == "event");
    let device = clscope::devices()?.remove(0);
    let context = Context::new(&device)?;
    let queue = Queue::new(&context, &device)?;
    let out = Buffer::<u32>::new(&context, MemFlags::READ_WRITE, 1)?;
    let mut kernel = Program::build(&context, SOURCE, "")?.kernel("put")?;
    kernel.set_arg(0, &out)?;

    let mut best = Duration::MAX;
    for _ in 0..ROUNDS {
        let gate = UserEvent::new(&context)?;
        queue.marker(&[&gate])?;
        let start = Instant::now();
        for value in 0..LAUNCHES {
            kernel.set_arg(1, value)?;
            // SAFETY: one work-item writes the one element.
            unsafe {
                if makes_events {
                    queue.launch(&kernel, 1, &[])?;
                } else {
                    queue.launch_without_event(&kernel, 1, &[])?;
                }
            }
        }
        best = best.min(start.elapsed());
        gate.complete()?;
        queue.finish()?;
    }
    println!("{}", best.as_secs_f64() * 1e9 / f64::from(LAUNCHES));
    Ok(())
}
