//! Who called: the return address of every call, and the frames above it.

use std::ffi::{c_int, c_void};

const URC_NO_REASON: c_int = 0;
const URC_END_OF_STACK: c_int = 5;

#[allow(improper_ctypes, reason = "C only hands our pointer back")]
unsafe extern "C" {
    safe fn _Unwind_Backtrace(
        visit: extern "C" fn(*mut c_void, &mut Walk) -> c_int,
        walk: &mut Walk,
    ) -> c_int;
    fn _Unwind_GetIP(frame: *mut c_void) -> u64;
    fn _Unwind_GetCFA(frame: *mut c_void) -> u64;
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

/// A function in the middle of a call.
pub(crate) struct Frame {
    pub(crate) return_address: u64,
    /// As it was just before the call.
    pub(crate) stack_pointer: u64,
    /// The bytes of the called function's frame, which lies below that.
    pub(crate) size_of_callee: u64,
}

struct Walk<'a> {
    visit: &'a mut dyn FnMut(Frame) -> bool,
    stack_pointer: u64,
}

/// Goes outwards from here for as long as `visit` returns true.
pub(crate) fn for_each_frame(mut visit: impl FnMut(Frame) -> bool) {
    extern "C" fn each(frame: *mut c_void, walk: &mut Walk) -> c_int {
        // SAFETY: the unwinder has just given us the frame.
        let (return_address, stack_pointer) =
            unsafe { (_Unwind_GetIP(frame), _Unwind_GetCFA(frame)) };
        let size_of_callee = stack_pointer.wrapping_sub(walk.stack_pointer);
        walk.stack_pointer = stack_pointer;
        let frame = Frame { return_address, stack_pointer, size_of_callee };
        if return_address != 0 && (walk.visit)(frame) { URC_NO_REASON } else { URC_END_OF_STACK }
    }
    _Unwind_Backtrace(each, &mut Walk { visit: &mut visit, stack_pointer: 0 });
}

/// Lets the program's exceptions pass through our frames. We have a private copy of GCC's unwinder,
/// which fills in its table of registers only when it is itself asked to start.
pub(crate) fn prepare_unwinder() {
    for_each_frame(|_| false);
}
