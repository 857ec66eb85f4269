//! The groups of `cl_mem_flags`, and the rules for them.

use clscope_spec::cl;

pub(crate) const KERNEL_ACCESS: u64 = cl::MEM_READ_WRITE | cl::MEM_WRITE_ONLY | cl::MEM_READ_ONLY;
pub(crate) const HOST_ACCESS: u64 =
    cl::MEM_HOST_WRITE_ONLY | cl::MEM_HOST_READ_ONLY | cl::MEM_HOST_NO_ACCESS;
pub(crate) const HOST_MEMORY: u64 =
    cl::MEM_USE_HOST_PTR | cl::MEM_ALLOC_HOST_PTR | cl::MEM_COPY_HOST_PTR;

/// Whether some of the flags exclude each other.
pub(crate) fn conflict(flags: u64) -> bool {
    let has_several = |group: u64| (flags & group).count_ones() > 1;
    has_several(KERNEL_ACCESS)
        || has_several(HOST_ACCESS)
        || (flags & cl::MEM_USE_HOST_PTR != 0 && has_several(HOST_MEMORY))
}

/// Whether they forbid the host what these `cl_map_flags` stand for.
pub(crate) fn forbid_host(flags: u64, access: u64) -> bool {
    let has = |flag| flags & (flag | cl::MEM_HOST_NO_ACCESS) != 0;
    let (reads, writes) = (access & cl::MAP_READ != 0, access & !cl::MAP_READ != 0);
    (reads && has(cl::MEM_HOST_WRITE_ONLY)) || (writes && has(cl::MEM_HOST_READ_ONLY))
}
