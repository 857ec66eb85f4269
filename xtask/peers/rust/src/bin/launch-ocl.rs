//! Sets an argument and launches through `ocl`, without an event.

use std::time::Instant;

use ocl::{Event, ProQue};
use peers::{LAUNCHES, Result, SOURCE, print_best};

fn main() -> Result<()> {
    let all = ProQue::builder().src(SOURCE).dims(1).build()?;
    let out = all.create_buffer::<u32>()?;
    let kernel = all.kernel_builder("put").arg(&out).arg(0u32).build()?;
    print_best(|| {
        let gate = Event::user(all.context())?;
        drop(all.queue().enqueue_marker(Some(&gate))?);
        let start = Instant::now();
        for value in 0..LAUNCHES {
            kernel.set_arg(1, value)?;
            // SAFETY: one work-item writes the one element.
            unsafe { kernel.enq() }?;
        }
        let elapsed = start.elapsed();
        gate.set_complete()?;
        all.queue().finish()?;
        Ok(elapsed)
    })
}
