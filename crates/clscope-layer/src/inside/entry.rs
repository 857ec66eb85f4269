//! The functions that the program calls. Each turns its arguments into words, so that one path
//! serves every command, and `invoke` turns them back.

#![allow(non_snake_case, reason = "the names are OpenCL's")]

use std::mem;

use super::intercept::{intercept, shortcut};
use super::stack;
use clscope_spec::function::Function;

/// How many drivers' versions of one extension function can be followed.
pub(super) const SLOTS: usize = 4;

/// Where a call goes in the end.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// To the loader's function of that name.
    Loader,
    /// To the function that a driver gave for this slot.
    Slot(usize),
}

/// A type that fits a register.
trait Word {
    fn from_word(word: u64) -> Self;
    fn into_word(self) -> u64;
}

macro_rules! words {
    ($($type:ty),*) => {$(
        impl Word for $type {
            #[inline(always)]
            fn from_word(word: u64) -> Self {
                word as Self
            }

            #[inline(always)]
            fn into_word(self) -> u64 {
                self as u64
            }
        }
    )*};
}
words!(i32, u32, u64, usize);

impl Word for () {
    fn from_word(_: u64) {}

    fn into_word(self) -> u64 {
        0
    }
}

macro_rules! forward {
    ($function:ident, $target:expr, $($parameter:ident)*) => {{
        let arguments: &mut [u64] = &mut [$($parameter.into_word()),*];
        let caller = stack::return_address(arguments);
        let (function, target) = (Function::$function, $target);
        // SAFETY: the program vouches for its arguments, as it would to the loader.
        Word::from_word(unsafe {
            shortcut(function, target, arguments, caller)
                .unwrap_or_else(|| intercept(function, target, arguments, caller))
        })
    }};
}

macro_rules! functions {
    ($(
        $function:ident = $name:ident(
            $($parameter:ident: $type:ty),* $(,)?
        ) -> $result:ty;
    )*) => {
        // The version script hides those that no loader exports.
        $(#[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> $result {
            forward!($function, Target::Loader, $($parameter)*)
        })*

        /// The address of the function that forwards `command` to what is in `slot`.
        pub(super) fn wrapper(function: Function, slot: usize) -> usize {
            match function {
                $(Function::$function => {
                    unsafe extern "C" fn $name<const SLOT: usize>(
                        $($parameter: $type),*
                    ) -> $result {
                        forward!($function, Target::Slot(SLOT), $($parameter)*)
                    }
                    let slots: [unsafe extern "C" fn($($type),*) -> $result; SLOTS] =
                        [$name::<0>, $name::<1>, $name::<2>, $name::<3>];
                    slots[slot] as usize
                })*
            }
        }

        /// Calls `function`, and returns what it does.
        ///
        /// # Safety
        /// `function` must be an implementation of `command`, and the arguments valid for it.
        #[inline(always)]
        pub(super) unsafe fn invoke(function: Function, address: usize, arguments: &[u64]) -> u64 {
            static INVOKERS: [unsafe fn(usize, &[u64]) -> u64; Function::COUNT] = [$(
                |function, arguments| {
                    let &[$($parameter),*] = arguments else { unreachable!("wrong arity") };
                    type Pointer = unsafe extern "C" fn($($type),*) -> $result;
                    // SAFETY: `invoke`'s caller vouches for the function and the arguments.
                    unsafe {
                        let function = mem::transmute::<usize, Pointer>(function);
                        function($(Word::from_word($parameter)),*).into_word()
                    }
                }
            ),*];
            // SAFETY: as the caller promises.
            unsafe { INVOKERS[function as usize](address, arguments) }
        }
    };
}
include!("../generated/functions.rs");
