//! A child process that may misbehave in any way, and that dies with us whatever kills us.
//!
//! The child leads a process group and inherits the reading end of a pipe, the lifeline, whose
//! writing end only we hold. The kernel is told to send SIGKILL to that group when the pipe
//! closes. So no handler of ours has to run, and nothing that a driver blocks or ignores matters.

use std::ffi::{CString, c_int};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::mem::ManuallyDrop;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use procfs::process::Process;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, fcntl_setfl};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pipe::fcntl_setpipe_size;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpid, kill_process, kill_process_group,
    set_parent_process_death_signal, setrlimit, waitpid,
};
use rustix::stdio;
use rustix::system::uname;

use super::interruption;
use super::system::release_numbers;
use crate::os::process::exit_at_once;
use crate::os::{LAST_WAIT, OUTPUT_LIMIT};

/// Tells the child the descriptors of its channel and its lifeline.
const DESCRIPTORS: &str = "CLSCOPE_CHILD_DESCRIPTORS";
/// The `libc` crate lacks it for glibc. It is the same on every architecture but PA-RISC.
const F_SETSIG: c_int = 10;
/// How often to look at the child. Its pipes stay open after its end if a process of its own has them.
const TICK: Duration = Duration::from_millis(50);
/// Room for all that a forked child says between two looks.
const CHANNEL_CAPACITY: usize = 1 << 20;

/// Reading gives what the child writes to its channel, and `TimedOut` after the deadline.
pub(crate) struct Child {
    id: Pid,
    status: Option<ExitStatus>,
    channel: PipeReader,
    /// What ends a wait for the channel, besides its closing.
    wakes_for: PollFlags,
    /// Its standard output and error, until they close.
    printing: Option<PipeReader>,
    output: Vec<u8>,
    deadline: Instant,
    _lifeline: PipeWriter,
}

/// Each with its reading end first.
struct Pipes {
    channel: (PipeReader, PipeWriter),
    lifeline: (PipeReader, PipeWriter),
    printing: (PipeReader, PipeWriter),
}

impl Pipes {
    fn new() -> io::Result<Self> {
        interruption::check()?;
        Ok(Self { channel: io::pipe()?, lifeline: io::pipe()?, printing: io::pipe()? })
    }

    /// Keeps the parent's ends.
    fn into_child(self, id: u32, limit: Duration) -> io::Result<Child> {
        Ok(Child {
            id: Pid::from_raw(id.cast_signed()).ok_or(io::ErrorKind::NotFound)?,
            status: None,
            channel: self.channel.0,
            wakes_for: PollFlags::IN,
            printing: Some(self.printing.0),
            output: Vec::new(),
            deadline: Instant::now() + limit,
            _lifeline: self.lifeline.1,
        })
    }

    /// In a forked child: keeps its ends, sets it up as `spawn` would, and gives its channel.
    fn into_channel(self) -> io::Result<File> {
        rustix::process::setpgid(None, None)?;
        prepare(self.lifeline.0.as_fd())?;
        bind_forks_to(self.lifeline.0.into_raw_fd());
        stdio::dup2_stdin(File::open("/dev/null")?)?;
        stdio::dup2_stdout(&self.printing.1)?;
        stdio::dup2_stderr(&self.printing.1)?;
        Ok(OwnedFd::from(self.channel.1).into())
    }
}

impl Child {
    /// The calling thread must outlive the child.
    pub(crate) fn spawn(mut command: Command, limit: Duration) -> io::Result<Self> {
        let pipes = Pipes::new()?;
        let (channel, lifeline) = (pipes.channel.1.as_raw_fd(), pipes.lifeline.0.as_raw_fd());
        command.env(DESCRIPTORS, format!("{channel},{lifeline}")).process_group(0);
        command.stdin(Stdio::null());
        command.stdout(pipes.printing.1.try_clone()?).stderr(pipes.printing.1.try_clone()?);
        // SAFETY: the closure makes only system calls, which is allowed between fork and exec, and
        // `pipes` keeps both descriptors open until then.
        unsafe {
            command.pre_exec(move || {
                fcntl_setfd(BorrowedFd::borrow_raw(channel), FdFlags::empty())?;
                prepare(BorrowedFd::borrow_raw(lifeline))
            })
        };
        pipes.into_child(command.spawn()?.id(), limit)
    }

    /// Runs `serve`, which takes the channel and ends the process, in a copy of this process.
    /// It is for speed: the executable does not start again, and we do not wake for each write.
    /// Returns `None` where there are other threads, whose locks a copy would find held for ever.
    pub(crate) fn fork(limit: Duration, serve: impl FnOnce(File)) -> io::Result<Option<Self>> {
        if !Process::myself().and_then(|own| own.stat()).is_ok_and(|own| own.num_threads == 1) {
            return Ok(None);
        }
        let pipes = Pipes::new()?;
        let _ = fcntl_setpipe_size(&pipes.channel.0, CHANNEL_CAPACITY);
        // SAFETY: there is no other thread, and the copy never returns from here.
        match unsafe { libc::fork() } {
            ..0 => Err(io::Error::last_os_error()),
            0 => {
                let _ = catch_unwind(AssertUnwindSafe(|| pipes.into_channel().map(serve)));
                exit_at_once(1)
            }
            id => {
                let child = pipes.into_child(id.cast_unsigned(), limit)?;
                Ok(Some(Self { wakes_for: PollFlags::empty(), ..child }))
            }
        }
    }

    pub(crate) fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = deadline;
    }

    /// How the child ended, unless it is still there after a short wait.
    pub(crate) fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let end = Instant::now() + LAST_WAIT;
        loop {
            match self.try_wait() {
                Ok(None) if Instant::now() < end => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Kills the child and all that it started. Does not wait, since unloading a driver is slow.
    pub(crate) fn kill(&mut self) {
        let _ = kill_process_group(self.id, Signal::KILL);
        if self.status.is_none() {
            // It may have left its group.
            let _ = kill_process(self.id, Signal::KILL);
        }
    }

    /// The end of what the child has printed so far.
    pub(crate) fn output(&mut self) -> String {
        let _ = self.can_read();
        String::from_utf8_lossy(&self.output).into_owned()
    }

    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            let ended = waitpid(Some(self.id), WaitOptions::NOHANG)?;
            self.status = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
        }
        Ok(self.status)
    }

    fn can_read(&mut self) -> io::Result<bool> {
        self.wait_for_channel(PollFlags::IN, Duration::ZERO)
    }

    /// Collects output meanwhile, so that the child never blocks on it.
    fn wait_for_channel(&mut self, flags: PollFlags, time: Duration) -> io::Result<bool> {
        let mut pipes = vec![PollFd::new(&self.channel, flags)];
        pipes.extend(self.printing.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        poll(&mut pipes, Timespec::try_from(time).ok().as_ref())?;
        let is_ready = |index| pipes.get(index).is_some_and(|p: &PollFd| !p.revents().is_empty());
        let (channel_ready, output_ready) = (is_ready(0), is_ready(1));
        if output_ready {
            self.collect_output();
        }
        Ok(channel_ready)
    }

    fn collect_output(&mut self) {
        let mut chunk = vec![0; OUTPUT_LIMIT];
        match self.printing.as_mut().map(|pipe| pipe.read(&mut chunk)) {
            Some(Ok(length @ 1..)) => self.output.extend(&chunk[..length]),
            _ => self.printing = None,
        }
        self.output.drain(..self.output.len().saturating_sub(OUTPUT_LIMIT));
    }
}

impl Read for Child {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            interruption::check()?;
            // Asked first, so that the last messages of a child that has ended are still read.
            let has_ended = self.try_wait().unwrap_or_default().is_some();
            if self.can_read()? {
                return self.channel.read(buffer);
            }
            let left = self.deadline.saturating_duration_since(Instant::now());
            if has_ended {
                return Ok(0);
            } else if left.is_zero() {
                return Err(io::ErrorKind::TimedOut.into());
            }
            self.wait_for_channel(self.wakes_for, left.min(TICK))?;
        }
    }
}

/// Runs in the child, before any driver.
fn prepare(lifeline: BorrowedFd) -> io::Result<()> {
    fcntl_setfd(lifeline, FdFlags::empty())?;
    kill_on_close(lifeline, -getpid().as_raw_pid());
    // A sandbox may refuse these. The first is for a driver that closes the lifeline by mistake.
    let _ = set_parent_process_death_signal(Some(Signal::KILL));
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    Ok(())
}

/// Has the kernel kill a process, or for a negative `owner` a group, when the pipe loses its writer.
fn kill_on_close(pipe: BorrowedFd, owner: libc::pid_t) {
    // SAFETY: these commands, which rustix lacks, take integers and touch no memory.
    unsafe {
        libc::fcntl(pipe.as_raw_fd(), libc::F_SETOWN, owner);
        libc::fcntl(pipe.as_raw_fd(), F_SETSIG, libc::SIGKILL);
    }
    let _ = fcntl_setfl(pipe, OFlags::ASYNC);
}

/// In a spawned child: takes the channel to the parent. Returns `None` if [`Child`] did not start
/// us, and on a second call.
pub(crate) fn take_channel() -> Option<File> {
    let descriptors = std::env::var(DESCRIPTORS).ok()?;
    let (channel, lifeline) = descriptors.split_once(',')?;
    let channel: RawFd = channel.parse().ok()?;
    bind_forks_to(lifeline.parse().ok()?)?;
    // SAFETY: the parent passed this descriptor to us alone, and this point is reached once.
    let channel = unsafe { File::from_raw_fd(channel) };
    // Forgotten on failure, since closing a descriptor that is not open aborts.
    let channel = ManuallyDrop::new(channel);
    fcntl_setfd(&*channel, FdFlags::CLOEXEC).ok().map(|()| ManuallyDrop::into_inner(channel))
}

static LIFELINE_PATH: OnceLock<CString> = OnceLock::new();

/// Returns `None` on a second call.
fn bind_forks_to(lifeline: RawFd) -> Option<()> {
    LIFELINE_PATH.set(CString::new(format!("/proc/self/fd/{lifeline}")).ok()?).ok()?;
    // Older kernels signal whenever any end of a pipe closes, as each fork's would when it ends.
    if release_numbers(&uname().release().to_string_lossy())[..] >= [5, 6][..] {
        // SAFETY: the handler makes only system calls.
        unsafe { libc::pthread_atfork(None, None, Some(hold_lifeline)) };
    }
    Some(())
}

/// Gives each process that a driver forks a lifeline of its own, as a daemon leaves the group.
extern "C" fn hold_lifeline() {
    if let Some(path) = LIFELINE_PATH.get()
        && let Ok(pipe) =
            rustix::fs::open(&**path, OFlags::RDONLY | OFlags::NONBLOCK, Mode::empty())
    {
        kill_on_close(pipe.as_fd(), getpid().as_raw_pid());
        // It stays open for as long as the process lives.
        let _ = pipe.into_raw_fd();
    }
}
