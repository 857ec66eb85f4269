//! Sets an argument and launches through `opencl3`'s thinnest calls, which always make an event.

use std::ptr::{null, null_mut};
use std::time::Instant;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::event::{CL_COMPLETE, Event, create_user_event, set_user_event_status};
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use peers::{LAUNCHES, Result, SOURCE, print_best};

fn main() -> Result<()> {
    let context = Context::from_device(&Device::new(get_all_devices(CL_DEVICE_TYPE_ALL)?[0]))?;
    let queue = CommandQueue::create_default(&context, 0)?;
    let program = Program::create_and_build_from_source(&context, SOURCE, "")?;
    let kernel = Kernel::create(&program, "put")?;
    let failure = |status| format!("an OpenCL call failed with {status}");
    // SAFETY: the handles are live, the arguments are of the kernel's types, and one work-item
    // writes the one element.
    unsafe {
        let out = Buffer::<u32>::create(&context, CL_MEM_READ_WRITE, 1, null_mut())?;
        kernel.set_arg(0, &out.get())?;
        print_best(|| {
            let gate = Event::new(create_user_event(context.get()).map_err(failure)?);
            queue.enqueue_marker_with_wait_list(&[gate.get()])?;
            let start = Instant::now();
            for value in 0..LAUNCHES {
                kernel.set_arg(1, &value)?;
                queue.enqueue_nd_range_kernel(kernel.get(), 1, null(), &1, null(), &[])?;
            }
            let elapsed = start.elapsed();
            set_user_event_status(gate.get(), CL_COMPLETE).map_err(failure)?;
            queue.finish()?;
            Ok(elapsed)
        })
    }
}
