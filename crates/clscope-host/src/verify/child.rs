//! The child's side: finds the device, and runs the checks on it.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};

use super::suite::{Event, Order};
use serde::{Deserialize, Serialize};

use crate::os;
use crate::probe::Address;

/// The first argument of a child. The second is a file with its [`Task`], which may be long.
pub(crate) const CHILD_MARKER: &str = "--internal-verify";

#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub(super) address: Address,
    pub(super) order: Order,
}

/// What a child tells its parent, a line of JSON each.
#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Event(Event),
    /// Why no check can run.
    Unusable(String),
    Done,
}

/// Does the task and ends the process, without waiting for the driver to shut down.
pub(crate) fn serve(task_file: &OsStr) -> ! {
    os::process::crash_as_c_programs_do();
    os::process::exit_at_once(i32::from(try_serve(task_file).is_err()))
}

fn try_serve(task_file: &OsStr) -> io::Result<()> {
    let channel = os::child::take_channel().ok_or(io::ErrorKind::NotFound)?;
    let task: Task = serde_json::from_slice(&fs::read(task_file)?)?;
    let send = |message: Message| {
        let line = serde_json::to_string(&message)? + "\n";
        (&channel).write_all(line.as_bytes())
    };
    let tell = |event| {
        if send(Message::Event(event)).is_err() {
            os::process::exit_at_once(1);
        }
    };
    let verified = task.address.find().and_then(|device| {
        device.map(|device| super::suite::run(&device, &task.order, &tell)).transpose()
    });
    send(match verified {
        Ok(Some(())) => Message::Done,
        Ok(None) => Message::Unusable("the driver no longer lists the device".into()),
        Err(error) => Message::Unusable(error.message()),
    })
}
