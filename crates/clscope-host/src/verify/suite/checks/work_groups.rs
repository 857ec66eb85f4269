//! Work-items alone and together: their indexes, local memory, barriers and atomics.

use clscope::{Kernel, LocalMemory, NdRange, Result, info};

use super::random_words;
use crate::verify::suite::harness::Harness;
use crate::verify::suite::kernels::SEED;
use crate::verify::suite::outcome::Mismatch;
use crate::verify::suite::reference::places;
use crate::verify::suite::tally::Tally;

const GROUPS: usize = 12;
/// More than one warp or wavefront, within which a missing barrier does not show.
const GROUP_SIZE: usize = 128;

pub(super) fn identify(harness: &Harness, mut kernel: Kernel) -> Result<Tally> {
    const RANGE: [usize; 3] = [10, 6, 4];
    const FACTOR: u32 = 1000;

    let results = harness.results::<[u32; 4]>(RANGE.iter().product())?;
    kernel.set_arg(0, &results)?;
    kernel.set_arg(1, FACTOR)?;
    // SAFETY: there is a result for each work-item.
    unsafe { harness.queue.launch(&kernel, RANGE, &[]) }?;
    let mut tally = Tally::default();
    for (place, actual) in places(RANGE).zip(harness.read(&results)?) {
        let [x, y, z] = place.map(|index| index as u32);
        let expected = [x, y, z, SEED * FACTOR + 3];
        tally.count(expected == actual, || {
            let what = format!("the result of work-item {place:?}");
            Mismatch::new(what, format!("{expected:?}"), format!("{actual:?}"))
        });
    }
    Ok(tally)
}

pub(super) fn prefix_sums(harness: &Harness, mut kernel: Kernel) -> Result<Tally> {
    let (range, group_size) = range_of_groups(harness, &kernel)?;
    let values = random_words(GROUPS * group_size, 1);
    let (input, results) = (harness.buffer(&values)?, harness.results::<u32>(values.len())?);
    kernel.set_arg(0, &input)?;
    kernel.set_arg(1, &results)?;
    kernel.set_arg(2, LocalMemory::of::<u32>(group_size))?;
    // SAFETY: each work-item has a value, a result and a word of local memory.
    unsafe { harness.queue.launch(&kernel, range, &[]) }?;

    let mut expected = Vec::new();
    for group in values.chunks(group_size) {
        expected
            .extend((1..=group_size).map(|count| sum(&group[..count]).wrapping_sub(sum(group))));
    }
    let mut tally = Tally::default();
    tally.all_equal(&expected, &harness.read(&results)?, |index| {
        format!("the sum up to item {} of group {}", index % group_size, index / group_size)
    });
    Ok(tally)
}

pub(super) fn atomics(harness: &Harness, mut kernel: Kernel) -> Result<Tally> {
    let (range, group_size) = range_of_groups(harness, &kernel)?;
    let values = random_words(GROUPS * group_size, 1);
    let expected = [
        ("atomic_add", sum(&values)),
        ("atomic_max", values.iter().fold(0, |most, &value| value.max(most))),
        ("atomic_xor", values.iter().fold(0, |all, value| all ^ value)),
        ("atomic_cmpxchg", 1),
        ("the number of work-items that win atomic_cmpxchg", 1),
        ("atomic_inc", values.len() as u32),
        ("atomic_add in local memory", sum(&values)),
    ];
    let (input, cells) = (harness.buffer(&values)?, harness.buffer(&expected.map(|_| 0u32))?);
    let tickets = harness.results::<u32>(values.len())?;
    kernel.set_arg(0, &input)?;
    kernel.set_arg(1, &cells)?;
    kernel.set_arg(2, &tickets)?;
    // SAFETY: each work-item has a value and a ticket, and there is a cell for each operation.
    unsafe { harness.queue.launch(&kernel, range, &[]) }?;

    let mut tally = Tally::default();
    for ((name, expected), actual) in expected.into_iter().zip(harness.read(&cells)?) {
        tally.equal(expected, actual, || name.into());
    }
    let mut tickets = harness.read(&tickets)?;
    tickets.sort_unstable();
    tickets.dedup();
    tally.equal(values.len(), tickets.len(), || "different results of atomic_inc".into());
    Ok(tally)
}

fn range_of_groups(harness: &Harness, kernel: &Kernel) -> Result<(NdRange<1>, usize)> {
    let limit = kernel.work_group(harness.device)?.get(info::work_group::Size)?;
    let widths = harness.device.get(info::device::MaxWorkItemSizes)?;
    let size = widths.into_iter().take(1).fold(GROUP_SIZE.min(limit), usize::min).max(1);
    Ok((NdRange::new([GROUPS * size]).with_local([size]), size))
}

fn sum(values: &[u32]) -> u32 {
    values.iter().fold(0, |sum, &value| sum.wrapping_add(value))
}
