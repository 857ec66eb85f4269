//! The groups of `cl_mem_flags`.

use clscope_spec::cl;

pub(crate) const KERNEL_ACCESS: u64 = cl::MEM_READ_WRITE | cl::MEM_WRITE_ONLY | cl::MEM_READ_ONLY;
pub(crate) const HOST_ACCESS: u64 =
    cl::MEM_HOST_WRITE_ONLY | cl::MEM_HOST_READ_ONLY | cl::MEM_HOST_NO_ACCESS;
pub(crate) const HOST_MEMORY: u64 =
    cl::MEM_USE_HOST_PTR | cl::MEM_ALLOC_HOST_PTR | cl::MEM_COPY_HOST_PTR;
