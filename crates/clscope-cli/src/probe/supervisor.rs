//! The parent's side: starts a child, follows it, and says what became of it.

use std::io::{BufRead, BufReader};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use clscope_report::{Failure, FailureKind, Snapshot};

use super::event::Event;
use super::{CHILD_MARKER, Request};

/// Asks this machine's drivers. One that is silent for `limit` is given up on.
pub(crate) fn ask(request: &Request, limit: Duration) -> Result<Snapshot> {
    let mut child = Command::new(env::current_exe().context("cannot find the clscope executable")?)
        .args([CHILD_MARKER, &serde_json::to_string(request)?])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start a process to ask the drivers")?;
    let events = listen(child.stdout.take().context("the child has no output")?);

    let mut snapshot = Snapshot::default();
    let mut call = String::from("start-up");
    let (kind, what) = loop {
        match events.recv_timeout(limit) {
            Ok(Event::Done) => return Ok(snapshot),
            Ok(Event::Calling(next)) => call = next,
            Ok(event) => drop(event.apply(&mut snapshot)),
            Err(RecvTimeoutError::Timeout) => {
                child.kill()?;
                break (FailureKind::TimedOut, format!("no answer for {limit:?}"));
            }
            Err(RecvTimeoutError::Disconnected) => {
                let status = child.wait()?;
                let kind = if status.code().is_some() {
                    FailureKind::Exited
                } else {
                    FailureKind::Crashed
                };
                break (kind, status.to_string());
            }
        }
    };
    let driver =
        snapshot.platforms.last().map_or("a driver", |platform| platform.name()).to_owned();
    snapshot.failures.push(Failure { driver, kind, detail: format!("{what} in {call}") });
    Ok(snapshot)
}

fn listen(output: ChildStdout) -> Receiver<Event> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        lines
            .filter_map(|line| serde_json::from_str(&line).ok())
            .try_for_each(|event| sender.send(event))
    });
    receiver
}
