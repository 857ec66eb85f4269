//! The real OpenCL functions, and calling them.

mod loader;

use std::mem;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Returns};

pub(crate) use self::loader::{Loader, is_loader, is_oclgrind_runtime, is_stand_in};

use crate::call::{Call, MOST_ARGUMENTS, Target};
use crate::sys::thread_sanitizer;

/// How many implementations of one function, beside the loader's, can be followed.
pub(crate) const SLOTS: usize = 4;

/// The address of each function.
pub(crate) struct Driver {
    pub(crate) loader: Option<&'static Loader>,
    /// The loader's, or 0 where it has none.
    exported: Vec<usize>,
}

/// The implementations that drivers and other loaders have given for each function, then zeros.
static SLOTTED: [[AtomicUsize; SLOTS]; Function::COUNT] =
    [const { [const { AtomicUsize::new(0) }; SLOTS] }; Function::COUNT];

/// Finds the slot that has this implementation, or puts it in a free one.
pub(crate) fn slot_for(function: Function, address: usize) -> Option<usize> {
    SLOTTED[function as usize].iter().position(|slot| {
        let taken_by = slot.compare_exchange(0, address, Relaxed, Relaxed).err();
        taken_by.is_none_or(|other| other == address)
    })
}

impl Driver {
    pub(crate) fn new(loader: Option<&'static Loader>) -> Self {
        let address = |&function| loader.and_then(|loader| loader.function(function)).unwrap_or(0);
        Self { loader, exported: Function::ALL.iter().map(address).collect() }
    }

    /// The address to call, or 0 if there is none.
    #[inline(always)]
    pub(crate) fn address(&self, function: Function, target: Target) -> usize {
        let slot = |index: usize| SLOTTED[function as usize][index].load(Relaxed);
        match (target, self.exported[function as usize]) {
            (Target::Slot(index), _) => slot(index),
            (Target::Any, 0) if slot(1) == 0 => slot(0),
            (_, exported) => exported,
        }
    }

    /// Calls the real function.
    #[inline(always)]
    pub(crate) fn call(&self, call: &mut Call) -> CallResult {
        let (function, address) = (call.function, self.address(call.function, call.target));
        let _revealed = thread_sanitizer::reveal();
        let result = if address == 0 {
            let has_loader = self.loader.is_some();
            CallResult::status(if has_loader {
                cl::INVALID_OPERATION
            } else {
                cl::PLATFORM_NOT_FOUND_KHR
            })
        } else if function.returns() == Returns::Status {
            // SAFETY: the address was found by the function's name, and a call's words are valid.
            CallResult::status(unsafe { invoke(function, address, call.words()) } as i32)
        } else {
            // The program's own `errcode_ret` may be NULL.
            let (mut code, mut room) = (0, [0; MOST_ARGUMENTS]);
            let words = &mut room[..call.words().len()];
            words.copy_from_slice(call.words());
            if let Some(last) = words.last_mut().filter(|_| function.has_error_code()) {
                *last = &raw mut code as u64;
            }
            // SAFETY: as above, and `code` outlives the call.
            let value = unsafe { invoke(function, address, words) };
            CallResult { value, code }
        };
        call.driver_result = Some(result);
        result
    }
}

/// A type that fits a register.
pub(crate) trait Word {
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

macro_rules! functions {
    ($($function:ident = $name:ident($($parameter:ident: $type:ty),* $(,)?) -> $result:ty;)*) => {
        /// Calls the function at `address` with its own C signature, and returns what it does.
        ///
        /// # Safety
        /// It must be an implementation of `function`, and the words valid arguments for it.
        #[inline(always)]
        pub(crate) unsafe fn invoke(function: Function, address: usize, words: &[u64]) -> u64 {
            static INVOKERS: [unsafe fn(usize, &[u64]) -> u64; Function::COUNT] = [$(
                |address, words| {
                    let &[$($parameter),*] = words else { unreachable!("wrong arity") };
                    type Signature = unsafe extern "C-unwind" fn($($type),*) -> $result;
                    // SAFETY: that is the function's signature in the registry.
                    unsafe {
                        let real = mem::transmute::<usize, Signature>(address);
                        real($(Word::from_word($parameter)),*).into_word()
                    }
                }
            ),*];
            // SAFETY: the table is in the order of the functions' numbers.
            unsafe { INVOKERS[function as usize](address, words) }
        }
    };
}
include!("../generated/functions.rs");

#[cfg(test)]
mod tests {
    use clscope_spec::function::Function;

    use super::{Driver, SLOTS, Target, slot_for};

    #[test]
    fn each_implementation_keeps_its_slot_until_all_are_taken() {
        let slot = |address| slot_for(Function::TerminateContextKHR, address);
        assert!((0..SLOTS).all(|index| slot(100 + index) == Some(index)));
        assert_eq!((slot(101), slot(999)), (Some(1), None));
    }

    #[test]
    fn our_own_call_takes_a_driver_s_function_only_if_there_is_no_other() {
        let (driver, function) = (Driver::new(None), Function::GetCommandBufferInfoKHR);
        slot_for(function, 100);
        assert_eq!([Target::Any, Target::Loader].map(|to| driver.address(function, to)), [100, 0]);
        slot_for(function, 200);
        assert_eq!([Target::Any, Target::Slot(1)].map(|to| driver.address(function, to)), [0, 200]);
    }
}
