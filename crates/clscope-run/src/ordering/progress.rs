//! Which launches have really ended, which the interposer tells under a time limit. It only serves to
//! name a running kernel: the program knows none of it, so it orders nothing.

use std::rc::Rc;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};

use super::command::{Enqueued, Launch};

#[derive(Default)]
pub(super) struct Progress {
    unfinished: HashMap<u64, Rc<Enqueued>>,
    /// Those whose end has been heard of before their call.
    early: HashSet<u64>,
}

impl Progress {
    pub(super) fn follow(&mut self, number: u64, launch: &Rc<Enqueued>) {
        launch.progress.set(Launch::Unfinished(Instant::now()));
        self.unfinished.insert(number, Rc::clone(launch));
        if self.early.remove(&number) {
            self.end(number);
        }
    }

    pub(super) fn end(&mut self, number: u64) {
        match self.unfinished.remove(&number) {
            Some(launch) => launch.progress.set(Launch::Ended(Instant::now())),
            None => _ = self.early.insert(number),
        }
    }
}

/// The first unfinished launch among some commands, with the time since it was enqueued or the last
/// one before it ended. Returns none unless all launches up to it are followed.
pub(super) fn running<'a>(commands: &[&'a Enqueued]) -> Option<(&'a Enqueued, Duration)> {
    let mut last_end = None;
    for launch in commands.iter().filter(|it| it.kernel.is_some()) {
        match launch.progress.get() {
            Launch::Unfollowed => return None,
            Launch::Ended(at) => last_end = last_end.max(Some(at)),
            Launch::Unfinished(at) => {
                return Some((launch, last_end.map_or(at, |end| at.max(end)).elapsed()));
            }
        }
    }
    None
}
