//! Signals meant for the program reach it, and the signal that ends it ends us.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};
use std::{iter, mem, ptr};

use libc::{c_int, signalfd_siginfo, sigset_t};

const INFO_BYTES: usize = size_of::<signalfd_siginfo>();
const PASSED_ON: [c_int; 7] = [
    libc::SIGHUP,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGTERM,
    libc::SIGUSR1,
    libc::SIGUSR2,
    libc::SIGALRM,
];

/// While this exists, those signals and `SIGCHLD` are read from a descriptor.
pub(crate) struct Signals {
    queue: File,
    mask_before: sigset_t,
    child_action_before: libc::sighandler_t,
}

fn set_of(signals: impl IntoIterator<Item = c_int>) -> sigset_t {
    // SAFETY: a set is plain bits, and both functions only change the set.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&mut set);
        for signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        set
    }
}

impl Signals {
    pub(crate) fn take_over() -> io::Result<Self> {
        let taken = set_of(PASSED_ON.into_iter().chain([libc::SIGCHLD]));
        let mut mask_before = set_of([]);
        // SAFETY: the sets are valid, no handler is installed, and the descriptor is new.
        unsafe {
            let fd = libc::signalfd(-1, &taken, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK);
            if fd < 0 {
                return Err(io::Error::last_os_error());
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &taken, &mut mask_before);
            // Were it ignored, the kernel would discard the program's status.
            let child_action_before = libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            Ok(Self { queue: File::from_raw_fd(fd), mask_before, child_action_before })
        }
    }

    /// A hook for the child that restores what we found, and ties its life to ours: whoever sends
    /// `SIGKILL` to `clscope run` means the program.
    pub(super) fn hand_back(&self) -> impl FnMut() -> io::Result<()> + use<> {
        let (mask, child_action) = (self.mask_before, self.child_action_before);
        move || {
            // SAFETY: the set is valid, and the action is the default or to ignore.
            unsafe {
                libc::signal(libc::SIGCHLD, child_action);
                libc::pthread_sigmask(libc::SIG_SETMASK, &mask, ptr::null_mut());
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            }
            Ok(())
        }
    }

    fn next(&mut self) -> Option<signalfd_siginfo> {
        let mut bytes = [0; INFO_BYTES];
        self.queue.read_exact(&mut bytes).ok()?;
        // SAFETY: the kernel has written one, and it is made of integers.
        Some(unsafe { mem::transmute::<[u8; INFO_BYTES], signalfd_siginfo>(bytes) })
    }

    /// A signal that has come, and that would have ended us.
    pub(super) fn interruption(&mut self) -> Option<c_int> {
        let mut signals = iter::from_fn(|| Some(self.next()?.ssi_signo as c_int));
        signals.find(|&signal| signal != libc::SIGCHLD && !is_ignored(signal))
    }

    /// Sends on the signals that have come.
    pub(super) fn pass_on(&mut self, pid: u32) {
        while let Some(info) = self.next() {
            let signal = info.ssi_signo as c_int;
            // The terminal signals the whole foreground group, so the program has had its own.
            let is_from_keyboard =
                info.ssi_code == libc::SI_KERNEL && matches!(signal, libc::SIGINT | libc::SIGQUIT);
            if signal != libc::SIGCHLD && !is_from_keyboard && info.ssi_pid != pid {
                // SAFETY: the child has not been reaped, so the number is still its own.
                unsafe { libc::kill(pid as i32, signal) };
            }
        }
    }
}

/// As `SIGHUP` is under `nohup`.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: this only reads the action, into a structure that is made of integers.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Signals that came too late for the program are dropped, so that its results are still written.
impl Drop for Signals {
    fn drop(&mut self) {
        while self.next().is_some() {}
        // SAFETY: the set is valid.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.mask_before, ptr::null_mut()) };
    }
}

impl AsRawFd for Signals {
    fn as_raw_fd(&self) -> RawFd {
        self.queue.as_raw_fd()
    }
}

/// Ends this process as the program ended: with its exit code, or by its signal.
pub fn end_like(status: ExitStatus) -> ! {
    if let Some(signal) = status.signal() {
        // SAFETY: these change only how this process takes the signal, which then ends it.
        unsafe {
            // The core file, if any, must be the program's.
            libc::prctl(libc::PR_SET_DUMPABLE, 0);
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &set_of([signal]), ptr::null_mut());
        }
    }
    process::exit(crate::report::exit_code(status))
}
