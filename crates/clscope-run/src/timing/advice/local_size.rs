//! `poor-local-size`: a kernel's work-groups fill no more than half of the lanes that they take up.
//!
//! If the run has the same launch with a better local size, the loss is the measured difference.
//! Otherwise it is the time of the empty lanes.

use std::rc::Rc;

use clscope_protocol::timing::WorkGroupFacts;
use clscope_spec::function::Function;
use clscope_spec::text::{counted, sizes};
use foldhash::HashMap;

use super::super::devices::Device;
use super::super::durations::Durations;
use super::super::work::{Shape, Work};
use super::{CallSite, CallSites, Execution, Loss, Measured, Rule, TimedCall, advice, duration};
use crate::image::product;

const MOST_SHAPES: usize = 64;
/// With fewer groups for each compute unit, they all run at once and leave room anyway.
const LEAST_GROUPS_PER_UNIT: u64 = 32;
/// A CPU's driver may prefer far more work-items than its vectors have lanes.
const CPU_LANES: u64 = 8;
/// On a CPU, a work-group that takes longer has a loop of its own, and one work-item may suit it.
const LONGEST_CPU_GROUP_NS: u64 = 500;
/// NVIDIA's driver runs groups of this size, though it gives a kernel's limit as 256.
const LARGEST_GROUP: u64 = 1024;
/// A time is compared with another only if both rest on so many launches.
const LEAST_TIMED: u64 = 3;

struct Launches {
    site: CallSite,
    count: u64,
    times: Durations,
}

#[derive(Default)]
struct Kernel {
    facts: Option<WorkGroupFacts>,
    shapes: HashMap<Shape, Launches>,
}

/// By name and device.
#[derive(Default)]
pub(super) struct LocalSizes(HashMap<(Rc<str>, usize), Kernel>);

/// A kernel on its device.
#[derive(Clone, Copy)]
struct Fit<'a> {
    facts: WorkGroupFacts,
    device: &'a Device,
}

impl Fit<'_> {
    /// How many work-items run in step.
    fn lanes(self) -> u64 {
        self.facts.multiple.clamp(1, if self.device.is_cpu { CPU_LANES } else { LARGEST_GROUP })
    }

    /// The work-items of a group, if they fill no more than half of their lanes. Where the driver
    /// chooses, it is the most that it can.
    fn poor_group(self, shape: Shape) -> Option<u64> {
        let most = self.facts.largest.max(LARGEST_GROUP);
        let divisor = |&size: &u64| (1..=most.min(size)).rfind(|it| size % it == 0).unwrap_or(1);
        let group = match shape.local() {
            [] if self.device.needs_even_groups => product(shape.global().iter().map(divisor)),
            [] => return None,
            local => product(local.iter().copied()),
        };
        let is_free = !self.facts.is_required && self.facts.largest >= self.lanes();
        (is_free && (1..=self.lanes() / 2).contains(&group)).then_some(group)
    }

    /// What a launch would gain from full lanes, if it has enough groups for that to matter.
    fn estimate(self, shape: Shape, group: u64, times: &Durations) -> Option<u64> {
        let groups = product(shape.global().iter().copied()) / group;
        let each_unit = groups / self.device.compute_units.max(1);
        let group_ns = times.spread()?.shortest_ns.checked_div(each_unit)?;
        let matters = each_unit >= LEAST_GROUPS_PER_UNIT
            && (!self.device.is_cpu || group_ns <= LONGEST_CPU_GROUP_NS);
        matters.then(|| times.usual() - times.usual() / self.lanes() * group)
    }
}

impl Kernel {
    /// The fastest launches with this global size and full lanes, if there are any.
    fn better(&self, shape: Shape, fit: Fit) -> Option<(Shape, u64)> {
        let others = self.shapes.iter().filter(|&(&other, launches)| {
            other.global() == shape.global()
                && fit.poor_group(other).is_none()
                && launches.times.count() >= LEAST_TIMED
        });
        others.map(|(&other, it)| (other, it.times.usual())).min_by_key(|&(other, ns)| (ns, other))
    }

    fn loss(&self, name: &str, shape: Shape, fit: Fit) -> Option<Loss> {
        let (group, launches) = (fit.poor_group(shape)?, &self.shapes[&shape]);
        let Launches { site, count, ref times } = *launches;
        let (gain, accuracy, note) = match self.better(shape, fit) {
            Some((other, ns)) => {
                // One half more is beyond noise.
                times.spread().filter(|own| own.shortest_ns >= ns + ns / 2)?;
                let local = match other.local() {
                    [] => "no local size".to_owned(),
                    local => format!("local size {}", sizes(local)),
                };
                let (own, theirs) = (duration(times.usual()), duration(ns));
                let note = format!("a launch takes {own}, and {theirs} with {local}");
                (times.usual() - ns, "about", Some(note))
            }
            None => (fit.estimate(shape, group, times)?, "up to", None),
        };
        let (global, multiple) = (sizes(shape.global()), fit.facts.multiple);
        let (groups, fix) = match shape.local() {
            [] => (
                format!("global size {global}, which divides only into groups of {group} or fewer"),
                format!("round it up to a multiple of {multiple}, and check bounds in the kernel"),
            ),
            local => (
                format!("local size {} for global size {global}", sizes(local)),
                format!("make the local size a multiple of {multiple}, or pass NULL for it"),
            ),
        };
        let (times, lanes) = (counted(count, "time"), fit.lanes());
        let message = format!("it runs {times} with {groups}, and fills {group} of {lanes} lanes");
        let title = "a local size wastes the device";
        let finding = advice("poor-local-size", title, Function::EnqueueNDRangeKernel, message);
        let finding = finding.in_kernel(name).subject(groups).notes(note).fix(fix);
        Some(Loss { site, count, ns: gain.saturating_mul(count), accuracy, finding })
    }
}

impl Rule for LocalSizes {
    fn least_count(&self) -> u64 {
        1
    }

    fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        let Some(command) = timed.command else { return };
        let (Work::Kernel { name, shape }, Some(queue)) = (&command.work, command.queue) else {
            return;
        };
        let Kernel { facts, shapes } = self.0.entry((Rc::clone(name), queue.device)).or_default();
        *facts = timed.call.attachment().or(*facts);
        if shapes.len() < MOST_SHAPES || shapes.contains_key(shape) {
            let new =
                || Launches { site: timed.site(sites), count: 0, times: Durations::default() };
            shapes.entry(*shape).or_insert_with(new).count += 1;
        }
    }

    fn execution(&mut self, execution: &Execution, _: u32) {
        if let Work::Kernel { name, shape } = &execution.command.work
            && let Some(kernel) = self.0.get_mut(&(Rc::clone(name), execution.queue.device))
            && let Some(launches) = kernel.shapes.get_mut(shape)
        {
            launches.times.add(execution.device_ns());
        }
    }

    fn losses(&self, measured: Measured) -> Vec<Loss> {
        let mut losses = Vec::new();
        for ((name, device), kernel) in &self.0 {
            let Some(facts) = kernel.facts else { continue };
            let fit = Fit { facts, device: &measured.devices[*device] };
            losses.extend(kernel.shapes.keys().filter_map(|&shape| kernel.loss(name, shape, fit)));
        }
        losses
    }
}

#[cfg(test)]
mod tests {
    use super::{CallSites, Device, Durations, Fit, Kernel, Launches, Shape, WorkGroupFacts};

    const FACTS: WorkGroupFacts = WorkGroupFacts { multiple: 32, largest: 256, is_required: false };
    const MILLION: u64 = 1 << 20;

    /// The loss of the first of these on a GPU. Each is launched ten times, and takes so long.
    fn loss(facts: WorkGroupFacts, launches: &[(&[u64], &[u64], u64)]) -> Option<u64> {
        let (name, site) =
            (String::new(), CallSites::default().of(&[].into(), &Default::default()));
        let device = Device { name, is_cpu: false, compute_units: 100, needs_even_groups: true };
        let mut kernel = Kernel::default();
        for &(global, local, ns) in launches {
            let mut times = Durations::default();
            (0..10).for_each(|_| times.add(ns));
            kernel.shapes.insert(Shape::new(global, local), Launches { site, count: 10, times });
        }
        let first = Shape::new(launches[0].0, launches[0].1);
        kernel.loss("k", first, Fit { facts, device: &device }).map(|loss| loss.ns)
    }

    #[test]
    fn a_gpu_loses_the_time_of_its_empty_lanes() {
        assert_eq!(loss(FACTS, &[(&[MILLION], &[8], 3_200)]), Some(24_000));
        assert_eq!(loss(FACTS, &[(&[1024, 1024], &[4, 4], 3_200)]), Some(16_000));
        assert_eq!(loss(FACTS, &[(&[1024, 1024], &[8, 4], 3_200)]), None);
    }

    #[test]
    fn a_prime_global_size_leaves_the_driver_no_good_choice() {
        assert_eq!(loss(FACTS, &[(&[1_000_003], &[], 3_200)]), Some(31_000));
        assert_eq!(loss(FACTS, &[(&[1_000_000], &[], 3_200)]), None);
        assert_eq!(loss(FACTS, &[(&[100_003, 64], &[], 3_200)]), None);
    }

    #[test]
    fn a_small_launch_and_a_required_size_are_left_alone() {
        assert_eq!(loss(FACTS, &[(&[1_000], &[1], 3_200)]), None);
        assert_eq!(loss(FACTS, &[(&[], &[], 3_200)]), None);
        let required = WorkGroupFacts { is_required: true, ..FACTS };
        assert_eq!(loss(required, &[(&[MILLION], &[1], 3_200)]), None);
    }

    #[test]
    fn a_measured_alternative_overrules_the_estimate_either_way() {
        let beside = |ns| loss(FACTS, &[(&[MILLION], &[1], 3_200), (&[MILLION], &[64], ns)]);
        assert_eq!([beside(1_200), beside(3_000)], [Some(20_000), None]);
    }
}
