//! A child process that may misbehave in any way, with threads in the place of `poll`.
//!
//! Every system hands three streams to a child, and drivers print to two of them. So the child's
//! standard input is the writing end of its channel.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::process::{self, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

#[cfg(unix)]
use crate::os::unix::child_group::{self, ChildGroup};
#[cfg(windows)]
use crate::os::windows::child_group::{self, ChildGroup};
use crate::os::{LAST_WAIT, OUTPUT_LIMIT};

/// Tells the child that [`Child`] started it, and the parent's process id.
const PARENT: &str = "CLSCOPE_PARENT";
/// How often to look at the child. Its pipes stay open after its end if a process of its own has them.
const TICK: Duration = Duration::from_millis(50);
const CHUNK: usize = 64 << 10;
/// How many chunks may wait to be read, after which the child blocks.
const BACKLOG: usize = 16;

/// Reading gives what the child writes to its channel, and `TimedOut` after the deadline.
pub(crate) struct Child {
    process: process::Child,
    child_group: ChildGroup,
    chunks: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    output: Arc<Mutex<Vec<u8>>>,
    collector: JoinHandle<()>,
    deadline: Instant,
}

impl Child {
    pub(crate) fn spawn(mut command: Command, limit: Duration) -> io::Result<Self> {
        let (channel, channel_end) = io::pipe()?;
        let (printing, printing_end) = io::pipe()?;
        command.env(PARENT, process::id().to_string());
        command.stdin(channel_end).stdout(printing_end.try_clone()?).stderr(printing_end);
        let (process, child_group) = ChildGroup::spawn(&mut command)?;

        let (sender, chunks) = mpsc::sync_channel(BACKLOG);
        drain(channel, move |chunk| sender.send(chunk.to_vec()).is_ok())?;
        let output = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&output);
        let collector = drain(printing, move |chunk| {
            let mut output = shared.lock().unwrap_or_else(PoisonError::into_inner);
            output.extend(chunk);
            let excess = output.len().saturating_sub(OUTPUT_LIMIT);
            output.drain(..excess);
            true
        })?;
        let (unread, deadline) = (VecDeque::new(), Instant::now() + limit);
        Ok(Self { process, child_group, chunks, unread, output, collector, deadline })
    }

    /// Returns `None`: only on Linux is a copy of this process known to be safe for drivers.
    pub(crate) fn fork(_limit: Duration, _serve: impl FnOnce(File)) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(crate) fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = deadline;
    }

    /// How the child ended, unless it is still there after a short wait.
    pub(crate) fn wait_briefly(&mut self) -> Option<ExitStatus> {
        wait_briefly_for(|| self.status().is_some());
        self.status()
    }

    /// Kills the child and all that it started. Does not wait, since unloading a driver is slow.
    pub(crate) fn kill(&mut self) {
        self.child_group.kill_all();
        let _ = self.process.kill();
    }

    /// The end of what a killed child has printed.
    pub(crate) fn output(&mut self) -> String {
        wait_briefly_for(|| self.collector.is_finished());
        let output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&output).into_owned()
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok().flatten()
    }
}

impl Read for Child {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let has_ended = self.status().is_some();
            let left = self.deadline.saturating_duration_since(Instant::now());
            // The last messages of a child that has ended may still be with the other thread.
            match self.chunks.recv_timeout(if has_ended { LAST_WAIT } else { left.min(TICK) }) {
                Ok(chunk) => self.unread = chunk.into(),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(_) if has_ended => return Ok(0),
                Err(_) if left.is_zero() => return Err(io::ErrorKind::TimedOut.into()),
                Err(_) => {}
            }
        }
        self.unread.read(buffer)
    }
}

/// In a spawned child: takes the channel to the parent. Returns `None` if [`Child`] did not start us.
pub(crate) fn take_channel() -> Option<File> {
    child_group::end_with(std::env::var(PARENT).ok()?.parse().ok()?);
    child_group::standard_input().ok()
}

/// Hands what comes through a pipe to `take`, on a thread, until it closes or `take` declines.
fn drain(
    mut pipe: PipeReader,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let mut chunk = vec![0; CHUNK];
        while let Ok(length @ 1..) = pipe.read(&mut chunk)
            && take(&chunk[..length])
        {}
    })
}

fn wait_briefly_for(mut is_done: impl FnMut() -> bool) {
    let end = Instant::now() + LAST_WAIT;
    while !is_done() && Instant::now() < end {
        thread::sleep(Duration::from_millis(1));
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{ErrorKind, Read};
    use std::process::Command;
    use std::time::{Duration, Instant};

    use super::{Child, OUTPUT_LIMIT};
    use crate::os::process::fatal_signal;

    fn shell(script: &str) -> Child {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Child::spawn(command, Duration::from_secs(600)).unwrap()
    }

    /// The collector ends once no process has the pipe, which a loaded machine may put off.
    fn output_at_the_end(child: &mut Child) -> String {
        let end = Instant::now() + Duration::from_secs(60);
        while !child.collector.is_finished() {
            assert!(Instant::now() < end, "a process still has the pipe");
            child.output();
        }
        child.output()
    }

    #[test]
    fn the_channel_and_the_end_of_the_output_stay_apart() {
        let mut child = shell("head -c 300000 /dev/zero; echo last >&2; echo answer >&0; kill $$");
        let mut answer = String::new();
        child.read_to_string(&mut answer).unwrap();
        assert_eq!(answer, "answer\n");
        let output = output_at_the_end(&mut child);
        assert!(output.ends_with("\0last\n") && output.len() == OUTPUT_LIMIT);
        assert_eq!(fatal_signal(child.process.wait().unwrap()).unwrap(), "SIGTERM");
    }

    #[test]
    fn a_silent_child_times_out_and_is_killed_with_all_that_it_started() {
        let mut child = shell("sleep 600 & echo >&0; wait");
        child.read_exact(&mut [0]).unwrap();
        child.set_deadline(Instant::now());
        assert_eq!(child.read(&mut [0]).unwrap_err().kind(), ErrorKind::TimedOut);
        child.kill();
        assert_eq!(output_at_the_end(&mut child), "");
    }

    #[test]
    fn reading_ends_with_the_child_though_its_own_child_keeps_the_channel() {
        let mut child = shell("exec 3>&0; sleep 600 & exit 3");
        assert_eq!(child.read(&mut [0]).unwrap(), 0);
        assert_eq!(child.wait_briefly().unwrap().code(), Some(3));
        child.kill();
    }
}
