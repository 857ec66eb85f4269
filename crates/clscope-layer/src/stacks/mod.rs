//! Takes a thread's call stack: its native frames, then those of Python or Java.

mod java;
mod native;
mod python;
mod script;

use clscope_protocol::Module;
use clscope_protocol::events::ScriptFrame;

pub(crate) use self::native::Registers;

use self::java::Java;
use self::native::Unwinder;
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

/// One thread's means of taking stacks, and the latest that it has taken.
#[derive(Default)]
pub(crate) struct Tracer {
    unwinder: Unwinder,
    memory: Reader,
    known: KnownFrames,
    script_frames: Vec<u64>,
    stack: Vec<u64>,
}

impl Tracer {
    /// To be called before the first stack, and whenever a library has been loaded or unloaded.
    pub(crate) fn read_modules(&mut self) {
        self.unwinder = Unwinder::of_loaded_modules();
    }

    /// Takes the stack above `start`, without the frames in `own`. It gives `announce` each script
    /// frame that the thread meets for the first time.
    pub(crate) fn take(
        &mut self,
        start: Registers,
        own: &Module,
        runtimes: &Runtimes,
        announce: impl Fn(&ScriptFrame),
    ) {
        let Self { unwinder, memory, known, script_frames, stack } = self;
        script_frames.clear();
        let mut sink = script::Sink { known, announce: &announce, words: script_frames };
        let mut interpreter = None;
        if let Some(python) = &runtimes.python {
            python.read_frames(memory, &mut sink);
            interpreter = (!sink.words.is_empty()).then_some(&python.module);
        }
        if let Some(java) = &runtimes.java {
            java.read_frames(&mut sink);
        }
        stack.clear();
        unwinder.unwind(start, memory, |address| {
            if !stack.is_empty() && interpreter.is_some_and(|it| it.contains(address)) {
                return false;
            }
            if !own.contains(address) {
                stack.push(address);
            }
            stack.len() < clscope_protocol::MOST_FRAMES
        });
        stack.extend_from_slice(script_frames);
    }

    /// Innermost first: return addresses, then the words of script frames.
    pub(crate) fn stack(&self) -> &[u64] {
        &self.stack
    }
}
