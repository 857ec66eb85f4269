//! The rules for an image's `cl_mem_flags`.

use clscope_spec::cl;

use crate::call::ClResult;
use crate::call::memory_flags::{self, HOST_ACCESS, HOST_MEMORY, KERNEL_ACCESS};

pub(super) fn check(flags: u64) -> ClResult<()> {
    let known = KERNEL_ACCESS | HOST_ACCESS | HOST_MEMORY | cl::MEM_KERNEL_READ_AND_WRITE;
    if memory_flags::conflict(flags) || flags & !known != 0 {
        Err(cl::INVALID_VALUE)
    } else {
        Ok(())
    }
}

/// The flags of an image over another object, whose access it may narrow but not widen.
pub(super) fn inherit(flags: u64, parent: u64) -> ClResult<u64> {
    let narrow = |group, widest, narrowest| match (flags & group, parent & group) {
        (0, inherited) => Ok(inherited),
        (own, 0) => Ok(own),
        (own, inherited) if own == inherited || inherited == widest || own == narrowest => Ok(own),
        _ => Err(cl::INVALID_VALUE),
    };
    if flags & HOST_MEMORY != 0 {
        return Err(cl::INVALID_VALUE);
    }
    let kernel = narrow(KERNEL_ACCESS, cl::MEM_READ_WRITE, 0)?;
    Ok(kernel | narrow(HOST_ACCESS, 0, cl::MEM_HOST_NO_ACCESS)? | (parent & HOST_MEMORY))
}

/// Whether the host may do what these `cl_map_flags` say.
pub(super) fn permit(flags: u64, access: u64) -> ClResult<()> {
    if memory_flags::forbid_host(flags, access) { Err(cl::INVALID_OPERATION) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use clscope_spec::cl;

    #[test]
    fn an_image_over_a_buffer_may_narrow_its_access_but_not_widen_it() {
        let inherit = super::inherit;
        assert_eq!(inherit(0, cl::MEM_READ_ONLY), Ok(cl::MEM_READ_ONLY));
        assert_eq!(inherit(cl::MEM_READ_ONLY, cl::MEM_READ_WRITE), Ok(cl::MEM_READ_ONLY));
        assert_eq!(inherit(cl::MEM_READ_WRITE, cl::MEM_READ_ONLY), Err(cl::INVALID_VALUE));
        assert_eq!(
            inherit(cl::MEM_HOST_NO_ACCESS, cl::MEM_HOST_READ_ONLY),
            Ok(cl::MEM_HOST_NO_ACCESS)
        );
    }
}
