//! Gives the program a wrapper in place of each extension function that the registry knows.

use std::sync::atomic::Ordering::Relaxed;

use crate::inside::call::{Call, Feature, Next};
use crate::inside::entry;
use crate::inside::memory::Memory;
use crate::inside::setup::Setup;
use crate::inside::thread::Thread;
use clscope_protocol::CallResult;
use clscope_protocol::Note;
use clscope_spec::function::Function;

pub(super) struct Extensions;

impl Feature for Extensions {
    fn wants(&self, function: Function) -> bool {
        use Function::{GetExtensionFunctionAddress, GetExtensionFunctionAddressForPlatform};
        matches!(function, GetExtensionFunctionAddress | GetExtensionFunctionAddressForPlatform)
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        // SAFETY: as the caller promises.
        let outcome = unsafe { next.call(call) };
        // A loader that gives the address of a function which it exports has given ours.
        if outcome.value == 0 || next.setup.own.contains(outcome.value) {
            return outcome;
        }
        // SAFETY: the loader has read the name.
        let memory = unsafe { Memory::trusted() };
        let name = call.arguments.last().and_then(|&name| memory.text(name)).unwrap_or_default();
        let name = String::from_utf8_lossy(&name);
        if let Some(wrapper) = wrap(next.setup, &name, outcome.value as usize) {
            return CallResult { value: wrapper as u64, ..outcome };
        }
        if let Some(thread) = Thread::existing() {
            thread.note(&Note::Unwatched { function: name.into_owned() });
        }
        outcome
    }
}

fn wrap(setup: &Setup, name: &str, address: usize) -> Option<usize> {
    let function = Function::from_name(name)?;
    let slot = setup.route(function).slots.iter().position(|slot| {
        let taken_by = slot.compare_exchange(0, address, Relaxed, Relaxed).err();
        taken_by.is_none_or(|other| other == address)
    })?;
    Some(entry::wrapper(function, slot))
}
