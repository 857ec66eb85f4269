//! What is known of one process from its calls alone: its modules, objects and queues.

mod object;
mod objects;
mod queues;

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;

use clscope_protocol::events::{
    Exiting, ModulesLoaded, Panicked, ScriptFrame, ThreadStarted, UnwatchedFunction,
};
use clscope_protocol::{Envelope, Id, Interest, Module, Part};
use clscope_spec::ErrorCode;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};
use clscope_spec::text::listed;

pub(crate) use object::{CallOrigin, Object};
pub(crate) use objects::Objects;
pub(crate) use queues::Queues;

use crate::call::Call;
use crate::driver::Driver;
use crate::ending::Ending;
use crate::finding::Findings;
use crate::symbols::{Site, Stack, Symbols};
use crate::unseen;

const MOST_SHARED_STACKS: usize = 1 << 14;

/// How much the model needs of a function's calls. The commonest ones need only be counted.
pub(crate) fn interest(function: Function) -> Interest {
    match function {
        // The names of the kernels are not among its arguments.
        Function::CreateKernelsInProgram => Interest::Awaited,
        Function::GetDeviceInfo | Function::GetEventProfilingInfo | Function::Flush => {
            Interest::Counted
        }
        _ if function.sets_argument() => Interest::Counted,
        _ => Interest::Recorded,
    }
}

/// A block of shared virtual or unified memory.
pub(crate) struct Allocation {
    pub(crate) bytes: u64,
    pub(crate) made: CallOrigin,
}

/// The program has given a user event a negative status, which ends the commands that wait for it.
pub(crate) struct Cancellation {
    pub(crate) event: Id,
    pub(crate) status: ErrorCode,
    pub(crate) origin: CallOrigin,
    /// A kernel that does not name the event has been launched since, and may have failed by itself.
    pub(crate) has_later_launch: bool,
}

/// A thread that has made a call.
pub(crate) struct Thread {
    /// Its rank in the process, from 1.
    pub(crate) number: usize,
    pub(crate) name: String,
}

pub(crate) struct Process {
    /// Its rank in the run, from 1.
    pub(crate) number: u32,
    pub(crate) pid: u32,
    pub(crate) program: PathBuf,
    pub(crate) loader: Option<PathBuf>,
    pub(crate) objects: Objects,
    pub(crate) queues: Queues,
    /// By address.
    pub(crate) allocations: HashMap<u64, Allocation>,
    allocated_bytes: u64,
    /// By the kernel's id for each.
    pub(crate) threads: HashMap<u32, Thread>,
    /// The latest.
    pub(crate) cancellation: Option<Cancellation>,
    /// The first function that it has looked up which may make objects or commands unseen.
    pub(crate) unwatched_function: Option<String>,
    /// How it has begun to exit.
    pub(crate) exit: Option<Ending>,
    /// We have heard of all its calls.
    pub(crate) is_followed: bool,
    /// The latest call that failed to give an object of each kind.
    failed_to_make: HashMap<ObjectKind, CallOrigin>,
    /// How many threads have made a call.
    thread_count: usize,
    /// By address, each with its number among the [`Symbols`].
    modules: Vec<(Module, usize)>,
    /// The latest stacks, by their words. Calls from one place share theirs.
    stacks: RefCell<foldhash::HashMap<Box<[u64]>, Stack>>,
}

impl Process {
    pub(crate) fn new(number: u32, pid: u32, program: PathBuf, loader: Option<PathBuf>) -> Self {
        Self {
            number,
            pid,
            program,
            loader,
            objects: Objects::default(),
            queues: Queues::default(),
            allocations: HashMap::new(),
            allocated_bytes: 0,
            failed_to_make: HashMap::new(),
            thread_count: 0,
            threads: HashMap::new(),
            cancellation: None,
            unwatched_function: None,
            exit: None,
            is_followed: true,
            modules: Vec::new(),
            stacks: RefCell::default(),
        }
    }

    /// Takes in the core's events. Any other is for an observer.
    pub(crate) fn take_event(
        &mut self,
        event: &Envelope,
        symbols: &mut Symbols,
        findings: &mut Findings,
    ) {
        if let Some(ThreadStarted { thread, name, previous }) = event.read() {
            previous.and_then(|ended| self.threads.remove(&ended));
            self.thread_count += 1;
            self.threads.insert(thread, Thread { number: self.thread_count, name });
        } else if let Some(ModulesLoaded(mut modules)) = event.read() {
            modules.sort_by_key(|module| module.start);
            let numbered = |module: Module| (module.clone(), symbols.module(module.path));
            self.modules = modules.into_iter().map(numbered).collect();
            self.stacks.get_mut().clear();
        } else if let Some(frame) = event.read::<ScriptFrame>() {
            symbols.add_script_frame(frame);
        } else if let Some(UnwatchedFunction(name)) = event.read() {
            // Queries make no objects, and loaders have one of their own.
            if !name.starts_with("clGet") {
                self.unwatched_function.get_or_insert(name);
            }
        } else if let Some(Exiting { in_call }) = event.read() {
            self.exit = Some(if in_call { Ending::ExitedInCall } else { Ending::Exited });
        } else if let Some(Panicked(message)) = event.read() {
            self.lose_sight(&format!("the interposer has a bug: {message}"), findings);
        }
    }

    /// Says once that some of its calls go unseen. Nothing is claimed about its leaks from then on.
    pub(crate) fn lose_sight(&mut self, reason: &str, findings: &mut Findings) {
        if mem::take(&mut self.is_followed) {
            findings.add(unseen::lost(reason));
        }
    }

    /// Where its relative paths start, which need not be where ours do.
    pub(crate) fn working_folder(&self) -> PathBuf {
        format!("/proc/{}/cwd", self.pid).into()
    }

    pub(crate) fn site(&self, address: u64) -> Site {
        let after = self.modules.partition_point(|(module, _)| module.start <= address);
        match self.modules[..after].last().filter(|(module, _)| module.contains(address)) {
            Some((module, number)) => {
                Site { module: Some(*number), offset: address.wrapping_sub(module.bias) }
            }
            None => Site { module: None, offset: address },
        }
    }

    pub(crate) fn sites(&self, addresses: &[u64]) -> Stack {
        let mut stacks = self.stacks.borrow_mut();
        if let Some(known) = stacks.get(addresses) {
            return Rc::clone(known);
        }
        if stacks.len() == MOST_SHARED_STACKS {
            stacks.clear();
        }
        let real = addresses.iter().filter(|&&address| address != 0);
        let stack: Stack = real.map(|&address| self.site(address)).collect();
        stacks.insert(addresses.into(), Rc::clone(&stack));
        stack
    }

    /// The callers of a call that has only now been heard of, while the same modules are loaded.
    pub(crate) fn stack(&self, call: Call) -> Stack {
        let caller = [call.header.caller];
        self.sites(call.words(Part::Stack).filter(|stack| !stack.is_empty()).unwrap_or(&caller))
    }

    fn origin(&self, call: Call) -> CallOrigin {
        CallOrigin { function: call.function(), code: call.code(), stack: self.stack(call) }
    }

    /// Takes in what a call has done.
    pub(crate) fn apply(&mut self, call: Call, driver: &Driver) {
        if call.function() == Function::SetKernelArg {
            return;
        }
        // A link that fails may still give a program.
        for handle in call.received() {
            self.objects.receive(handle, call, self.origin(call), driver);
        }
        if call.failed() {
            return;
        }
        if call.function().is_release() {
            self.objects.release(call, self.origin(call));
        } else {
            self.objects.update(call);
            self.queues.update(call, &mut self.objects);
            self.update_allocations(call);
            self.update_cancellation(call);
        }
    }

    fn update_cancellation(&mut self, call: Call) -> Option<()> {
        if call.function() == Function::SetUserEventStatus {
            let status =
                Some(call.word(Param::execution_status)? as i32).filter(|&status| status < 0)?;
            let (event, status) = (call.handle(Param::event)?.id?, ErrorCode::from_raw(status));
            let origin = self.origin(call);
            self.cancellation =
                Some(Cancellation { event, status, origin, has_later_launch: false });
        } else if call.function().is_launch() {
            let Cancellation { event, has_later_launch, .. } = self.cancellation.as_mut()?;
            *has_later_launch |= call.given().all(|given| given.handle.id != Some(*event));
        }
        Some(())
    }

    fn update_allocations(&mut self, call: Call) {
        if call.function().returns() == Returns::Allocation {
            let allocation =
                Allocation { bytes: call.word(Param::size).unwrap_or(0), made: self.origin(call) };
            self.free(call.header.outcome.value);
            self.allocated_bytes = self.allocated_bytes.saturating_add(allocation.bytes);
            self.allocations.insert(call.header.outcome.value, allocation);
        } else if call.function().frees_memory() {
            let one = call.freed_address();
            for address in call.array(Param::svm_pointers).unwrap_or(one.as_slice()) {
                self.free(*address);
            }
        }
    }

    fn free(&mut self, address: u64) {
        let freed = self.allocations.remove(&address).map_or(0, |allocation| allocation.bytes);
        self.allocated_bytes = self.allocated_bytes.saturating_sub(freed);
    }

    /// A sentence that names the kernels which may have been running.
    pub(crate) fn unfinished_kernels(&self) -> Option<String> {
        let names = self.queues.unfinished_kernels();
        let quoted = listed(names.iter().map(|name| format!("`{name}`")), "and");
        (!names.is_empty())
            .then(|| format!("launched since the last good synchronisation: {quoted}"))
    }

    /// The bytes of the memory objects and allocations that the program holds.
    pub(crate) fn memory_bytes(&self) -> u64 {
        self.objects.live_bytes().saturating_add(self.allocated_bytes)
    }

    /// Keeps a failure that may explain later ones.
    pub(crate) fn remember_failure(&mut self, call: Call) {
        let origin = self.origin(call);
        if call.function().is_build() {
            self.objects.fail_build(call, origin.clone());
        }
        if call.injected_by().is_some() && call.function().is_release() {
            self.objects.withhold_release(call);
        }
        if let Some(kind) = call.wanted_kind() {
            self.failed_to_make.insert(handle_type(kind), origin);
        }
    }

    /// The latest call that failed to give a handle of this kind's C type.
    pub(crate) fn failure_to_make(&self, kind: ObjectKind) -> Option<&CallOrigin> {
        self.failed_to_make.get(&handle_type(kind))
    }

    /// What may keep an object alive, now that the program holds no reference to it.
    pub(crate) fn holder<'a>(&'a self, object: &'a Object) -> Option<Holder<'a>> {
        let command = self.queues.is_in_use(object).then_some(Holder::Command);
        let descendant = || self.objects.descendant(object).map(Holder::Object);
        command.or_else(descendant).filter(|_| !object.is_destroyed)
    }
}

fn handle_type(kind: ObjectKind) -> ObjectKind {
    if kind.is_memory() { ObjectKind::Memory } else { kind }
}

/// What keeps a released object alive.
pub(crate) enum Holder<'a> {
    /// A command that is not known to have finished.
    Command,
    /// An object that was made from it.
    Object(&'a Object),
}
