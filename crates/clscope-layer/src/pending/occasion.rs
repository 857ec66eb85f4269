//! What a sweep of pending commands may do, by the call that it is made from.

use clscope_protocol::Message;

use crate::chain::Next;
use crate::channel;

/// Why the commands are being swept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// This may be a callback, which must not wait.
    Routine,
    /// The program has waited for commands, or is about to depend on their having ended.
    Synchronised,
    /// Parts of the driver may have been destroyed, so nothing is built or released.
    Exit,
}

impl Occasion {
    /// Tells the supervisor of an event, and lets it ask the driver about that if it still can.
    pub(crate) fn send(self, event: &impl Message, next: Next) {
        match self {
            Self::Exit => channel::send(event),
            _ => next.send_and_wait(event),
        }
    }
}
