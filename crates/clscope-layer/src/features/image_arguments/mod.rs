//! Gives images and samplers to kernels as the supervisor's image pass has rewritten them.

mod admission;
mod kernel;
mod slots;
mod variant;

use clscope_protocol::images::{Images, SoftwareContext};
use clscope_protocol::{CallResult, Envelope};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param};

use self::kernel::ImageKernel;
use super::software_images;
use crate::call::args::{CloneKernel, SetKernelArg};
use crate::call::{Call, ClResult, Context, Kernel, Mem, Sampler};
use crate::chain::{Feature, Next};
use crate::objects::{self};
use crate::programs::RewrittenKernel;
use crate::tracking::kernel_arguments::creates_kernels;

pub(super) struct ImageArguments {
    /// Some contexts may have software images. Otherwise all images are the driver's.
    has_software_images: bool,
}

/// Tells the image pass that a program is for software images.
pub(super) fn hint(context: Context) -> Option<Envelope<'static>> {
    software_images::serves(context).then(|| Envelope::new(&SoftwareContext))
}

type Handler = fn(&mut Call, Next) -> CallResult;

impl ImageArguments {
    pub(super) fn new(images: Images) -> Self {
        Self { has_software_images: images != Images::Queries }
    }

    fn handler(&self, function: Function) -> Option<Handler> {
        use Function as F;
        let is_software = self.has_software_images;
        Some(match function {
            F::SetKernelArg => |call, next| set(call, next).map(|()| 0).into(),
            F::EnqueueNDRangeKernel if is_software => variant::launch,
            F::SetKernelExecInfo | F::SetKernelExecInfoARM if is_software => variant::forbid,
            F::BuildProgram | F::CompileProgram if is_software => admission::explain_failed_build,
            _ if is_software && function.sets_argument() => set_pointer,
            _ if creates_kernels(function) => create_kernels,
            _ if !is_software && admission::gives_image(function) => admission::follow_image,
            _ => return None,
        })
    }
}

impl Feature for ImageArguments {
    fn wants(&self, function: Function) -> bool {
        self.handler(function).is_some()
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Program | ObjectKind::Kernel | ObjectKind::Memory)
    }

    fn needs_driver_arguments(&self) -> bool {
        self.has_software_images
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        self.handler(call.function).expect("only wanted calls come here")(call, next)
    }
}

fn create_kernels(call: &mut Call, next: Next) -> CallResult {
    let (result, kernels) = next.call_creating::<Kernel>(call);
    for kernel in kernels {
        if let Some(state) = RewrittenKernel::of(kernel).and_then(ImageKernel::new) {
            objects::insert(kernel, state);
        }
        if let Some(CloneKernel { source_kernel }) = call.try_args() {
            variant::inherit(kernel, source_kernel);
        }
    }
    result
}

fn set(call: &mut Call, next: Next) -> ClResult<()> {
    let SetKernelArg { kernel, arg_index, arg_value } = call.args();
    match objects::get(kernel) {
        Some(ImageKernel::Lowered(lowered)) => {
            if let Some(parameter) = lowered.parameter(arg_index) {
                return slots::set(call, &lowered, parameter, next);
            }
        }
        Some(ImageKernel::Unlowered(unlowered)) => unlowered.admit(call, next)?,
        None => {}
    }
    // The driver would take a software image for a buffer, and cannot tell a sampler from any word.
    if arg_value.value::<Mem>().and_then(software_images::image).is_some()
        || arg_value.value::<Sampler>().and_then(software_images::sampler).is_some()
    {
        return Err(cl::INVALID_MEM_OBJECT);
    }
    next.call(call).result().map(drop)
}

/// `clSetKernelArgSVMPointer` and its kin, which the driver would take for a software image.
fn set_pointer(call: &mut Call, next: Next) -> CallResult {
    match objects::get(call.arg::<Kernel>(Param::kernel)) {
        Some(ImageKernel::Lowered(kernel))
            if kernel.is_software && kernel.parameter(call.arg(Param::arg_index)).is_some() =>
        {
            CallResult::status(cl::INVALID_ARG_INDEX)
        }
        _ => next.call(call),
    }
}
