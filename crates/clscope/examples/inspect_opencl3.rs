//! Looks into objects that the `opencl3` crate made and still owns.

use std::ptr::null_mut;

use clscope::{Kernel, Memory, info};
use opencl3::memory::{Buffer, CL_MEM_READ_ONLY, ClMem};

const SOURCE: &str = "kernel void sum(global const float *terms, local float *scratch) {}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Handles cross in both directions.
    let device = opencl3::device::Device::new(clscope::devices()?[0].as_raw());
    let context = opencl3::context::Context::from_device(&device)?;
    let program = opencl3::program::Program::create_and_build_from_source(
        &context,
        SOURCE,
        "-cl-kernel-arg-info",
    )?;
    let their_kernel = opencl3::kernel::Kernel::create(&program, "sum")?;
    // SAFETY: there is no host pointer.
    let their_buffer =
        unsafe { Buffer::<f32>::create(&context, CL_MEM_READ_ONLY, 256, null_mut()) }?;

    // SAFETY: `opencl3` keeps both objects alive until after the borrows end.
    let (kernel, memory) =
        unsafe { (Kernel::borrow_raw(their_kernel.get()), Memory::borrow_raw(their_buffer.get())) };
    println!("argument 1 is `{}`", kernel.arg(1)?.declaration()?);
    println!("the buffer has {} reference", memory.get(info::memory::ReferenceCount)?);
    println!("{}", memory.describe());
    Ok(())
}
