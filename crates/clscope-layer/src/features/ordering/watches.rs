//! The host memory that should not change for now, and the notices that have yet to be sent.
//!
//! A source is compared just before the program could learn that its transfer has ended. Whether it
//! had learnt that already is for the supervisor to say, so notices keep their order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use clscope_protocol::ordering::{MOST_WATCHES, Notice};
use clscope_protocol::{Id, Region};
use clscope_spec::function::Function;

use super::fingerprint;
use crate::channel;
use crate::sys::lock;

/// A source whose queue is not waited for is compared at so many other waits, which bounds its cost.
const MOST_COMPARISONS: u8 = 4;

pub(super) static WATCHES: Watches = Watches {
    state: Mutex::new(State {
        sources: VecDeque::new(),
        mappings: VecDeque::new(),
        notices: Vec::new(),
        count: 0,
    }),
    has_notices: AtomicBool::new(false),
};

pub(super) struct Watches {
    /// Never locked during a call to the driver.
    state: Mutex<State>,
    has_notices: AtomicBool,
}

struct State {
    /// Of writes that do not block.
    sources: VecDeque<Watch>,
    /// Those for reading.
    mappings: VecDeque<Watch>,
    notices: Vec<Notice>,
    count: u64,
}

/// Where a command was enqueued.
#[derive(Clone, Copy)]
pub(super) struct Enqueued {
    pub(super) queue: Option<Id>,
    pub(super) event: Option<Id>,
}

struct Watch {
    number: u64,
    region: Region,
    command: Enqueued,
    /// A mapping has none until its command is known to have ended.
    fingerprint: Option<u64>,
    comparisons: u8,
}

impl Watch {
    /// Returns whether it has left a notice.
    fn compare(&self, notices: &mut Vec<Notice>) -> bool {
        let notice = self.fingerprint.and_then(|before| match fingerprint::of(&self.region) {
            Ok(now) => (now != before).then_some(Notice::Changed(self.number)),
            Err(error) => {
                (error.raw_os_error() == Some(libc::EFAULT)).then_some(Notice::Gone(self.number))
            }
        });
        notices.extend(notice);
        notice.is_some()
    }
}

impl State {
    fn watch(&mut self, region: Region, command: Enqueued, fingerprint: Option<u64>) -> Watch {
        self.count += 1;
        Watch { number: self.count, region, command, fingerprint, comparisons: 0 }
    }

    fn compare_sources(&mut self) {
        self.sources.retain_mut(|watch| {
            watch.comparisons += 1;
            !watch.compare(&mut self.notices) && watch.comparisons < MOST_COMPARISONS
        });
    }

    /// Stops comparing the sources of the commands that have ended, and begins with their mappings.
    fn end(&mut self, has_ended: impl Fn(&Watch) -> bool) {
        self.sources.retain(|watch| !has_ended(watch));
        for watch in self.mappings.iter_mut().filter(|watch| has_ended(watch)) {
            watch.fingerprint = fingerprint::of(&watch.region).ok();
            watch.command = Enqueued { queue: None, event: None };
        }
    }

    /// Compares some sources for the last time.
    fn drop_sources(&mut self, is_dropped: impl Fn(&Watch) -> bool) {
        self.sources.retain(|watch| {
            let is_dropped = is_dropped(watch);
            if is_dropped {
                watch.compare(&mut self.notices);
            }
            !is_dropped
        });
    }
}

impl Watches {
    fn with<T>(&self, work: impl FnOnce(&mut State) -> T) -> T {
        let mut state = lock(&self.state);
        let result = work(&mut state);
        // Only now, so that no thread passes while another has yet to send them.
        self.has_notices.store(!state.notices.is_empty(), Release);
        result
    }

    #[inline]
    pub(super) fn send_notices(&self) {
        if self.has_notices.load(Acquire) {
            self.with(|state| state.notices.drain(..).for_each(|notice| channel::send(&notice)));
        }
    }

    /// Returns the watch's number, unless the memory cannot be read.
    pub(super) fn add_source(&self, region: Region, command: Enqueued) -> Option<u64> {
        let fingerprint = fingerprint::of(&region).ok()?;
        self.with(|state| {
            if state.sources.len() == MOST_WATCHES {
                state.sources.pop_front()?.compare(&mut state.notices);
            }
            let watch = state.watch(region, command, Some(fingerprint));
            state.sources.push_back(watch);
            Some(state.count)
        })
    }

    /// Returns the watch's number. `pending` is its command, unless that has ended.
    pub(super) fn add_mapping(&self, region: Region, pending: Option<Enqueued>) -> u64 {
        let fingerprint = pending.is_none().then(|| fingerprint::of(&region).ok()).flatten();
        self.with(|state| {
            if state.mappings.len() == MOST_WATCHES {
                state.mappings.pop_front();
            }
            let command = pending.unwrap_or(Enqueued { queue: None, event: None });
            let watch = state.watch(region, command, fingerprint);
            state.mappings.push_back(watch);
            state.count
        })
    }

    /// A wait is about to begin. Returns the number of the latest watch.
    pub(super) fn begin_wait(&self) -> u64 {
        self.with(|state| {
            state.compare_sources();
            state.count
        })
    }

    /// The program is about to learn that this event's command has ended.
    pub(super) fn end_command(&self, event: Id) {
        self.with(|state| {
            state.compare_sources();
            state.end(|watch| watch.command.event == Some(event));
            state.notices.push(Notice::Ended(event));
        });
    }

    /// A call that names this queue and these events has waited with success. The watches after `latest`
    /// are of other threads' later commands.
    pub(super) fn end_wait(
        &self,
        latest: u64,
        function: Function,
        queue: Option<Id>,
        events: &[Id],
    ) {
        let finished = queue.filter(|_| function == Function::Finish);
        self.with(|state| {
            state.end(|&Watch { number, command, .. }| {
                command.event.is_some_and(|event| events.contains(&event))
                    || (finished.is_some() && command.queue == finished && number <= latest)
            });
        });
    }

    /// The driver is about to be given the right to write to this memory.
    pub(super) fn give_up(&self, region: &Region) {
        self.with(|state| {
            state.drop_sources(|watch| watch.region.is_near(region));
            state.mappings.retain(|watch| !watch.region.is_near(region));
        });
    }

    /// The program has been given the right to write to this memory.
    pub(super) fn give_up_mappings(&self, region: &Region) {
        self.with(|state| state.mappings.retain(|watch| !watch.region.is_near(region)));
    }

    /// A pointer is about to be unmapped. Any source may lie in that mapping.
    pub(super) fn unmap(&self, pointer: u64) {
        self.with(|state| {
            state.drop_sources(|watch| watch.region.span().start >= pointer);
            state.mappings.retain(|watch| {
                let is_unmapped = watch.region.span().start == pointer;
                if is_unmapped {
                    watch.compare(&mut state.notices);
                }
                !is_unmapped
            });
        });
    }
}
