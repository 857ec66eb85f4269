//! Fills the padding before a kernel and reads it back after, on the kernel's own queue.
//!
//! Nothing here blocks the launch, which may be waiting for a user event or come from a callback.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::buffers::{Padded, View};
use super::padding;
use crate::inside::call::{Call, Next};
use crate::inside::capture::{self, Given};
use crate::inside::features::event::{Event, Progress};
use crate::inside::features::watchlist::{Occasion, Watched, Watchlist};
use crate::inside::memory::Memory;
use crate::inside::thread::Thread;
use crate::inside::{cl, handles};
use clscope_protocol::CallResult;
use clscope_protocol::Id;
use clscope_protocol::guard::Overrun;
use clscope_protocol::{Header, Note, Part, RecordWriter};
use clscope_spec::function::Function;

/// The reads follow a kernel at once, unless another thread has put a command between them.
const READ_LIMIT: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_micros(20);

/// One padded buffer of a launch, and the arguments that lead into it.
struct Target {
    padded: Padded,
    /// Each with its index, its object and where that starts in the buffer.
    arguments: Vec<(u32, Option<Id>, u64)>,
}

impl Target {
    fn all(views: Vec<(u32, Arc<View>)>) -> Vec<Self> {
        let mut targets: Vec<Self> = Vec::new();
        for (index, view) in views {
            let argument = (index, handles::identify(view.handle).id, view.origin);
            match targets.iter_mut().find(|target| target.padded.outer == view.padded.outer) {
                Some(target) => target.arguments.push(argument),
                None => targets.push(Self { padded: view.padded, arguments: vec![argument] }),
            }
        }
        targets
    }

    /// Where each padding starts in the outer buffer.
    fn offsets(&self) -> [u64; 2] {
        [0, padding::BYTES as u64 + self.padded.size]
    }
}

/// Transfers of ours, each of which waits for the one before.
struct Chain {
    queue: u64,
    /// What the next one waits for.
    after: Vec<u64>,
    /// Those among them that we hold.
    held: Vec<Event>,
}

impl Chain {
    fn new(queue: u64, theirs: &[u64], held: Vec<Event>) -> Self {
        let after = theirs.iter().copied().chain(held.iter().map(Event::handle)).collect();
        Self { queue, after, held }
    }

    /// # Safety
    /// The queue, the buffer and the events must be valid, and the host's bytes last until it ends.
    unsafe fn transfer(
        &mut self,
        function: Function,
        [buffer, offset, host]: [u64; 3],
        next: Next,
    ) -> bool {
        let (count, size, mut event) = (self.after.len() as u64, padding::BYTES as u64, 0u64);
        let list = if count == 0 { 0 } else { self.after.as_ptr() as u64 };
        let mut arguments =
            [self.queue, buffer, 0, offset, size, host, count, list, &raw mut event as u64];
        // SAFETY: as the caller promises.
        if unsafe { next.own_call(function, &mut arguments) }.result().is_err() {
            return false;
        }
        // SAFETY: the driver has just given us the event.
        let held = vec![unsafe { Event::adopt(event) }];
        mem::replace(self, Self::new(self.queue, &[], held)).release(next);
        true
    }

    fn release(self, next: Next) {
        self.held.into_iter().for_each(|event| event.release(next));
    }
}

/// A kernel whose buffers' padding is on its way to the host.
pub(super) struct Launch {
    /// We hold the kernel, so that the supervisor can ask for the names of its arguments.
    kernel: u64,
    record: Vec<u64>,
    targets: Vec<Target>,
    /// Both paddings of each target in turn. The driver writes them until `read` has ended.
    paddings: Vec<u8>,
    run: Event,
    read: Event,
}

/// Launches a kernel whose arguments include these views.
///
/// # Safety
/// The arguments must be valid for the command.
pub(super) unsafe fn enqueue(
    call: &mut Call,
    views: Vec<(u32, Arc<View>)>,
    next: Next,
) -> CallResult {
    let [queue, kernel] = call.leading();
    let targets = Target::all(views);
    // SAFETY: as the caller promises. We hold the outer buffers, and the pattern is static.
    unsafe {
        let (Some(thread), Some(waits), false) =
            (Thread::existing(), waits(call), targets.is_empty())
        else {
            return next.call(call);
        };
        let mut fills = Chain::new(queue, &waits, reads_after(&waits, next));
        let is_filled = targets.iter().enumerate().all(|(nth, target)| {
            let fill =
                |offset| [target.padded.outer, offset, padding::pattern(nth).as_ptr() as u64];
            let mut fills_at =
                |offset| fills.transfer(Function::EnqueueWriteBuffer, fill(offset), next);
            target.offsets().into_iter().all(&mut fills_at)
        });
        let record = describe(call, thread);
        let (outcome, run) = if is_filled {
            launch_after(call, &[waits, fills.after.clone()].concat(), next)
        } else {
            (next.call(call), None)
        };
        fills.release(next);
        if let Some(launch) =
            run.and_then(|run| read_back(queue, kernel, record, targets, run, next))
        {
            Launch::list().add(queue, launch, next);
        }
        outcome
    }
}

/// The position of `event_wait_list`, which lies between its length and the event.
fn list_position(call: &Call) -> usize {
    call.function.event_position().expect("a launch has an event") - 1
}

/// The program's wait list, unless the driver is bound to refuse it.
unsafe fn waits(call: &Call) -> Option<Vec<u64>> {
    let position = list_position(call);
    let (count, at) = (call.arguments[position - 1], call.arguments[position]);
    if count == 0 || at == 0 {
        return (count == at).then(Vec::new);
    }
    // SAFETY: the driver is about to read the same array.
    let events: Vec<_> = unsafe { Given::Array { at, count }.addresses().collect() };
    (events.len() as u64 == count).then_some(events)
}

/// The reads that follow those events' kernels. On another queue, or one that is out of order, a
/// new fill could wipe out what they are to find unless it waits for them.
fn reads_after(waits: &[u64], next: Next) -> Vec<Event> {
    let read =
        |launch: &Launch| waits.contains(&launch.run.handle()).then(|| launch.read.share(next));
    if waits.is_empty() { Vec::new() } else { Launch::list().gather(read) }
}

unsafe fn launch_after(call: &mut Call, waits: &[u64], next: Next) -> (CallResult, Option<Event>) {
    let range = list_position(call) - 1..=list_position(call);
    let theirs = call.arguments[range.clone()].to_vec();
    call.arguments[range.clone()].copy_from_slice(&[waits.len() as u64, waits.as_ptr() as u64]);
    // SAFETY: the caller vouches for the call and for the events.
    let result = unsafe { Event::of_call(call, next) };
    call.arguments[range].copy_from_slice(&theirs);
    result
}

/// The launch as a record, for a finding to refer to.
unsafe fn describe(call: &Call, thread: &Thread) -> Vec<u64> {
    let mut record = RecordWriter::default();
    // SAFETY: the caller vouches for the call.
    unsafe { capture::begin(&mut record, call) };
    capture::inputs(&mut record, call, Memory::DOUBTED);
    record.words(Part::Stack, thread.stack());
    record.finish(&Header::new(call.function, thread.id)).to_vec()
}

unsafe fn read_back(
    queue: u64,
    kernel: u64,
    record: Vec<u64>,
    targets: Vec<Target>,
    run: Event,
    next: Next,
) -> Option<Launch> {
    let mut paddings = vec![0; targets.len() * 2 * padding::BYTES];
    let mut reads = Chain::new(queue, &[run.handle()], Vec::new());
    let places =
        targets.iter().flat_map(|target| target.offsets().map(|at| (target.padded.outer, at)));
    let is_read = places.zip(paddings.chunks_mut(padding::BYTES)).all(|((outer, offset), host)| {
        // SAFETY: the launch has been accepted, and `paddings` is kept until the reads have ended.
        unsafe {
            reads.transfer(
                Function::EnqueueReadBuffer,
                [outer, offset, host.as_mut_ptr() as u64],
                next,
            )
        }
    });
    if !is_read {
        mem::forget(paddings);
        reads.release(next);
        run.release(next);
        return None;
    }
    // SAFETY: the program holds the kernel.
    unsafe { next.own_call(Function::RetainKernel, &mut [kernel]) };
    Some(Launch { kernel, record, targets, paddings, run, read: reads.held.pop()? })
}

impl Launch {
    fn overruns(&self) -> Vec<Overrun> {
        let mut overruns = Vec::new();
        for (position, contents) in self.paddings.chunks(padding::BYTES).enumerate() {
            let (nth, target) = (position / 2, &self.targets[position / 2]);
            let Some(damage) = padding::damage(contents, nth) else { continue };
            let offset = target.offsets()[position % 2] + damage.start as u64;
            overruns.push(Overrun {
                arguments: target.arguments.iter().map(|&(index, ..)| index).collect(),
                object: target.arguments[0].1,
                origin: target.arguments[0].2,
                buffer_size: target.padded.size,
                offset: offset as i64 - padding::BYTES as i64,
                length: damage.len() as u64,
                reaches_edge: if position % 2 == 0 {
                    damage.start == 0
                } else {
                    damage.end == padding::BYTES
                },
            });
        }
        overruns
    }

    fn report(&self, occasion: Occasion) {
        let Some(thread) = Thread::existing() else { return };
        for overrun in self.overruns() {
            let note = Note::Overrun { launch: self.record.clone(), overrun };
            if occasion == Occasion::Exit { thread.note(&note) } else { thread.await_note(&note) }
        }
    }

    /// The program has waited for the kernel at most, and may be about to end.
    fn await_reads(&self, next: Next) {
        if let Some(queue) = self.read.get(next, Function::GetEventInfo, cl::EVENT_COMMAND_QUEUE) {
            // SAFETY: a queue lasts while it has commands.
            unsafe { next.own_call(Function::Flush, &mut [queue]) };
        }
        let start = Instant::now();
        while self.read.progress(next) == Progress::Pending && start.elapsed() < READ_LIMIT {
            thread::sleep(POLL_INTERVAL);
        }
    }
}

impl Watched for Launch {
    fn list() -> &'static Watchlist<Self> {
        static LIST: Watchlist<Launch> = Watchlist::new();
        &LIST
    }

    fn holds(&self, handle: u64) -> bool {
        handle == self.kernel || handle == self.run.handle()
    }

    fn has_ended(&self, next: Next, occasion: Occasion) -> bool {
        let is_pending = |event: &Event| event.progress(next) == Progress::Pending;
        if occasion != Occasion::Routine && is_pending(&self.read) && !is_pending(&self.run) {
            self.await_reads(next);
        }
        !is_pending(&self.read)
    }

    fn conclude(ended: impl Iterator<Item = Self>, next: Next, occasion: Occasion) {
        for launch in ended {
            if launch.read.progress(next) != Progress::Failed {
                launch.report(occasion);
            }
            if occasion != Occasion::Exit {
                launch.run.release(next);
                launch.read.release(next);
                // SAFETY: the reference is ours.
                unsafe { next.own_call(Function::ReleaseKernel, &mut [launch.kernel]) };
            }
        }
    }
}
