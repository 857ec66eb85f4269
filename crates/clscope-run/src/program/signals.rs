//! Takes over this process's signals, so that they are read from a descriptor and end nothing.
//!
//! This is the one place that calls libc for signals. rustix leaves masks and dispositions to it,
//! and has no names for real-time signals.

use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};
use std::{io, iter, mem, ptr};

use libc::{c_int, signalfd_siginfo, sigset_t};
use rustix::process::{DumpableBehavior, Pid, set_dumpable_behavior};

/// Those by which a terminal and a shell stop a job.
pub(super) const JOB_STOPS: [c_int; 3] = [libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU];
/// By default these neither end nor stop a process.
const HARMLESS: [c_int; 4] = [libc::SIGCHLD, libc::SIGCONT, libc::SIGURG, libc::SIGWINCH];

/// One signal that has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Signal {
    pub(super) number: c_int,
    /// How it was sent, as `SI_USER` or `SI_QUEUE`. Above 0, the kernel is the sender.
    pub(super) code: c_int,
    pub(super) sender: u32,
}

/// While this exists, every signal that can be is blocked and read from a descriptor.
pub(crate) struct Signals {
    queue: OwnedFd,
    mask_before: sigset_t,
    ignored_children: bool,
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

/// Changes the thread's mask, and returns the old one.
fn change_mask(how: c_int, set: &sigset_t) -> sigset_t {
    let mut before = set_of([]);
    // SAFETY: both sets are valid.
    unsafe { libc::pthread_sigmask(how, set, &mut before) };
    before
}

/// As `SIGHUP` is under `nohup`.
pub(super) fn is_ignored(signal: c_int) -> bool {
    // SAFETY: this only reads the action, into a structure that is made of integers.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Ignores a signal, or gives it its default action.
pub(super) fn set_ignored(signal: c_int, is_ignored: bool) {
    // SAFETY: neither action runs any code.
    unsafe { libc::signal(signal, if is_ignored { libc::SIG_IGN } else { libc::SIG_DFL }) };
}

/// Sends a signal on, with the value that `sigqueue` gave it.
pub(super) fn send(to: Pid, signal: Signal, value: u64) {
    let (pid, value) = (to.as_raw_pid(), libc::sigval { sival_ptr: value as *mut _ });
    // SAFETY: neither call touches memory. The value is only copied.
    unsafe {
        match signal.code {
            libc::SI_QUEUE => libc::sigqueue(pid, signal.number, value),
            _ => libc::kill(pid, signal.number),
        }
    };
}

/// Whether a signal has come that we have not taken yet.
pub(super) fn is_pending(signal: c_int) -> bool {
    let mut pending = set_of([]);
    // SAFETY: the set is valid, and neither function touches anything else.
    unsafe { libc::sigpending(&mut pending) == 0 && libc::sigismember(&pending, signal) == 1 }
}

/// Takes a signal's default action now. For one that stops us, this returns when we are continued.
pub(super) fn take_default_action(signal: c_int) {
    let was_ignored = is_ignored(signal);
    set_ignored(signal, false);
    // SAFETY: the default action runs none of our code.
    unsafe { libc::raise(signal) };
    let mask = change_mask(libc::SIG_UNBLOCK, &set_of([signal]));
    change_mask(libc::SIG_SETMASK, &mask);
    set_ignored(signal, was_ignored);
}

impl Signals {
    pub(crate) fn take_over() -> io::Result<Self> {
        // A fault of our own still ends us: the kernel unblocks its signal.
        let all = set_of(1..=libc::SIGRTMAX());
        // SAFETY: the set is valid, and the descriptor is new.
        let queue = unsafe {
            match libc::signalfd(-1, &all, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK) {
                ..0 => return Err(io::Error::last_os_error()),
                fd => OwnedFd::from_raw_fd(fd),
            }
        };
        let mask_before = change_mask(libc::SIG_BLOCK, &all);
        // Were it ignored, the kernel would discard the program's status.
        let ignored_children = is_ignored(libc::SIGCHLD);
        set_ignored(libc::SIGCHLD, false);
        Ok(Self { queue, mask_before, ignored_children })
    }

    /// For a child to call before `exec`. It restores the mask and the dispositions that we found.
    pub(super) fn restorer(&self) -> impl Fn() + use<> {
        let (mask, ignored_children) = (self.mask_before, self.ignored_children);
        move || {
            set_ignored(libc::SIGCHLD, ignored_children);
            change_mask(libc::SIG_SETMASK, &mask);
        }
    }

    /// The signals that are waiting, each with its value. After a `fork`, they are the child's own.
    pub(super) fn take(&self) -> impl Iterator<Item = (Signal, u64)> {
        iter::from_fn(|| {
            let mut bytes = [0; size_of::<signalfd_siginfo>()];
            rustix::io::read(&self.queue, &mut bytes).ok()?;
            // SAFETY: the kernel has written one, and it is made of integers.
            let info: signalfd_siginfo = unsafe { mem::transmute(bytes) };
            let (number, code, sender) = (info.ssi_signo as c_int, info.ssi_code, info.ssi_pid);
            Some((Signal { number, code, sender }, info.ssi_ptr))
        })
    }

    /// A signal that has come, and that would have ended us. One that would have stopped us does.
    pub(super) fn interruption(&self) -> Option<c_int> {
        for (Signal { number, .. }, _) in self.take() {
            // SAFETY: the set is valid.
            let was_blocked = unsafe { libc::sigismember(&self.mask_before, number) } == 1;
            match number {
                _ if was_blocked || is_ignored(number) || HARMLESS.contains(&number) => {}
                _ if JOB_STOPS.contains(&number) => take_default_action(number),
                _ => return Some(number),
            }
        }
        None
    }
}

/// Signals that came too late for the program are dropped, so that its results are still written.
impl Drop for Signals {
    fn drop(&mut self) {
        self.take().for_each(drop);
        change_mask(libc::SIG_SETMASK, &self.mask_before);
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.queue.as_fd()
    }
}

/// Ends this process as the program ended: with its exit code, or by its signal.
pub fn end_like(status: ExitStatus) -> ! {
    if let Some(signal) = status.signal() {
        // The core file, if any, must be the program's.
        let _ = set_dumpable_behavior(DumpableBehavior::NotDumpable);
        take_default_action(signal);
    }
    process::exit(crate::ending::exit_code(status))
}
