//! The parent's side of one child: starts it, follows it, and says what became of it.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clscope_snapshot::Snapshot;
use clscope_snapshot::clinfo::Trials;
use serde::de::DeserializeOwned;

use super::event::{Event, KernelCheck};
use super::mishap::{Ending, Mishap, Place, Refusal};
use super::request::{Order, Scope};
use super::{CHILD_MARKER, child};
use crate::os::child::Child;
use crate::os::discovery::selecting_only;

/// No event is longer. A driver that writes to the channel must not fill our memory.
const LONGEST_EVENT: u64 = 64 << 20;
/// The shortest wait is the time limit halved this often.
const MOST_HALVINGS: usize = 4;
/// `doctor` compiles without a cache, and must not call that a hang under a short time limit.
const TIME_TO_COMPILE: Duration = Duration::from_secs(20);

/// What holds for all children of one command.
#[derive(Clone)]
pub(crate) struct Terms {
    /// How long one call may take.
    pub(crate) limit: Duration,
    pub(crate) variables: Vec<(&'static str, OsString)>,
}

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
    pub(crate) refusals: Vec<(OsString, Refusal)>,
    pub(crate) kernels: Vec<(Place, KernelCheck)>,
    pub(crate) mapped_libraries: Vec<PathBuf>,
    /// One for each child that was lost.
    pub(crate) mishaps: Vec<Mishap>,
    /// The end of what drivers printed.
    pub(crate) output: String,
    pub(super) trials: Trials,
    pub(super) is_complete: bool,
}

impl Session {
    /// Runs one child.
    pub(super) fn run(order: &Order, terms: &Terms) -> Result<Self> {
        let child = start(order, terms).context("cannot start a process to ask the drivers")?;
        let mut child = BufReader::new(child);
        let mut session = Self { mishaps: order.avoid.clone(), ..Self::default() };
        let mishap = session.follow(&mut child, order, terms.limit).err();
        let child = child.get_mut();
        child.kill();
        if mishap.is_some() {
            child.wait_briefly();
        }
        session.output = child.output();
        session.is_complete = mishap.is_none();
        session.mishaps.extend(mishap);
        Ok(session)
    }

    /// Starts again, without the calls that were fatal, for as long as that gets further.
    pub(super) fn resume(mut self, order: &Order, terms: &Terms) -> Result<Self> {
        while !self.is_complete {
            let Some((last, earlier)) = self.mishaps.split_last() else { break };
            let is_repeat = earlier.iter().any(|it| it.place == last.place && it.call == last.call);
            if is_repeat {
                self.mishaps.pop();
            }
            if is_repeat || self.mishaps.last().is_some_and(|last| last.place.platform.is_none()) {
                break;
            }
            let next = Self::run(&Order { avoid: self.mishaps, ..order.clone() }, terms)?;
            let output = if self.output.contains(&next.output) {
                self.output
            } else {
                self.output + &next.output
            };
            self = Self { output, ..next };
        }
        Ok(self)
    }

    pub(crate) fn refusal(&self, library: &OsStr) -> Option<&Refusal> {
        self.refusals.iter().find(|(refused, _)| refused == library).map(|(_, refusal)| refusal)
    }

    /// The library of the platform with this index.
    pub(crate) fn owner(&self, platform: usize) -> Option<&OsStr> {
        self.owners.as_ref()?.get(platform)?.as_deref()
    }

    /// What became of the kernel on the device with these indexes.
    pub(crate) fn kernel(&self, platform: usize, device: usize) -> Option<&KernelCheck> {
        let place = Place { platform: Some(platform), device: Some(device) };
        self.kernels.iter().find(|(tried, _)| *tried == place).map(|(_, check)| check)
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
        child: &mut BufReader<Child>,
        order: &Order,
        limit: Duration,
    ) -> Result<(), Mishap> {
        let (mut call, mut wait) = (String::from("start-up"), limit);
        let mut place = Place::default();
        let ending = loop {
            match receive(child, wait) {
                Ok(Event::Done) => return Ok(()),
                Ok(Event::Calling(next)) => {
                    (call, place) = (next, Place::after(&self.snapshot));
                    wait = patience(order, &call, place, limit);
                    child.get_mut().set_deadline(Instant::now() + wait);
                }
                Ok(event) => self.record(event),
                Err(ending) => break ending,
            }
        };
        Err(Mishap { ending, call, place })
    }

    fn record(&mut self, event: Event) {
        match event {
            Event::LoaderFile(file) => self.loader_file = Some(file.into()),
            Event::Registered(libraries) => self.registered = Some(libraries),
            Event::Owners(owners) => self.owners = Some(owners),
            Event::Refused(library, refusal) => self.refusals.push((library, refusal)),
            Event::Kernel(check) => self.kernels.push((Place::after(&self.snapshot), check)),
            Event::Mapped(paths) => {
                self.mapped_libraries = paths.into_iter().map(Into::into).collect();
            }
            Event::Trials(trials) => self.trials = trials,
            event => drop(event.apply(&mut self.snapshot)),
        }
    }
}

/// The child's next line of JSON, or how it ended. `wait` is the time that it was given.
pub(crate) fn receive<T: DeserializeOwned>(
    child: &mut BufReader<Child>,
    wait: Duration,
) -> Result<T, Ending> {
    let mut line = Vec::new();
    let read = child.take(LONGEST_EVENT).read_until(b'\n', &mut line);
    match read.and_then(|_| Ok(serde_json::from_slice(&line)?)) {
        Ok(event) => Ok(event),
        Err(error) if error.kind() == io::ErrorKind::TimedOut => Err(Ending::TimedOut(wait)),
        Err(_) => Err(child.get_mut().wait_briefly().map_or(Ending::Garbled, Into::into)),
    }
}

fn start(order: &Order, terms: &Terms) -> io::Result<Child> {
    let answer = |channel| child::answer(order.clone(), channel);
    if order.alone.is_none()
        && terms.variables.is_empty()
        && let Some(child) = Child::fork(terms.limit, answer)?
    {
        return Ok(child);
    }
    let mut command = Command::new(std::env::current_exe()?);
    command.args([CHILD_MARKER, &serde_json::to_string(order)?]);
    command.envs(terms.variables.iter().cloned());
    command.envs(order.alone.iter().flat_map(|library| selecting_only(library)));
    Child::spawn(command, terms.limit)
}

/// How long to wait for a call. The first child has had one time limit, so the waits of those
/// after it shrink to add up to one more: by half with each hang, and from the start for queries,
/// which take microseconds.
fn patience(order: &Order, call: &str, place: Place, limit: Duration) -> Duration {
    if place.platform.is_none() {
        return limit;
    }
    let compiles = ["clBuildProgram", "clEnqueueNDRangeKernel"].contains(&call);
    if compiles && order.request.scope == Scope::Health {
        return limit.max(TIME_TO_COMPILE);
    }
    let hangs = order.avoid.iter().filter(|mishap| mishap.is_hang()).count();
    let is_later_query = order.alone.is_some() && call.contains("Info(");
    limit / (1 << (hangs + usize::from(is_later_query)).min(MOST_HALVINGS))
}
