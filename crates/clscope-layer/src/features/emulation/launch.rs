//! Holds launches to the emulated device's work-groups.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::{LimitViolation, Rules, UnevenGroups};
use clscope_spec::function::{Function, Param};
use clscope_spec::{cl, launch};

use super::refusal::{Handler, Refusal, within};
use super::{arguments, builds};
use crate::call::args::EnqueueNDRangeKernel;
use crate::call::{Call, Device, Kernel, List, Object, OutList, Queue};
use crate::chain::Next;

/// In three dimensions, of which those that the range lacks are 1.
type Sizes = [u64; 3];

pub(super) fn handler(rules: &Rules, function: Function) -> Option<Handler> {
    let has_range_rules = limits_groups(rules)
        || rules.uneven_groups != UnevenGroups::AsTheDriver
        || rules.limit(cl::DEVICE_MAX_WORK_ITEM_DIMENSIONS).is_some();
    match function {
        Function::EnqueueNDRangeKernel if has_range_rules || arguments::are_limited(rules) => {
            Some(range)
        }
        Function::EnqueueTask if arguments::are_limited(rules) => Some(task),
        Function::GetKernelSuggestedLocalWorkSize
        | Function::GetKernelSuggestedLocalWorkSizeKHR => limits_groups(rules).then_some(suggest),
        _ => None,
    }
}

fn limits_groups(rules: &Rules) -> bool {
    rules.limit(cl::DEVICE_MAX_WORK_GROUP_SIZE).is_some() || !rules.work_item_sizes.is_empty()
}

fn task(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    arguments::check(rules, call.arg(Param::kernel), next)?;
    Ok(next.call(call))
}

fn range(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let arguments: EnqueueNDRangeKernel = call.args();
    // The driver has the codes for a launch that cannot be read.
    let Some(launch) = Launch::of(call, rules, next) else { return Ok(next.call(call)) };
    Ok(match launch.admit(sizes(arguments.local_work_size))? {
        Some(chosen) => {
            let local_work_size = chosen[..launch.dimensions].into();
            next.call_as(call, EnqueueNDRangeKernel { local_work_size, ..arguments })
        }
        None => next.call(call),
    })
}

/// The suggestion is what a launch without a local size would get.
fn suggest(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let result = next.call(call);
    if let Some(launch) = Launch::of(call, rules, next).filter(|_| result.code == cl::SUCCESS)
        && let (None, Some(most)) = (launch.required(), launch.largest())
    {
        call.arg::<OutList<u64>>(Param::suggested_local_work_size)
            .set(&divide(launch.global, most));
    }
    Ok(result)
}

/// Whether a launch has no work-item.
pub(super) fn is_empty(call: &Call) -> bool {
    sizes(call.arg(Param::global_work_size)).is_some_and(|global| global.contains(&0))
}

/// A kernel's `reqd_work_group_size`.
pub(super) fn required_size(kernel: Kernel, device: Device, next: Next) -> Option<Sizes> {
    let sizes = next.query((kernel, device), cl::KERNEL_COMPILE_WORK_GROUP_SIZE).value::<Sizes>();
    sizes.ok().filter(|sizes| !sizes.contains(&0))
}

pub(super) fn item_count(group: Sizes) -> u64 {
    group.into_iter().fold(1, u64::saturating_mul)
}

/// None for NULL, or for a wrong number of dimensions.
fn sizes(list: List<u64>) -> Option<Sizes> {
    let given = list.get().filter(|given| (1..=3).contains(&given.len()))?;
    Some([0, 1, 2].map(|axis| given.get(axis).copied().unwrap_or(1)))
}

/// The widest group that divides the range, with at most so many items, and so many on each axis.
fn divide(global: Sizes, (mut items, axes): (u64, Sizes)) -> Sizes {
    [0, 1, 2].map(|axis| {
        let (size, most) = (global[axis], axes[axis].min(items));
        let step = (1..=most.min(size)).rev().find(|step| size % step == 0).unwrap_or(1);
        items /= step;
        step
    })
}

struct Launch<'a> {
    rules: &'a Rules,
    next: Next,
    queue: Queue,
    kernel: Kernel,
    dimensions: usize,
    global: Sizes,
}

impl<'a> Launch<'a> {
    fn of(call: &Call, rules: &'a Rules, next: Next) -> Option<Self> {
        let (queue, kernel): (Queue, Kernel) =
            (call.arg(Param::command_queue), call.arg(Param::kernel));
        let list: List<u64> = call.arg(Param::global_work_size);
        let global = sizes(list).filter(|_| !queue.is_null() && !kernel.is_null())?;
        Some(Self { rules, next, queue, kernel, dimensions: list.len() as usize, global })
    }

    /// Returns a local size if the driver must not be left to choose one: it would choose by its
    /// own limits, and overrun the arrays that a kernel has sized by the emulated ones.
    fn admit(&self, local: Option<Sizes>) -> Result<Option<Sizes>, Refusal> {
        let property = cl::DEVICE_MAX_WORK_ITEM_DIMENSIONS;
        within(self.rules, property, self.dimensions as u64, cl::INVALID_WORK_DIMENSION)?;
        let mut chosen = None;
        if let Some(local) = local {
            self.check_group(local)?;
            self.check_evenness(local)?;
        } else if limits_groups(self.rules) {
            match self.required() {
                // Some drivers do not take NULL for the required size, though they must.
                Some(required) => chosen = self.check_group(required).map(|()| Some(required))?,
                None => chosen = self.largest().map(|most| divide(self.global, most)),
            }
        }
        arguments::check(self.rules, self.kernel, self.next)?;
        Ok(chosen)
    }

    fn check_group(&self, local: Sizes) -> Result<(), Refusal> {
        let items = item_count(local);
        let fits =
            within(self.rules, cl::DEVICE_MAX_WORK_GROUP_SIZE, items, cl::INVALID_WORK_GROUP_SIZE);
        if fits.is_err() && !(items <= self.rules.most_required_items && self.required().is_some())
        {
            return fits;
        }
        let mut axes = local.into_iter().zip(&self.rules.work_item_sizes);
        let Some((needed, _)) = axes.find(|(size, most)| size > most) else { return Ok(()) };
        let violation = LimitViolation::Limit { property: cl::DEVICE_MAX_WORK_ITEM_SIZES, needed };
        Err(Refusal { code: cl::INVALID_WORK_ITEM_SIZE, violation })
    }

    fn check_evenness(&self, local: Sizes) -> Result<(), Refusal> {
        let mut axes = self.global.into_iter().zip(local);
        let is_even = axes.all(|(size, step)| step == 0 || size % step == 0);
        let is_allowed = match self.rules.uneven_groups {
            _ if is_even => true,
            UnevenGroups::AsTheDriver => true,
            UnevenGroups::ByLanguage => builds::options_of(self.kernel, self.next)
                .is_none_or(|options| launch::options_allow_non_uniform(&options)),
            UnevenGroups::Never => false,
        };
        let refusal =
            Refusal { code: cl::INVALID_WORK_GROUP_SIZE, violation: LimitViolation::UnevenGroups };
        if is_allowed { Ok(()) } else { Err(refusal) }
    }

    fn device(&self) -> Option<Device> {
        self.next.query(self.queue, cl::QUEUE_DEVICE).value().ok()
    }

    fn required(&self) -> Option<Sizes> {
        required_size(self.kernel, self.device()?, self.next)
    }

    /// The emulated limits of a group of this kernel: in all, and along each axis.
    fn largest(&self) -> Option<(u64, Sizes)> {
        let device = self.device()?;
        let items =
            self.next.query((self.kernel, device), cl::KERNEL_WORK_GROUP_SIZE).number().ok()?;
        let axes: Vec<u64> = self.next.query(device, cl::DEVICE_MAX_WORK_ITEM_SIZES).list().ok()?;
        Some((items, [0, 1, 2].map(|axis| axes.get(axis).copied().unwrap_or(1))))
    }
}

#[cfg(test)]
mod tests {
    use super::divide;

    #[test]
    fn a_chosen_group_divides_the_range_within_every_limit() {
        assert_eq!(divide([1920, 1080, 1], (256, [1024; 3])), [240, 1, 1]);
        assert_eq!(divide([1920, 1080, 1], (256, [16; 3])), [16, 15, 1]);
        assert_eq!(divide([1009, 0, 7], (64, [64; 3])), [1, 1, 7]);
    }
}
