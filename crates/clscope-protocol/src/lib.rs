//! What passes between the interposer inside a program and the supervisor outside: rings of
//! records in shared memory, and messages on a socket. Internal to clscope.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

mod address;
mod clock;
mod codec;
pub mod events;
mod features;
mod message;
mod object;
mod record;
mod region;
mod result;
mod ring;
mod settings;
mod socket;

pub use address::{Address, INTERPOSER};
pub use clock::Clock;
pub use codec::{decode, encode, is_whole_message, receive, send};
pub use events::Module;
pub use features::*;
pub use message::{Envelope, Message, Question};
pub use object::{Handle, Id};
pub use record::{CallRecord, Header, MOST_POINTED_BYTES, Part, Record, RecordWriter};
pub use region::Region;
pub use result::CallResult;
pub use ring::{Counters, MOST_FRAMES, MappedRing, ThreadRing, map_shared};
pub use settings::{Interest, Settings, Stacks};
pub use socket::{Answer, Operand, Reply, Request, peer_credentials, receive_file, send_file};
