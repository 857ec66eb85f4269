//! Who called, and GCC's unwinder, through which the program's exceptions pass our frames.

use std::ffi::{c_int, c_void};

const URC_END_OF_STACK: c_int = 5;

unsafe extern "C" {
    safe fn _Unwind_Backtrace(visit: extern "C" fn(*mut c_void, usize) -> c_int, _: usize)
    -> c_int;
}

/// The address that the function into which this is inlined returns to, or 0 on a processor for
/// which that is not written. `local` must lie in that function's frame: its use here keeps the
/// compiler from setting the frame up later.
#[inline(always)]
pub(crate) fn return_address(local: &[u64]) -> u64 {
    let mut word = local.as_ptr() as u64;
    // SAFETY: the library is built with frame pointers, and the saved return address lies one
    // word above where they point.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("mov {0}, [rbp + 8]", inout(reg) word, options(preserves_flags));
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("ldr {0}, [x29, 8]", inout(reg) word, options(preserves_flags));
    }
    if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) { word } else { 0 }
}

/// We have a private copy of GCC's unwinder, which fills in its table of registers only when it is
/// itself asked to start.
pub(crate) fn prepare_unwinder() {
    extern "C" fn stop(_frame: *mut c_void, _: usize) -> c_int {
        URC_END_OF_STACK
    }
    _Unwind_Backtrace(stop, 0);
}
