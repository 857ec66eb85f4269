//! Holds launches to the played device's work-groups.

use super::gate::Handler;
use super::{Refusal, arguments, compiler, within};
use crate::inside::call::{Call, Next};
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_protocol::emulation::{LimitViolation, Play, UnevenGroups};
use clscope_spec::function::Function;

const LOCAL_SIZE_POSITION: usize = 5;

/// In three dimensions, of which those that the range lacks are 1.
type Sizes = [u64; 3];

pub(super) fn handler(play: &Play, function: Function) -> Option<Handler> {
    let has_range_rules = limits_groups(play)
        || play.uneven_groups != UnevenGroups::AsTheDriver
        || play.limit(cl::DEVICE_MAX_WORK_ITEM_DIMENSIONS).is_some();
    match function {
        Function::EnqueueNDRangeKernel if has_range_rules || arguments::are_followed(play) => {
            Some(range)
        }
        Function::EnqueueTask if arguments::are_followed(play) => Some(task),
        Function::GetKernelSuggestedLocalWorkSize
        | Function::GetKernelSuggestedLocalWorkSizeKHR => limits_groups(play).then_some(suggest),
        _ => None,
    }
}

fn limits_groups(play: &Play) -> bool {
    play.limit(cl::DEVICE_MAX_WORK_GROUP_SIZE).is_some() || !play.work_item_sizes.is_empty()
}

unsafe fn task(play: &Play, call: &mut Call, next: Next) -> CallResult {
    match arguments::check(play, call.arguments[1]) {
        // SAFETY: as the caller promises.
        Ok(()) => unsafe { next.call(call) },
        Err(refusal) => refusal.announce(call),
    }
}

unsafe fn range(play: &Play, call: &mut Call, next: Next) -> CallResult {
    let [queue, kernel, dimensions, _, global, local] = call.leading();
    // SAFETY: as the caller promises, and a chosen size outlives the call.
    unsafe {
        // The driver has the codes for these.
        if !(1..=3).contains(&dimensions) || global == 0 || queue == 0 || kernel == 0 {
            return next.call(call);
        }
        let local = (local != 0).then(|| read_sizes(local, dimensions));
        let global = read_sizes(global, dimensions);
        let launch = Launch { play, next, queue, kernel, dimensions, global };
        match launch.admit(local) {
            Ok(None) => next.call(call),
            Ok(Some(chosen)) => {
                next.call_with(call, &[(LOCAL_SIZE_POSITION, chosen.as_ptr() as u64)])
            }
            Err(refusal) => refusal.announce(call),
        }
    }
}

/// The suggestion is what a launch without a local size would get.
unsafe fn suggest(play: &Play, call: &mut Call, next: Next) -> CallResult {
    let [queue, kernel, dimensions, _, global, suggested] = call.leading();
    // SAFETY: as the caller promises, and the driver has stored a size for each dimension.
    unsafe {
        let outcome = next.call(call);
        if outcome.code != cl::SUCCESS || global == 0 || suggested == 0 {
            return outcome;
        }
        let global = read_sizes(global, dimensions);
        let launch = Launch { play, next, queue, kernel, dimensions, global };
        if let (None, Some(most)) = (launch.required(), launch.largest()) {
            for (axis, size) in (0..dimensions).zip(launch.divide(most)) {
                ((suggested + 8 * axis) as *mut u64).write_unaligned(size);
            }
        }
        outcome
    }
}

/// Whether a `clEnqueueNDRangeKernel` has no work-item.
pub(super) unsafe fn is_empty(call: &Call) -> bool {
    let [_, _, dimensions @ 1..=3, _, global @ (1..)] = call.leading() else { return false };
    // SAFETY: as the caller promises.
    unsafe { read_sizes(global, dimensions) }.contains(&0)
}

unsafe fn read_sizes(address: u64, dimensions: u64) -> Sizes {
    // SAFETY: as the caller promises, there is one for each dimension.
    let read = |axis| unsafe { memory::read(address + 8 * axis) };
    [0, 1, 2].map(|axis| if axis < dimensions { read(axis) } else { 1 })
}

struct Launch<'a> {
    play: &'a Play,
    next: Next,
    queue: u64,
    kernel: u64,
    dimensions: u64,
    global: Sizes,
}

impl Launch<'_> {
    /// Gives a local size if the driver must not be left to choose one: it would choose by its
    /// own limits, and overrun the arrays that a kernel has sized by the played ones.
    unsafe fn admit(&self, local: Option<Sizes>) -> Result<Option<Sizes>, Refusal> {
        let property = cl::DEVICE_MAX_WORK_ITEM_DIMENSIONS;
        within(self.play, property, self.dimensions, cl::INVALID_WORK_DIMENSION)?;
        let mut chosen = None;
        // SAFETY: as the caller promises.
        unsafe {
            if let Some(local) = local {
                self.check_group(local)?;
                self.check_evenness(local)?;
            } else if limits_groups(self.play) {
                match self.required() {
                    Some(required) => self.check_group(required)?,
                    None => chosen = self.largest().map(|most| self.divide(most)),
                }
            }
        }
        arguments::check(self.play, self.kernel)?;
        Ok(chosen)
    }

    fn check_group(&self, local: Sizes) -> Result<(), Refusal> {
        let items = local.into_iter().fold(1, u64::saturating_mul);
        within(self.play, cl::DEVICE_MAX_WORK_GROUP_SIZE, items, cl::INVALID_WORK_GROUP_SIZE)?;
        let mut axes = local.into_iter().zip(&self.play.work_item_sizes);
        let Some((needed, _)) = axes.find(|(size, most)| size > most) else { return Ok(()) };
        let violation = LimitViolation::Limit { property: cl::DEVICE_MAX_WORK_ITEM_SIZES, needed };
        Err(Refusal { code: cl::INVALID_WORK_ITEM_SIZE, violation })
    }

    unsafe fn check_evenness(&self, local: Sizes) -> Result<(), Refusal> {
        let mut axes = self.global.into_iter().zip(local);
        let is_even = axes.all(|(size, step)| step == 0 || size % step == 0);
        let is_allowed = match self.play.uneven_groups {
            _ if is_even => true,
            UnevenGroups::AsTheDriver => true,
            // SAFETY: as the caller promises.
            UnevenGroups::ByLanguage => unsafe { self.needs_even_groups() != Some(true) },
            UnevenGroups::Never => false,
        };
        let refusal =
            Refusal { code: cl::INVALID_WORK_GROUP_SIZE, violation: LimitViolation::UnevenGroups };
        if is_allowed { Ok(()) } else { Err(refusal) }
    }

    unsafe fn needs_even_groups(&self) -> Option<bool> {
        // SAFETY: as the caller promises.
        let options = unsafe { compiler::options_of(self.kernel, self.next) }?;
        let is_first_language =
            compiler::standard(&options).is_none_or(|it| it.starts_with("CL1."));
        Some(is_first_language || options.contains("-cl-uniform-work-group-size"))
    }

    unsafe fn device(&self) -> Option<u64> {
        // SAFETY: as the caller promises.
        unsafe { self.next.number(Function::GetCommandQueueInfo, &[self.queue, cl::QUEUE_DEVICE]) }
            .ok()
    }

    /// The kernel's `reqd_work_group_size`.
    unsafe fn required(&self) -> Option<Sizes> {
        // SAFETY: as the caller promises.
        let sizes = unsafe {
            let subject = [self.kernel, self.device()?, cl::KERNEL_COMPILE_WORK_GROUP_SIZE];
            self.next.words(Function::GetKernelWorkGroupInfo, &subject).ok()?
        };
        Sizes::try_from(sizes).ok().filter(|sizes| !sizes.contains(&0))
    }

    /// The played limits of a group of this kernel: in all, and along each axis.
    unsafe fn largest(&self) -> Option<(u64, Sizes)> {
        // SAFETY: as the caller promises.
        unsafe {
            let device = self.device()?;
            let subject = [self.kernel, device, cl::KERNEL_WORK_GROUP_SIZE];
            let items = self.next.number(Function::GetKernelWorkGroupInfo, &subject).ok()?;
            let subject = [device, cl::DEVICE_MAX_WORK_ITEM_SIZES];
            let axes = self.next.words(Function::GetDeviceInfo, &subject).ok()?;
            Some((items, [0, 1, 2].map(|axis| axes.get(axis).copied().unwrap_or(1))))
        }
    }

    /// The widest group within the limits that divides the range.
    fn divide(&self, (mut items, axes): (u64, Sizes)) -> Sizes {
        [0, 1, 2].map(|axis| {
            let (size, most) = (self.global[axis], axes[axis].min(items));
            let step = (1..=most.min(size)).rev().find(|step| size % step == 0).unwrap_or(1);
            items /= step;
            step
        })
    }
}
