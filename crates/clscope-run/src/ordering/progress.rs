//! Which launches have really ended, which the interposer tells under a time limit, or else by the
//! steps of a wait. It only serves to name a running kernel: the program knows none of it, so it
//! orders nothing.

use std::rc::Rc;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};

use super::command::{Commands, Enqueued, Launch};
use super::happens_before::Command;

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

/// How far a wait has got that waits for some launches one after another.
#[derive(Default)]
pub(super) struct Steps {
    ended: Vec<u64>,
    /// The launch that it is waiting for.
    current: Option<u64>,
    since: Option<Instant>,
}

impl Steps {
    pub(super) fn advance(&mut self, launch: Option<u64>) {
        self.ended.extend(self.current);
        (self.current, self.since) = (launch, Some(Instant::now()));
    }

    /// Keeps those of a wait's commands that may be holding it up. Returns how long they have done
    /// so, if it has taken a step.
    pub(super) fn narrow(&self, list: &mut Vec<Command>, commands: &Commands) -> Option<Duration> {
        let with_earlier = |numbers: &[u64]| {
            let is_meant = |launch: &Rc<Enqueued>| matches!(launch.progress.get(), Launch::Held(number) if numbers.contains(&number));
            let launches =
                list.iter().copied().filter(|&it| commands.get(it).is_some_and(is_meant));
            commands.upstream(launches).commands
        };
        let (ended, awaited) = (with_earlier(&self.ended), with_earlier(self.current.as_slice()));
        if !awaited.is_empty() {
            *list = awaited;
        }
        list.retain(|command| ended.binary_search(command).is_err());
        self.since.map(|since| since.elapsed())
    }
}

/// The first unfinished launch among some commands, with the time since it was enqueued or the last
/// one before it ended. Returns none unless all launches up to it are followed.
pub(super) fn running<'a>(commands: &[&'a Enqueued]) -> Option<(&'a Enqueued, Duration)> {
    let mut last_end = None;
    for launch in commands.iter().filter(|it| it.kernel.is_some()) {
        match launch.progress.get() {
            Launch::Unfollowed | Launch::Held(_) => return None,
            Launch::Ended(at) => last_end = last_end.max(Some(at)),
            Launch::Unfinished(at) => {
                return Some((launch, last_end.map_or(at, |end| at.max(end)).elapsed()));
            }
        }
    }
    None
}
