//! The parent's side: follows one worker after another until each launch has a result.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, bail};
use clscope_host::Progress;
use clscope_host::probe::{self, Address};
use clscope_host::worker::{Worker, WorkerExit, WorkerOptions};
use clscope_report::Finding;
use clscope_snapshot::DeviceRef;

use super::result::{LaunchResult, Suspect};
use super::worker::{Message, ReplayTask};
use super::{Replay, Settings};
use crate::compare::Verdict;
use crate::file::{Capture, Entry, Error, SavedLaunch};
use crate::records::{Offset, Place};

/// For all but a kernel's run: loading the driver, compiling, and reading or comparing data.
const LEAST_PATIENCE: Duration = Duration::from_secs(300);
/// After so many crashes or hangs of one kernel in a row, its other launches are left out.
const MOST_LOSSES: u32 = 3;
/// One task has no more launches than this, so that starting again stays cheap.
const LONGEST_TASK: usize = 50_000;
const LOG_LINES: usize = 12;

/// What a worker is doing.
#[derive(Clone, Copy)]
enum Stage {
    Starting,
    Preparing,
    Building(Offset),
    Running,
}

struct Session<'a> {
    capture: &'a Capture,
    entries: &'a [Entry],
    settings: &'a Settings,
    replay: &'a mut Replay,
    progress: Progress,
    /// Why each of these programs and kernels is not to be tried again.
    given_up: BTreeMap<Offset, String>,
    /// How many of each kernel's latest launches have cost a worker.
    losses: BTreeMap<Offset, u32>,
}

pub(super) fn run(
    capture: &Capture,
    entries: &[Entry],
    device: DeviceRef,
    settings: &Settings,
    replay: &mut Replay,
) -> Result<()> {
    let (progress, (given_up, losses)) = (Progress::start("replaying".into()), Default::default());
    let mut session = Session { capture, entries, settings, replay, progress, given_up, losses };
    while session.replay.launches.len() < entries.len() {
        session.run_worker(device)?;
    }
    Ok(())
}

impl Session<'_> {
    fn patience(&self) -> Duration {
        LEAST_PATIENCE.max(self.settings.time_limit)
    }

    fn run_worker(&mut self, device: DeviceRef) -> Result<()> {
        let rest = self.entries[self.replay.launches.len()..].iter().take(LONGEST_TASK);
        let findings = self.replay.was_sanitized.then(tempfile::NamedTempFile::new).transpose()?;
        let task = ReplayTask {
            address: Address::of(device),
            capture: self.capture.path().into(),
            entries: rest.copied().collect(),
            settings: self.settings.clone(),
            given_up: self.given_up.clone().into_iter().collect(),
            findings: findings.as_ref().map(|file| file.path().into()),
        };
        let mut options = probe::with_own_driver(WorkerOptions::new(self.patience()), device);
        options.has_own_folder = true;
        options.run_flags.clone_from(&self.settings.sanitizer_flags);
        options.run_flags.extend(
            findings.iter().flat_map(|it| ["--internal-findings".into(), it.path().into()]),
        );
        let mut worker = Worker::start(&task, &options)?;
        let lost = self.follow(&mut worker);
        let output = worker.stop();
        match lost? {
            Some((stage, exit)) => self.lose_launch(stage, &exit, &output)?,
            None if self.replay.was_sanitized => {}
            None => self.replay.output += &output,
        }
        Ok(())
    }

    /// Returns what the worker was doing and how it ended, if it ended before it should.
    fn follow(&mut self, worker: &mut Worker<ReplayTask>) -> Result<Option<(Stage, WorkerExit)>> {
        let (mut stage, mut pictures, done_before) =
            (Stage::Starting, None, self.replay.launches.len());
        loop {
            let message = match worker.receive() {
                Ok(message) => message,
                Err(exit) => return Ok(Some((stage, exit))),
            };
            stage = match message {
                Message::Unconfined(why) => {
                    if std::mem::take(&mut self.replay.is_confined) {
                        self.replay
                            .warnings
                            .push(format!("the replay is not fully confined: {why}"));
                    }
                    stage
                }
                Message::Unreadable(why) => {
                    bail!("cannot read {}: {why}", self.capture.path().display())
                }
                Message::Unusable(why) => return self.lose_rest(&why).map(|()| None),
                Message::Preparing => Stage::Preparing,
                Message::Building(program) => Stage::Building(program),
                Message::Running => Stage::Running,
                Message::Drawn(drawn) => {
                    pictures = Some(drawn);
                    stage
                }
                Message::Finished(result) => {
                    let saved = self.current()?;
                    self.losses.remove(&saved.launch.kernel);
                    self.record(&saved, LaunchResult { pictures: pictures.take(), ..*result })?;
                    Stage::Preparing
                }
                Message::Done if self.replay.launches.len() > done_before => return Ok(None),
                Message::Done => return Ok(Some((stage, WorkerExit::BrokenChannel))),
            };
            if self.replay.launches.len() == self.entries.len() {
                return Ok(None);
            }
            worker.allow(if let Stage::Running = stage {
                self.settings.time_limit
            } else {
                self.patience()
            });
        }
    }

    fn current(&self) -> Result<SavedLaunch, Error> {
        self.capture.launch(&self.entries[self.replay.launches.len()])
    }

    /// Adds the current launch's result, with its place in the captured program.
    fn record(&mut self, saved: &SavedLaunch, mut result: LaunchResult) -> Result<(), Error> {
        let place = self.capture.place(saved)?;
        result.findings.iter_mut().for_each(|finding| self.locate(finding, &place, result.index));
        result.location = place.location().cloned();
        if result.verdict > Verdict::Close {
            result.stack = place.stack;
        }
        self.replay.launches.push(result);
        self.progress.show(
            self.replay.launches.len(),
            self.entries.len(),
            saved.kernel.name.clone(),
        );
        Ok(())
    }

    /// Gives a finding of the sanitizer, which has no place in the host's code, that of its launch.
    fn locate(&self, finding: &mut Finding, place: &Place, index: u64) {
        (finding.location, finding.stack) = (place.location().cloned(), place.stack.clone());
        let at = place.location().map(|it| format!(", at {it}")).unwrap_or_default();
        finding.notes.push(format!("launch {index}{at}"));
        let others = finding.related.iter_mut().flat_map(|it| &mut it.kernel_location);
        for location in finding.kernel_location.as_deref_mut().into_iter().chain(others) {
            let edited = self.settings.changes.source.as_ref().map(|it| it.name.clone());
            location.file = location.file.take().or(edited);
        }
    }

    fn lose_launch(&mut self, stage: Stage, exit: &WorkerExit, output: &str) -> Result<()> {
        let saved = self.current()?;
        let reason = match (stage, exit) {
            (Stage::Starting, _) => {
                return self.lose_rest(&format!("the driver does not start: {exit}"));
            }
            (Stage::Building(program), _) => {
                let reason = format!("the compiler has crashed or hung: {exit}");
                self.given_up.insert(program, reason.clone());
                reason
            }
            (Stage::Running, WorkerExit::TimedOut(limit)) => {
                format!(
                    "it has not ended in {} s; --time-limit gives it longer",
                    limit.as_secs_f64()
                )
            }
            (Stage::Running, _) => format!("it has crashed: {exit}"),
            (Stage::Preparing, _) => format!("the driver has crashed or hung: {exit}"),
        };
        let losses = self.losses.entry(saved.launch.kernel).or_default();
        *losses += 1;
        if *losses == MOST_LOSSES {
            let reason = format!("the kernel has crashed or hung {MOST_LOSSES} times in a row");
            self.given_up.insert(saved.launch.kernel, reason);
        }
        let lines = Vec::from_iter(output.trim_end().lines());
        let log = Some(lines[lines.len().saturating_sub(LOG_LINES)..].join("\n"))
            .filter(|it| !it.is_empty());
        let suspect = matches!(stage, Stage::Running).then_some(Suspect::Kernel);
        Ok(self.record(
            &saved,
            LaunchResult { log, suspect, ..LaunchResult::not_run(&saved, reason) },
        )?)
    }

    fn lose_rest(&mut self, reason: &str) -> Result<()> {
        while self.replay.launches.len() < self.entries.len() {
            let saved = self.current()?;
            self.record(&saved, LaunchResult::not_run(&saved, reason))?;
        }
        Ok(())
    }
}
