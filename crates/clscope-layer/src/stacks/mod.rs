//! Takes a thread's call stack: its native frames, then those of Python or Java.

mod java;
mod native;
mod python;
mod script;

use clscope_protocol::Module;
use clscope_protocol::events::ScriptFrame;

pub(crate) use self::native::Entry;

use self::java::Java;
use self::native::KnownStacks;
use self::python::Python;
use self::script::KnownFrames;
use crate::sys::memory::Reader;

/// The interpreters in the process.
pub(crate) struct Runtimes {
    python: Option<Python>,
    java: Option<Java>,
}

impl Runtimes {
    /// This waits for the dynamic linker's lock, so no lock of ours may be held.
    pub(crate) fn find() -> Self {
        Self { python: Python::find(), java: Java::find() }
    }
}

/// What a [`Tracer`] needs of its thread.
pub(crate) trait Traced {
    /// The interposer's library, whose frames are left out.
    fn own_module(&self) -> &Module;

    fn runtimes(&self) -> &Runtimes;

    /// Tells the supervisor of a script's frame that the thread has not met before.
    fn announce_frame(&self, frame: &ScriptFrame);

    /// Tells it what is loaded, if that has changed, so that it can name any address.
    fn announce_modules(&self);
}

/// One thread's means of taking stacks, and the latest that it has taken.
#[derive(Default)]
pub(crate) struct Tracer {
    native: KnownStacks,
    memory: Reader,
    known: KnownFrames,
    script_frames: Vec<u64>,
    stack: Vec<u64>,
}

impl Tracer {
    /// Takes the stack of the call that has this entry, or else of this point.
    pub(crate) fn take(&mut self, entry: Option<Entry>, thread: &impl Traced) {
        let Self { native, memory, known, script_frames, stack } = self;
        let Runtimes { python, java } = thread.runtimes();
        script_frames.clear();
        let announce = |frame: &ScriptFrame| thread.announce_frame(frame);
        let mut sink = script::Sink { known, announce: &announce, words: script_frames };
        let mut interpreter = None;
        if let Some(python) = python {
            python.read_frames(memory, &mut sink);
            interpreter = (!sink.words.is_empty()).then_some(&python.module);
        }
        if let Some(java) = java {
            java.read_frames(&mut sink);
        }
        stack.clear();
        let start = entry.map(|entry| (entry, interpreter.is_some()));
        if let Some(return_addresses) = start.and_then(|start| native.find(start, memory)) {
            stack.extend_from_slice(return_addresses);
        } else {
            thread.announce_modules();
            let unwound = native::unwind(
                entry.map(|entry| entry.caller),
                |address| thread.own_module().contains(address),
                // The interpreter's own functions would tell the user nothing.
                |address| interpreter.is_some_and(|module| module.contains(address)),
            );
            start.inspect(|&start| native.add(start, &unwound, memory));
            stack.extend(unwound.return_addresses);
        }
        stack.extend_from_slice(script_frames);
    }

    /// Innermost first: return addresses, then the words of script frames.
    pub(crate) fn stack(&self) -> &[u64] {
        &self.stack
    }
}
