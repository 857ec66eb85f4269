//! Holds a launch to its kernel's limits, which are asked for once for each kernel and queue.

use clscope_protocol::Id;
use clscope_spec::launch::{self, Geometry, Limits};
use clscope_spec::{Version, cl};

use crate::call::args::EnqueueNDRangeKernel;
use crate::call::{Call, ClResult, Device, Kernel, List, Object, Program, Queue};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::tracking::kernel_arguments::{Argument, Arguments};

/// For how many queues a kernel keeps its limits.
const MOST_QUEUES: usize = 16;

/// The limits are none where the driver has not told them all.
#[derive(Default)]
struct KnownLimits(Vec<(Id, Option<Limits>)>);

impl State for KnownLimits {}

pub(super) fn is_suspect(call: &Call, next: Next) -> bool {
    breaks_limits(call, next).unwrap_or(false)
}

#[inline]
fn breaks_limits(call: &Call, next: Next) -> Option<bool> {
    let launch: EnqueueNDRangeKernel = call.try_args()?;
    let geometry = Geometry {
        global: sizes(launch.global_work_size)?,
        local: sizes(launch.local_work_size),
        offset: sizes(launch.global_work_offset),
    };
    let (kernel, queue) = (launch.kernel, objects::live(launch.command_queue.address())?);
    judge(kernel, queue, &geometry).or_else(|| {
        objects::live(kernel.address())?;
        let limits = ask(kernel, launch.command_queue, next).ok();
        objects::with_default(kernel, |KnownLimits(known): &mut KnownLimits| {
            known.truncate(MOST_QUEUES - 1);
            known.insert(0, (queue, limits));
        });
        judge(kernel, queue, &geometry)
    })
}

#[inline]
fn sizes(list: List<'_, u64>) -> Option<&[usize]> {
    list.get().filter(|sizes| !sizes.is_empty()).map(bytemuck::cast_slice)
}

/// Whether the launch breaks a limit, or none if those have yet to be asked for.
#[inline]
fn judge(kernel: Kernel, queue: Id, geometry: &Geometry) -> Option<bool> {
    let mut slots = objects::find(kernel.address())?.slots();
    let arguments = slots.get::<Arguments>().map_or(&[][..], |arguments| &arguments.values);
    let local_bytes = arguments.iter().fold(0u64, |sum, argument| match argument {
        Argument::Null(size) => sum.saturating_add(*size),
        _ => sum,
    });
    let (_, limits) = slots.get_mut::<KnownLimits>()?.0.iter_mut().find(|(id, _)| *id == queue)?;
    let Some(limits) = limits else { return Some(false) };
    limits.kernel_local_memory = local_bytes;
    if launch::problems(geometry, limits).is_empty() {
        return Some(false);
    }
    // NVIDIA's driver runs larger groups than it reports for a kernel, and fast programs rely on
    // that. It is told once, so that it does not slow down each of their launches.
    if geometry.local.is_some_and(|local| launch::work_items(local) > limits.kernel_work_group_size)
    {
        limits.kernel_work_group_size = usize::MAX;
    }
    Some(true)
}

#[cold]
fn ask(kernel: Kernel, queue: Queue, next: Next) -> ClResult<Limits> {
    let device: Device = next.query(queue, cl::QUEUE_DEVICE).value()?;
    let (of_device, of_kernel) =
        (|name| next.query(device, name), |name| next.query((kernel, device), name));
    let version = Version::from_text(&of_device(cl::DEVICE_VERSION).text()?);
    let version = version.ok_or(cl::INVALID_VALUE)?;
    Ok(Limits {
        work_item_sizes: of_device(cl::DEVICE_MAX_WORK_ITEM_SIZES).list()?,
        device_work_group_size: of_device(cl::DEVICE_MAX_WORK_GROUP_SIZE).value()?,
        kernel_work_group_size: of_kernel(cl::KERNEL_WORK_GROUP_SIZE).value()?,
        compile_work_group_size: of_kernel(cl::KERNEL_COMPILE_WORK_GROUP_SIZE).value()?,
        non_uniform: may_have_uneven_groups(kernel, device, version, next)?,
        empty_range: version >= Version::new(2, 1),
        address_bits: of_device(cl::DEVICE_ADDRESS_BITS).value()?,
        device_local_memory: of_device(cl::DEVICE_LOCAL_MEM_SIZE).number()?,
        ..Limits::default()
    })
}

/// Only a program that was built from source shows in its options what it allows.
fn may_have_uneven_groups(
    kernel: Kernel,
    device: Device,
    version: Version,
    next: Next,
) -> ClResult<bool> {
    let program: Program = next.query(kernel, cl::KERNEL_PROGRAM).value()?;
    let options = next.query((program, device), cl::PROGRAM_BUILD_OPTIONS).text()?;
    let device_allows = match version.major() {
        ..2 => false,
        2 => true,
        _ => next.query(device, cl::DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT).number()? != 0,
    };
    let lacks_source = || next.query(program, cl::PROGRAM_SOURCE).size().unwrap_or(0) <= 1;
    Ok(launch::options_ask_vendor_for_non_uniform(&options)
        || (device_allows && (launch::options_allow_non_uniform(&options) || lacks_source())))
}
