//! A child process that may misbehave in any way, and that dies with us whatever kills us.
//!
//! The child leads a process group and inherits the reading end of a pipe, the lifeline, whose
//! writing end only we hold. The kernel is told to send SIGKILL to that group when the pipe
//! closes. So no handler of ours has to run, and nothing that a driver blocks or ignores matters.

use std::ffi::{CString, c_int};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

/// Tells the child the descriptors of its channel and its lifeline.
const DESCRIPTORS: &str = "CLSCOPE_CHILD_DESCRIPTORS";
/// The `libc` crate lacks it for glibc. It is the same on every architecture but PA-RISC.
const F_SETSIG: c_int = 10;
/// How often to look whether the child is gone while something it started holds its pipes open.
const TICK: Duration = Duration::from_millis(50);
/// How long a killed child gets to disappear. One that is stuck in the kernel never does.
const LAST_WAIT: Duration = Duration::from_millis(200);
/// How much of what a child prints is kept, from the end.
const OUTPUT_LIMIT: usize = 64 << 10;

/// Reading gives what the child writes to its channel, and `TimedOut` after the deadline.
pub(crate) struct Child {
    process: process::Child,
    channel: PipeReader,
    /// Its standard output and error, until they close.
    printing: Option<PipeReader>,
    output: Vec<u8>,
    deadline: Instant,
    _lifeline: PipeWriter,
}

impl Child {
    /// The calling thread must outlive the child.
    pub(crate) fn spawn(mut command: Command, limit: Duration) -> io::Result<Self> {
        let (channel, channel_end) = io::pipe()?;
        let (lifeline_end, lifeline) = io::pipe()?;
        let (printing, printing_end) = io::pipe()?;
        let (channel_fd, lifeline_fd) = (channel_end.as_raw_fd(), lifeline_end.as_raw_fd());
        command.env(DESCRIPTORS, format!("{channel_fd},{lifeline_fd}")).process_group(0);
        command.stdin(Stdio::null()).stdout(printing_end.try_clone()?).stderr(printing_end);
        // SAFETY: `prepare` makes only system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(move || prepare(channel_fd, lifeline_fd)) };
        Ok(Self {
            process: command.spawn()?,
            channel,
            printing: Some(printing),
            output: Vec::new(),
            deadline: Instant::now() + limit,
            _lifeline: lifeline,
        })
    }

    pub(crate) fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = deadline;
    }

    /// How the child ended, unless it is still there after a short wait.
    pub(crate) fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let end = Instant::now() + LAST_WAIT;
        loop {
            match self.process.try_wait() {
                Ok(None) if Instant::now() < end => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Kills the child and all that it started. Does not wait, since unloading a driver is slow.
    pub(crate) fn kill(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        let _ = self.process.kill();
    }

    /// The end of what the child has printed so far.
    pub(crate) fn output(&mut self) -> String {
        let _ = self.wait_for_channel(Duration::ZERO);
        String::from_utf8_lossy(&self.output).into_owned()
    }

    /// Whether the channel can be read. Collects output meanwhile, so the child never blocks on it.
    fn wait_for_channel(&mut self, time: Duration) -> io::Result<bool> {
        let pipes = [Some(&self.channel), self.printing.as_ref()].into_iter().flatten();
        let mut pipes: Vec<PollFd> = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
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
            let left = self.deadline.saturating_duration_since(Instant::now());
            if self.wait_for_channel(left.min(TICK))? {
                return self.channel.read(buffer);
            }
            if self.process.try_wait()?.is_some() && !self.wait_for_channel(Duration::ZERO)? {
                return Ok(0);
            }
            if left.is_zero() {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
    }
}

/// Runs between fork and exec.
fn prepare(channel: RawFd, lifeline: RawFd) -> io::Result<()> {
    let no_core_dump = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: system calls on descriptors that are open, and with a pointer to a live value.
    unsafe {
        if libc::fcntl(channel, libc::F_SETFD, 0) < 0 || libc::fcntl(lifeline, libc::F_SETFD, 0) < 0
        {
            return Err(io::Error::last_os_error());
        }
        kill_on_close(lifeline, -libc::getpid());
        // For a driver that closes descriptors it does not own.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        libc::setrlimit(libc::RLIMIT_CORE, &raw const no_core_dump);
    }
    Ok(())
}

/// Has the kernel kill a process, or for a negative `owner` a group, when the pipe loses its writer.
fn kill_on_close(pipe: RawFd, owner: libc::pid_t) {
    // SAFETY: these commands take integers and touch no memory.
    unsafe {
        libc::fcntl(pipe, libc::F_SETOWN, owner);
        libc::fcntl(pipe, F_SETSIG, libc::SIGKILL);
        libc::fcntl(pipe, libc::F_SETFL, libc::O_ASYNC);
    }
}

static LIFELINE_PATH: OnceLock<CString> = OnceLock::new();

/// In the child: takes the channel to the parent. Gives `None` if [`Child`] did not start us, and
/// on a second call.
pub(crate) fn take_channel() -> Option<File> {
    let descriptors = std::env::var(DESCRIPTORS).ok()?;
    let (channel, lifeline) = descriptors.split_once(',')?;
    let channel: RawFd = channel.parse().ok()?;
    LIFELINE_PATH.set(CString::new(format!("/proc/self/fd/{lifeline}")).ok()?).ok()?;
    // SAFETY: `fcntl` shows that the descriptor is open, and nothing else here owns it: it was
    // inherited, and this point is reached once. The handler makes only system calls.
    unsafe {
        libc::pthread_atfork(None, None, Some(hold_lifeline));
        let is_open = libc::fcntl(channel, libc::F_SETFD, libc::FD_CLOEXEC) == 0;
        is_open.then(|| File::from_raw_fd(channel))
    }
}

/// Gives each process that a driver forks a lifeline of its own, as a daemon leaves the group.
extern "C" fn hold_lifeline() {
    if let Some(path) = LIFELINE_PATH.get() {
        // SAFETY: system calls with a path that lives for ever. A failed `open` gives -1, which
        // `fcntl` refuses.
        unsafe {
            let pipe = libc::open(path.as_ptr(), libc::O_RDONLY | libc::O_NONBLOCK);
            kill_on_close(pipe, libc::getpid());
        }
    }
}

/// In the child: removes Rust's handlers for stack overflows, which swallow a first `raise`.
pub(crate) fn crash_as_c_programs_do() {
    for signal in [libc::SIGSEGV, libc::SIGBUS] {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// In the child: ends without running the drivers' exit handlers, which may crash or hang.
pub(crate) fn exit_at_once(status: i32) -> ! {
    // SAFETY: `_exit` may be called at any time.
    unsafe { libc::_exit(status) }
}

/// The name of the signal that ended a process, if one did.
pub(crate) fn fatal_signal(status: ExitStatus) -> Option<String> {
    let name = match status.signal()? {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGSYS => "SIGSYS",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP",
        other => return Some(format!("signal {other}")),
    };
    Some(name.to_owned())
}
