//! For a program that is run again and again: a time limit, and an end to all that it starts.

use std::collections::HashSet;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::signals::Signals;

/// How long killed processes get to disappear. One that is stuck in a driver never does.
const LAST_WAIT: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(1);

/// Why a program was not left to end by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KillReason {
    TimedOut,
    /// We have been sent this signal.
    Interrupted(i32),
}

/// What a program gets in the place of our terminal, and for how long.
pub(crate) struct RunLimits {
    pub(crate) input: Stdio,
    /// For its standard output and its standard error.
    pub(crate) output: io::PipeWriter,
    pub(crate) time: Duration,
}

impl RunLimits {
    /// Returns the deadline.
    pub(super) fn apply_to(self, command: &mut Command) -> io::Result<Instant> {
        command.stdin(self.input).stdout(self.output.try_clone()?).stderr(self.output);
        let detach = || {
            // Without a terminal, it cannot leave one in a strange state.
            process::setsid()?;
            Ok(process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
        };
        // SAFETY: the hook makes only system calls, which are safe between `fork` and `exec`.
        unsafe { command.pre_exec(detach) };
        Ok(Instant::now() + self.time)
    }
}

impl KillReason {
    /// Why a program must be killed now, if it must.
    pub(super) fn now(deadline: Instant, signals: &Signals) -> Option<Self> {
        let is_late = Instant::now() >= deadline;
        signals.interruption().map(Self::Interrupted).or(is_late.then_some(Self::TimedOut))
    }
}

/// Every process that comes of those we start. Orphans become our children, so no daemon escapes.
/// They are killed when this is dropped.
pub(crate) struct Descendants {
    /// Children that are not ours to kill, such as a shell's `>(tee)` from before it ran us.
    spared: HashSet<Pid>,
}

impl Descendants {
    pub(crate) fn adopt() -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { spared: children().collect() }
    }

    /// Kills and reaps them, one generation after another.
    pub(crate) fn kill(&mut self) {
        let end = Instant::now() + LAST_WAIT;
        loop {
            let left: Vec<_> = children().filter(|pid| !self.spared.contains(pid)).collect();
            if left.is_empty() || Instant::now() >= end {
                return self.spared.extend(left);
            }
            // A child's number, and that of a group which it leads, stay its own until we reap it.
            for pid in left {
                let _ = process::kill_process_group(pid, Signal::KILL);
                let _ = process::kill_process(pid, Signal::KILL);
                let _ = process::waitpid(Some(pid), WaitOptions::NOHANG);
            }
            thread::sleep(TICK);
        }
    }
}

impl Drop for Descendants {
    fn drop(&mut self) {
        self.kill();
    }
}

fn children() -> impl Iterator<Item = Pid> {
    let all = procfs::process::all_processes().into_iter().flatten();
    let all = all.filter_map(|process| process.ok()?.stat().ok());
    all.filter(|it| it.ppid == process::getpid().as_raw_pid())
        .filter_map(|it| Pid::from_raw(it.pid))
}
