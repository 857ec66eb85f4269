//! Launches a variant of a kernel that is compiled for the formats and samplers that are set.
//!
//! The generic kernel decodes any format, with branches at every pixel. A variant costs a build,
//! so it is made only once there has been enough work for it.

use std::collections::HashMap;
use std::ffi::CString;
use std::sync::{Arc, Mutex};

use clscope_protocol::CallResult;
use clscope_protocol::images::{Constant, Parameter, Variant};
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::kernel::{ImageKernel, LoweredKernel};
use super::slots::{self, Slots};
use crate::call::args::{CreateKernel, EnqueueNDRangeKernel};
use crate::call::{Call, Kernel, Program};
use crate::chain::{Next, Owned};
use crate::objects::{self, State};
use crate::sys::lock;
use crate::tracking::kernel_arguments::{self, Argument};

const WORK_ITEMS_WORTH_A_BUILD: u64 = 1 << 20;

/// What has become of each variant of a program's kernels. It is kept on the program that the
/// driver has built, so a new build starts afresh.
#[derive(Default)]
struct Variants(HashMap<Variant, Progress>);

enum Progress {
    /// So many work-items have been launched without it.
    Counting(u64),
    Built(Arc<Owned<Program>>),
    /// It is being built, or cannot be.
    Unavailable,
}

/// The variant that was last launched for a kernel. Several threads may launch a kernel at once,
/// so the lock is held from setting the variant's arguments until it is enqueued.
struct Substitute(Variant, Mutex<Owned<Kernel>>);

/// The kernel has been given something that cannot be given again to a variant.
#[derive(Clone, Copy)]
struct NoVariants;

impl State for Variants {}
impl State for Substitute {}
impl State for NoVariants {}

/// `clSetKernelExecInfo`.
pub(super) fn forbid(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if result.code == cl::SUCCESS {
        objects::insert(call.arg::<Kernel>(Param::kernel), NoVariants);
    }
    result
}

pub(super) fn inherit(clone: Kernel, original: Kernel) {
    if let Some(NoVariants) = objects::get(original) {
        objects::insert(clone, NoVariants);
    }
}

/// `clEnqueueNDRangeKernel`.
pub(super) fn launch(call: &mut Call, next: Next) -> CallResult {
    // A variant may have other limits, and an error must be the kernel's own.
    launch_variant(call, next).unwrap_or_else(|| next.call(call))
}

fn launch_variant(call: &mut Call, next: Next) -> Option<CallResult> {
    let launch @ EnqueueNDRangeKernel { kernel, global_work_size, .. } = call.args();
    let ImageKernel::Lowered(lowered) = objects::get(kernel)? else { return None };
    let may_vary = lowered.is_software && !lowered.has_state && !lowered.parameters.is_empty();
    if !may_vary || global_work_size.len() > 3 || objects::get::<NoVariants>(kernel).is_some() {
        return None;
    }
    let arguments = kernel_arguments::in_driver(kernel)?;
    let constants = lowered.parameters.iter().map(|parameter| constant(parameter, &arguments));
    let constants = constants.collect::<Option<_>>()?;
    let variant = Variant { kernel: lowered.rewritten.name().to_owned(), constants };
    let substitute = match objects::get::<Arc<Substitute>>(kernel) {
        Some(last) if last.0 == variant => last,
        _ => {
            let work_items = global_work_size.get()?.iter().copied().fold(1, u64::saturating_mul);
            let program = program(&lowered, &variant, work_items)?;
            let name = CString::new(&*variant.kernel).ok()?;
            let (program, kernel_name) = (program.handle(), name.as_c_str().into());
            let made = next.own(next.invoke(CreateKernel { program, kernel_name }).ok()?);
            let substitute = Arc::new(Substitute(variant, Mutex::new(made)));
            objects::insert(kernel, Arc::clone(&substitute));
            substitute
        }
    };
    let substitute = lock(&substitute.1);
    let kernel = substitute.handle();
    (0..).zip(&arguments).try_for_each(|(index, it)| it.set(kernel, index, next)).ok()?;
    let result = next.call_as(call, EnqueueNDRangeKernel { kernel, ..launch });
    (result.code == cl::SUCCESS).then_some(result)
}

/// What the driver has been given for an image or a sampler. None if that is not set.
fn constant(parameter: &Parameter, arguments: &[Argument]) -> Option<Constant> {
    let index = parameter.slots.unwrap_or(parameter.index);
    let Argument::Bytes(bytes) = arguments.get(index as usize)? else { return None };
    if parameter.slots.is_none() {
        return Some(Constant::Sampler { bits: bytemuck::try_pod_read_unaligned(bytes).ok()? });
    }
    let slots: Slots = bytemuck::try_pod_read_unaligned(bytes).ok()?;
    let [order, data_type] = slots::FORMAT.map(|slot| slots[slot] as u32);
    Some(Constant::Format { order, data_type })
}

/// The variant's program, which is built by the launch that makes it worth while.
fn program(
    lowered: &LoweredKernel,
    variant: &Variant,
    work_items: u64,
) -> Option<Arc<Owned<Program>>> {
    let owner = lowered.rewritten.built_program();
    let (known, is_due) = objects::with_default(owner, |Variants(all): &mut Variants| {
        match all.entry(variant.clone()).or_insert(Progress::Counting(0)) {
            Progress::Built(program) => (Some(Arc::clone(program)), false),
            progress => (None, progress.count(work_items)),
        }
    });
    if !is_due {
        return known;
    }
    let program = Arc::new(lowered.rewritten.build_variation(variant)?);
    objects::with(owner, |Variants(all): &mut Variants| {
        all.insert(variant.clone(), Progress::Built(Arc::clone(&program)))
    });
    Some(program)
}

impl Progress {
    /// Counts a launch, and returns true for the one that is to build the variant.
    fn count(&mut self, work_items: u64) -> bool {
        let Self::Counting(count) = self else { return false };
        *count = count.saturating_add(work_items);
        let is_due = *count >= WORK_ITEMS_WORTH_A_BUILD;
        if is_due {
            *self = Self::Unavailable;
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::{Argument, Constant, Parameter, Progress, WORK_ITEMS_WORTH_A_BUILD, constant};

    #[test]
    fn only_the_launch_that_reaches_the_count_builds() {
        let mut progress = Progress::Counting(0);
        let launches = [WORK_ITEMS_WORTH_A_BUILD - 1, 1, u64::MAX];
        assert_eq!(launches.map(|work_items| progress.count(work_items)), [false, true, false]);
    }

    #[test]
    fn constants_come_from_an_image_s_slots_and_a_sampler_s_bits() {
        let parameter =
            |index, slots| Parameter { index, slots, access: 0, image_type: 0, is_depth: false };
        let bytes = |words: &[i32]| Argument::Bytes(bytemuck::cast_slice(words).to_vec());
        let arguments = [
            Argument::Word(8, None),
            bytes(&[0x12]),
            Argument::Unset,
            bytes(&[1, 1, 1, 1, 1, 5, 6, 0]),
        ];
        let of = |index, slots| constant(&parameter(index, slots), &arguments);
        assert_eq!(of(0, Some(3)), Some(Constant::Format { order: 5, data_type: 6 }));
        assert_eq!(of(1, None), Some(Constant::Sampler { bits: 0x12 }));
        assert_eq!([of(2, None), of(2, Some(4))], [None; 2]);
    }
}
