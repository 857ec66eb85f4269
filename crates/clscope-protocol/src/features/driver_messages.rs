//! What drivers say by themselves: through a context's callback, or in Oclgrind's log.

use serde::{Deserialize, Serialize};

use super::programs::Caller;
use crate::message::messages;

messages!(DriverMessages, DriverMessage, KernelReport, SimulatedLaunch, TooManyCallbacks);

/// Turns the listening on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DriverMessages;

/// A driver has called a context's callback.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DriverMessage {
    /// What it has said.
    pub text: String,
    /// The kernel's id of the thread.
    pub thread: u32,
    /// The call that the thread was in. A driver's own thread is in none.
    pub caller: Option<Caller>,
}

/// A context is made whose messages go unheard, as the program has used this many other callbacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TooManyCallbacks(pub usize);

/// Oclgrind has found something in a kernel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KernelReport {
    /// What it has written to its log.
    pub text: String,
    /// It counts as an error there, and not as a warning.
    pub is_error: bool,
}

/// Attached to a launch that Oclgrind may report on later. Its record has a whole stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulatedLaunch;
