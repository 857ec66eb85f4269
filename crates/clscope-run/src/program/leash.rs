//! For a program that is run again and again: a time limit, and an end to all that it starts.

use std::collections::HashSet;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io, ptr, thread};

use super::signals::Signals;

/// How long killed processes get to disappear. One that is stuck in a driver never does.
const LAST_WAIT: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(1);

/// Why a program was not left to end by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    TimedOut,
    /// We have been sent this signal.
    Interrupted(i32),
}

/// What a program gets in the place of our terminal, and for how long.
pub(crate) struct Leash {
    pub(crate) input: Stdio,
    /// For its standard output and its standard error.
    pub(crate) output: io::PipeWriter,
    pub(crate) limit: Duration,
}

impl Leash {
    /// Gives the deadline.
    pub(super) fn put_on(self, command: &mut Command) -> io::Result<Instant> {
        command.stdin(self.input).stdout(self.output.try_clone()?).stderr(self.output);
        let no_core_dump = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the hook makes only system calls, which are safe between `fork` and `exec`.
        unsafe {
            command.pre_exec(move || {
                // Without a terminal, it cannot leave one in a strange state.
                libc::setsid();
                libc::setrlimit(libc::RLIMIT_CORE, &no_core_dump);
                Ok(())
            })
        };
        Ok(Instant::now() + self.limit)
    }
}

/// Why a program must be stopped now, if it must.
pub(super) fn cut(deadline: Instant, signals: &mut Signals) -> Option<Cut> {
    let is_late = Instant::now() >= deadline;
    signals.interruption().map(Cut::Interrupted).or(is_late.then_some(Cut::TimedOut))
}

/// Every process that comes of those we start. Orphans become our children, so no daemon escapes.
/// They are killed when this is dropped.
pub(crate) struct Descendants {
    /// Children that are not ours to kill, such as a shell's `>(tee)` from before it ran us.
    spared: HashSet<i32>,
}

impl Descendants {
    pub(crate) fn adopt() -> Self {
        // SAFETY: this option takes an integer.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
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
            for pid in left {
                // SAFETY: a child's number, and that of a group which it leads, stay its own until
                // we reap it.
                unsafe {
                    libc::kill(-pid, libc::SIGKILL);
                    libc::kill(pid, libc::SIGKILL);
                    libc::waitpid(pid, ptr::null_mut(), libc::WNOHANG);
                }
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

fn children() -> impl Iterator<Item = i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    all.filter(|&pid| parent_of(pid) == Some(process::id()))
}

fn parent_of(pid: i32) -> Option<u32> {
    let status = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The state and the parent follow the name, which may hold any character.
    let status = String::from_utf8_lossy(&status);
    status.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()
}
