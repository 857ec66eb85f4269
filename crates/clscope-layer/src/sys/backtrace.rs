//! Who called: the return address of every call, and a short backtrace where it is worth the time.

use std::ffi::{c_int, c_void};

use clscope_protocol::Module;

const MOST_FRAMES: usize = 12;
const URC_NO_REASON: c_int = 0;
const URC_END_OF_STACK: c_int = 5;

#[allow(improper_ctypes, reason = "C only hands our pointer back")]
unsafe extern "C" {
    safe fn _Unwind_Backtrace(
        visit: extern "C" fn(*mut c_void, &mut Walk) -> c_int,
        walk: &mut Walk,
    ) -> c_int;
    fn _Unwind_GetIP(frame: *mut c_void) -> u64;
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

struct Walk<'a> {
    own: &'a Module,
    addresses: Vec<u64>,
}

/// The return addresses outside the interposer, innermost first.
pub(crate) fn backtrace(own: &Module) -> Vec<u64> {
    extern "C" fn each(frame: *mut c_void, walk: &mut Walk) -> c_int {
        // SAFETY: the unwinder has just given us the frame.
        let address = unsafe { _Unwind_GetIP(frame) };
        if address != 0 && !walk.own.contains(address) {
            walk.addresses.push(address);
        }
        if walk.addresses.len() < MOST_FRAMES { URC_NO_REASON } else { URC_END_OF_STACK }
    }
    let mut walk = Walk { own, addresses: Vec::with_capacity(MOST_FRAMES) };
    _Unwind_Backtrace(each, &mut walk);
    walk.addresses
}

/// Lets the program's exceptions pass through our frames. We have a private copy of GCC's unwinder,
/// which fills in its table of registers only when it is itself asked to start.
pub(crate) fn prepare_unwinder(own: &Module) {
    backtrace(own);
}
