//! Answers queries as if the original had been built.

use clscope_protocol::CallResult;
use clscope_protocol::programs::Declaration;
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::binaries;
use super::kernel::RewrittenKernel;
use super::state::{History, Replacement};
use crate::call::args::{GetKernelArgInfo, GetKernelInfo, GetProgramBuildInfo, GetProgramInfo};
use crate::call::{Call, Program, change};
use crate::chain::Next;
use crate::objects;

/// Passes a call on for the program that the driver has built.
pub(super) fn redirect(call: &mut Call, next: Next) -> CallResult {
    let built = Replacement::or_original(call.arg(Param::program));
    next.call_with(call, &[change(Param::program, built)])
}

fn history_if_rewritten(program: Program) -> Option<History> {
    objects::get(program).filter(|it: &History| it.builds.iter().any(|build| build.is_rewritten))
}

pub(super) fn program_info(call: &mut Call, next: Next) -> CallResult {
    let GetProgramInfo { program, param_name, param_value, .. } = call.args();
    match (param_name, history_if_rewritten(program)) {
        (cl::PROGRAM_BINARY_SIZES | cl::PROGRAM_BINARIES, Some(history)) => {
            binaries::answer(call, &history, next).unwrap_or_else(CallResult::status)
        }
        (cl::PROGRAM_BINARIES, None) => {
            let result = next.call(call);
            if result.code == cl::SUCCESS && !param_value.is_null() {
                binaries::remember_original(program, next);
            }
            result
        }
        (
            cl::PROGRAM_NUM_KERNELS
            | cl::PROGRAM_KERNEL_NAMES
            | cl::PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT
            | cl::PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT,
            _,
        ) => redirect(call, next),
        _ => next.call(call),
    }
}

pub(super) fn build_info(call: &mut Call, next: Next) -> CallResult {
    let GetProgramBuildInfo { program, device, param_name, .. } = call.args();
    let history = history_if_rewritten(program);
    let text = history.as_ref().and_then(|history| {
        let build = history.for_device(device)?;
        match param_name {
            cl::PROGRAM_BUILD_OPTIONS => build.own_options.as_deref(),
            cl::PROGRAM_BUILD_LOG => {
                build.logs.iter().find(|(owner, _)| *owner == device).map(|it| it.1.as_bytes())
            }
            _ => None,
        }
    });
    match text {
        Some(text) => call.answer(&[text, b"\0"].concat()),
        None => redirect(call, next),
    }
}

pub(super) fn kernel_info(call: &mut Call, next: Next) -> CallResult {
    let GetKernelInfo { kernel, param_name, .. } = call.args();
    let kernel = RewrittenKernel::of(kernel);
    match (param_name, kernel.as_ref().map(|kernel| (kernel.program(), kernel.signature()))) {
        (cl::KERNEL_PROGRAM, Some((program, _))) => call.answer(&[program]),
        (cl::KERNEL_NUM_ARGS, Some((_, Some(signature)))) => call.answer(&[signature.arity as u32]),
        _ => next.call(call),
    }
}

pub(super) fn argument_info(call: &mut Call, next: Next) -> CallResult {
    let GetKernelArgInfo { kernel, arg_index, param_name, .. } = call.args();
    let state = RewrittenKernel::of(kernel);
    let Some(signature) = state.as_ref().and_then(|state| state.signature()) else {
        return next.call(call);
    };
    if arg_index >= signature.arity {
        return CallResult::status(cl::INVALID_ARG_INDEX);
    }
    let declaration = signature.retyped.iter().find(|declaration| declaration.index == arg_index);
    let driver_answers = || next.query((kernel, arg_index), param_name).size().is_ok();
    match declaration.and_then(|declaration| as_declared(declaration, param_name)) {
        Some(bytes) if driver_answers() => call.answer(&bytes),
        _ => next.call(call),
    }
}

fn as_declared(declaration: &Declaration, name: u64) -> Option<Vec<u8>> {
    match name {
        cl::KERNEL_ARG_TYPE_NAME => Some(format!("{}\0", declaration.type_name).into()),
        cl::KERNEL_ARG_ACCESS_QUALIFIER => Some(declaration.access.to_ne_bytes().into()),
        cl::KERNEL_ARG_TYPE_QUALIFIER => Some(declaration.qualifiers.to_ne_bytes().into()),
        _ => None,
    }
}
