//! The settings of a run, and the messages on the socket and in the rings.

use std::ffi::OsString;
use std::path::PathBuf;

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::features::checks::{ValidationRequest, Verdict};
use crate::features::emulation::{LimitViolation, Play};
use crate::features::guard::{Obstacle, Overrun};
use crate::features::images::{Images, Question, Ruling, Unlowered};
use crate::features::injection::Failure;
use crate::features::timing::DeviceTimes;
use crate::object::Id;

/// What the supervisor wants of every process. The default is only to forward its calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The loader to use where a program does not bring its own.
    pub loader: Option<OsString>,
    /// Use that loader even where it does.
    pub loader_is_forced: bool,
    /// Consult about doubtful handles, kernel arguments and failed calls.
    pub checks: bool,
    /// The calls that are to fail. Of two rules that pick one call, the first stands.
    pub failures: Vec<Failure>,
    /// Record the stack of every call that is recorded.
    pub stacks: bool,
    /// Measure how long each call takes, and each command on its device.
    pub timed: bool,
    /// Pad buffers, and look for writes to the padding.
    pub guard: bool,
    /// Send a [`Note::Building`] before each build.
    pub announces_builds: bool,
    /// The clock for those times, and for the order of records.
    pub clock: Clock,
    /// What to do about images.
    pub images: Images,
    /// The devices to play.
    pub play: Option<Play>,
    /// The interest in each command, by its number.
    pub interests: Vec<Interest>,
}

/// How much the supervisor hears of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Interest {
    /// Only the ring's counters.
    Counted,
    /// A record in the ring, which need have no parts: who called, when, and with what result.
    Stamped,
    /// A record in the ring.
    Recorded,
    /// A [`Request::Returned`], so it can ask the driver before the program goes on.
    Awaited,
}

/// What a thread stops for. The supervisor first takes in all that the rings hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Request {
    /// A process makes its first call. `loader` is none if none could be opened.
    Hello {
        pid: u32,
        #[serde(with = "crate::codec::path")]
        program: PathBuf,
        loader: Option<OsString>,
    },
    /// A thread needs a ring.
    ThreadRing { process: u32 },
    /// The thread's ring is full.
    Drain,
    /// The call in `record` has not been made yet. The reply is a verdict.
    ValidationRequest { process: u32, record: Vec<u64>, doubt: ValidationRequest },
    /// Do these return addresses lead to the place of the [`Failure`] with this index?
    Place { process: u32, rule: usize, stack: Vec<u64> },
    /// A program may have to be lowered.
    Images { process: u32, question: Question },
    /// The call in `record` has returned, or the record is a note. It is not in the ring.
    Returned { process: u32, record: Vec<u64> },
}

/// The supervisor's side of a conversation. `Call` and `Peek` get an [`Answer`], and the
/// conversation goes on. Any other reply ends it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Reply {
    /// Make this call for me.
    Call { function: Function, operands: Vec<Operand> },
    /// Read this memory for me. The answer has no output if it cannot be read.
    Peek { address: u64, length: usize },
    /// The number by which the process goes.
    Welcome { process: u32 },
    /// The file to map as a ring.
    ThreadRing {
        #[serde(with = "crate::codec::path")]
        path: PathBuf,
    },
    /// What to do about a doubt.
    Verdict { verdict: Verdict },
    /// Whether a stack leads to a rule's place.
    Place { is_there: bool },
    /// What to do about a program.
    Images { ruling: Ruling },
    /// Go on.
    Done,
}

/// An argument of a call that the supervisor asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Operand {
    /// This value.
    Word { word: u64 },
    /// A pointer to these bytes.
    Input { bytes: Vec<u8> },
    /// A pointer to this many bytes, which come back as an output.
    Output { length: usize },
    /// A pointer to an array of the values of these operands.
    Array { items: Vec<Operand> },
}

/// The result of what the supervisor asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The handle or pointer that the call returned.
    pub value: u64,
    /// Its error code.
    pub code: i32,
    /// The bytes of each output, in order.
    pub outputs: Vec<Vec<u8>>,
}

/// A record in a ring that is not a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "a variant's comment covers its fields")]
pub enum Note {
    /// A thread has taken the ring.
    Thread { thread: u32, name: String },
    /// The executable and libraries that are loaded now.
    Modules { modules: Vec<Module> },
    /// The program holds a function whose calls go unseen, and which may make objects.
    Unwatched { function: String },
    /// The process is running its exit handlers. `in_call` if a driver or a callback has
    /// called `exit`.
    Exiting { in_call: bool },
    /// The thread's next record is of a call whose command goes by this ticket.
    Enqueued { thread: u32, ticket: u64 },
    /// A command has ended. It has no times if it failed, or if its driver gives none.
    Executed { ticket: u64, times: Option<DeviceTimes> },
    /// The kernel that the call in the record `launch` enqueued has written to a padding.
    Overrun { launch: Vec<u64>, overrun: Overrun },
    /// A call has given memory that has no padding, or whose padding is not looked at.
    Unguarded { obstacle: Obstacle, function: Function, stack: Vec<u64> },
    /// A program is about to be built or compiled.
    Building { program: Id, options: Vec<u8> },
    /// A program that was not lowered has come to matter.
    Unlowered { program: Unlowered },
    /// A call has been given a false status by the [`Failure`] with this index.
    Feigned { rule: usize },
    /// A played device has refused the call of the thread's next record, with this code.
    Refused { thread: u32, code: i32, violation: LimitViolation },
    /// The process has other devices than those that were given roles.
    Uncast,
    /// The program has taken a binary of the played compiler, or given one of another.
    Binary { is_played: bool, stack: Vec<u64> },
    /// The interposer has a bug, and only forwards from now on.
    Panicked { message: String },
}

/// An executable or library in the program's memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Module {
    /// Its file.
    #[serde(with = "crate::codec::path")]
    pub path: PathBuf,
    /// What was added to the addresses in the file.
    pub bias: u64,
    /// Its first address.
    pub start: u64,
    /// The address after its last.
    pub end: u64,
}

impl Module {
    /// Whether the address lies in it.
    pub fn contains(&self, address: u64) -> bool {
        (self.start..self.end).contains(&address)
    }
}
