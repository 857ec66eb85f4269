//! Every command that the interposer follows, and what each of its parameters is.

use crate::object::Kind::{
    self, Accelerator, Buffer, CommandBuffer, Context, Device, Event, Image, Kernel, Memory, Pipe,
    Platform, Program, Queue, Sampler, Semaphore,
};

/// How to read a parameter. A `usize` is the index of the parameter that gives the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A number, an enum or a bit set.
    Number,
    /// A pointer that is not followed.
    Pointer,
    /// One handle.
    Handle(Kind),
    /// An array of handles.
    Handles(Kind, usize),
    /// Where the driver stores handles. The next parameter receives how many it has.
    NewHandles(Kind, usize),
    /// Where the driver stores the command's event.
    NewEvent,
    /// A C string.
    Text,
    /// An array of bytes.
    Bytes(usize),
    /// An array of `size_t`.
    Sizes(usize),
    /// An array of pointers, which are not followed.
    Pointers(usize),
    /// Three of `size_t`: an origin or a region.
    Triple,
    /// Pairs of a name and a value, up to a name of 0.
    Properties,
    /// A `cl_buffer_region`.
    Region,
    /// A `cl_image_format`.
    Format,
    /// A `cl_image_desc`.
    Descriptor,
    /// A query's `param_value`, which lies between its capacity and `param_value_size_ret`.
    Answer,
    /// Where the driver stores a `cl_uint`.
    CountOut,
    /// Where the driver stores a `size_t`.
    SizeOut,
    /// `errcode_ret`, which is always last.
    ErrorCode,
}

/// What a command returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    /// An error code.
    Status,
    /// A new object.
    Handle(Kind),
    /// New memory, or NULL for failure.
    Allocation,
    /// Any other pointer.
    Address,
    /// `void`.
    Nothing,
}

/// A parameter of a command.
#[derive(Debug)]
pub struct Parameter {
    /// Its name in the registry.
    pub name: &'static str,
    /// How to read it.
    pub role: Role,
}

struct Signature {
    name: &'static str,
    parameters: &'static [Parameter],
    returns: Returns,
}

macro_rules! commands {
    ($(
        $command:ident = $name:ident(
            $($parameter:ident: $type:ty = $role:ident $(($($detail:expr),*))?),* $(,)?
        ) -> $result:ty = $returns:ident $(($kind:expr))?;
    )*) => {
        /// An OpenCL function, of the core or of an extension.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[allow(non_camel_case_types, reason = "the names are the registry's")]
        pub enum Command {
            $(#[doc = concat!("`", stringify!($name), "`")] $command,)*
        }

        impl Command {
            /// Every command, in the order of its number.
            pub const ALL: &[Self] = &[$(Self::$command),*];
        }

        static SIGNATURES: [Signature; Command::COUNT] = [$(Signature {
            name: stringify!($name),
            parameters: &[$(
                Parameter { name: stringify!($parameter), role: Role::$role $(($($detail),*))? }
            ),*],
            returns: Returns::$returns $(($kind))?,
        }),*];
    };
}
include!("generated/commands.rs");

impl Command {
    /// How many commands there are.
    pub const COUNT: usize = Self::ALL.len();

    /// The command with this number.
    pub fn from_number(number: u64) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }

    /// The command with this name in C.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|command| command.name() == name)
    }

    /// Its name in C.
    #[inline]
    pub fn name(self) -> &'static str {
        SIGNATURES[self as usize].name
    }

    /// Its parameters, in order.
    #[inline]
    pub fn parameters(self) -> &'static [Parameter] {
        SIGNATURES[self as usize].parameters
    }

    /// What it returns.
    #[inline]
    pub fn returns(self) -> Returns {
        SIGNATURES[self as usize].returns
    }

    /// The index of the parameter with this name.
    pub fn position(self, name: &str) -> Option<usize> {
        self.parameters().iter().position(|parameter| parameter.name == name)
    }

    /// Whether it reports through `errcode_ret`.
    #[inline]
    pub fn has_error_code(self) -> bool {
        self.parameters().last().is_some_and(|last| matches!(last.role, Role::ErrorCode))
    }

    /// Whether it has any way to give an error code. `clSVMAlloc` has none.
    pub fn gives_code(self) -> bool {
        self.returns() == Returns::Status || self.has_error_code()
    }

    /// Whether it sets an argument of a kernel, which is its first parameter.
    pub fn sets_argument(self) -> bool {
        self.name().starts_with("clSetKernelArg")
    }

    /// Whether it adds a reference to its only parameter.
    pub fn is_retain(self) -> bool {
        self.name().starts_with("clRetain")
    }

    /// Whether it takes a reference from its only parameter.
    pub fn is_release(self) -> bool {
        self.name().starts_with("clRelease")
    }

    /// Whether it puts a command on a queue, which is its first parameter.
    pub fn is_enqueue(self) -> bool {
        self.name().starts_with("clEnqueue") && self != Self::EnqueueCommandBufferKHR
    }

    /// Whether it enqueues a kernel, which is its second parameter.
    pub fn is_launch(self) -> bool {
        matches!(self, Self::EnqueueNDRangeKernel | Self::EnqueueTask)
    }

    /// The index of the parameter in which it stores its command's event.
    pub fn event_position(self) -> Option<usize> {
        self.parameters().iter().position(|parameter| parameter.role == Role::NewEvent)
    }

    /// Whether it enqueues something that takes a device's time, as markers and barriers do not.
    pub fn does_device_work(self) -> bool {
        use Command::{EnqueueBarrierWithWaitList, EnqueueMarker, EnqueueMarkerWithWaitList};
        !matches!(self, EnqueueBarrierWithWaitList | EnqueueMarker | EnqueueMarkerWithWaitList)
            && self.event_position().is_some()
    }

    /// Whether a call with these arguments waits for its command.
    pub fn is_blocking(self, arguments: &[u64]) -> bool {
        let mut parameters = self.parameters().iter().zip(arguments);
        parameters.any(|(parameter, &word)| parameter.name.starts_with("blocking") && word != 0)
    }

    /// Whether it makes a command queue.
    pub fn creates_queue(self) -> bool {
        self.returns() == Returns::Handle(Queue)
    }

    /// Whether it runs the compiler or the linker.
    pub fn is_build(self) -> bool {
        matches!(self, Self::BuildProgram | Self::CompileProgram | Self::LinkProgram)
    }

    /// Whether the program must release the handles that it gives. Root devices and platforms
    /// have no reference count.
    pub fn gives_references(self) -> bool {
        !self.name().starts_with("clGet")
    }
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The handle or pointer that it returned, if it returns one.
    pub value: u64,
    /// Its error code, whether returned or stored in `errcode_ret`.
    pub code: i32,
}

impl Outcome {
    /// A call that returned nothing but this code.
    pub const fn status(code: i32) -> Self {
        Self { value: 0, code }
    }

    /// Whether `command` failed. `clSVMAlloc` does so without a code.
    #[inline]
    pub fn is_failure_of(self, command: Command) -> bool {
        self.code != 0 || (self.value == 0 && matches!(command.returns(), Returns::Allocation))
    }
}
