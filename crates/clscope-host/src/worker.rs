//! Worker processes. Drivers crash and hang, so every call to one is made in a child process.
//!
//! A [`Task`] says what the worker does. The parent starts it as a [`Worker`], and receives its
//! messages, a line of JSON each, under a time limit.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::marker::PhantomData;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, fmt};

use anyhow::{Context, Result};
use clscope::Loader;
use libloading::Library;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::os::child::{self, Child};
use crate::os::interruption::DeferredSignals;
use crate::os::process::{crash_as_c_programs_do, exit_at_once, fatal_signal, private_folder};
use crate::os::variables::Variables;

/// A driver that writes to the channel by mistake must not fill the parent's memory.
const LONGEST_MESSAGE: u64 = 64 << 20;

/// Work for a worker process.
pub trait Task: Clone + Serialize + DeserializeOwned {
    /// The worker's first argument. The second is the task as JSON, or a file that holds it.
    const FLAG: &str;

    /// What the worker tells its parent.
    type Message: Serialize + DeserializeOwned;

    /// Runs in the worker, which then ends without waiting for the drivers to shut down.
    fn run(self, parent: Sender<Self::Message>) -> io::Result<()>;
}

/// How to start a worker.
#[derive(Clone)]
pub struct WorkerOptions {
    /// How long its first message may take.
    pub limit: Duration,
    pub(crate) variables: Variables,
    /// If there are any, it is started under `clscope run --no-check` with these flags.
    pub run_flags: Vec<OsString>,
    /// Gives it a `TMPDIR` that is removed afterwards, since a killed compiler leaves its files.
    /// The task goes there too, and so may be too long for a command line.
    pub has_own_folder: bool,
}

impl WorkerOptions {
    /// For a worker in this process's environment.
    pub fn new(limit: Duration) -> Self {
        let (variables, run_flags) = (Variables::current(), Vec::new());
        Self { limit, variables, run_flags, has_own_folder: false }
    }

    /// Sets these variables as well.
    pub fn with<V: Into<OsString>>(
        mut self,
        variables: impl IntoIterator<Item = (&'static str, V)>,
    ) -> Self {
        self.variables.extend(variables);
        self
    }
}

/// The parent's side of a worker.
pub struct Worker<T> {
    child: BufReader<Child>,
    /// The time that it was given last.
    limit: Duration,
    has_failed: bool,
    folder: Option<(TempDir, DeferredSignals)>,
    task: PhantomData<T>,
}

impl<T: Task> Worker<T> {
    /// Starts the executable again, to run `task`.
    pub fn start(task: &T, options: &WorkerOptions) -> Result<Self> {
        let make_folder = || {
            let signals = DeferredSignals::new();
            private_folder()
                .map(|folder| (folder, signals))
                .context("cannot make a temporary folder")
        };
        let folder = options.has_own_folder.then(make_folder).transpose()?;
        let child = start(task, options, folder.as_ref().map(|(folder, _)| folder));
        let child = BufReader::new(child.context("cannot start a process for the drivers")?);
        Ok(Self { child, limit: options.limit, has_failed: false, folder, task: PhantomData })
    }

    /// Restarts the clock: receiving fails once `limit` has passed.
    pub fn allow(&mut self, limit: Duration) {
        self.limit = limit;
        self.child.get_mut().set_deadline(Instant::now() + limit);
    }

    /// The next message, or else how the worker has ended.
    pub fn receive(&mut self) -> Result<T::Message, WorkerExit> {
        let mut line = Vec::new();
        let read = (&mut self.child).take(LONGEST_MESSAGE).read_until(b'\n', &mut line);
        read.and_then(|_| Ok(serde_json::from_slice(&line)?)).map_err(|error| self.exit(&error))
    }

    /// Receives what [`Sender::send_bytes`] sent.
    pub fn receive_bytes(&mut self, size: u64) -> Result<Vec<u8>, WorkerExit> {
        let mut bytes = Vec::new();
        match (&mut self.child).take(size).read_to_end(&mut bytes) {
            Ok(read) if read as u64 == size => Ok(bytes),
            read => Err(self.exit(&read.err().unwrap_or(io::ErrorKind::UnexpectedEof.into()))),
        }
    }

    /// Kills the worker and all that it started. Returns the end of what it printed.
    pub fn stop(mut self) -> String {
        let child = self.child.get_mut();
        child.kill();
        // Unloading a driver is slow. Wait only for a crash message, or before removing files.
        if self.has_failed || self.folder.is_some() {
            child.wait_briefly();
        }
        child.output()
    }

    fn exit(&mut self, error: &io::Error) -> WorkerExit {
        self.has_failed = true;
        if error.kind() == io::ErrorKind::TimedOut {
            return WorkerExit::TimedOut(self.limit);
        }
        self.child.get_mut().wait_briefly().map_or(WorkerExit::BrokenChannel, Into::into)
    }
}

fn start<T: Task>(task: &T, options: &WorkerOptions, folder: Option<&TempDir>) -> Result<Child> {
    let is_wrapped = !options.run_flags.is_empty();
    if !is_wrapped
        && folder.is_none()
        && options.variables == Variables::current()
        && let Some(child) = Child::fork(options.limit, |channel| serve(task.clone(), channel))?
    {
        return Ok(child);
    }
    let executable = env::current_exe()?;
    let mut command = Command::new(&executable);
    command.env_clear().envs(options.variables.iter());
    if is_wrapped {
        command.args(["run", "--no-check"]).args(&options.run_flags).arg("--").arg(executable);
    }
    let json = serde_json::to_string(task)?;
    if let Some(folder) = folder {
        let file = folder.path().join("task.json");
        fs::write(&file, json).with_context(|| format!("cannot write {}", file.display()))?;
        command.arg(T::FLAG).arg(file).env("TMPDIR", folder.path());
    } else {
        command.args([T::FLAG, &json]);
    }
    Ok(Child::spawn(command, options.limit)?)
}

/// If this command line is that of a worker for `T`, runs the task and ends the process.
pub fn serve_if_asked<T: Task>(words: &[OsString]) {
    if let [_, flag, task] = words
        && flag == T::FLAG
    {
        match (read_task::<T>(task), child::take_channel()) {
            (Ok(task), Some(channel)) => serve(task, channel),
            _ => exit_at_once(1),
        }
    }
}

fn read_task<T: Task>(argument: &OsStr) -> io::Result<T> {
    Ok(match argument.as_encoded_bytes() {
        json @ [b'{', ..] => serde_json::from_slice(json)?,
        _ => serde_json::from_slice(&fs::read(argument)?)?,
    })
}

fn serve<T: Task>(task: T, channel: File) -> ! {
    crash_as_c_programs_do();
    let result = task.run(Sender { channel: BufWriter::new(channel), message: PhantomData });
    exit_at_once(result.is_err().into())
}

/// In a worker that has its own folder: that folder. Windows would not look at `TMPDIR` by itself.
pub fn own_folder() -> PathBuf {
    env::var_os("TMPDIR").map_or_else(env::temp_dir, PathBuf::from)
}

/// In a worker: the loader's function of this name, for a call that the library does not make.
///
/// # Safety
///
/// `F` is the type of a pointer to it.
pub unsafe fn loader_function<F: Copy>(name: &str) -> Result<F> {
    let path = Loader::open()?.path();
    // SAFETY: the library is open already, so nothing runs, and it stays open after this handle.
    Ok(unsafe { *Library::new(path)?.get(name.as_bytes())? })
}

/// The worker's side of the channel.
pub struct Sender<M> {
    channel: BufWriter<File>,
    message: PhantomData<M>,
}

impl<M: Serialize> Sender<M> {
    /// Sends at once, with all that is queued: the next call to a driver may never return.
    pub fn send(&mut self, message: &M) -> io::Result<()> {
        self.queue(message)?;
        self.channel.flush()
    }

    /// Keeps a message for the next [`send`](Self::send), which saves a system call.
    pub fn queue(&mut self, message: &M) -> io::Result<()> {
        serde_json::to_writer(&mut self.channel, message)?;
        self.channel.write_all(b"\n")
    }

    /// Sends data that is too large for JSON. The message before it must give its size.
    pub fn send_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.channel.write_all(bytes)?;
        self.channel.flush()
    }
}

/// How a worker ended before its task was done.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WorkerExit {
    /// By the signal or the exception with this name.
    Signal(String),
    /// With this status.
    Exit(i32),
    /// It was silent for so long.
    TimedOut(Duration),
    /// It closed its channel, or wrote something else than messages to it.
    BrokenChannel,
}

impl From<ExitStatus> for WorkerExit {
    fn from(status: ExitStatus) -> Self {
        fatal_signal(status).map_or(Self::Exit(status.code().unwrap_or_default()), Self::Signal)
    }
}

impl fmt::Display for WorkerExit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signal(name) => f.write_str(name),
            Self::Exit(status) => write!(f, "exit({status})"),
            Self::TimedOut(limit) => write!(f, "no answer for {} s", limit.as_secs_f64()),
            Self::BrokenChannel => f.write_str("a file descriptor was closed or overwritten"),
        }
    }
}
