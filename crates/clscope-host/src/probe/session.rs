//! The parent's side of one child: starts it, follows it, and records how it ended.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clscope_snapshot::Snapshot;
use clscope_snapshot::clinfo::Trials;

use super::event::{Event, KernelCheck};
use super::failure::{DriverFailure, LoadFailure, Position};
use super::request::{ProbeTask, Scope};
use crate::os::discovery::selecting_only;
use crate::worker::{Worker, WorkerOptions};

/// The shortest wait is the time limit halved this often.
const MOST_HALVINGS: usize = 4;
/// `doctor` compiles without a cache, and must not call that a hang under a short time limit.
const TIME_TO_COMPILE: Duration = Duration::from_secs(20);

/// What a child said. After a restart, what the last one said.
#[derive(Debug, Default)]
pub(crate) struct Session {
    pub(crate) snapshot: Snapshot,
    /// The file behind the loader's name.
    pub(crate) loader_file: Option<PathBuf>,
    /// The libraries that the loader tries. `None` for a loader whose rules are not known.
    pub(crate) registered: Option<Vec<OsString>>,
    /// For each of the loader's platforms, its library where that could be told.
    pub(crate) owners: Option<Vec<Option<OsString>>>,
    pub(crate) load_failures: Vec<(OsString, LoadFailure)>,
    pub(crate) kernels: Vec<(Position, KernelCheck)>,
    pub(crate) mapped_libraries: Vec<PathBuf>,
    /// One for each child that crashed, exited or hung.
    pub(crate) failures: Vec<DriverFailure>,
    /// The end of what drivers printed.
    pub(crate) output: String,
    pub(super) trials: Trials,
    pub(super) is_complete: bool,
}

impl Session {
    /// Runs one child.
    pub(super) fn run(task: &ProbeTask, options: &WorkerOptions) -> Result<Self> {
        let selection = task.alone.iter().flat_map(|library| selecting_only(library));
        let mut worker = Worker::start(task, &options.clone().with(selection))?;
        let mut session = Self { failures: task.avoid.clone(), ..Self::default() };
        let failure = session.follow(&mut worker, task, options.limit).err();
        session.output = worker.stop();
        session.is_complete = failure.is_none();
        session.failures.extend(failure);
        Ok(session)
    }

    /// Starts again, without the calls that were fatal, for as long as that gets further.
    pub(super) fn resume(mut self, task: &ProbeTask, options: &WorkerOptions) -> Result<Self> {
        while !self.is_complete {
            let Some((last, earlier)) = self.failures.split_last() else { break };
            let is_repeat =
                earlier.iter().any(|it| it.position == last.position && it.call == last.call);
            if is_repeat {
                self.failures.pop();
            }
            if is_repeat
                || self.failures.last().is_some_and(|last| last.position.platform.is_none())
            {
                break;
            }
            let next = Self::run(&ProbeTask { avoid: self.failures, ..task.clone() }, options)?;
            let output = if self.output.contains(&next.output) {
                self.output
            } else {
                self.output + &next.output
            };
            self = Self { output, ..next };
        }
        Ok(self)
    }

    pub(crate) fn load_failure(&self, library: &OsStr) -> Option<&LoadFailure> {
        self.load_failures
            .iter()
            .find(|(refused, _)| refused == library)
            .map(|(_, load_failure)| load_failure)
    }

    /// The library of the platform with this index.
    pub(crate) fn owner(&self, platform: usize) -> Option<&OsStr> {
        self.owners.as_ref()?.get(platform)?.as_deref()
    }

    /// The result of the small kernel on the device with these indexes.
    pub(crate) fn kernel(&self, platform: usize, device: usize) -> Option<&KernelCheck> {
        let position = Position { platform: Some(platform), device: Some(device) };
        self.kernels.iter().find(|(tried, _)| *tried == position).map(|(_, check)| check)
    }

    /// The indexes of the platforms of `library`.
    pub(super) fn owned_by(&self, library: &OsStr) -> impl Iterator<Item = usize> {
        let count = self.owners.as_ref().map_or(0, Vec::len);
        (0..count).filter(move |&index| self.owner(index) == Some(library))
    }

    /// Whether the child got to the end of the platform with this index.
    pub(super) fn has_finished(&self, platform: usize) -> bool {
        self.is_complete || platform + 1 < self.snapshot.platforms.len()
    }

    fn follow(
        &mut self,
        worker: &mut Worker<ProbeTask>,
        task: &ProbeTask,
        limit: Duration,
    ) -> Result<(), DriverFailure> {
        let mut call = String::from("start-up");
        let mut position = Position::default();
        let ending = loop {
            match worker.receive() {
                Ok(Event::Done) => return Ok(()),
                Ok(Event::Calling(next)) => {
                    (call, position) = (next, Position::after(&self.snapshot));
                    worker.allow(time_limit(task, &call, position, limit));
                }
                Ok(event) => self.record(event),
                Err(ending) => break ending,
            }
        };
        Err(DriverFailure { ending, call, position })
    }

    fn record(&mut self, event: Event) {
        match event {
            Event::LoaderFile(file) => self.loader_file = Some(file.into()),
            Event::Registered(libraries) => self.registered = Some(libraries),
            Event::Owners(owners) => self.owners = Some(owners),
            Event::Refused(library, load_failure) => {
                self.load_failures.push((library, load_failure))
            }
            Event::Kernel(check) => self.kernels.push((Position::after(&self.snapshot), check)),
            Event::Mapped(paths) => {
                self.mapped_libraries = paths.into_iter().map(Into::into).collect();
            }
            Event::Trials(trials) => self.trials = trials,
            event => drop(event.apply(&mut self.snapshot)),
        }
    }
}

/// How long to wait for a call. The first child has had one time limit, so the waits of those
/// after it shrink to add up to one more: by half with each hang, and from the start for queries,
/// which take microseconds.
fn time_limit(task: &ProbeTask, call: &str, position: Position, limit: Duration) -> Duration {
    if position.platform.is_none() {
        return limit;
    }
    let compiles = ["clBuildProgram", "clEnqueueNDRangeKernel"].contains(&call);
    if compiles && task.request.scope == Scope::Health {
        return limit.max(TIME_TO_COMPILE);
    }
    let hangs = task.avoid.iter().filter(|failure| failure.is_hang()).count();
    let is_later_query = task.alone.is_some() && call.contains("Info(");
    limit / (1 << (hangs + usize::from(is_later_query)).min(MOST_HALVINGS))
}
