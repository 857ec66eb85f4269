//! The functions that the program calls. Each turns its arguments into words, so that one path
//! serves them all.
//!
//! They are exported with the prefix `clscope_`. `build.rs` adds the names that programs use.

#![allow(non_snake_case, reason = "the names are OpenCL's")]

mod dlsym;
mod lookup;
mod preload_order;

use std::ffi::{c_char, c_void};

use clscope_spec::function::Function;

use crate::call::Target;
use crate::dispatch::{dispatch, shortcut};
use crate::driver::{SLOTS, Word};
use crate::sys::backtrace;

macro_rules! forward {
    ($function:ident, $target:expr, $($parameter:ident)*) => {{
        let words: &mut [u64] = &mut [$($parameter.into_word()),*];
        let caller = backtrace::return_address(words);
        let (function, target) = (Function::$function, $target);
        // SAFETY: the program vouches for its arguments, as it would to the loader.
        Word::from_word(unsafe {
            let result = shortcut(function, target, words, caller)
                .unwrap_or_else(|| dispatch(function, target, words, caller));
            lookup::after_call(function, words, result, entry_point)
        })
    }};
}

macro_rules! functions {
    ($($function:ident = $name:ident($($parameter:ident: $type:ty),* $(,)?) -> $result:ty;)*) => {
        $(#[cfg_attr(interposer, unsafe(export_name = concat!("clscope_", stringify!($name))))]
        unsafe extern "C-unwind" fn $name($($parameter: $type),*) -> $result {
            forward!($function, Target::Loader, $($parameter)*)
        })*

        /// The address of the function that forwards to the loader, or to what is in a slot.
        fn entry_point(function: Function, slot: Option<usize>) -> usize {
            match function {
                $(Function::$function => {
                    unsafe extern "C-unwind" fn slotted<const SLOT: usize>(
                        $($parameter: $type),*
                    ) -> $result {
                        forward!($function, Target::Slot(SLOT), $($parameter)*)
                    }
                    let all: [unsafe extern "C-unwind" fn($($type),*) -> $result; SLOTS + 1] =
                        [slotted::<0>, slotted::<1>, slotted::<2>, slotted::<3>, $name];
                    all[slot.unwrap_or(SLOTS)] as usize
                })*
            }
        }
    };
}
include!("../generated/functions.rs");

/// The real one searches on behalf of whoever calls it, so this must jump there and not call.
#[cfg_attr(interposer, unsafe(no_mangle))]
#[cfg_attr(not(interposer), allow(dead_code, reason = "it must not replace a test's own"))]
#[unsafe(naked)]
unsafe extern "C" fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void {
    #[cfg(target_arch = "x86_64")]
    std::arch::naked_asm!(
        "mov rdx, [rsp]",
        "push rsi",
        "call {choose}",
        "pop rsi",
        "mov rdi, rdx",
        "jmp rax",
        choose = sym choose,
    );
    #[cfg(target_arch = "aarch64")]
    std::arch::naked_asm!(
        "mov x2, x30",
        "stp x1, x30, [sp, -16]!",
        "bl {choose}",
        "mov x16, x0",
        "mov x0, x1",
        "ldp x1, x30, [sp], 16",
        "br x16",
        choose = sym choose,
    );
}

unsafe extern "C" fn choose(library: *mut c_void, name: *const c_char, caller: u64) -> dlsym::Jump {
    // SAFETY: they are the program's arguments to `dlsym`.
    unsafe { dlsym::choose(library, name, caller, entry_point) }
}
