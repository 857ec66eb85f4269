//! Picks the launches that `--sample` times, and describes a kernel's work-groups for the advice.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::mem;
use std::num::NonZeroU32;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use clscope_protocol::CallResult;
use clscope_protocol::timing::WorkGroupFacts;
use clscope_spec::cl;
use clscope_spec::function::Param;
use foldhash::quality::FixedState;

use crate::call::{Call, ClResult, Device, Kernel, Queue};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::sys::lock;

/// The count of launches that all kernels of one name share: some programs make one for each launch.
#[derive(Clone, Default)]
struct Launches(Arc<AtomicU64>);

impl State for Launches {}

pub(super) struct LaunchPicker {
    interval: u64,
    by_name: Mutex<BTreeMap<Vec<u8>, Launches>>,
}

impl LaunchPicker {
    pub(super) fn new(interval: NonZeroU32) -> Self {
        Self { interval: interval.get().into(), by_name: Mutex::default() }
    }

    /// Passes on a call that makes kernels.
    pub(super) fn create(&self, call: &mut Call, next: Next) -> CallResult {
        let (result, kernels) = next.call_creating::<Kernel>(call);
        for kernel in kernels {
            let name = next.query(kernel, cl::KERNEL_FUNCTION_NAME).string().unwrap_or_default();
            let launches = lock(&self.by_name).entry(name).or_default().clone();
            objects::insert(kernel, launches);
        }
        result
    }

    /// Counts a launch, and returns whether it is to be timed.
    #[inline]
    pub(super) fn picks(&self, kernel: Kernel) -> bool {
        let number = objects::with(kernel, |Launches(count)| count.fetch_add(1, Relaxed));
        number.is_none_or(|number| is_picked(number, self.interval))
    }
}

/// Picks the first launch, and one of each later run of `interval`. Its place in the run varies, or a
/// kernel that takes turns between two sizes would only ever be timed with one.
fn is_picked(number: u64, interval: u64) -> bool {
    let place = match number / interval {
        0 => 0,
        run => FixedState::default().hash_one(run) % interval,
    };
    number % interval == place
}

/// Whether the supervisor has heard of a kernel's work-groups.
#[derive(Default)]
struct Described(bool);

impl State for Described {}

/// Attaches the facts to a launch that has succeeded, if it is the kernel's first.
pub(super) fn describe_once(kernel: Kernel, call: &mut Call, next: Next) {
    if !objects::with_default(kernel, |Described(is_done)| mem::replace(is_done, true))
        && let Ok(facts) = facts(kernel, call.arg(Param::command_queue), next)
    {
        call.attach(&facts);
    }
}

fn facts(kernel: Kernel, queue: Queue, next: Next) -> ClResult<WorkGroupFacts> {
    let device: Device = next.query(queue, cl::QUEUE_DEVICE).value()?;
    let query = |name| next.query((kernel, device), name);
    Ok(WorkGroupFacts {
        multiple: query(cl::KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE).number()?,
        largest: query(cl::KERNEL_WORK_GROUP_SIZE).number()?,
        is_required: query(cl::KERNEL_COMPILE_WORK_GROUP_SIZE).value::<[u64; 3]>()? != [0; 3],
    })
}

#[cfg(test)]
mod tests {
    use super::is_picked;

    #[test]
    fn one_launch_of_each_run_is_picked_and_no_place_is_favoured() {
        let picked: Vec<_> = (0..16_000).filter(|&number| is_picked(number, 16)).collect();
        assert_eq!(picked[0], 0);
        assert!(picked.iter().map(|number| number / 16).eq(0..1_000));
        for period in [2, 3, 4, 16] {
            let count = picked.iter().filter(|&number| number % period == 1).count() as u64;
            assert!((count * period).abs_diff(1_000) < 400, "{count} with a period of {period}");
        }
    }
}
