//! The functions that the program calls. Each turns its arguments into words, so that one path
//! serves every command, and `invoke` turns them back.

#![allow(non_snake_case, reason = "the names are OpenCL's")]

use std::mem;

use super::intercept::{intercept, shortcut};
use super::stack;
use crate::command::Command;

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
    ($command:ident, $target:expr, $($parameter:ident)*) => {{
        let arguments: &mut [u64] = &mut [$($parameter.into_word()),*];
        let caller = stack::return_address(arguments);
        let (command, target) = (Command::$command, $target);
        // SAFETY: the program vouches for its arguments, as it would to the loader.
        Word::from_word(unsafe {
            shortcut(command, target, arguments, caller)
                .unwrap_or_else(|| intercept(command, target, arguments, caller))
        })
    }};
}

macro_rules! commands {
    ($(
        $command:ident = $name:ident(
            $($parameter:ident: $type:ty = $role:ident $(($($detail:expr),*))?),* $(,)?
        ) -> $result:ty = $returns:ident $(($kind:expr))?;
    )*) => {
        // The version script hides those that no loader exports.
        $(#[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> $result {
            forward!($command, Target::Loader, $($parameter)*)
        })*

        /// The address of the function that forwards `command` to what is in `slot`.
        pub(super) fn wrapper(command: Command, slot: usize) -> usize {
            match command {
                $(Command::$command => {
                    unsafe extern "C" fn $name<const SLOT: usize>(
                        $($parameter: $type),*
                    ) -> $result {
                        forward!($command, Target::Slot(SLOT), $($parameter)*)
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
        pub(super) unsafe fn invoke(command: Command, function: usize, arguments: &[u64]) -> u64 {
            static INVOKERS: [unsafe fn(usize, &[u64]) -> u64; Command::COUNT] = [$(
                |function, arguments| {
                    let &[$($parameter),*] = arguments else { unreachable!("wrong arity") };
                    type Function = unsafe extern "C" fn($($type),*) -> $result;
                    // SAFETY: `invoke`'s caller vouches for the function and the arguments.
                    unsafe {
                        let function = mem::transmute::<usize, Function>(function);
                        function($(Word::from_word($parameter)),*).into_word()
                    }
                }
            ),*];
            // SAFETY: as the caller promises.
            unsafe { INVOKERS[command as usize](function, arguments) }
        }
    };
}
include!("../generated/commands.rs");
