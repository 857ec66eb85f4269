//! The kinds of object that functions take and return.

macro_rules! kinds {
    ($($kind:ident = $name:literal,)*) => {
        /// What a handle stands for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum ObjectKind {
            $(#[doc = concat!("Objects named `", $name, "#N`.")] $kind,)*
        }

        impl ObjectKind {
            /// Every kind, in the order of its number.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The word that the names of such objects begin with.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    Platform = "platform",
    Device = "device",
    Context = "context",
    Queue = "queue",
    Memory = "memory",
    Buffer = "buffer",
    Image = "image",
    Pipe = "pipe",
    Sampler = "sampler",
    Program = "program",
    Kernel = "kernel",
    Event = "event",
    Semaphore = "semaphore",
    CommandBuffer = "command-buffer",
    Accelerator = "accelerator",
}

impl ObjectKind {
    /// Whether the handle is a `cl_mem`. `Memory` is one of which no more is known.
    pub fn is_memory(self) -> bool {
        matches!(self, Self::Memory | Self::Buffer | Self::Image | Self::Pipe)
    }

    /// Whether an object of kind `actual` may be what is wanted here.
    pub fn admits(self, actual: Self) -> bool {
        let is_vague = self == Self::Memory || actual == Self::Memory;
        self == actual || (is_vague && self.is_memory() && actual.is_memory())
    }
}
