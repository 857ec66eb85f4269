//! What passes between the interposer inside a program and the supervisor outside: rings of
//! records in shared memory, and messages on a socket. Internal to clscope.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

mod clock;
mod codec;
mod features;
mod message;
mod object;
mod record;
mod result;
mod ring;

pub use clock::Clock;
pub use codec::{decode, encode, receive, send};
pub use features::{checks, emulation, guard, images, injection, timing};
pub use message::{Answer, Interest, Module, Note, Operand, Reply, Request, Settings};
pub use object::{Handle, Id};
pub use record::{Binding, CallRecord, Header, Part, Record, RecordWriter};
pub use result::CallResult;
pub use ring::{Counters, MappedRing, ThreadRing, map_shared};

/// The name of the file that holds the [`Settings`].
pub const SETTINGS_FILE: &str = "clscope-settings";

/// The name of the socket on which the supervisor takes one [`Request`] a connection.
pub const SOCKET_FILE: &str = "socket";
