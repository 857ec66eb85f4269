//! What a run is asked to do, and the observers and passes that do it.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::mem;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use clscope_protocol::images::Images;

use crate::capture::{self, CaptureOptions};
use crate::emulation::{self, EmulatedDevices};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::failing::{self, FailRule};
use crate::observer::Observer;
use crate::policy::Policy;
use crate::program::Invocation;
use crate::sanitize::{self, Check, SanitizeOptions};
use crate::timing::{self, TraceFile};
use crate::{
    breakpoints, checks, devices, dump, finding_log, guard, images, launches, log, ordering,
    programs,
};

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
    /// Time calls and commands for the report.
    pub profile: bool,
    /// Time one launch in so many of each kernel.
    pub sample: NonZeroU32,
    /// Where to write a timeline. This times them too.
    pub trace: Option<TraceFile>,
    /// Keep a timeline for a page. This times them too.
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
    /// The report will be saved, so it needs the devices and each kernel's launches.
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

impl Options {
    pub(crate) fn is_for_replay(&self) -> bool {
        self.finding_log.is_some()
    }

    /// What to start. It is the same for each run of a sweep, so it is asked for before the first.
    pub(crate) fn invocation(&self) -> Invocation {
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
    pub(crate) fn take_observers(
        &mut self,
        rule: Option<&FailRule>,
    ) -> Result<Vec<Box<dyn Observer>>, Error> {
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
            let (is_thorough, follows_launches) =
                (self.sanitize.is_some(), self.time_limit.is_some());
            observers.push(Box::new(ordering::Ordering::new(is_thorough, follows_launches)));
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
