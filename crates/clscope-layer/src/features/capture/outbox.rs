//! The steps of one launch, which go to the supervisor in order as their reads end.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use clscope_protocol::capture::{Delivery, Launch, Step};
use clscope_spec::ErrorCode;
use clscope_spec::text::bytes;

use super::reads::{self, Area, Read};
use super::waiting;
use crate::call::args::Flush;
use crate::call::{Event, Queue};
use crate::chain::{Next, Owned};
use crate::pending::{self, Command, Occasion, PendingCommands, Progress};
use crate::sys::lock;
use crate::tracking::Held;

/// So many bytes are read before they are delivered.
const WINDOW: u64 = 16 << 20;
/// The most host memory for all reads, which only launches that cannot wait come near.
const MOST_IN_USE: u64 = 1 << 30;

/// The supervisor takes no more.
static HAS_ENDED: AtomicBool = AtomicBool::new(false);
/// The reads that are still to come after a kernel, by its event.
static READS_AFTER: Mutex<BTreeMap<Event, Vec<Arc<Owned<Event>>>>> = Mutex::new(BTreeMap::new());

pub(super) fn has_capture_ended() -> bool {
    HAS_ENDED.load(Relaxed)
}

/// A command that waits for these events must also wait for the reads of their kernels' outputs.
pub(super) fn reads_after(events: &[Event]) -> Vec<Arc<Owned<Event>>> {
    let all = lock(&READS_AFTER);
    events.iter().filter_map(|event| all.get(event)).flatten().cloned().collect()
}

enum Item {
    Ready(Step),
    /// With the position of its memory.
    Read(usize, Read),
}

pub(super) struct Outbox {
    serial: u64,
    queue: Queue,
    items: VecDeque<Item>,
    may_wait: bool,
    /// Why nothing more is read.
    failure: Option<String>,
    next: Next,
}

impl Outbox {
    pub(super) fn new(launch: Launch, queue: Queue, may_wait: bool, next: Next) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let (serial, items) =
            (SERIAL.fetch_add(1, Relaxed), [Item::Ready(Step::Begin(launch.into()))]);
        Self { serial, queue, items: items.into(), may_wait, failure: None, next }
    }

    pub(super) fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
    }

    /// Reads all `areas` after `waits`, adds `last`, and delivers as much as it may wait for.
    pub(super) fn read(&mut self, areas: &[(usize, Area)], waits: &[Event], last: Step) {
        let mut undelivered = 0;
        for &(memory, area) in areas {
            if reads::bytes_in_use() + area.size > MOST_IN_USE {
                let most = bytes(MOST_IN_USE);
                self.fail(format!("{most} of data was held up by a user event or a callback"));
            }
            if self.failure.is_some() || has_capture_ended() {
                break;
            }
            match Read::enqueue(area, self.queue, waits, self.next) {
                Ok(read) => self.items.push_back(Item::Read(memory, read)),
                Err(code) => {
                    self.fail(format!("its memory cannot be read: {}", ErrorCode::from_raw(code)))
                }
            }
            undelivered += area.size;
            if undelivered >= WINDOW {
                undelivered = 0;
                self.wait_and_deliver();
            }
        }
        self.items.push_back(Item::Ready(last));
        self.wait_and_deliver();
    }

    fn reads(&self) -> impl Iterator<Item = &Read> {
        self.items.iter().filter_map(|item| match item {
            Item::Read(_, read) => Some(read),
            Item::Ready(_) => None,
        })
    }

    /// The events of the reads that have not been delivered.
    pub(super) fn events(&self) -> Vec<Arc<Owned<Event>>> {
        self.reads().map(|read| Arc::clone(&read.event)).collect()
    }

    fn wait_and_deliver(&mut self) {
        let _ = self.next.invoke(Flush { command_queue: self.queue });
        let has_ended = |read: &Read| waiting::wait_until(|| read.progress() != Progress::Pending);
        self.may_wait = self.may_wait && self.reads().all(has_ended);
        self.deliver(drop);
    }

    /// Delivers the steps before the first read that has not ended. `dispose` gets the reads.
    fn deliver(&mut self, dispose: fn(Vec<Read>)) {
        loop {
            let (steps, reads) = self.take_window();
            let is_last = steps.is_empty();
            if !is_last && self.next.ask(&Delivery { serial: self.serial, steps }) != Some(true) {
                HAS_ENDED.store(true, Relaxed);
            }
            dispose(reads);
            if is_last {
                return;
            }
        }
    }

    fn take_window(&mut self) -> (Vec<Step>, Vec<Read>) {
        let (mut steps, mut reads, mut size) = (Vec::new(), Vec::new(), 0);
        while size < WINDOW
            && let Some(item) = self.items.pop_front()
        {
            match (item, self.failure.clone()) {
                (Item::Read(memory, read), _) if read.progress() == Progress::Pending => {
                    self.items.push_front(Item::Read(memory, read));
                    break;
                }
                (Item::Read(memory, read), failure) => {
                    if read.progress() == Progress::Failed {
                        self.fail("it, or a command before it, has ended with an error".into());
                    } else if failure.is_none() {
                        steps.push(read.to_step(memory));
                        size += read.size;
                    }
                    reads.push(read);
                }
                (Item::Ready(Step::InputsEnd), Some(_)) => {}
                (Item::Ready(Step::Complete), Some(reason)) => steps.push(Step::Failed(reason)),
                (Item::Ready(step), _) => steps.push(step),
            }
        }
        (steps, reads)
    }

    /// Leaves what could not be waited for to later calls. `kernel` is the launch's event.
    pub(super) fn close(self, kernel: Option<Held<Event>>) {
        if !self.items.is_empty() {
            let (queue, next) = (self.queue, self.next);
            if let Some(kernel) = &kernel {
                lock(&READS_AFTER).insert(kernel.handle(), self.events());
            }
            Deferred::pending().add(queue, Deferred { outbox: self.into(), kernel }, next);
        }
    }
}

/// A launch whose reads had not ended when its call returned.
pub(super) struct Deferred {
    outbox: RefCell<Outbox>,
    /// None if the driver has refused it.
    kernel: Option<Held<Event>>,
}

impl Command for Deferred {
    fn pending() -> &'static PendingCommands<Self> {
        static PENDING: PendingCommands<Deferred> = PendingCommands::new();
        &PENDING
    }

    fn has_ended(&self, next: Next, occasion: Occasion) -> bool {
        self.outbox.borrow().reads().all(|read| {
            let read = read.event.handle();
            pending::has_been_read(
                self.kernel.as_ref().map_or(read, Held::handle),
                read,
                next,
                occasion,
            )
        })
    }

    fn report(ended: &[Self], next: Next, occasion: Occasion) {
        for launch in ended {
            // After `clFinish`, rusticl 22 may not have marked a read as complete yet.
            launch.has_ended(next, occasion);
            let dispose = if occasion == Occasion::Exit { mem::forget } else { drop };
            launch.outbox.borrow_mut().deliver(dispose);
        }
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        // Releasing the events calls the driver, so the lock is given up first.
        let reads = self.kernel.as_ref().and_then(|it| lock(&READS_AFTER).remove(&it.handle()));
        drop(reads);
    }
}
