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

/// What a queue's device allows any kernel. Some programs make a kernel for each launch.
#[derive(Clone)]
struct DeviceLimits {
    device: Device,
    version: Version,
    limits: Limits,
}

/// What a kernel may do on each queue, latest first.
#[derive(Default)]
struct KernelLimits(Vec<OnQueue>);

struct OnQueue {
    queue: Id,
    /// None where the driver has not told them all.
    limits: Option<Limits>,
    /// Whether `non_uniform` has been asked for. Few launches need it, and it takes many queries.
    knows_uniformity: bool,
    /// The latest launch that was within the limits, which the next is likely to repeat.
    passed: Option<Sizes>,
}

impl State for DeviceLimits {}
impl State for KernelLimits {}

/// All of a launch that the limits bear on.
#[derive(Clone, Copy, PartialEq)]
struct Sizes {
    global: [usize; 3],
    local: Option<[usize; 3]>,
    offset: Option<[usize; 3]>,
    dimensions: usize,
    local_bytes: u64,
}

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
        let knows_uniformity = is_uneven(&geometry);
        let limits = ask(kernel, launch.command_queue, knows_uniformity, next).ok();
        objects::with_default(kernel, |KernelLimits(known): &mut KernelLimits| {
            known.retain(|it| it.queue != queue);
            known.truncate(MOST_QUEUES - 1);
            known.insert(0, OnQueue { queue, limits, knows_uniformity, passed: None });
        });
        judge(kernel, queue, &geometry)
    })
}

#[inline]
fn sizes(list: List<'_, u64>) -> Option<&[usize]> {
    list.get().filter(|sizes| !sizes.is_empty()).map(bytemuck::cast_slice)
}

fn is_uneven(geometry: &Geometry) -> bool {
    let mut pairs = geometry.global.iter().zip(geometry.local.unwrap_or_default());
    pairs.any(|(global, &local)| !global.is_multiple_of(local))
}

/// Whether the launch breaks a limit, or none if those have yet to be asked for.
#[inline]
fn judge(kernel: Kernel, queue: Id, geometry: &Geometry) -> Option<bool> {
    let mut slots = objects::find(kernel.address())?.slots();
    let arguments = slots.get_mut::<Arguments>().map_or(&[][..], |arguments| &arguments.values);
    let local_bytes = arguments.iter().fold(0u64, |sum, argument| match argument {
        Argument::Null(size) => sum.saturating_add(*size),
        _ => sum,
    });
    let padded = |sizes: &[usize]| [0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(0));
    let sizes = Sizes {
        global: padded(geometry.global),
        local: geometry.local.map(padded),
        offset: geometry.offset.map(padded),
        dimensions: geometry.global.len(),
        local_bytes,
    };
    let known = slots.get_mut::<KernelLimits>()?.0.iter_mut().find(|it| it.queue == queue)?;
    if known.passed == Some(sizes) { Some(false) } else { known.judge(geometry, sizes) }
}

impl OnQueue {
    #[inline(never)]
    fn judge(&mut self, geometry: &Geometry, sizes: Sizes) -> Option<bool> {
        let Some(limits) = &mut self.limits else { return Some(false) };
        if !self.knows_uniformity && is_uneven(geometry) {
            return None;
        }
        limits.kernel_local_memory = sizes.local_bytes;
        if launch::problems(geometry, limits).is_empty() {
            self.passed = Some(sizes);
            return Some(false);
        }
        // Some drivers run larger groups than they report for a kernel, and fast programs rely on
        // that. It is told once, so that it does not slow down each of their launches.
        if geometry.local.is_some_and(|it| launch::work_items(it) > limits.kernel_work_group_size) {
            limits.kernel_work_group_size = usize::MAX;
        }
        Some(true)
    }
}

#[cold]
fn ask(kernel: Kernel, queue: Queue, wants_uniformity: bool, next: Next) -> ClResult<Limits> {
    let DeviceLimits { device, version, limits } = match objects::get(queue) {
        Some(known) => known,
        None => ask_device(queue, next).inspect(|it| objects::insert(queue, it.clone()))?,
    };
    let of_kernel = |name| next.query((kernel, device), name);
    let compile_work_group_size = of_kernel(cl::KERNEL_COMPILE_WORK_GROUP_SIZE).value()?;
    // Without a local size, the groups of the size that a kernel requires may be uneven too.
    let wants_uniformity = wants_uniformity || compile_work_group_size != [0; 3];
    Ok(Limits {
        kernel_work_group_size: of_kernel(cl::KERNEL_WORK_GROUP_SIZE).value()?,
        compile_work_group_size,
        non_uniform: wants_uniformity && may_have_uneven_groups(kernel, device, version, next)?,
        ..limits
    })
}

fn ask_device(queue: Queue, next: Next) -> ClResult<DeviceLimits> {
    let device: Device = next.query(queue, cl::QUEUE_DEVICE).value()?;
    let of_device = |name| next.query(device, name);
    let version = Version::from_text(&of_device(cl::DEVICE_VERSION).text()?);
    let version = version.ok_or(cl::INVALID_VALUE)?;
    let limits = Limits {
        work_item_sizes: of_device(cl::DEVICE_MAX_WORK_ITEM_SIZES).list()?,
        device_work_group_size: of_device(cl::DEVICE_MAX_WORK_GROUP_SIZE).value()?,
        empty_range: version >= Version::new(2, 1),
        address_bits: of_device(cl::DEVICE_ADDRESS_BITS).value()?,
        device_local_memory: of_device(cl::DEVICE_LOCAL_MEM_SIZE).number()?,
        ..Limits::default()
    };
    Ok(DeviceLimits { device, version, limits })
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
    let lacks_source = || !next.has_source(program);
    Ok(launch::options_ask_vendor_for_non_uniform(&options)
        || (device_allows && (launch::options_allow_non_uniform(&options) || lacks_source())))
}
