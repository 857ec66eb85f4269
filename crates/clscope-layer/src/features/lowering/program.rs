//! What stands behind each program's handle, and the queries that must not give it away.

use std::slice;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use super::own_program::OwnProgram;
use super::unlowered::Hindrance;
use super::{binaries, spirv, variant};
use crate::inside::call::{Call, Next};
use crate::inside::table::Table;
use crate::inside::{cl, lock};
use clscope_protocol::CallResult;
use clscope_protocol::images::{BuildSite, Recipe, Signature};
use clscope_spec::function::Function;

pub(super) static PROGRAMS: Table<Arc<Program>> = Table::new();

pub(super) struct Program {
    pub(super) origin: Origin,
    state: Mutex<State>,
}

pub(super) enum Origin {
    Source,
    /// A binary that an earlier run handed out.
    Recalled(Recipe),
    Other,
}

#[derive(Clone)]
pub(super) enum State {
    /// It has no images, and this is how it was made, if it may be linked with some that have.
    Untouched(Option<Arc<Recipe>>),
    /// It may have images, and is the driver's own for this reason.
    Unlowered(Hindrance),
    Lowered(Arc<Build>),
}

/// A lowered program, whether its build has succeeded or not.
pub(super) struct Build {
    pub(super) program: OwnProgram,
    pub(super) site: BuildSite,
    /// None if something without source was linked in.
    pub(super) recipe: Option<Recipe>,
    pub(super) contents: Contents,
    /// How many kernels of it there are.
    pub(super) attached: AtomicUsize,
    pub(super) twin: binaries::Twin,
    pub(super) variants: variant::Variants,
}

#[derive(Clone, Default)]
pub(super) struct Contents {
    pub(super) kernels: Vec<Signature>,
    pub(super) imports_images: bool,
    pub(super) has_state: bool,
    /// Why some part that was linked in is not lowered.
    pub(super) unlowered: Option<Hindrance>,
    /// By device, the logs that had to be brought back to the original's lines.
    pub(super) logs: Vec<(u64, String)>,
}

impl Build {
    pub(super) fn new(
        program: OwnProgram,
        site: &BuildSite,
        recipe: Option<Recipe>,
        contents: Contents,
    ) -> Arc<Self> {
        let (attached, twin, variants) = Default::default();
        Arc::new(Self { program, site: site.clone(), recipe, contents, attached, twin, variants })
    }
}

impl Program {
    pub(super) fn enter(handle: u64, origin: Origin, state: State) {
        PROGRAMS.insert(handle, Arc::new(Self { origin, state: Mutex::new(state) }));
    }

    pub(super) fn state(&self) -> State {
        lock(&self.state).clone()
    }

    pub(super) fn set_state(&self, state: State) {
        // Dropping a build calls the driver, so that waits until the lock is free.
        let _old = std::mem::replace(&mut *lock(&self.state), state);
    }

    pub(super) fn build(&self) -> Option<Arc<Build>> {
        match self.state() {
            State::Lowered(build) => Some(build),
            _ => None,
        }
    }
}

pub(super) unsafe fn create(call: &mut Call, next: Next) -> CallResult {
    // SAFETY: as the caller promises.
    let outcome = unsafe { next.call(call) };
    let Ok(handle) = outcome.result() else { return outcome };
    let (origin, reason) = match call.function {
        Function::CreateProgramWithSource => (Origin::Source, "its source was not built"),
        // SAFETY: the driver has read the binaries.
        Function::CreateProgramWithBinary => match unsafe { binaries::recall(call) } {
            Some(recipe) => (Origin::Recalled(recipe), "its binary was not built"),
            None => (Origin::Other, binaries::FOREIGN),
        },
        Function::CreateProgramWithBuiltInKernels => (Origin::Other, "it is built into the device"),
        _ => (Origin::Other, "it comes as SPIR-V, and only OpenCL C source can be rewritten"),
    };
    let may_query = match call.function {
        Function::CreateProgramWithBuiltInKernels => false,
        Function::CreateProgramWithIL | Function::CreateProgramWithILKHR => {
            let [_, module, length] = call.leading();
            // SAFETY: the driver has read the module.
            spirv::may_query(unsafe { slice::from_raw_parts(module as *const u8, length as usize) })
        }
        _ => true,
    };
    let hindrance = Hindrance { reason: reason.into(), may_query };
    Program::enter(handle, origin, State::Unlowered(hindrance));
    outcome
}

pub(super) unsafe fn retain(call: &mut Call, next: Next) -> CallResult {
    PROGRAMS.retain(call.arguments[0]);
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

pub(super) unsafe fn release(call: &mut Call, next: Next) -> CallResult {
    PROGRAMS.release(call.arguments[0]);
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

pub(super) unsafe fn info(call: &mut Call, next: Next) -> CallResult {
    let [handle, name] = call.leading();
    let build = PROGRAMS.get(handle).and_then(|program| program.build());
    // SAFETY: as the caller promises, and the build keeps its program alive.
    unsafe {
        match (build, name) {
            (Some(build), cl::PROGRAM_BINARY_SIZES | cl::PROGRAM_BINARIES) => {
                binaries::answer(call, &build, next)
            }
            (
                Some(build),
                cl::PROGRAM_NUM_KERNELS
                | cl::PROGRAM_KERNEL_NAMES
                | cl::PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT
                | cl::PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT,
            ) => next.call_with(call, &[(0, build.program.handle)]),
            _ => next.call(call),
        }
    }
}

pub(super) unsafe fn build_info(call: &mut Call, next: Next) -> CallResult {
    let [handle, device, name] = call.leading();
    let build = PROGRAMS.get(handle).and_then(|program| program.build());
    // SAFETY: as the caller promises, and the build keeps its program alive.
    unsafe {
        let Some(build) = build else { return next.call(call) };
        if name == cl::PROGRAM_BUILD_LOG
            && let Some((_, log)) = build.contents.logs.iter().find(|(own, _)| *own == device)
        {
            return call.answer(format!("{log}\0").as_bytes());
        }
        match &build.recipe {
            Some(Recipe::Build { source } | Recipe::Compile { source })
                if name == cl::PROGRAM_BUILD_OPTIONS && build.site.devices.contains(&device) =>
            {
                call.answer(format!("{}\0", source.options).as_bytes())
            }
            _ => next.call_with(call, &[(0, build.program.handle)]),
        }
    }
}
