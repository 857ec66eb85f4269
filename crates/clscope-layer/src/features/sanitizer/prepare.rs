//! Gets an arena ready for a launch, and sets the kernel's hidden arguments.

use clscope_protocol::sanitize::{Interface, MOST_TRACKED_WORK_ITEMS, REPORT_WORDS, Remark};
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::arena::{QueueFacts, ReservedArena};
use super::arguments::{Layout, MemoryArgument};
use super::kernel::SanitizedKernel;
use crate::call::args::EnqueueNDRangeKernel;
use crate::call::{Call, ClResult, Event, Kernel, Out, Queue};
use crate::chain::{Next, Owned};

/// A launch that is about to be made.
pub(super) struct Prepared {
    pub(super) given: Vec<MemoryArgument>,
    pub(super) cleared: ClearedArena,
}

/// An arena that holds zeros by the time that the launch begins.
pub(super) struct ClearedArena {
    pub(super) reserved: ReservedArena,
    /// Which of its uses this is.
    pub(super) number: u64,
    /// On a queue that is out of order, the command that clears the arena.
    pub(super) event: Option<Owned<Event>>,
}

/// The sizes of a launch.
pub(super) struct LaunchSize {
    pub(super) global: Vec<u64>,
    work_items: u64,
    /// Without a local size, this is as many as there could be.
    groups: u64,
}

impl LaunchSize {
    pub(super) fn of(call: &Call) -> Option<Self> {
        let Some(EnqueueNDRangeKernel { global_work_size, local_work_size, .. }) = call.try_args()
        else {
            return Some(Self { global: vec![1], work_items: 1, groups: 1 });
        };
        let global = Some(global_work_size).filter(|sizes| sizes.len() <= 3)?.get()?;
        let local = local_work_size.get().unwrap_or_default().iter().chain(&[1; 3]);
        let groups = global.iter().zip(local).map(|(all, &one)| all.div_ceil(one.max(1)));
        let work_items = global.iter().copied().fold(1, u64::saturating_mul);
        Some(Self {
            global: global.to_vec(),
            work_items,
            groups: groups.fold(1, u64::saturating_mul),
        })
    }
}

/// Clears an arena, and sets the hidden arguments.
pub(super) fn prepare(
    state: &SanitizedKernel,
    interface: &Interface,
    size: &LaunchSize,
    remarks: &mut Vec<Remark>,
    call: &Call,
    next: Next,
) -> ClResult<Prepared> {
    let (queue, kernel): (Queue, Kernel) =
        (call.arg(Param::command_queue), call.arg(Param::kernel));
    let (facts, mut given) =
        (QueueFacts::of(queue, next)?, MemoryArgument::all(kernel, interface)?);
    remarks.extend(misread_integers(interface, &given));
    let mut gap = |text: String| remarks.push(Remark::Gap(text));
    for (parameter, given) in interface.parameters.iter().zip(&mut given) {
        let name = &parameter.name;
        if let Some(buffer) = given.buffer.as_ref().filter(|_| parameter.may_write) {
            // Two devices must not write to one buffer at once, and so not to its shadow.
            let shares_shadow = facts.has_other_devices && buffer.size < buffer.allocation.size();
            (interface.gaps.writes_unseen || shares_shadow)
                .then(|| buffer.allocation.stop_following());
        }
        if given.descriptor.flags == 0 {
            gap(format!(
                "the bounds of `{name}` are not known, since clscope has not seen its memory being made"
            ));
        } else if parameter.has_shadow && !given.add_shadow(next) {
            gap(format!("there is no room to follow what is written to `{name}`"));
        }
    }
    let local = || Layout::bare(interface).with_local(interface, &given, size.groups);
    let mut layouts = vec![Layout::bare(interface)];
    if size.work_items <= MOST_TRACKED_WORK_ITEMS {
        layouts.push(local());
        layouts.extend(
            interface.finds_races.then(|| local().with_global(&interface.parameters, &given)),
        );
    } else if interface.finds_races || interface.local_cells.is_some() {
        gap(format!(
            "races are not looked for in a launch of more than {MOST_TRACKED_WORK_ITEMS} work-items"
        ));
    }
    layouts.dedup_by_key(|layout| layout.words);
    loop {
        let layout = layouts.pop().ok_or(cl::MEM_OBJECT_ALLOCATION_FAILURE)?;
        match clear(queue, facts, layout.words, next) {
            Ok(cleared) => {
                state.set(
                    kernel,
                    &layout.hidden_arguments(&given, cleared.reserved.arena.buffer.handle()),
                )?;
                return Ok(Prepared { given, cleared });
            }
            Err(code) if layouts.is_empty() => return Err(code),
            Err(_) => {
                gap("not all races are looked for, since the device has no room for that"
                    .to_owned())
            }
        }
    }
}

fn clear(queue: Queue, facts: QueueFacts, words: u64, next: Next) -> ClResult<ClearedArena> {
    let (reserved, mut event) = (ReservedArena::new(queue, facts, words, next)?, Event::default());
    let (number, is_empty) = reserved.arena.begin_use();
    if is_empty && words == REPORT_WORDS as u64 {
        return Ok(ClearedArena { reserved, number, event: None });
    }
    let out = if facts.is_in_order { Out::NULL } else { Out::from(&mut event) };
    // A driver may find no room only when a buffer is first used.
    match reserved.arena.buffer.fill(queue, [0, 8 * words], &[0; 8], &[], out, next) {
        Ok(()) => Ok(ClearedArena {
            reserved,
            number,
            event: (!facts.is_in_order).then(|| next.driver().own(event)),
        }),
        Err(code) => {
            reserved.discard();
            Err(code)
        }
    }
}

/// Also notes that the launch may change the buffers that it writes.
fn misread_integers(interface: &Interface, given: &[MemoryArgument]) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for (parameter, given) in interface.parameters.iter().zip(given) {
        let Some(integers) = given.buffer.as_ref().map(|it| &it.allocation.integers) else {
            continue;
        };
        if parameter.may_write {
            integers.forget();
        } else if let Some(size) = parameter.real_size.filter(|&it| integers.would_be_misread(it)) {
            let (name, buffer) = (parameter.name.clone(), given.object);
            remarks.push(Remark::IntegersAsReals { name, size, buffer });
        }
    }
    remarks
}
