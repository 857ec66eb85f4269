//! Decides whether each launch is checked, and tells the supervisor.
//!
//! Nothing here blocks the launch, which may be waiting for a user event or come from a callback.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::sanitize::{Interface, Launched, Remark, Sanitize, Status};
use clscope_spec::function::Param;
use clscope_spec::{ErrorCode, cl};

use super::kernel::{HiddenArguments, SanitizedKernel};
use super::memory::Buffer;
use super::prepare::{LaunchSize, prepare};
use super::reports::{Launch, run};
use crate::call::{Call, Kernel, Mem};
use crate::chain::Next;
use crate::channel::{self, Thread};
use crate::objects;
use crate::pending::Command;
use crate::sys::lock;
use crate::tracking::kernel_arguments;

/// `clEnqueueNDRangeKernel` and `clEnqueueTask`.
pub(super) fn enqueue(settings: &Sanitize, call: &mut Call, next: Next) -> CallResult {
    let kernel = call.arg(Param::kernel);
    let is_selected = call.launch_number.is_some_and(|it| settings.launches.contains(&it));
    let (Some(state), Some(thread)) =
        (objects::get::<Arc<SanitizedKernel>>(kernel), Thread::unless_stopped())
    else {
        return leave_unchecked(is_selected, call, next);
    };
    let (mut remarks, launching) = (Vec::new(), lock(&state.launching));
    let prepared = match (&state.status, LaunchSize::of(call)) {
        _ if !is_selected => None,
        (Status::Checked(interface), Some(size)) => {
            let prepared = prepare(&state, interface, &size, &mut remarks, call, next);
            remarks.extend(own_remarks(&state, interface, size));
            let failed = |code| {
                Remark::Gap(format!(
                    "its checks could not be set up: {}",
                    ErrorCode::from_raw(code)
                ))
            };
            prepared.map_err(|code| remarks.push(failed(code))).ok().map(|it| (it, interface))
        }
        (Status::Unchecked(reason), _) => {
            remarks
                .extend((!state.has_told_gaps.load(Relaxed)).then(|| Remark::Gap(reason.clone())));
            None
        }
        _ => None,
    };
    let is_checked = prepared.is_some();
    let (result, launch) = match prepared {
        Some((prepared, interface)) => run(prepared, &state, interface, thread, call, next),
        None => {
            turn_off(kernel, Some(&state));
            (next.call(call), None)
        }
    };
    drop(launching);
    if result.code != cl::SUCCESS {
        return result;
    }
    state.has_told_gaps.fetch_or(is_selected, Relaxed);
    let remarks = (!remarks.is_empty()).then(|| (remarks, channel::caller(call.function)));
    channel::send(&Launched {
        kernel: state.rewritten.name().to_owned(),
        is_selected,
        is_checked,
        remarks,
    });
    if let Some(launch) = launch {
        Launch::pending().add(call.arg(Param::command_queue), launch, next);
    }
    result
}

/// A launch that cannot be checked at all, such as one that goes in a command buffer.
pub(super) fn leave_unchecked(is_selected: bool, call: &mut Call, next: Next) -> CallResult {
    let kernel = call.arg(Param::kernel);
    let state = objects::get::<Arc<SanitizedKernel>>(kernel);
    let launching = state.as_ref().map(|state| lock(&state.launching));
    turn_off(kernel, state.as_deref());
    let result = next.call(call);
    drop(launching);
    if result.code == cl::SUCCESS && !channel::is_supervisors_call() {
        let reason = match call.function.is_launch() {
            true => "clscope has not seen its program being built",
            false => "it is launched from a command buffer",
        };
        let kernel = next.query(kernel, cl::KERNEL_FUNCTION_NAME).text().unwrap_or_default();
        let remarks = Some((vec![Remark::Gap(reason.to_owned())], channel::caller(call.function)));
        channel::send(&Launched { kernel, is_selected, is_checked: false, remarks });
    }
    result
}

/// Has a kernel check nothing. What it writes is then not marked.
fn turn_off(kernel: Kernel, state: Option<&SanitizedKernel>) {
    state.map(|state| state.set(kernel, &HiddenArguments::default()));
    let parameters = state.and_then(SanitizedKernel::interface).map(|it| &it.parameters[..]);
    let only_reads =
        |index| parameters.unwrap_or_default().iter().any(|it| it.index == index && !it.may_write);
    for (_, memory) in
        kernel_arguments::handles::<Mem>(kernel).into_iter().filter(|it| !only_reads(it.0.into()))
    {
        objects::get(memory).inspect(|it: &Buffer| it.allocation.stop_following());
    }
}

fn own_remarks(state: &SanitizedKernel, interface: &Interface, size: LaunchSize) -> Vec<Remark> {
    let gaps = interface.gaps.reasons.iter().filter(|_| !state.has_told_gaps.load(Relaxed));
    let unused =
        (interface.dimensions..).zip(size.global.iter().skip(interface.dimensions as usize));
    let unused = unused.filter(|&(_, &length)| length > 1).map(|(dimension, _)| dimension).next();
    let unused =
        unused.map(|dimension| Remark::UnusedDimension { dimension, global_size: size.global });
    gaps.cloned().map(Remark::Gap).chain(unused).collect()
}
