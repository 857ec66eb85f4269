//! Fills the padding before a kernel and reads it back after, on the kernel's own queue.
//!
//! Nothing here blocks the launch, which may be waiting for a user event or come from a callback.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::guard::{Overrun, PaddingWritten};
use clscope_protocol::{CallResult, Id};
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::padding::{self, PADDING};
use super::view::View;
use crate::call::args::{EnqueueReadBuffer, EnqueueWriteBuffer};
use crate::call::{Call, ClResult, Event, HostPtr, Kernel, List, Mem, Object, Out, Queue};
use crate::chain::{Next, Owned};
use crate::channel::Thread;
use crate::objects::{self, State};
use crate::pending::{self, Command, Occasion, PendingCommands, Progress};
use crate::tracking::{Held, kernel_arguments, record};

/// The state of a kernel whose buffers are not to be looked at, since another feature does that.
#[derive(Clone, Copy)]
pub(crate) struct Exempt;

impl State for Exempt {}

/// One padded buffer of a launch, and the arguments that lead into it.
struct Target {
    outer: Mem,
    size: u64,
    arguments: Vec<u32>,
    /// The object in the first of those, and where it starts in the buffer.
    object: Option<Id>,
    origin: u64,
}

impl Target {
    fn all(views: &[(u32, Arc<View>)]) -> Vec<Self> {
        let mut targets: Vec<Self> = Vec::new();
        for (index, view) in views {
            let outer = view.padded.for_transfers();
            match targets.iter_mut().find(|target| target.outer == outer) {
                Some(target) => target.arguments.push(*index),
                None => targets.push(Self {
                    outer,
                    size: view.padded.size,
                    arguments: vec![*index],
                    object: objects::identify(view.handle.address()).id,
                    origin: view.origin,
                }),
            }
        }
        targets
    }

    /// Where each padding starts in the outer buffer.
    fn offsets(&self) -> [u64; 2] {
        [0, PADDING + self.size]
    }

    /// What has changed in both paddings of the `nth` target of a launch.
    fn overruns(&self, nth: usize, paddings: &[u8]) -> impl Iterator<Item = Overrun> {
        paddings.chunks(padding::BYTES).zip(self.offsets()).filter_map(move |(contents, start)| {
            let damage = padding::damage(contents, nth)?;
            Some(Overrun {
                arguments: self.arguments.clone(),
                object: self.object,
                origin: self.origin,
                buffer_size: self.size,
                offset: (start + damage.start as u64) as i64 - PADDING as i64,
                length: damage.len() as u64,
                reaches_edge: if start == 0 {
                    damage.start == 0
                } else {
                    damage.end == padding::BYTES
                },
            })
        })
    }
}

/// The state of a pending launch's event: the last read of its padding. On another queue, or one
/// that is out of order, a new fill could wipe out what that is to find unless it waits for it.
struct LastRead(Owned<Event>);

impl State for LastRead {}

/// A kernel whose buffers' padding is on its way to the host.
pub(super) struct Launch {
    /// Held so that the supervisor can ask for the names of its arguments.
    _kernel: Option<Held<Kernel>>,
    record: Vec<u64>,
    targets: Vec<Target>,
    /// Both paddings of each target in turn. The driver writes them until `read` has ended.
    paddings: Vec<u8>,
    run: Held<Event>,
    read: Arc<LastRead>,
}

/// Launches a kernel that has padded buffers among its arguments.
pub(super) fn enqueue(call: &mut Call, next: Next) -> Option<CallResult> {
    let (queue, kernel) = (call.arg(Param::command_queue), call.arg(Param::kernel));
    let (thread, views) = (Thread::unless_stopped()?, checked_views(kernel)?);
    let targets = Target::all(&views);
    let waits = call.wait_list()?;

    let earlier_reads: Vec<Arc<LastRead>> =
        waits.iter().copied().filter_map(objects::get).collect();
    let after = waits.iter().copied().chain(earlier_reads.iter().map(|read| read.0.handle()));
    let filled = fill(queue, &targets, &Vec::from_iter(after), next).ok()?;
    let record = record::before_call(call, thread);
    let (result, run) =
        call.with_more_waits([filled.handle()], |call| pending::call_for_event(call, next));

    if let Some(run) = run
        && let Ok((paddings, read)) = read_back(queue, &targets, run.handle(), next)
    {
        let (_kernel, read) = (Held::retain(kernel, next).ok(), Arc::new(LastRead(read)));
        objects::insert(run.handle(), Arc::clone(&read));
        Launch::pending().add(
            queue,
            Launch { _kernel, record, targets, paddings, run, read },
            next,
        );
    }
    Some(result)
}

/// The arguments whose padding is to be checked, by index, if there are any.
fn checked_views(kernel: Kernel) -> Option<Vec<(u32, Arc<View>)>> {
    objects::get::<Exempt>(kernel).is_none().then_some(())?;
    let handles = kernel_arguments::handles(kernel);
    let views = handles.into_iter().filter_map(|(index, handle)| Some((index, View::of(handle)?)));
    let checked: Vec<_> = views
        .filter(|(_, view)| !view.is_isolated && view.padded.is_checked.load(Relaxed))
        .collect();
    (!checked.is_empty()).then_some(checked)
}

/// Has `transfer` enqueue a command for each padding, each of which waits for the one before.
/// It gets the target's index, the outer buffer and the offset. Returns the last event.
fn for_each_padding(
    targets: &[Target],
    first_waits: &[Event],
    next: Next,
    mut transfer: impl FnMut((usize, Mem, u64), List<Event>, Out<Event>) -> ClResult<()>,
) -> ClResult<Owned<Event>> {
    let mut last: Option<Owned<Event>> = None;
    for (nth, target) in targets.iter().enumerate() {
        for offset in target.offsets() {
            let (previous, mut event) = (last.as_ref().map(|it| [it.handle()]), Event::default());
            let waits = previous.as_ref().map_or(first_waits, |previous| previous);
            transfer((nth, target.outer, offset), waits.into(), Out::from(&mut event))?;
            last = Some(next.own(event));
        }
    }
    last.ok_or(cl::INVALID_VALUE)
}

fn fill(queue: Queue, targets: &[Target], after: &[Event], next: Next) -> ClResult<Owned<Event>> {
    for_each_padding(targets, after, next, |(nth, buffer, offset), event_wait_list, event| {
        next.invoke(EnqueueWriteBuffer {
            command_queue: queue,
            buffer,
            blocking_write: 0,
            offset,
            size: PADDING,
            // SAFETY: the pattern is static, and as long as a padding.
            ptr: unsafe { HostPtr::new(padding::pattern(nth).as_ptr() as u64) },
            event_wait_list,
            event,
        })
    })
}

/// Returns the memory that the paddings are being read into, which must outlast the event.
fn read_back(
    queue: Queue,
    targets: &[Target],
    run: Event,
    next: Next,
) -> ClResult<(Vec<u8>, Owned<Event>)> {
    // It is leaked if a read is refused, since earlier ones may be under way.
    let mut paddings = mem::ManuallyDrop::new(vec![0; targets.len() * 2 * padding::BYTES]);
    let mut rooms = paddings.chunks_mut(padding::BYTES);
    let last =
        for_each_padding(targets, &[run], next, |(_, buffer, offset), event_wait_list, event| {
            let room = rooms.next().expect("there is room for each padding");
            next.invoke(EnqueueReadBuffer {
                command_queue: queue,
                buffer,
                blocking_read: 0,
                offset,
                size: PADDING,
                // SAFETY: the launch keeps `paddings` until the last read has ended.
                ptr: unsafe { HostPtr::new(room.as_mut_ptr() as u64) },
                event_wait_list,
                event,
            })
        })?;
    Ok((mem::ManuallyDrop::into_inner(paddings), last))
}

impl Drop for Launch {
    fn drop(&mut self) {
        // The program may keep its event, but the read would keep the queue and context alive.
        objects::remove::<Arc<LastRead>>(self.run.handle());
    }
}

impl Command for Launch {
    fn pending() -> &'static PendingCommands<Self> {
        static PENDING: PendingCommands<Launch> = PendingCommands::new();
        &PENDING
    }

    fn has_ended(&self, next: Next, occasion: Occasion) -> bool {
        pending::has_been_read(self.run.handle(), self.read.0.handle(), next, occasion)
    }

    fn report(ended: &[Self], next: Next, occasion: Occasion) {
        let was_read = |it: &&Self| Progress::of(it.read.0.handle(), next) != Progress::Failed;
        for launch in ended.iter().filter(was_read) {
            let targets = launch.targets.iter().zip(launch.paddings.chunks(2 * padding::BYTES));
            for overrun in targets.enumerate().flat_map(|(nth, (it, both))| it.overruns(nth, both))
            {
                occasion.send(&PaddingWritten { launch: launch.record.clone(), overrun }, next);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Mem, Target, padding};

    #[test]
    fn an_overrun_s_offset_counts_from_the_buffer_s_start() {
        let target = Target {
            outer: Mem::default(),
            size: 100,
            arguments: vec![2],
            object: None,
            origin: 0,
        };
        let found = |paddings: &[u8]| -> Vec<_> {
            target.overruns(1, paddings).map(|it| (it.offset, it.length, it.reaches_edge)).collect()
        };
        let mut paddings = padding::pattern(1).repeat(2);
        assert_eq!(found(&paddings), []);
        paddings[padding::BYTES - 12..][..4].fill(0);
        paddings[padding::BYTES + 8..].fill(0);
        assert_eq!(found(&paddings), [(-12, 4, false), (108, 4088, true)]);
    }
}
