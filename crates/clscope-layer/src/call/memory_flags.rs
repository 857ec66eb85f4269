//! The groups of `cl_mem_flags` of which a memory object may have one each.

use clscope_spec::cl;

pub(crate) const KERNEL_ACCESS: u64 = cl::MEM_READ_WRITE | cl::MEM_WRITE_ONLY | cl::MEM_READ_ONLY;
pub(crate) const HOST_ACCESS: u64 =
    cl::MEM_HOST_WRITE_ONLY | cl::MEM_HOST_READ_ONLY | cl::MEM_HOST_NO_ACCESS;
