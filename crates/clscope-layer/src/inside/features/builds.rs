//! Tells the supervisor a build's options before the build starts, since it may never return.

use crate::inside::call::{Call, Feature, Next};
use crate::inside::handles;
use crate::inside::memory::{self, Memory};
use crate::inside::thread::Thread;
use clscope_protocol::CallResult;
use clscope_protocol::Note;
use clscope_spec::function::Function;

pub(super) struct Builds;

impl Feature for Builds {
    fn wants(&self, function: Function) -> bool {
        matches!(function, Function::BuildProgram | Function::CompileProgram)
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let [program, _, _, text] = call.leading();
        if let Some(thread) = Thread::unless_consulting()
            && let Some(program) = handles::live(program)
        {
            let options = match Memory::DOUBTED.text(text) {
                // SAFETY: it can be read, and the driver is about to read it to its end.
                Some(_) => unsafe { memory::string(text) },
                None => &[],
            };
            thread.await_note(&Note::Building { program, options: options.to_vec() });
        }
        // SAFETY: as the caller promises.
        unsafe { next.call(call) }
    }
}
