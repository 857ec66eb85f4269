//! Ties a child to its parent with what every Unix has: a process group, and a watch on the parent.

#![cfg_attr(target_os = "linux", allow(dead_code, reason = "built there only to be tested"))]

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, parent_id};
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_current_process_group, kill_process_group};

const TICK: Duration = Duration::from_millis(100);

/// A child and all the processes that it starts.
pub(crate) struct ChildGroup(Pid);

impl ChildGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.process_group(0).spawn()?;
        let group = Pid::from_child(&child);
        Ok((child, Self(group)))
    }

    pub(crate) fn kill_all(&self) {
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

/// In the child: ends it, and all that it starts, once `parent` is gone.
pub(crate) fn end_with(parent: u32) {
    thread::spawn(move || {
        while parent_id() == parent {
            thread::sleep(TICK);
        }
        let _ = kill_current_process_group(Signal::KILL);
    });
}

pub(crate) fn standard_input() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}
