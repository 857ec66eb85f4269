//! Gives the program a wrapper in place of each extension function that the registry knows.

use std::sync::atomic::Ordering::Relaxed;

use crate::command::{Command, Outcome};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::entry;
use crate::inside::memory::Memory;
use crate::inside::setup::Setup;
use crate::inside::thread::Thread;
use crate::wire::Note;

pub(super) struct Extensions;

impl Feature for Extensions {
    fn wants(&self, command: Command) -> bool {
        use Command::{GetExtensionFunctionAddress, GetExtensionFunctionAddressForPlatform};
        matches!(command, GetExtensionFunctionAddress | GetExtensionFunctionAddressForPlatform)
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> Outcome {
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
            return Outcome { value: wrapper as u64, ..outcome };
        }
        if let Some(thread) = Thread::existing() {
            thread.note(&Note::Unwatched { function: name.into_owned() });
        }
        outcome
    }
}

fn wrap(setup: &Setup, name: &str, function: usize) -> Option<usize> {
    let command = Command::from_name(name)?;
    let slot = setup.route(command).slots.iter().position(|slot| {
        let taken_by = slot.compare_exchange(0, function, Relaxed, Relaxed).err();
        taken_by.is_none_or(|other| other == function)
    })?;
    Some(entry::wrapper(command, slot))
}
