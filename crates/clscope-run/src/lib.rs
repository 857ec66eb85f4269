//! The supervisor behind `clscope run`. Internal to clscope: nothing here is a stable interface.
//!
//! It starts a program with the interposer inside it (`program`), reads what the interposer
//! records (`rings`), and keeps a `model` of each process's objects. Each feature of the command,
//! such as `checks` or `log`, is an `Observer` of those calls. While a thread is stopped for it,
//! an observer can ask that thread's driver anything (`driver`).

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

mod breakpoints;
mod call;
mod capture;
mod checks;
mod comparison;
mod crashes;
mod devices;
mod dispatcher;
mod driver;
mod dump;
mod emulation;
mod ending;
mod error;
mod experiment;
mod export;
mod failing;
mod files;
mod finding;
mod finding_log;
mod guard;
mod image;
mod images;
mod inbox;
mod interim;
mod launches;
mod log;
mod model;
mod next_step;
mod observer;
mod ordering;
mod page;
mod place;
mod policy;
mod profile;
mod program;
mod programs;
mod report;
mod rings;
mod sanitize;
mod saved;
mod session;
mod summary;
mod sweep;
mod symbols;
mod timeline;
mod timing;
mod transcript;
mod unseen;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::mem;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::rc::Rc;
use std::time::Duration;

use crate::finding::Findings;
use crate::observer::Observer;
use crate::program::{Folder, Invocation, Program, Signals};
use crate::session::Session;
use crate::symbols::Symbols;

pub use capture::CaptureOptions;
pub use clscope_protocol::images::{DeviceName, Images};
pub use comparison::RunComparison;
pub use emulation::{EmulatedDevices, EmulationRequest};
pub use error::Error;
pub use experiment::{Experiment, SourcesError};
pub use failing::{FailRule, Target};
pub use interim::InterimReports;
pub use policy::{AllowRule, DenyRule, Policy};
pub use program::end_like;
pub use report::Report;
pub use sanitize::{Check, SanitizeOptions};
pub use saved::ReadError;
pub use sweep::{Plan, Results, Sweep, Swept};
pub use timing::{TraceFile, TraceFormat};

/// What to run, and what to do with its calls.
pub struct Options {
    /// The program, as a shell would find it.
    pub program: OsString,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// Explain failures, catch misuse and list leaks.
    pub checks: bool,
    /// How long it may run before it is killed.
    pub time_limit: Option<Duration>,
    /// Show each finding on one line, as a compiler would.
    pub short: bool,
    /// Where to write a line for each call.
    pub log: Option<Box<dyn Write>>,
    /// Time calls and commands for the [`Report`].
    pub profile: bool,
    /// Time one launch in so many of each kernel.
    pub sample: NonZeroU32,
    /// Where to write a timeline. This times them too.
    pub trace: Option<TraceFile>,
    /// Keep a timeline for [`Report::to_page`]. This times them too.
    pub timeline: bool,
    /// Look for kernels that write outside a buffer.
    pub guard: bool,
    /// Have kernels check themselves.
    pub sanitize: Option<SanitizeOptions>,
    /// Save launches with their data.
    pub capture: Option<CaptureOptions>,
    /// The program is a worker of `replay`, and reads the findings from here after each `clFinish`.
    pub finding_log: Option<File>,
    /// The folder in which to save programs.
    pub dump: Option<PathBuf>,
    /// The edited sources and the further options to build with.
    pub experiment: Option<Rc<Experiment>>,
    /// The [`Report`] will be saved, so it needs the devices and each kernel's launches.
    pub saves_report: bool,
    /// What to do about images.
    pub images: Images,
    /// The findings to leave out, and those to take for errors.
    pub policy: Policy,
    /// Raise `SIGTRAP` in each call that has a new error.
    pub breaks: bool,
    /// The calls that are to fail.
    pub fail: Vec<FailRule>,
    /// The devices that emulate others.
    pub emulated: Option<Rc<EmulatedDevices>>,
}

/// How a run went.
pub struct Finished {
    /// How the program ended.
    pub status: ExitStatus,
    /// What was seen.
    pub report: Report,
    /// The outputs that could not be written in full.
    pub write_errors: Vec<io::Error>,
}

/// Runs a program to its end. Findings go to standard error as they are made.
///
/// The process must have no other thread yet, since this takes over its signals.
pub fn run(mut options: Options, interim: Option<InterimReports>) -> Result<Finished, Error> {
    let mut signals = Signals::take_over()?;
    let (invocation, symbols) = (options.invocation(), Symbols::new(options.is_for_replay()));
    let observers = options.take_observers(None)?;
    let settings = observer::settings(&observers);
    let folder = Folder::create(&settings)?;
    let mut program = Program::start(&invocation, &folder, &mut signals, None)?;
    program.limit_time(options.time_limit);
    let findings = Findings::shown(options.short).under(options.policy);
    let mut session =
        Session::new(folder, settings, observers, symbols, findings).reporting_to(interim);
    let status = session.supervise(&mut program)?;
    Ok(session.finish(&program, status))
}

impl Options {
    fn is_for_replay(&self) -> bool {
        self.finding_log.is_some()
    }

    /// What to start. It is the same for each run of a sweep, so it is asked for before the first.
    fn invocation(&self) -> Invocation {
        Invocation {
            name: self.program.clone(),
            arguments: self.arguments.clone(),
            needs_source: self.sanitize.is_some()
                || self.capture.is_some()
                || self.dump.is_some()
                || self.experiment.is_some()
                || self.images != Images::Native,
        }
    }

    /// The passes that may rewrite programs, in the order in which a source meets them.
    fn passes(
        &self,
        sanitizer: Option<&sanitize::Sanitizer>,
    ) -> Vec<Option<Box<dyn programs::Pass>>> {
        let Self { images, emulated, .. } = self;
        vec![
            self.experiment.clone().map(|experiment| Box::new(experiment) as _),
            self.capture.is_some().then(|| Box::new(capture::IncludesPass) as _),
            sanitizer.map(|sanitizer| Box::new(sanitizer.pass()) as _),
            (*images != Images::Native).then(|| Box::new(images::ImagePass(*images)) as _),
            emulated
                .clone()
                .map(|emulated| Box::new(emulation::EmulationPass::new(emulated, *images)) as _),
        ]
    }

    /// The observers of one run, with one more rule if given. Only the first run has the outputs.
    fn take_observers(&mut self, rule: Option<&FailRule>) -> Result<Vec<Box<dyn Observer>>, Error> {
        let mut observers: Vec<Box<dyn Observer>> = Vec::new();
        if let Some(out) = self.log.take() {
            observers.push(Box::new(log::Log::new(out)));
        }
        let (profile, timeline) = (mem::take(&mut self.profile), mem::take(&mut self.timeline));
        let is_timed = profile || self.trace.is_some() || timeline;
        if is_timed {
            observers.push(Box::new(timing::Timing::new(timing::TimingOptions {
                file: self.trace.take(),
                keeps_timeline: timeline,
                needs_stacks: profile || timeline,
                // Their work would pass for the program's.
                advises: profile
                    && !self.guard
                    && self.sanitize.is_none()
                    && self.capture.is_none(),
                sample: self.sample,
            })));
        }
        // A worker's task holds the text of `--source`, and is no file of the user's.
        let arguments = if self.is_for_replay() { &[] } else { &self.arguments[..] };
        let sanitizer =
            self.sanitize.clone().map(|it| sanitize::Sanitizer::new(it, arguments, self.guard));
        let passes = self.passes(sanitizer.as_ref());
        if self.guard || self.sanitize.as_ref().is_some_and(|it| it.has(Check::Memory)) {
            observers.push(Box::new(guard::Guard::new(self.guard)));
        }
        observers.extend(sanitizer.map(|sanitizer| Box::new(sanitizer) as _));
        let keeps_text = usize::from(self.capture.is_some());
        observers.extend(self.capture.take().map(|it| Box::new(capture::Capturer::new(it)) as _));
        if let Some(file) = self.finding_log.take() {
            observers.push(Box::new(finding_log::FindingLog { file, written: 0 }));
        }
        if let Some(folder) = self.dump.take() {
            let dump = dump::Dump::new(folder.clone());
            observers.push(Box::new(dump.map_err(|reason| Error::Dump { folder, reason })?));
        }
        observers.extend(self.experiment.clone().map(|experiment| Box::new(experiment) as _));
        if self.saves_report {
            observers.push(Box::new(devices::Devices::default()));
        }
        if self.checks || self.saves_report || is_timed {
            observers.push(Box::new(launches::Launches::default()));
        }
        if self.images != Images::Native {
            observers
                .push(Box::new(images::ImageObserver::new(self.images, self.emulated.clone())));
        }
        let rewrites = passes.iter().flatten().count() > keeps_text;
        if let Some(rewriter) = programs::Rewriter::new(passes) {
            observers.push(Box::new(rewriter));
        }
        if let Some(emulated) = self.emulated.clone() {
            observers
                .push(Box::new(emulation::EmulationObserver { emulated, images: self.images }));
        }
        if self.checks {
            let checks = checks::Checks::new().with_build_warnings(!rewrites);
            observers.push(Box::new(checks.under(self.emulated.clone())));
            observers.push(Box::new(ordering::Ordering::new(self)));
        }
        let rules: Vec<_> = rule.into_iter().chain(&self.fail).cloned().collect();
        if !rules.is_empty() {
            observers.push(Box::new(failing::Failing::new(rules, self.checks)));
        }
        if self.breaks {
            observers.push(Box::new(breakpoints::Breakpoints::default()));
        }
        Ok(observers)
    }
}
