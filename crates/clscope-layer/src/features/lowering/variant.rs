//! Launches a variant of a kernel that is compiled for the formats and samplers that are bound.
//!
//! The generic kernel decodes any format, with branches at every pixel. A variant costs a build,
//! so it is made only once there has been enough work for it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use super::ask;
use super::kernel::{KERNELS, Kernel};
use super::own_program::{OwnProgram, c_string};
use super::program::Build;
use crate::inside::call::{Call, Next};
use crate::inside::query::Coded;
use crate::inside::{cl, lock, memory};
use clscope_protocol::CallResult;
use clscope_protocol::images::{Constant, Question, Recipe, Ruling, Variant};
use clscope_spec::function::Function;

const WORK_ITEMS_WORTH_A_BUILD: u64 = 1 << 20;

/// What has become of each variant of a program's kernels.
pub(super) type Variants = Mutex<HashMap<Variant, Progress>>;

pub(super) enum Progress {
    /// So many work-items have been launched without it.
    Counting(u64),
    Built(Arc<OwnProgram>),
    /// It is being built, or cannot be.
    Unavailable,
}

/// An argument as the driver was given it.
#[derive(Clone)]
pub(super) enum Argument {
    Value(Vec<u8>),
    /// With NULL for a value: local memory, or no buffer.
    Size(u64),
    Svm(u64),
}

impl Argument {
    pub(super) unsafe fn set(&self, kernel: u64, index: u64, next: Next) -> Coded<()> {
        use Function::{SetKernelArg, SetKernelArgSVMPointer};
        // SAFETY: as the caller promises.
        let outcome = unsafe {
            match *self {
                Self::Value(ref bytes) => {
                    let (size, value) = (bytes.len() as u64, bytes.as_ptr() as u64);
                    next.own_call(SetKernelArg, &mut [kernel, index, size, value])
                }
                Self::Size(size) => next.own_call(SetKernelArg, &mut [kernel, index, size, 0]),
                Self::Svm(pointer) => {
                    next.own_call(SetKernelArgSVMPointer, &mut [kernel, index, pointer])
                }
            }
        };
        outcome.result().map(drop)
    }
}

/// What a kernel is set to, so that a variant can be set alike.
#[derive(Default)]
pub(super) struct Bound {
    arguments: BTreeMap<u64, Argument>,
    pub(super) constants: BTreeMap<u64, Constant>,
    /// Something has been set that cannot be set again on a variant.
    pub(super) is_fixed: bool,
    /// The kernel of the variant that was launched last.
    stand_in: Option<(Variant, u64)>,
}

impl Bound {
    pub(super) fn keep(&mut self, index: u64, argument: Argument) {
        self.arguments.insert(index, argument);
    }

    pub(super) fn copy(&self) -> Self {
        let (arguments, constants) = (self.arguments.clone(), self.constants.clone());
        Self { arguments, constants, is_fixed: self.is_fixed, stand_in: None }
    }

    pub(super) unsafe fn release(&mut self, next: Next) {
        if let Some((_, handle)) = self.stand_in.take() {
            // SAFETY: we hold its only reference.
            unsafe { next.own_call(Function::ReleaseKernel, &mut [handle]) };
        }
    }

    /// None unless the kernel has images or samplers, and all are bound.
    fn variant(&self, kernel: &Kernel) -> Option<Variant> {
        let wanted = kernel.signature.as_ref().ok()?.opaques.len();
        let is_ready = !self.is_fixed && wanted > 0 && self.constants.len() == wanted;
        let constants = self.constants.values().copied();
        is_ready.then(|| Variant { kernel: kernel.name.clone(), constants: constants.collect() })
    }
}

/// `clSetKernelExecInfo`.
pub(super) unsafe fn forbid(call: &mut Call, next: Next) -> CallResult {
    if let Some(kernel) = KERNELS.get(call.arguments[0]) {
        lock(&kernel.bound).is_fixed = true;
    }
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

/// `clEnqueueNDRangeKernel`.
pub(super) unsafe fn launch(call: &mut Call, next: Next) -> CallResult {
    let [_, handle, dimensions, _, global] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        if let Some(kernel) = KERNELS.get(handle).filter(|kernel| kernel.is_software())
            && let Some(sizes) = memory::list(dimensions.min(3), global)
            && let Some(stand_in) =
                stand_in(&kernel, sizes.into_iter().fold(1, u64::saturating_mul), next)
        {
            let outcome = next.call_with(call, &[(1, stand_in)]);
            if outcome.code == cl::SUCCESS {
                return outcome;
            }
        }
        // A variant may have other limits, and an error must be the kernel's own.
        next.call(call)
    }
}

/// The kernel of the variant for what is bound, with all its arguments set.
unsafe fn stand_in(kernel: &Kernel, work_items: u64, next: Next) -> Option<u64> {
    let mut bound = lock(&kernel.bound);
    let variant = bound.variant(kernel)?;
    // SAFETY: as the caller promises, and the objects that are bound must live until the launch.
    unsafe {
        if bound.stand_in.as_ref().is_none_or(|(last, _)| *last != variant) {
            bound.release(next);
            let program = program(kernel.build.as_ref()?, &variant, work_items, next)?;
            let name = c_string(&kernel.name);
            let mut arguments = [program.handle, name.as_ptr() as u64, 0];
            let made = next.own_call(Function::CreateKernel, &mut arguments).result().ok()?;
            bound.stand_in = Some((variant, made));
        }
        let &(_, handle) = bound.stand_in.as_ref()?;
        let mut arguments = bound.arguments.iter();
        arguments.try_for_each(|(&index, argument)| argument.set(handle, index, next)).ok()?;
        Some(handle)
    }
}

unsafe fn program(
    build: &Build,
    variant: &Variant,
    work_items: u64,
    next: Next,
) -> Option<Arc<OwnProgram>> {
    {
        let mut variants = lock(&build.variants);
        let progress = variants.entry(variant.clone()).or_insert(Progress::Counting(0));
        match progress {
            Progress::Built(program) => return Some(Arc::clone(program)),
            Progress::Unavailable => return None,
            Progress::Counting(count)
                if count.saturating_add(work_items) < WORK_ITEMS_WORTH_A_BUILD =>
            {
                *count += work_items;
                return None;
            }
            Progress::Counting(_) => *progress = Progress::Unavailable,
        }
    }
    // SAFETY: as the caller promises.
    let program = Arc::new(unsafe { compile(build, variant, next) }?);
    lock(&build.variants).insert(variant.clone(), Progress::Built(Arc::clone(&program)));
    Some(program)
}

/// A linked program has no variants, and nor has one whose variables they would not share.
unsafe fn compile(build: &Build, variant: &Variant, next: Next) -> Option<OwnProgram> {
    let Some(Recipe::Build { source }) =
        build.recipe.as_ref().filter(|_| !build.contents.has_state)
    else {
        return None;
    };
    let (site, source, variant) = (build.site.clone(), source.clone(), Some(variant.clone()));
    let Ruling::Lowered { program: lowered } = ask(Question::Lower { site, source, variant })?
    else {
        return None;
    };
    // SAFETY: the build keeps its context and devices alive.
    unsafe {
        let program = OwnProgram::create(build.site.context, lowered.text.as_bytes(), next).ok()?;
        (program.build(&build.site, &lowered.options) == cl::SUCCESS).then_some(program)
    }
}
