//! Uses shared virtual memory, which clscope does not wrap, through the `opencl3` crate.

use clscope::flags::SvmCapabilities;
use clscope::{Context, Device, Program, Queue, info};
use opencl3::error_codes::ClError;
use opencl3::kernel::set_kernel_arg_svm_pointer;
use opencl3::memory::{CL_MEM_SVM_FINE_GRAIN_BUFFER, svm_alloc, svm_free};

const SOURCE: &str =
    "kernel void count(global int *out) { out[get_global_id(0)] = get_global_id(0); }";
const LEN: usize = 4;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let is_fine = |svm: SvmCapabilities| svm.contains(SvmCapabilities::FINE_GRAIN_BUFFER);
    let device = Device::filter()
        .matching(|device| device.get(info::device::SvmCapabilities).is_ok_and(is_fine))
        .first()?;
    let context = Context::new(&device)?;
    let queue = Queue::new(&context, &device)?;
    let kernel = Program::build(&context, SOURCE, "")?.kernel("count")?;

    // SAFETY: the handles are live, each work-item writes its own element, and the memory is read
    // after the kernel has ended and before it is freed.
    unsafe {
        let (flags, size) = (CL_MEM_SVM_FINE_GRAIN_BUFFER, size_of::<[i32; LEN]>());
        let shared = svm_alloc(context.as_raw(), flags, size, 0).map_err(ClError)?;
        set_kernel_arg_svm_pointer(kernel.as_raw(), 0, shared).map_err(ClError)?;
        queue.launch(&kernel, LEN, &[])?.wait()?;
        println!("{:?}", shared.cast::<[i32; LEN]>().read());
        svm_free(context.as_raw(), shared).map_err(ClError)?;
    }
    Ok(())
}
