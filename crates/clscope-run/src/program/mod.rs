//! Starts the program, and stands in for it towards whoever signals us or waits for us.

mod caches;
pub(crate) mod executable;
mod folder;
mod inherited;
mod limits;
mod loader;
mod relay;
mod signals;
mod survivors;
mod witness;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, kill_process, set_parent_process_death_signal, test_kill_process,
};

pub(crate) use folder::{Folder, create_ring};
pub(crate) use limits::{Descendants, KillReason, RunLimits};
pub(crate) use loader::loader;
pub(crate) use signals::Signals;
pub use signals::end_like;
pub(crate) use survivors::Survivor;

use self::inherited::Inherited;
use self::relay::Relay;
use self::survivors::Survivors;
use self::witness::Witness;
use crate::error::Error;

/// What to start.
pub(crate) struct Invocation {
    pub(crate) name: OsString,
    pub(crate) arguments: Vec<OsString>,
    /// Its kernels are to come as source, and not from a cache of binaries.
    pub(crate) needs_source: bool,
}

pub(crate) struct Program<'a> {
    name: OsString,
    child: Child,
    signals: &'a Signals,
    mode: Mode,
    kill_reason: Option<KillReason>,
    survivors: Survivors,
    /// When a program in the foreground is to be killed.
    time_limit: Option<Instant>,
    /// The processes that have been killed for that.
    timed_out: Option<Vec<u32>>,
}

enum Mode {
    /// It has our terminal and gets our signals.
    Foreground(Relay),
    /// It is killed at this time, or when we are signalled.
    Limited(Instant),
}

impl<'a> Program<'a> {
    pub(crate) fn start(
        Invocation { name, arguments, needs_source }: &Invocation,
        folder: &Folder,
        signals: &'a mut Signals,
        limits: Option<RunLimits>,
    ) -> Result<Self, Error> {
        let mut command = Command::new(name);
        command.args(arguments).envs(folder.environment(name));
        if *needs_source {
            command.envs(caches::turned_off());
        }
        let inherited = Inherited::get();
        let inherited = if limits.is_some() { inherited.without_streams() } else { inherited };
        let restore_signals = signals.restorer();
        let witness = limits.is_none().then(|| Witness::start(signals).ok()).flatten();
        let reset_witness = witness.as_ref().map(Witness::resetter).transpose()?;
        // SAFETY: `exec` follows the hook. It makes only system calls, but for the witness's part,
        // and a process with a witness has no other thread that could hold a lock.
        unsafe {
            command.pre_exec(move || {
                reset_witness.iter().for_each(|reset| reset());
                inherited.restore();
                restore_signals();
                // Whoever sends `SIGKILL` to `clscope run` means the program.
                Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
            })
        };
        let deadline = limits.map(|limits| limits.apply_to(&mut command)).transpose()?;
        // The terminal cannot have sent it to a program that does not exist yet.
        if let Some(signal) = signals.interruption() {
            return Err(Error::Interrupted(ExitStatus::from_raw(signal)));
        }
        let survivors = Survivors::before_start(folder.address().interposer());
        let child =
            command.spawn().map_err(|source| Error::Start { program: name.into(), source })?;
        let foreground = || Mode::Foreground(Relay::new(Pid::from_child(&child), witness));
        let mode = deadline.map_or_else(foreground, Mode::Limited);
        Ok(Self {
            name: name.into(),
            child,
            signals,
            mode,
            kill_reason: None,
            survivors,
            time_limit: None,
            timed_out: None,
        })
    }

    /// Has the run's processes killed after so long, and leaves them the terminal until then.
    pub(crate) fn limit_time(&mut self, limit: Option<Duration>) {
        self.time_limit = limit.and_then(|limit| Instant::now().checked_add(limit));
    }

    /// Whether that has happened.
    pub(crate) fn has_timed_out(&self) -> bool {
        self.timed_out.is_some()
    }

    /// Whether it has happened to this process.
    pub(crate) fn was_timed_out(&self, pid: u32) -> bool {
        self.timed_out.as_ref().is_some_and(|killed| killed.contains(&pid))
    }

    /// Kills the run's processes if their time is up, and returns whether it is.
    fn enforce_time_limit(&mut self) -> bool {
        if self.time_limit.take_if(|limit| Instant::now() >= *limit).is_none() {
            return false;
        }
        // Listed first, since a process may end with its parent.
        let mut pids = Vec::from_iter(self.survivors().iter().map(|survivor| survivor.pid));
        if let Ok(None) = self.child.try_wait() {
            pids.insert(0, self.pid());
        }
        for pid in pids.iter().filter_map(|&pid| Pid::from_raw(pid as i32)) {
            // It may have ended by itself.
            let _ = kill_process(pid, Signal::KILL);
        }
        self.timed_out = Some(pids);
        true
    }

    pub(crate) fn name(&self) -> &OsStr {
        &self.name
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Why we have killed it, if we have.
    pub(crate) fn kill_reason(&self) -> Option<KillReason> {
        self.kill_reason
    }

    /// Whether it is run once, as the user would run it, and not again and again.
    pub(crate) fn is_in_foreground(&self) -> bool {
        matches!(self.mode, Mode::Foreground(_))
    }

    /// The run's other processes, once the program has ended.
    pub(crate) fn survivors(&self) -> Vec<Survivor> {
        self.survivors.list()
    }

    /// Like [`Program::wait`], once the program has ended. Returns whether we have been asked to stop.
    pub(crate) fn linger(&mut self, sockets: &[BorrowedFd], limit: Duration) -> bool {
        (self.sleep(sockets, limit) && self.signals.interruption().is_some())
            || self.enforce_time_limit()
    }

    /// Returns whether a signal has come.
    fn sleep(&self, sockets: &[BorrowedFd], limit: Duration) -> bool {
        let mut watched = vec![PollFd::new(self.signals, PollFlags::IN)];
        watched.extend(sockets.iter().map(|socket| PollFd::new(socket, PollFlags::IN)));
        // An interrupted wait reports nothing, like one that has timed out.
        let _ = poll(&mut watched, limit.try_into().ok().as_ref());
        !watched[0].revents().is_empty()
    }

    /// Sleeps until a socket is readable, a signal comes or the time is up. Returns the program's
    /// status if it has ended.
    pub(crate) fn wait(
        &mut self,
        sockets: &[BorrowedFd],
        limit: Duration,
    ) -> io::Result<Option<ExitStatus>> {
        let is_signalled = self.sleep(sockets, limit);
        // We do not wait for it, since it may be stuck in a driver.
        let killed = Some(ExitStatus::from_raw(Signal::KILL.as_raw()));
        if !is_signalled && self.enforce_time_limit() {
            return Ok(killed);
        }
        match &mut self.mode {
            Mode::Foreground(_) if !is_signalled => return Ok(None),
            Mode::Foreground(relay) => {
                relay.pass_on(self.signals);
                relay.stop_with_program();
            }
            Mode::Limited(deadline) => self.kill_reason = KillReason::now(*deadline, self.signals),
        }
        if self.kill_reason.is_none() {
            return self.child.try_wait();
        }
        self.child.kill()?;
        Ok(killed)
    }
}

/// The process at the other end, by its number as we see it, which in a container is not its own.
pub(crate) fn peer(stream: &UnixStream) -> Option<u32> {
    let pid = clscope_protocol::peer_credentials(stream)?.pid as u32;
    // Some sandboxes answer with the asker's own number.
    Some(pid).filter(|&pid| pid != 0 && pid != std::process::id())
}

/// Whether a process may still make calls.
pub(crate) fn exists(pid: u32) -> bool {
    Pid::from_raw(pid as i32).is_some_and(|pid| test_kill_process(pid) != Err(Errno::SRCH))
}
