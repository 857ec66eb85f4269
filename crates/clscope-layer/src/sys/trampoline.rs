//! Runs our side of a call so that a panic of ours stops there, while the program's exceptions and
//! thread cancellations pass through. `catch_unwind` would abort on those.

use std::any::Any;
use std::ffi::{c_int, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, thread};

use super::small_stack::SpareStack;

type Exception = *mut c_void;
type Work = extern "C-unwind" fn(*mut c_void) -> Exception;

const UA_SEARCH_PHASE: c_int = 1;
const UA_FORCE_UNWIND: c_int = 8;
const URC_HANDLER_FOUND: c_int = 6;
const URC_INSTALL_CONTEXT: c_int = 7;
const URC_CONTINUE_UNWIND: c_int = 8;

unsafe extern "C-unwind" {
    fn _Unwind_SetGR(context: *mut c_void, register: c_int, value: Exception);
    fn _Unwind_RaiseException(exception: Exception) -> c_int;
}

/// Runs `work`, on `stack` if there is one. Returns the payload if it panics.
#[inline(always)]
pub(crate) fn run<F: FnMut()>(
    mut work: F,
    stack: Option<&SpareStack>,
) -> Result<(), Box<dyn Any + Send>> {
    extern "C-unwind" fn call<F: FnMut()>(work: *mut c_void) -> Exception {
        // SAFETY: `run` passes its own `work`, and does not touch it meanwhile.
        unsafe { (*work.cast::<F>())() };
        ptr::null_mut()
    }
    // SAFETY: `call` gets the data of its own type, and a spare stack has one user at a time.
    let exception =
        unsafe { enter((&raw mut work).cast(), call::<F>, stack.map_or(0, SpareStack::top)) };
    if exception.is_null() { Ok(()) } else { Err(payload(exception)) }
}

/// Raises the panic again under `catch_unwind`, which alone can finish it.
#[cold]
fn payload(exception: Exception) -> Box<dyn Any + Send> {
    // SAFETY: it is a panic of ours that `enter` has stopped, and nothing has freed it.
    let raise = AssertUnwindSafe(|| unsafe { _Unwind_RaiseException(exception) });
    panic::catch_unwind(raise).expect_err("the panic is caught")
}

/// The unwinder asks this what to do at the frame of [`enter`]. A panic of ours makes the
/// interrupted call return the exception. A Rust program's own panic is not counted by our `std`.
unsafe extern "C" fn personality(
    _version: c_int,
    actions: c_int,
    _class: u64,
    exception: Exception,
    context: *mut c_void,
) -> c_int {
    if actions & UA_FORCE_UNWIND != 0 || !thread::panicking() {
        URC_CONTINUE_UNWIND
    } else if actions & UA_SEARCH_PHASE != 0 {
        URC_HANDLER_FOUND
    } else {
        // SAFETY: the context is the unwinder's. Register 0 holds a result on both processors.
        unsafe { _Unwind_SetGR(context, 0, exception) };
        URC_INSTALL_CONTEXT
    }
}

/// Returns `work(data)`, which runs below `stack_top` unless that is 0.
#[unsafe(naked)]
unsafe extern "C-unwind" fn enter(data: *mut c_void, work: Work, stack_top: usize) -> Exception {
    #[cfg(target_arch = "x86_64")]
    std::arch::naked_asm!(
        ".cfi_startproc",
        ".cfi_personality 0x1b, {personality}",
        "push rbp",
        ".cfi_def_cfa_offset 16",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        ".cfi_def_cfa_register rbp",
        "test rdx, rdx",
        "cmovnz rsp, rdx",
        "call rsi",
        "leave",
        ".cfi_def_cfa rsp, 8",
        "ret",
        ".cfi_endproc",
        personality = sym personality,
    );
    #[cfg(target_arch = "aarch64")]
    std::arch::naked_asm!(
        ".cfi_startproc",
        ".cfi_personality 0x1b, {personality}",
        "stp x29, x30, [sp, -16]!",
        ".cfi_def_cfa_offset 16",
        ".cfi_offset x29, -16",
        ".cfi_offset x30, -8",
        "mov x29, sp",
        ".cfi_def_cfa_register x29",
        "cbz x2, 2f",
        "mov sp, x2",
        "2: blr x1",
        "mov sp, x29",
        "ldp x29, x30, [sp], 16",
        ".cfi_def_cfa sp, 0",
        ".cfi_restore x29",
        ".cfi_restore x30",
        "ret",
        ".cfi_endproc",
        personality = sym personality,
    );
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::{SpareStack, run};

    #[test]
    fn a_panic_is_stopped_and_finished_on_either_stack() {
        for stack in [None, SpareStack::take()] {
            let payload = run(|| panic!("broken"), stack.as_ref()).unwrap_err();
            assert_eq!((payload.downcast_ref(), thread::panicking()), (Some(&"broken"), false));
        }
    }

    #[test]
    fn work_runs_on_the_spare_stack() {
        let (stack, mut address) = (SpareStack::take().unwrap(), 0);
        let note_place = || {
            let local = 0u8;
            address = (&raw const local).addr();
        };
        run(note_place, Some(&stack)).unwrap();
        assert!((stack.top() - 4096..stack.top()).contains(&address));
    }
}
