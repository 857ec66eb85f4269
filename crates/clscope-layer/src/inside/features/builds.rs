//! Tells the supervisor a build's options before the build starts, since it may never return.

use std::ffi::{CStr, c_char};

use crate::command::{Command, Outcome};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::handles;
use crate::inside::memory::Memory;
use crate::inside::thread::Thread;
use crate::wire::Note;

pub(super) struct Builds;

impl Feature for Builds {
    fn wants(&self, command: Command) -> bool {
        matches!(command, Command::BuildProgram | Command::CompileProgram)
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> Outcome {
        let [program, _, _, text] = call.leading();
        if let Some(thread) = Thread::existing().filter(|thread| !thread.is_consulting())
            && let Some(program) = handles::live(program)
        {
            let options = match Memory::DOUBTED.text(text) {
                // SAFETY: it can be read, and the driver is about to read it to its end.
                Some(_) => unsafe { CStr::from_ptr(text as *const c_char) }.to_bytes(),
                None => &[],
            };
            thread.await_note(&Note::Building { program, options: options.to_vec() });
        }
        // SAFETY: as the caller promises.
        unsafe { next.call(call) }
    }
}
