//! The parent's side: follows one child after another until each check has a result.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;
use clscope_snapshot::DeviceRef;

use super::VerifySettings;
use super::child::{Message, VerifyTask};
use super::suite::{CheckOutcome, CheckSelection, Event, Name, Omission, Wrong};
use crate::images::ImagesMode;
use crate::probe::{self, Address};
use crate::progress::Progress;
use crate::worker::{Worker, WorkerExit, WorkerOptions};

/// How many time limits a step gets that runs a compiler.
const LIMITS_TO_COMPILE: u32 = 6;
/// After so many hangs in a row the device counts as stuck, and each further check would only wait.
const MOST_HANGS: usize = 3;

#[derive(Debug)]
pub(super) enum Status {
    Passed,
    /// It depends on a check that failed, or the device was given up on.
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
    /// The child crashed, exited or hung. `output` is what the driver printed.
    Lost {
        ending: WorkerExit,
        call: Option<String>,
        output: String,
    },
}

/// The results of the checks on one device.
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
    settings: VerifySettings,
    selection: CheckSelection,
    session: Session,
    progress: Progress,
    /// The function that the current check has named last.
    call: Option<String>,
}

impl Session {
    /// Runs all checks, or `only` these.
    pub(super) fn run(
        device: DeviceRef,
        settings: VerifySettings,
        only: Option<BTreeSet<Name>>,
    ) -> Result<Self> {
        let selection = CheckSelection { full: settings.full, only, ..CheckSelection::default() };
        let progress = Progress::start(match settings.mode {
            ImagesMode::Native => format!("device {device}"),
            mode => format!("device {device}, --images {mode}"),
        });
        let mut supervisor = Supervisor {
            device,
            settings,
            selection,
            session: Self::default(),
            progress,
            call: None,
        };
        loop {
            supervisor.run_child()?;
            let Supervisor { session, selection, .. } = &mut supervisor;
            let latest = session.checks[..selection.done].last_chunk::<MOST_HANGS>();
            let is_over = selection.done == session.checks.len() || session.obstacle.is_some();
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
    matches!(status, Status::Failed(Failure::Lost { ending: WorkerExit::TimedOut(_), .. }))
}

impl Supervisor<'_> {
    fn run_child(&mut self) -> Result<()> {
        let task =
            VerifyTask { address: Address::of(self.device), selection: self.selection.clone() };
        let options = probe::with_own_driver(WorkerOptions::new(self.settings.limit), self.device);
        let run_flags = match self.settings.mode {
            ImagesMode::Native => Vec::new(),
            mode => vec!["--images".into(), mode.to_string().into()],
        };
        let options = WorkerOptions { run_flags, has_own_folder: true, ..options };
        let mut worker = Worker::start(&task, &options)?;
        let result = self.follow(&mut worker);
        let output = worker.stop();
        if let Err((stage, ending)) = result {
            let failure = Failure::Lost { ending, call: self.call.take(), output };
            match stage {
                Stage::Building if !self.selection.builds_apart => {
                    self.selection.builds_apart = true
                }
                Stage::Checking => self.record(Status::Failed(failure)),
                _ => self.session.obstacle = Some(failure),
            }
        }
        Ok(())
    }

    fn follow(&mut self, worker: &mut Worker<VerifyTask>) -> Result<(), (Stage, WorkerExit)> {
        let mut stage = Stage::Starting;
        loop {
            match worker.receive().map_err(|ending| (stage, ending))? {
                Message::Event(Event::Planned(names, _)) if self.contradicts_plan(&names) => {
                    self.give_up("the device's abilities have changed".into());
                    return Ok(());
                }
                Message::Event(event) => {
                    let (next, limit) = self.handle(event);
                    stage = next;
                    worker.allow(limit);
                }
                Message::Unusable(message) => {
                    self.give_up(message);
                    return Ok(());
                }
                Message::Done => return Ok(()),
            }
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

    /// Records an event. Returns what the child does next, and how long that may take.
    fn handle(&mut self, event: Event) -> (Stage, Duration) {
        let (short, long) = (self.settings.limit, self.settings.limit * LIMITS_TO_COMPILE);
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
        if let Some((_, status)) = self.session.checks.get_mut(self.selection.done) {
            *status = result;
            self.selection.done += 1;
        }
        self.show_progress(None);
    }

    /// Names the current check's topic, unless there is another `activity`.
    fn show_progress(&self, activity: Option<&str>) {
        let (checks, done) = (&self.session.checks, self.selection.done);
        let topic = || Some(checks.get(done)?.0.topic.to_string());
        let activity = activity.map(String::from).or_else(topic).unwrap_or_default();
        self.progress.show(done, checks.len(), activity);
    }
}

impl From<CheckOutcome> for Status {
    fn from(outcome: CheckOutcome) -> Self {
        match outcome {
            CheckOutcome::Passed => Self::Passed,
            CheckOutcome::Skipped => Self::Skipped,
            CheckOutcome::Wrong(wrong) => Self::Failed(Failure::Wrong(wrong)),
            CheckOutcome::Refused { message, log } => {
                Self::Failed(Failure::Refused { message, output: log })
            }
        }
    }
}
