//! Makes its mistakes through the `clscope` crate. The argument is `mistakes` or `hang`.

use clscope::{Buffer, Context, Program, Queue, UserEvent, flags::MemFlags};

unsafe extern "C" {
    safe fn alarm(seconds: u32) -> u32;
}

fn main() -> clscope::Result<()> {
    let device = clscope::devices()?.remove(0);
    let context = Context::new(&device)?;
    let queue = Queue::new(&context, &device)?;
    let source = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }";
    let mut kernel = Program::build(&context, source, "")?.kernel("fill")?;
    let leaked = Buffer::from_slice(&context, MemFlags::READ_WRITE, &[0i32; 64])?; // LEAK
    kernel.set_arg("out", &leaked)?;
    std::mem::forget(leaked);
    if std::env::args().any(|argument| argument == "hang") {
        let never = UserEvent::new(&context)?;
        queue.marker(&[&never])?;
        alarm(1);
        queue.finish()?; // HANG
    }
    let uneven = clscope::NdRange::new([100]).with_local([16]);
    // SAFETY: the first launch fails, and the sanitizer leaves out the second's stray writes.
    unsafe {
        let _ = queue.launch(&kernel, uneven, &[]); // FAILURE
        queue.launch(&kernel, 80, &[])?; // OVERRUN
    }
    queue.finish()
}
