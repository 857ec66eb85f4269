//! Starts the program, and stands in for it towards whoever signals us or waits for us.

mod folder;
mod leash;
mod loader;
mod signals;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

pub(crate) use folder::Folder;
pub(crate) use leash::{Cut, Descendants, Leash};
pub(crate) use loader::loader;
pub(crate) use signals::Signals;
pub use signals::end_like;

use crate::Error;

pub(crate) struct Program<'a> {
    name: OsString,
    child: Child,
    signals: &'a mut Signals,
    /// Only a program on a leash has one.
    deadline: Option<Instant>,
    cut: Option<Cut>,
}

impl<'a> Program<'a> {
    pub(crate) fn start(
        name: &OsStr,
        arguments: &[OsString],
        folder: &Folder,
        signals: &'a mut Signals,
        leash: Option<Leash>,
    ) -> Result<Self, Error> {
        let mut command = Command::new(name);
        command.args(arguments).envs(folder.environment());
        // SAFETY: the hook makes only system calls, which are safe between `fork` and `exec`.
        unsafe { command.pre_exec(signals.hand_back()) };
        let deadline = leash.map(|leash| leash.put_on(&mut command)).transpose()?;
        // The terminal cannot have sent it to a program that does not exist yet.
        if let Some(signal) = signals.interruption() {
            return Err(Error::Interrupted(ExitStatus::from_raw(signal)));
        }
        let child =
            command.spawn().map_err(|source| Error::Start { program: name.into(), source })?;
        Ok(Self { name: name.into(), child, signals, deadline, cut: None })
    }

    pub(crate) fn name(&self) -> &OsStr {
        &self.name
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Why it was killed, if it was on a leash.
    pub(crate) fn cut(&self) -> Option<Cut> {
        self.cut
    }

    /// Sleeps until a thread connects, a signal comes or the time is up. Gives the program's
    /// status if it has ended.
    pub(crate) fn wait(
        &mut self,
        listener: &UnixListener,
        limit: Duration,
    ) -> io::Result<Option<ExitStatus>> {
        let mut watched = [self.signals.as_raw_fd(), listener.as_raw_fd()].map(|fd| libc::pollfd {
            fd,
            events: libc::POLLIN,
            revents: 0,
        });
        // SAFETY: the array has two entries. An interrupted wait leaves `revents` at 0.
        unsafe { libc::poll(watched.as_mut_ptr(), 2, limit.as_millis() as i32) };
        if let Some(deadline) = self.deadline {
            return self.rein_in(deadline);
        }
        if watched[0].revents == 0 {
            return Ok(None);
        }
        self.signals.pass_on(self.child.id());
        self.child.try_wait()
    }

    /// Does not wait for a program that it kills, which may be stuck in a driver.
    fn rein_in(&mut self, deadline: Instant) -> io::Result<Option<ExitStatus>> {
        self.cut = leash::cut(deadline, self.signals);
        if self.cut.is_none() {
            return self.child.try_wait();
        }
        self.child.kill()?;
        Ok(Some(ExitStatus::from_raw(libc::SIGKILL)))
    }
}

/// The process at the other end, by its number as we see it, which in a container is not its own.
pub(crate) fn peer(stream: &UnixStream) -> Option<u32> {
    let mut peer = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let mut size = size_of_val(&peer) as libc::socklen_t;
    let (fd, out) = (stream.as_raw_fd(), (&raw mut peer).cast());
    // SAFETY: `out` points to `size` bytes of the type that this option fills in.
    let result =
        unsafe { libc::getsockopt(fd, libc::SOL_SOCKET, libc::SO_PEERCRED, out, &mut size) };
    // Some sandboxes answer with the asker's own number.
    Some(peer.pid as u32).filter(|&pid| result == 0 && pid != 0 && pid != std::process::id())
}

/// Whether a process may still make calls.
pub(crate) fn exists(pid: u32) -> bool {
    // SAFETY: signal 0 only asks.
    let result = unsafe { libc::kill(pid as i32, 0) };
    result == 0 || io::Error::last_os_error().raw_os_error() != Some(libc::ESRCH)
}
