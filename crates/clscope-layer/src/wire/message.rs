//! The settings of a run, and the messages on the socket and in the lanes.

use std::path::PathBuf;

use super::{Breach, Failure, Images, Play, Question, Ruling, Unlowered, wire};
use crate::clock::Clock;
use crate::command::Command;
use crate::object::{Id, Kind};

wire! {
    /// What the supervisor wants of every process. The default is only to forward its calls.
    #[derive(Default)]
    pub struct Settings {
        /// The loader to use where a program does not bring its own.
        pub loader: Option<PathBuf>,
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
}

wire! {
    /// How much the supervisor hears of a command.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Interest {
        /// Only the lane's counters.
        Counted,
        /// A record in the lane, which need have no parts: who called, when, and with what result.
        Stamped,
        /// A record in the lane.
        Recorded,
        /// A [`Request::Returned`], so it can ask the driver before the program goes on.
        Awaited,
    }
}

wire! {
    /// What a thread stops for. The supervisor first takes in all that the lanes hold.
    pub enum Request {
        /// A process makes its first call. `loader` is none if none could be opened.
        Hello { pid: u32, program: PathBuf, loader: Option<PathBuf> },
        /// A thread needs a lane.
        Lane { process: u32 },
        /// The thread's lane is full.
        Drain,
        /// The call in `record` has not been made yet. The reply is a verdict.
        Doubt { process: u32, record: Vec<u64>, doubt: Doubt },
        /// Do these return addresses lead to the place of the [`Failure`] with this index?
        Place { process: u32, rule: usize, stack: Vec<u64> },
        /// A program may have to be lowered.
        Images { process: u32, question: Question },
        /// The call in `record` has returned, or the record is a note. It is not in the lane.
        Returned { process: u32, record: Vec<u64> },
    }
}

wire! {
    /// What is doubtful about a call.
    #[derive(Copy)]
    pub enum Doubt {
        /// A handle in this parameter is unknown, released or of another kind.
        Handle { parameter: usize, position: usize },
        /// No rule admits what `clSetKernelArg` was given.
        Argument,
        /// The object that is this argument of the launched kernel has been released.
        Binding { index: usize },
    }
}

wire! {
    /// The supervisor's side of a conversation. `Call` and `Peek` get an [`Answer`], and the
    /// conversation goes on. Any other reply ends it.
    pub enum Reply {
        /// Make this call for me.
        Call { command: Command, operands: Vec<Operand> },
        /// Read this memory for me. The answer has no output if it cannot be read.
        Peek { address: u64, length: usize },
        /// The number by which the process goes.
        Welcome { process: u32 },
        /// The file to map as a lane.
        Lane { path: PathBuf },
        /// What to do about a doubt.
        Verdict { verdict: Verdict },
        /// Whether a stack leads to a rule's place.
        Place { is_there: bool },
        /// What to do about a program.
        Images { ruling: Ruling },
        /// Go on.
        Done,
    }
}

wire! {
    /// An argument of a call that the supervisor asks for.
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
}

wire! {
    /// The result of what the supervisor asked for.
    #[derive(Default)]
    pub struct Answer {
        /// The handle or pointer that the call returned.
        pub value: u64,
        /// Its error code.
        pub code: i32,
        /// The bytes of each output, in order.
        pub outputs: Vec<Vec<u8>>,
    }
}

wire! {
    /// What to do about a doubt.
    #[derive(Copy)]
    pub enum Verdict {
        /// Make the call.
        Forward,
        /// Make the call, and await the supervisor when it returns.
        Watch,
        /// Make the call, and take the handle for good from now on.
        Adopt,
        /// Make the call, and hold this argument of every such kernel to `rule` from now on.
        Expect { rule: Rule },
        /// Fail with this code, without calling the driver.
        Refuse { code: i32 },
    }
}

wire! {
    /// What a kernel argument may be set to without asking again.
    #[derive(Copy)]
    pub enum Rule {
        /// Any value of this size.
        Value { size: u64 },
        /// A size, and no value.
        Local,
        /// A live object of this kind, or NULL if `nullable`.
        Object { kind: Kind, nullable: bool },
    }
}

wire! {
    /// A record in a lane that is not a call.
    pub enum Note {
        /// A thread has taken the lane.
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
        Unguarded { obstacle: Obstacle, command: Command, stack: Vec<u64> },
        /// A program is about to be built or compiled.
        Building { program: Id, options: Vec<u8> },
        /// A program that was not lowered has come to matter.
        Unlowered { program: Unlowered },
        /// A call has been given a false status by the [`Failure`] with this index.
        Feigned { rule: usize },
        /// A played device has refused the call of the thread's next record, with this code.
        Refused { thread: u32, code: i32, breach: Breach },
        /// The process has other devices than those that were given roles.
        Uncast,
        /// The program has taken a binary of the played compiler, or given one of another.
        Binary { is_played: bool, stack: Vec<u64> },
        /// The interposer has a bug, and only forwards from now on.
        Panicked { message: String },
    }
}

wire! {
    /// When a command was enqueued and when it ran, in nanoseconds by its device's clock.
    #[derive(Copy)]
    pub struct DeviceTimes {
        /// `CL_PROFILING_COMMAND_QUEUED`.
        pub queued: u64,
        /// `CL_PROFILING_COMMAND_START`.
        pub start: u64,
        /// `CL_PROFILING_COMMAND_END`.
        pub end: u64,
    }
}

wire! {
    /// What a kernel has changed in the padding at one end of a buffer.
    pub struct Overrun {
        /// The indexes of the kernel's arguments that lead into the buffer.
        pub arguments: Vec<u32>,
        /// The first of those: the buffer, or a sub-buffer of it.
        pub object: Option<Id>,
        /// Where that starts in the buffer.
        pub origin: u64,
        /// The size that the program asked for.
        pub buffer_size: u64,
        /// The first changed byte, counted from the buffer's start.
        pub offset: i64,
        /// From there to the last changed byte.
        pub length: u64,
        /// The byte farthest from the buffer has changed.
        pub reaches_edge: bool,
    }
}

wire! {
    /// Why some memory is not guarded.
    #[derive(Copy)]
    pub enum Obstacle {
        /// It is the program's own, by `CL_MEM_USE_HOST_PTR`.
        HostPointer,
        /// It is shared virtual or unified memory.
        Pointer,
        /// It comes from another API, or has properties or unknown flags.
        Special,
        /// The padding would take it over a device's limit.
        TooLarge,
        /// The driver would not make it with padding.
        Refused,
        /// It is a sub-buffer, and another device may be using its neighbour.
        SeveralDevices,
        /// The driver has made an image over it.
        UnderImage,
    }
}

wire! {
    /// An executable or library in the program's memory.
    pub struct Module {
        /// Its file.
        pub path: PathBuf,
        /// What was added to the addresses in the file.
        pub bias: u64,
        /// Its first address.
        pub start: u64,
        /// The address after its last.
        pub end: u64,
    }
}

impl Module {
    /// Whether the address lies in it.
    pub fn contains(&self, address: u64) -> bool {
        (self.start..self.end).contains(&address)
    }
}
