//! Builds a lowered program in place of each one that has images, and fills its kernels' slots.
//!
//! The program keeps the handle that it made, with its own source. The lowered one stands behind
//! that handle: it is built, asked about its build, and gives the kernels. The supervisor does
//! the rewriting.
//!
//! Each `unsafe fn` here needs the call's arguments, and any handle that it is given, to be valid.

mod arguments;
mod binaries;
mod build;
mod kernel;
mod link;
mod own_program;
mod program;
mod spirv;
mod unlowered;
mod variant;

use crate::inside::call::{Call, Feature, Next};
use crate::inside::thread::Thread;
use clscope_protocol::CallResult;
use clscope_protocol::images::{Images, Question, Ruling};
use clscope_protocol::{Reply, Request};
use clscope_spec::function::Function;

type Handler = unsafe fn(&mut Call, Next) -> CallResult;

pub(super) struct Lowering(pub(super) Images);

impl Lowering {
    fn handler(&self, function: Function) -> Option<Handler> {
        use Function as C;
        let has_own_images = self.0 == Images::Queries;
        Some(match function {
            C::CreateProgramWithSource | C::CreateProgramWithBinary => program::create,
            C::CreateProgramWithIL | C::CreateProgramWithILKHR => program::create,
            C::CreateProgramWithBuiltInKernels => program::create,
            C::RetainProgram => program::retain,
            C::ReleaseProgram => program::release,
            C::GetProgramInfo => program::info,
            C::GetProgramBuildInfo => program::build_info,
            C::BuildProgram | C::CompileProgram => build::build,
            C::LinkProgram => link::link,
            C::CreateKernel | C::CreateKernelsInProgram => kernel::create,
            C::CloneKernel => kernel::clone,
            C::RetainKernel => kernel::retain,
            C::ReleaseKernel => kernel::release,
            C::GetKernelInfo => kernel::info,
            C::GetKernelArgInfo => kernel::argument_info,
            C::SetKernelArg => arguments::set,
            C::SetKernelArgSVMPointer | C::SetKernelArgSVMPointerARM => arguments::set_pointer,
            C::SetKernelArgMemPointerINTEL => arguments::set_pointer,
            C::SetKernelArgDevicePointerEXT => arguments::set_pointer,
            _ if has_own_images && unlowered::gives_image(function) => unlowered::follow_image,
            C::SetKernelExecInfo | C::SetKernelExecInfoARM if !has_own_images => variant::forbid,
            C::EnqueueNDRangeKernel if !has_own_images => variant::launch,
            _ => return None,
        })
    }
}

impl Feature for Lowering {
    fn wants(&self, function: Function) -> bool {
        self.handler(function).is_some()
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let handler = self.handler(call.function).expect("only wanted commands come here");
        // SAFETY: as the caller promises.
        unsafe { handler(call, next) }
    }
}

/// None if the supervisor has gone, or is itself making this call.
fn ask(question: Question) -> Option<Ruling> {
    let thread = Thread::existing()?;
    match thread.consult(&Request::Images { process: thread.link.process, question })? {
        Reply::Images { ruling } => Some(ruling),
        _ => None,
    }
}
