//! Takes a thread's call stack: its native frames, then those of Python or Java.

mod java;
mod native;
mod python;
mod recent;
mod script;

use clscope_protocol::Module;
use clscope_protocol::events::ScriptFrame;

pub(crate) use self::native::Registers;

use self::java::Java;
use self::native::Unwinder;
use self::python::Python;
use self::recent::{RecentStacks, Unwound};
use self::script::KnownFrames;
use crate::sys::linker;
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

    /// Tells it what is loaded in this [`linker::generation`], unless it knows.
    fn announce_modules(&self, generation: u64);
}

/// One thread's means of taking stacks, and the latest that it has taken.
#[derive(Default)]
pub(crate) struct Tracer {
    unwinder: Unwinder,
    /// That of the modules which the unwinder knows.
    generation: Option<u64>,
    recent: RecentStacks,
    memory: Reader,
    known: KnownFrames,
    script_frames: Vec<u64>,
    stack: Vec<u64>,
}

impl Tracer {
    /// Takes the stack above `registers`, in a call from `caller`.
    pub(crate) fn take(&mut self, registers: Registers, caller: u64, thread: &impl Traced) {
        let Self { recent, memory, known, script_frames, stack, .. } = self;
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
        let start = (registers.stack, caller, interpreter.is_some());
        match recent.find(start, memory) {
            Some(return_addresses) => stack.extend_from_slice(return_addresses),
            None => {
                let unwound = self.unwind(registers, interpreter, thread);
                self.stack.extend_from_slice(&unwound.return_addresses);
                self.recent.add(start, unwound);
            }
        }
        self.stack.extend_from_slice(&self.script_frames);
    }

    /// It stops at the interpreter, whose own functions would tell the user nothing.
    #[inline(never)]
    fn unwind(
        &mut self,
        start: Registers,
        interpreter: Option<&Module>,
        thread: &impl Traced,
    ) -> Unwound {
        let generation = linker::generation();
        if self.generation.replace(generation) != Some(generation) {
            thread.announce_modules(generation);
            (self.unwinder, self.recent) = (Unwinder::of_loaded_modules(), RecentStacks::default());
        }
        let mut return_addresses = Vec::new();
        let reads = self.unwinder.unwind(start, &mut self.memory, |address| {
            if !return_addresses.is_empty() && interpreter.is_some_and(|it| it.contains(address)) {
                return false;
            }
            if !thread.own_module().contains(address) {
                return_addresses.push(address);
            }
            return_addresses.len() < clscope_protocol::MOST_FRAMES
        });
        Unwound { return_addresses, reads }
    }

    /// Innermost first: return addresses, then the words of script frames.
    pub(crate) fn stack(&self) -> &[u64] {
        &self.stack
    }
}
