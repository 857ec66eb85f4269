//! The buffers that hold a launch's report and cells. They are kept on their queue for reuse.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clscope_spec::cl;

use super::own_buffer::OwnBuffer;
use crate::call::{ClResult, Context, Queue};
use crate::chain::Next;
use crate::objects::{self, State};

/// How many of a device's largest allocations the launches of one queue may hold at once.
const MOST_IN_FLIGHT: u64 = 2;

pub(super) struct Arena {
    pub(super) buffer: OwnBuffer,
    words: u64,
    /// How many launches have had it, and how many had when its report was last seen to be empty.
    uses: AtomicU64,
    empty_after: AtomicU64,
}

impl Arena {
    /// Counts a launch. Returns its number, and whether it finds the report empty.
    pub(super) fn begin_use(&self) -> (u64, bool) {
        let earlier = self.uses.fetch_add(1, Relaxed);
        (earlier + 1, earlier > 0 && self.empty_after.load(Relaxed) == earlier)
    }

    /// The launch with this number has left the report empty.
    pub(super) fn end_use_without_report(&self, number: u64) {
        self.empty_after.fetch_max(number, Relaxed);
    }
}

/// What a launch needs to know of its queue.
#[derive(Clone, Copy)]
pub(super) struct QueueFacts {
    context: Context,
    pub(super) is_in_order: bool,
    /// Its context has other devices too.
    pub(super) has_other_devices: bool,
    most_words: u64,
}

/// A pending launch holds a clone of its arena.
#[derive(Default)]
struct Arenas(Vec<Arc<Arena>>);

impl State for QueueFacts {}
impl State for Arenas {}

impl QueueFacts {
    pub(super) fn of(queue: Queue, next: Next) -> ClResult<Self> {
        let driver = next.driver();
        // `clSetCommandQueueProperty` may have changed this since the last launch.
        let is_in_order = driver.is_in_order(queue)?;
        if let Some(known) = objects::get::<Self>(queue) {
            return Ok(Self { is_in_order, ..known });
        }
        let (context, device) = driver.context_and_device(queue)?;
        let most_words = driver.query(device, cl::DEVICE_MAX_MEM_ALLOC_SIZE).number()? / 8;
        let facts = Self {
            context,
            is_in_order,
            has_other_devices: driver.devices(context)?.len() > 1,
            most_words,
        };
        objects::insert(queue, facts);
        Ok(facts)
    }
}

/// An arena that no other thread can take until this is dropped.
pub(super) struct ReservedArena {
    queue: Queue,
    pub(super) arena: Arc<Arena>,
}

impl ReservedArena {
    /// On a queue that is in order, a launch's report has been read before the next launch begins,
    /// so one arena serves all.
    pub(super) fn new(queue: Queue, facts: QueueFacts, words: u64, next: Next) -> ClResult<Self> {
        let (free, in_flight) = objects::with_default(queue, |Arenas(all): &mut Arenas| {
            let is_free = |arena: &Arc<Arena>| facts.is_in_order || Arc::strong_count(arena) == 1;
            let fitting = all.iter().position(|arena| is_free(arena) && arena.words >= words);
            let free =
                fitting.or_else(|| all.iter().position(is_free)).map(|at| all.swap_remove(at));
            (free, all.iter().map(|arena| arena.words).sum::<u64>())
        });
        let mut reserved = free.map(|arena| Self { queue, arena });
        if let Some(fitting) = reserved.take_if(|it| it.arena.words >= words) {
            return Ok(fitting);
        }
        if words > facts.most_words || in_flight + words > MOST_IN_FLIGHT * facts.most_words {
            return Err(cl::MEM_OBJECT_ALLOCATION_FAILURE);
        }
        let buffer = OwnBuffer::empty(facts.context, 8 * words, next)?;
        let arena = Arc::new(Arena { buffer, words, uses: 0.into(), empty_after: 0.into() });
        // One that is too small gives way to it.
        Ok(match reserved {
            Some(mut small) => {
                drop(mem::replace(&mut small.arena, arena));
                small
            }
            None => Self { queue, arena },
        })
    }

    /// Releases an arena for which the device has turned out to have no room.
    pub(super) fn discard(self) {
        let (queue, arena) = (self.queue, Arc::clone(&self.arena));
        drop(self);
        objects::with(queue, |Arenas(all): &mut Arenas| {
            all.retain(|other| !Arc::ptr_eq(other, &arena))
        });
    }
}

impl Drop for ReservedArena {
    fn drop(&mut self) {
        objects::with_default(self.queue, |Arenas(all): &mut Arenas| {
            all.push(Arc::clone(&self.arena))
        });
    }
}
