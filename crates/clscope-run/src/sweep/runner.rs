//! Runs the program once more, out of sight and under a time limit.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::input::Input;
use super::transcript::{Listener, Transcript};
use crate::error::Error;
use crate::failing::FailRule;
use crate::finding::Findings;
use crate::observer::{self, Observer};
use crate::options::Options;
use crate::policy::Policy;
use crate::program::{Descendants, Folder, Invocation, KillReason, Program, RunLimits, Signals};
use crate::session::{Finished, Session};
use crate::symbols::Symbols;

/// One run, with all that it is judged by.
pub(super) struct Run {
    pub(super) finished: Finished,
    pub(super) is_timed_out: bool,
    pub(super) transcript: Transcript,
    pub(super) time: Duration,
}

pub(super) struct Runner {
    options: Options,
    invocation: Invocation,
    descendants: Descendants,
    signals: Signals,
    input: Input,
}

impl Runner {
    pub(super) fn new(options: Options) -> io::Result<Self> {
        let signals = Signals::take_over()?;
        let (invocation, descendants) = (options.invocation(), Descendants::adopt());
        Ok(Self { options, invocation, signals, descendants, input: Input::default() })
    }

    pub(super) fn policy(&self) -> &Policy {
        &self.options.policy
    }

    /// Runs it with a rule or an observer on top of those of the options.
    pub(super) fn run(
        &mut self,
        rule: Option<&FailRule>,
        observer: Option<Box<dyn Observer>>,
        limit: Duration,
    ) -> Result<Run, Error> {
        let mut observers = self.options.take_observers(rule)?;
        observers.extend(observer);
        let settings = observer::settings(&observers);
        let folder = Folder::create(&settings)?;
        let input = self.input.for_next_run().map_err(Error::Input)?;
        let (printed, output) = io::pipe()?;
        let listener = Listener::start(printed);

        let start = Instant::now();
        let limits = Some(RunLimits { input, output, time: limit });
        let mut program = Program::start(&self.invocation, &folder, &mut self.signals, limits)?;
        let mut session =
            Session::new(folder, settings, observers, Symbols::default(), Findings::silent());
        let status = session.supervise(&mut program)?;
        let (time, kill_reason) = (start.elapsed(), program.kill_reason());
        // Processes that have merely outlived the program must not be taken for ones that crashed.
        if kill_reason.is_some() {
            self.descendants.kill();
        }
        let finished = session.finish(&program, status);
        self.descendants.kill();
        if let Some(KillReason::Interrupted(signal)) = kill_reason {
            return Err(Error::Interrupted(ExitStatus::from_raw(signal)));
        }
        Ok(Run {
            finished,
            is_timed_out: kill_reason.is_some(),
            transcript: listener.finish(),
            time,
        })
    }
}
