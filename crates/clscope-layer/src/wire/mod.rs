//! What passes between the interposer and the supervisor: lanes of records in shared memory, and
//! messages on a socket. Both lie in the folder that holds the interposer.

mod codec;
mod failure;
mod images;
mod lane;
mod message;
mod play;
mod record;

pub(crate) use codec::wire;
pub use codec::{Wire, receive, send};
pub use failure::{Failure, TALLY_FILE};
pub use images::{
    BuildSite, Consequence, Constant, DeviceName, File, Images, Lowered, Opaque, Question, Recipe,
    Ruling, Signature, Source, Unlowered, Variant,
};
pub use lane::{Counters, Lane, MappedLane};
pub use message::{
    Answer, DeviceTimes, Doubt, Interest, Module, Note, Obstacle, Operand, Overrun, Reply, Request,
    Rule, Settings, Verdict,
};
pub use play::{
    BINARY_MARK, Ban, Breach, Compiler, Condition, Fact, Format, Limit, Play, Role, UnevenGroups,
};
pub use record::{Binding, CallRecord, Header, Part, Record, RecordWriter};

/// The name of the file that holds the [`Settings`].
pub const SETTINGS_FILE: &str = "clscope-settings";

/// The name of the socket on which the supervisor takes one [`Request`] a connection.
pub const SOCKET_FILE: &str = "socket";
