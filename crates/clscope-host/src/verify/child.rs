//! The child's side: finds the device, and runs the checks on it.

use std::cell::RefCell;
use std::io;

use serde::{Deserialize, Serialize};

use super::suite::{self, CheckSelection, Event};
use crate::os::process::exit_at_once;
use crate::probe::Address;
use crate::worker::{Sender, Task};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct VerifyTask {
    pub(super) address: Address,
    pub(super) selection: CheckSelection,
}

/// What the worker tells its parent.
#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    Event(Event),
    /// Why no check can run.
    Unusable(String),
    Done,
}

impl Task for VerifyTask {
    const FLAG: &str = "--internal-verify";
    type Message = Message;

    fn run(self, parent: Sender<Message>) -> io::Result<()> {
        let parent = RefCell::new(parent);
        let send = |event| {
            if parent.borrow_mut().send(&Message::Event(event)).is_err() {
                exit_at_once(1);
            }
        };
        let verified = self.address.find().and_then(|device| {
            device.map(|device| suite::run(&device, &self.selection, &send)).transpose()
        });
        parent.into_inner().send(&match verified {
            Ok(Some(())) => Message::Done,
            Ok(None) => Message::Unusable("the driver no longer lists the device".into()),
            Err(error) => Message::Unusable(error.message()),
        })
    }
}
