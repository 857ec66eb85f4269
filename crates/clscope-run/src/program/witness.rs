//! A second process in our process group, which tells a signal to the group from one to us alone.
//!
//! The kernel describes both alike. Yet the program has had its own copy of the first kind, and
//! needs ours of the second. The witness gets only the first kind.

use std::ffi::c_char;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;
use std::{env, iter};

use rustix::process::{self, DumpableBehavior, Pid, WaitOptions};

use super::signals::{Signal, Signals};

/// The request for a report. Any other is the number of a stopped process to watch.
const REPORT: i32 = 0;
const WAKE_INTERVAL: Duration = Duration::from_millis(20);
/// It answers at once, unless someone has stopped it.
const ANSWER_LIMIT: Duration = Duration::from_secs(5);
const END_OF_REPORT: Signal = Signal { number: 0, code: 0, sender: 0 };

/// It is killed when this is dropped.
pub(super) struct Witness {
    pid: Pid,
    stream: UnixStream,
}

impl Witness {
    pub(super) fn start(signals: &Signals) -> io::Result<Self> {
        let (stream, its_stream) = UnixStream::pair()?;
        stream.set_read_timeout(Some(ANSWER_LIMIT))?;
        let supervisor = process::getpid();
        // SAFETY: whoever takes over the signals has no other thread, so the child finds no lock
        // held. It never returns, and so drops and flushes nothing of ours.
        match unsafe { libc::fork() } {
            ..0 => Err(io::Error::last_os_error()),
            0 => {
                drop(stream);
                let _ = process::set_parent_process_death_signal(Some(process::Signal::KILL));
                rename();
                let _ = serve(its_stream, signals, supervisor);
                // SAFETY: it only ends the process.
                unsafe { libc::_exit(0) }
            }
            pid => Ok(Self { pid: Pid::from_raw(pid).expect("it is above 0"), stream }),
        }
    }

    pub(super) fn pid(&self) -> Pid {
        self.pid
    }

    /// The signals that it has had since it was last asked. We have had our copies of them by the
    /// time that this returns.
    pub(super) fn report(&self) -> io::Result<Vec<Signal>> {
        self.wait_for_senders();
        let report = ask_for_report(&self.stream);
        self.wait_for_senders();
        report
    }

    /// For a child to call before `exec`. It makes the witness forget the signals that came before
    /// the child was there to get them, so that we send those on.
    pub(super) fn resetter(&self) -> io::Result<impl Fn() + use<>> {
        let stream = self.stream.try_clone()?;
        Ok(move || drop(ask_for_report(&stream)))
    }

    /// Linux goes through a group's members under a lock that `setpgid` takes too, even to refuse
    /// a number that no process has. So after this, a signal that has reached one has reached all.
    pub(super) fn wait_for_senders(&self) {
        let _ = process::setpgid(Pid::from_raw(i32::MAX), None);
    }

    /// Has it continue us once the program is no longer stopped, until the next report. The program
    /// may be continued or killed by its own number while we are stopped.
    pub(super) fn wake_us_with(&mut self, program: Pid) -> io::Result<()> {
        self.stream.write_all(&program.as_raw_pid().to_ne_bytes())
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        let _ = process::kill_process(self.pid, process::Signal::KILL);
        let _ = process::waitpid(Some(self.pid), WaitOptions::empty());
    }
}

/// Whoever signals every process named clscope must miss the witness, or it would take that for a
/// signal to the group.
fn rename() {
    unsafe extern "C" {
        static program_invocation_name: *mut c_char;
    }
    let _ = rustix::thread::set_name(c"signal-witness");
    // This hides the path of the executable.
    let _ = process::set_dumpable_behavior(DumpableBehavior::NotDumpable);
    let length: usize = env::args_os().map(|argument| argument.len() + 1).sum();
    // SAFETY: glibc's variable points to the first argument, and the kernel has put the others
    // right after it. Nothing in this process reads them again.
    unsafe { program_invocation_name.write_bytes(0, length) };
}

/// Goes on until the supervisor has gone.
fn serve(mut stream: UnixStream, signals: &Signals, supervisor: Pid) -> io::Result<()> {
    let (mut request, mut watched) = ([0; 4], None);
    loop {
        stream.set_read_timeout(watched.map(|_| WAKE_INTERVAL))?;
        match stream.read_exact(&mut request).map(|()| i32::from_ne_bytes(request)) {
            Ok(REPORT) => {
                watched = None;
                let report = signals.take().map(|(signal, _)| signal).chain([END_OF_REPORT]);
                stream.write_all(&report.flat_map(encode).collect::<Vec<_>>())?;
            }
            Ok(pid) => watched = Some(pid),
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            Err(_) if watched.is_some_and(is_stopped) => {}
            Err(_) => process::kill_process(supervisor, process::Signal::CONT)?,
        }
    }
}

/// One that a debugger has taken over is not: it will need us when it is stepped.
fn is_stopped(pid: i32) -> bool {
    let status = procfs::process::Process::new(pid).and_then(|it| it.stat());
    status.is_ok_and(|status| status.state == 'T')
}

fn encode(signal: Signal) -> [u8; 12] {
    bytemuck::cast([signal.number, signal.code, signal.sender as i32])
}

fn ask_for_report(mut stream: &UnixStream) -> io::Result<Vec<Signal>> {
    stream.write_all(&REPORT.to_ne_bytes())?;
    let signals = iter::repeat_with(|| read(stream));
    signals.take_while(|signal| !matches!(signal, Ok(END_OF_REPORT))).collect()
}

fn read(mut stream: &UnixStream) -> io::Result<Signal> {
    let mut words = [0; 3];
    stream.read_exact(bytemuck::cast_slice_mut(&mut words))?;
    let [number, code, sender] = words;
    Ok(Signal { number, code, sender: sender as u32 })
}
