//! `repeated-allocation`: memory is made although some of the same size has been released before.
//!
//! The time to make and to release it is lost. So is what a driver spends at its first use, which
//! cannot be told from that command's own time.

use clscope_protocol::Id;
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{Function, Param, Returns};
use clscope_spec::text::{bytes, counted};
use foldhash::HashMap;

use super::super::durations::Durations;
use super::super::totals::is_copied_at_creation;
use super::{CallSite, CallSites, Loss, Measured, Rule, TimedCall, advice};

/// A copy at creation would still have to be made. It is taken to be as slow as this.
const COPIED_BYTES_PER_NS: u64 = 1;
/// Beyond so many sizes, the earlier releases are forgotten.
const MOST_SIZES: usize = 4096;

/// Memory that is alike in these could serve in the place of other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Class {
    context: Option<Id>,
    function: Function,
    bytes: u64,
    /// That of `CL_MEM_USE_HOST_PTR`.
    host_address: Option<u64>,
}

/// A place, with the power of two of the size, since the time depends on that.
type Key = (CallSite, Function, u32);

#[derive(Default)]
struct Process {
    /// By address, each with its key if released memory could have served.
    live: HashMap<u64, (Class, Option<Key>)>,
    released: HashMap<Class, u64>,
}

#[derive(Default)]
struct Repeats {
    bytes: u64,
    creations: Durations,
    releases: Durations,
}

#[derive(Default)]
pub(super) struct RepeatedAllocations {
    processes: HashMap<u32, Process>,
    repeats: HashMap<Key, Repeats>,
}

/// The memory that a call has made, unless that lies over other.
fn made(TimedCall { call, scope, .. }: &TimedCall) -> Option<Class> {
    let bytes = match call.function().returns() {
        Returns::Allocation => call.word(Param::size)?,
        Returns::Handle(kind) if kind.is_memory() => {
            scope.process.objects.get(call.received().next()?)?.bytes
        }
        _ => return None,
    };
    let uses_host = call.memory_flags().is_some_and(|it| it.contains(MemFlags::USE_HOST_PTR));
    (bytes > 0).then(|| Class {
        context: call.handle(Param::context).and_then(|context| context.id),
        function: call.function(),
        bytes,
        host_address: call.word(Param::host_ptr).filter(|_| uses_host),
    })
}

/// The address of the memory that a call has given up.
pub(super) fn released(TimedCall { call, scope, .. }: &TimedCall) -> Option<u64> {
    if call.function() == Function::ReleaseMemObject {
        let object = scope.process.objects.get(call.subject()?)?;
        return (object.references == 0).then_some(object.address);
    }
    call.freed_address()
}

impl RepeatedAllocations {
    fn make(&mut self, class: Class, timed: &TimedCall, sites: &mut CallSites) {
        let process = self.processes.entry(timed.process()).or_default();
        let key = process.released.get_mut(&class).filter(|spare| **spare > 0).map(|spare| {
            *spare -= 1;
            (timed.site(sites), class.function, class.bytes.ilog2())
        });
        process.live.insert(timed.call.header.outcome.value, (class, key));
        if let Some(key) = key {
            let repeats = self.repeats.entry(key).or_default();
            let copied = if is_copied_at_creation(timed.call) { class.bytes } else { 0 };
            repeats.bytes = repeats.bytes.saturating_add(class.bytes);
            repeats
                .creations
                .add(timed.span.duration().saturating_sub(copied / COPIED_BYTES_PER_NS));
        }
    }

    fn release(&mut self, address: u64, timed: &TimedCall) -> Option<()> {
        let process = self.processes.get_mut(&timed.process())?;
        let (class, key) = process.live.remove(&address)?;
        if process.released.len() > MOST_SIZES {
            process.released.clear();
        }
        *process.released.entry(class).or_default() += 1;
        self.repeats.get_mut(&key?)?.releases.add(timed.span.duration());
        Some(())
    }
}

impl Rule for RepeatedAllocations {
    fn least_count(&self) -> u64 {
        8
    }

    fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        if let Some(class) = made(timed) {
            self.make(class, timed, sites);
        } else if let Some(address) = released(timed) {
            self.release(address, timed);
        }
    }

    fn forget(&mut self, process: u32) {
        self.processes.remove(&process);
    }

    fn losses(&self, _: Measured) -> Vec<Loss> {
        let mut by_site: HashMap<_, [u64; 3]> = HashMap::default();
        for (&(site, function, _), Repeats { bytes, creations, releases }) in &self.repeats {
            let figures =
                [creations.count(), *bytes, creations.usual_total() + releases.usual_total()];
            let sums = by_site.entry((site, function)).or_default();
            sums.iter_mut().zip(figures).for_each(|(sum, more)| *sum = sum.saturating_add(more));
        }
        let loss = |((site, function), [count, size, ns]): ((_, Function), [u64; 3])| {
            let (name, times, size) =
                (function.name(), counted(count, "time"), bytes(size / count));
            let message = format!(
                "{name} allocates {size} on average, {times} after memory of that size was released"
            );
            let fix = "allocate before the loop and use the same memory each time, or keep a pool";
            let title = "memory is made and released in a loop";
            let finding = advice("repeated-allocation", title, function, message).fix(fix);
            Loss { site, count, ns, accuracy: "at least", finding }
        };
        by_site.into_iter().map(loss).collect()
    }
}
