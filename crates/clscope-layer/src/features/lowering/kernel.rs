//! The kernels of lowered and unlowered programs, and what they say of themselves.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::program::{Build, PROGRAMS, State};
use super::unlowered::Hindrance;
use super::variant::Bound;
use crate::inside::call::{Call, Next};
use crate::inside::table::Table;
use crate::inside::{cl, lock, memory};
use clscope_protocol::CallResult;
use clscope_protocol::images::{Opaque, Signature};
use clscope_spec::function::Function;

const UNSEEN: &str = "clscope found no image among its parameters";

pub(super) static KERNELS: Table<Arc<Kernel>> = Table::new();

pub(super) struct Kernel {
    /// The program's own handle, which we keep alive as the driver would.
    program: u64,
    pub(super) name: String,
    pub(super) build: Option<Arc<Build>>,
    /// Or why the kernel is not lowered.
    pub(super) signature: Result<Signature, Hindrance>,
    pub(super) bound: Mutex<Bound>,
    /// The types of image that it has been let have without being lowered.
    pub(super) admitted: Mutex<BTreeSet<u64>>,
}

impl Kernel {
    pub(super) fn is_software(&self) -> bool {
        self.build.as_ref().is_some_and(|build| build.site.is_software)
    }

    /// Whether the index lies past the kernel's own parameters, where the slots are.
    pub(super) fn hides(&self, index: u64) -> bool {
        self.signature.as_ref().is_ok_and(|signature| index >= signature.arity)
    }

    pub(super) fn opaque(&self, index: u64) -> Option<&Opaque> {
        self.signature.as_ref().ok()?.opaques.iter().find(|opaque| opaque.index == index)
    }

    unsafe fn enter(self, handle: u64, next: Next) {
        PROGRAMS.retain(self.program);
        // SAFETY: as the caller promises.
        unsafe { next.own_call(Function::RetainProgram, &mut [self.program]) };
        if let Some(build) = &self.build {
            build.attached.fetch_add(1, Relaxed);
        }
        KERNELS.insert(handle, Arc::new(self));
    }
}

pub(super) unsafe fn create(call: &mut Call, next: Next) -> CallResult {
    let [program] = call.leading();
    // SAFETY: as the caller promises, and the driver has stored the handles that it counts.
    unsafe {
        let (build, hindrance) = match PROGRAMS.get(program).map(|program| program.state()) {
            None | Some(State::Untouched(_)) => return next.call(call),
            Some(State::Unlowered(hindrance)) => (None, Some(hindrance)),
            Some(State::Lowered(build)) => {
                (Some(Arc::clone(&build)), build.contents.unlowered.clone())
            }
        };
        let real = build.as_ref().map_or(program, |build| build.program.handle);
        let (outcome, handles) = create_in(real, call, next);
        for handle in handles {
            let subject = [handle, cl::KERNEL_FUNCTION_NAME];
            let name = next.text(Function::GetKernelInfo, &subject).unwrap_or_default();
            let mut known = build.iter().flat_map(|build| &build.contents.kernels);
            // One that is linked in from a program without images is in no list.
            let signature = known.find(|signature| signature.name == name).cloned();
            let signature =
                signature.ok_or_else(|| hindrance.clone().unwrap_or(Hindrance::new(UNSEEN)));
            let (build, bound, admitted) = (build.clone(), Mutex::default(), Mutex::default());
            Kernel { program, name, build, signature, bound, admitted }.enter(handle, next);
        }
        outcome
    }
}

/// Gives the handles of the new kernels too.
unsafe fn create_in(program: u64, call: &mut Call, next: Next) -> (CallResult, Vec<u64>) {
    // SAFETY: as the caller promises.
    unsafe {
        if call.function == Function::CreateKernel {
            let outcome = next.call_with(call, &[(0, program)]);
            return (outcome, Vec::from_iter(outcome.result()));
        }
        let [_, _, kernels, their_count] = call.leading();
        let mut own_count = 0u32;
        let count = if their_count == 0 { &raw mut own_count as u64 } else { their_count };
        let outcome = next.call_with(call, &[(0, program), (3, count)]);
        let made = if outcome.code == cl::SUCCESS { memory::read::<u32>(count) } else { 0 };
        (outcome, memory::list(made.into(), kernels).unwrap_or_default())
    }
}

pub(super) unsafe fn clone(call: &mut Call, next: Next) -> CallResult {
    // SAFETY: as the caller promises.
    let outcome = unsafe { next.call(call) };
    if let (Some(original), Ok(handle)) = (KERNELS.get(call.arguments[0]), outcome.result()) {
        let copy = Kernel {
            program: original.program,
            name: original.name.clone(),
            build: original.build.clone(),
            signature: original.signature.clone(),
            bound: Mutex::new(lock(&original.bound).copy()),
            admitted: Mutex::default(),
        };
        // SAFETY: the original keeps its program alive.
        unsafe { copy.enter(handle, next) };
    }
    outcome
}

pub(super) unsafe fn retain(call: &mut Call, next: Next) -> CallResult {
    KERNELS.retain(call.arguments[0]);
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

pub(super) unsafe fn release(call: &mut Call, next: Next) -> CallResult {
    let gone = KERNELS.release(call.arguments[0]);
    // SAFETY: as the caller promises, and the kernel has held a reference to its program.
    unsafe {
        let outcome = next.call(call);
        if let Some(kernel) = gone {
            lock(&kernel.bound).release(next);
            if let Some(build) = &kernel.build {
                build.attached.fetch_sub(1, Relaxed);
            }
            PROGRAMS.release(kernel.program);
            next.own_call(Function::ReleaseProgram, &mut [kernel.program]);
        }
        outcome
    }
}

pub(super) unsafe fn info(call: &mut Call, next: Next) -> CallResult {
    let [handle, name] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        match (KERNELS.get(handle).as_deref(), name) {
            (Some(kernel), cl::KERNEL_PROGRAM) => call.answer(&kernel.program.to_ne_bytes()),
            (Some(Kernel { signature: Ok(signature), .. }), cl::KERNEL_NUM_ARGS) => {
                call.answer(&(signature.arity as u32).to_ne_bytes())
            }
            _ => next.call(call),
        }
    }
}

pub(super) unsafe fn argument_info(call: &mut Call, next: Next) -> CallResult {
    let [handle, index, name] = call.leading();
    let kernel = KERNELS.get(handle);
    if kernel.as_ref().is_some_and(|kernel| kernel.hides(index)) {
        return CallResult::status(cl::INVALID_ARG_INDEX);
    }
    let changed = kernel.as_ref().filter(|kernel| kernel.is_software());
    // SAFETY: as the caller promises.
    unsafe {
        let is_told = || next.bytes(Function::GetKernelArgInfo, &[handle, index, name]).is_ok();
        match changed.and_then(|kernel| as_declared(kernel.opaque(index)?, name)) {
            Some(bytes) if is_told() => call.answer(&bytes),
            _ => next.call(call),
        }
    }
}

/// What the driver would say of an image or a sampler, where it now sees a pointer or an integer.
fn as_declared(opaque: &Opaque, name: u64) -> Option<Vec<u8>> {
    match name {
        cl::KERNEL_ARG_TYPE_NAME => Some(format!("{}\0", opaque.type_name).into()),
        cl::KERNEL_ARG_ACCESS_QUALIFIER => Some(opaque.access.to_ne_bytes().into()),
        cl::KERNEL_ARG_TYPE_QUALIFIER => Some(cl::KERNEL_ARG_TYPE_NONE.to_ne_bytes().into()),
        _ => None,
    }
}
