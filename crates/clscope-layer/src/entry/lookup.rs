//! Gives the program an entry point of ours in place of a function that it has asked a driver for.

use std::ffi::{CStr, c_char};

use clscope_protocol::events::UnwatchedFunction;
use clscope_spec::function::Function;

use crate::sys::{linker, thread_sanitizer};
use crate::{channel, driver};

/// Gives the address of our function that forwards to the loader, or to what is in a slot.
pub(super) type EntryPoint = fn(Function, Option<usize>) -> usize;

/// What to return to the program, for a call that has returned `result`.
///
/// # Safety
/// The words must be the arguments of that call.
#[inline(always)]
pub(super) unsafe fn after_call(
    function: Function,
    words: &[u64],
    result: u64,
    entry_point: EntryPoint,
) -> u64 {
    use Function::{GetExtensionFunctionAddress, GetExtensionFunctionAddressForPlatform};
    match (function, words) {
        (GetExtensionFunctionAddress | GetExtensionFunctionAddressForPlatform, &[.., name])
            if result != 0 =>
        {
            // SAFETY: the loader has found a function by that name.
            let name = unsafe { CStr::from_ptr(name as *const c_char) };
            wrap(&name.to_string_lossy(), result as usize, entry_point) as u64
        }
        _ => result,
    }
}

/// Our entry point for the function at `address`. If there is none, the supervisor is told that
/// its calls go unseen.
pub(super) fn wrap(name: &str, address: usize, entry_point: EntryPoint) -> usize {
    let _hidden = thread_sanitizer::hide();
    // A loader that gives the address of a function which it exports has given ours.
    if linker::own_module().contains(address as u64) {
        return address;
    }
    let wrapper = Function::from_name(name).and_then(|function| {
        Some(entry_point(function, Some(driver::slot_for(function, address)?)))
    });
    wrapper.unwrap_or_else(|| {
        channel::send(&UnwatchedFunction(name.to_owned()));
        address
    })
}
