//! The parent's side: follows one child after another until each check has a result.

use std::collections::BTreeSet;
use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clscope_snapshot::DeviceRef;

use super::suite::{Event, Name, Omission, Order, Outcome, Wrong};

use super::Terms;
use super::child::{CHILD_MARKER, Message, Task};
use crate::images::ImagesMode;
use crate::os::child::Child;
use crate::os::interruption::Hold;
use crate::os::process::private_folder;
use crate::progress::Progress;

use crate::probe::{self, Address, Ending};

/// How many time limits a step gets that runs a compiler.
const LIMITS_TO_COMPILE: u32 = 6;
/// After so many hangs in a row the device counts as stuck, and each further check would only wait.
const MOST_HANGS: usize = 3;

#[derive(Debug)]
pub(super) enum Status {
    Passed,
    /// It rests on a check that failed, or the device was given up on.
    Skipped,
    Failed(Failure),
}

#[derive(Debug)]
pub(super) enum Failure {
    Wrong(Wrong),
    /// A valid call failed. `output` is the compiler's, after a build.
    Refused {
        message: String,
        output: String,
    },
    /// The child did not come back. `output` is what the driver printed.
    Lost {
        ending: Ending,
        call: Option<String>,
        output: String,
    },
}

/// What became of the checks on one device.
#[derive(Default)]
pub(super) struct Session {
    pub(super) checks: Vec<(Name, Status)>,
    pub(super) omissions: Vec<Omission>,
    /// What kept a child from getting to its first check.
    pub(super) obstacle: Option<Failure>,
    /// Whether the device was given up on for hanging.
    pub(super) is_stuck: bool,
}

/// How far a child has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Building,
    Checking,
}

struct Supervisor<'a> {
    device: DeviceRef<'a>,
    terms: Terms,
    order: Order,
    session: Session,
    progress: Progress,
    /// The function that the current check has named last.
    call: Option<String>,
}

impl Session {
    /// Runs all checks, or `only` these.
    pub(super) fn run(
        device: DeviceRef,
        terms: Terms,
        only: Option<BTreeSet<Name>>,
    ) -> Result<Self> {
        let order = Order { full: terms.full, only, ..Order::default() };
        let progress = Progress::start(match terms.mode {
            ImagesMode::Native => format!("device {device}"),
            mode => format!("device {device}, --images {mode}"),
        });
        let mut supervisor =
            Supervisor { device, terms, order, session: Self::default(), progress, call: None };
        loop {
            supervisor.run_child()?;
            let Supervisor { session, order, .. } = &mut supervisor;
            let latest = session.checks[..order.done].last_chunk::<MOST_HANGS>();
            let is_over = order.done == session.checks.len() || session.obstacle.is_some();
            session.is_stuck = !is_over && latest.is_some_and(|it| it.iter().all(is_hang));
            if is_over || session.is_stuck {
                return Ok(supervisor.session);
            }
        }
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = (&Name, &Failure)> {
        self.checks.iter().filter_map(|(name, status)| match status {
            Status::Failed(failure) => Some((name, failure)),
            _ => None,
        })
    }
}

fn is_hang((_, status): &(Name, Status)) -> bool {
    matches!(status, Status::Failed(Failure::Lost { ending: Ending::TimedOut(_), .. }))
}

impl Supervisor<'_> {
    fn run_child(&mut self) -> Result<()> {
        let _until_removed = Hold::new();
        let scratch = private_folder().context("cannot make a temporary folder")?;
        let child = Child::spawn(self.command(scratch.path())?, self.terms.limit);
        let mut child = BufReader::new(child.context("cannot start a process for the checks")?);
        let loss = self.follow(&mut child).err();
        let child = child.get_mut();
        child.kill();
        child.wait_briefly();
        if let Some((stage, ending)) = loss {
            let failure = Failure::Lost { ending, call: self.call.take(), output: child.output() };
            match stage {
                Stage::Building if !self.order.builds_apart => self.order.builds_apart = true,
                Stage::Checking => self.record(Status::Failed(failure)),
                _ => self.session.obstacle = Some(failure),
            }
        }
        Ok(())
    }

    fn command(&self, scratch: &Path) -> Result<Command> {
        let task = Task { address: Address::of(self.device), order: self.order.clone() };
        let task_file = scratch.join("task.json");
        fs::write(&task_file, serde_json::to_vec(&task)?)
            .with_context(|| format!("cannot write {}", task_file.display()))?;

        let mut command = probe::own_driver_command(self.device)?;
        if self.terms.mode != ImagesMode::Native {
            let (mode, executable) =
                (self.terms.mode.to_string(), command.get_program().to_owned());
            command.args(["run", "--no-check", "--images", &mode, "--"]).arg(executable);
        }
        command.arg(CHILD_MARKER).arg(task_file);
        // A killed child cannot clear away its own files, nor its compiler's.
        command.env("TMPDIR", scratch);
        Ok(command)
    }

    fn follow(&mut self, child: &mut BufReader<Child>) -> Result<(), (Stage, Ending)> {
        let (mut stage, mut wait) = (Stage::Starting, self.terms.limit);
        loop {
            match probe::receive(child, wait).map_err(|ending| (stage, ending))? {
                Message::Event(Event::Planned(names, _)) if self.contradicts_plan(&names) => {
                    self.give_up("the device's abilities have changed".into());
                    return Ok(());
                }
                Message::Event(event) => (stage, wait) = self.hear(event),
                Message::Unusable(message) => {
                    self.give_up(message);
                    return Ok(());
                }
                Message::Done => return Ok(()),
            }
            child.get_mut().set_deadline(Instant::now() + wait);
        }
    }

    /// A child goes on by counting checks, so it must have the same ones as those before it.
    fn contradicts_plan(&self, names: &[Name]) -> bool {
        let planned = &self.session.checks;
        !planned.is_empty() && !planned.iter().map(|(name, _)| name).eq(names)
    }

    fn give_up(&mut self, message: String) {
        self.session.obstacle = Some(Failure::Refused { message, output: String::new() });
    }

    /// Gives what the child does next, and how long that may take.
    fn hear(&mut self, event: Event) -> (Stage, Duration) {
        let (short, long) = (self.terms.limit, self.terms.limit * LIMITS_TO_COMPILE);
        match event {
            Event::Planned(names, omissions) => {
                if self.session.checks.is_empty() {
                    self.session.checks =
                        names.into_iter().map(|it| (it, Status::Skipped)).collect();
                    self.session.omissions = omissions;
                }
                self.show_progress(Some("building kernels"));
                return (Stage::Building, long);
            }
            Event::Compiling => return (Stage::Checking, long),
            Event::Calling(function) => self.call = Some(function),
            Event::Built => self.show_progress(None),
            Event::Finished(outcome) => self.record(outcome.into()),
        }
        (Stage::Checking, short)
    }

    fn record(&mut self, result: Status) {
        self.call = None;
        if let Some((_, status)) = self.session.checks.get_mut(self.order.done) {
            *status = result;
            self.order.done += 1;
        }
        self.show_progress(None);
    }

    /// Names the current check's topic, unless there is another `activity`.
    fn show_progress(&self, activity: Option<&str>) {
        let (checks, done) = (&self.session.checks, self.order.done);
        let topic = || Some(checks.get(done)?.0.topic.to_string());
        let activity = activity.map(String::from).or_else(topic).unwrap_or_default();
        self.progress.show(done, checks.len(), activity);
    }
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Passed => Self::Passed,
            Outcome::Skipped => Self::Skipped,
            Outcome::Wrong(wrong) => Self::Failed(Failure::Wrong(wrong)),
            Outcome::Refused { message, log } => {
                Self::Failed(Failure::Refused { message, output: log })
            }
        }
    }
}
