//! Typed OpenCL queries and errors that name their cause, with no SDK to install.
//!
//! ```
//! use clscope::info;
//!
//! for device in clscope::devices()? {
//!     let name: String = device.get(info::device::Name)?;
//!     let bytes: u64 = device.get(info::device::GlobalMemSize)?;
//!     println!("{name}: {bytes} bytes");
//! }
//! # Ok::<(), clscope::Error>(())
//! ```
//!
//! # Design
//!
//! - **Nothing links to OpenCL.** The [`Loader`] is opened at first use. Where there is none, or
//!   it lacks a function, you get an [`Error`].
//! - **The property fixes the type.** A key in [`info`] names the object that has it and the Rust
//!   type of its value. Tools that learn the property at run time ask by name, for an [`Answer`].
//! - **Unknown values survive.** Error codes, [`enums`] and [`flags`] hold any number, so a newer
//!   driver loses nothing.
//! - **An error names its cause:** the call, the code, and the line of your code that made it.
//! - **Drivers' quirks stop here:** missing NULs, narrow integers, and sizes that are wrong.
//! - **Handles count their own references.** They release when dropped, and all but [`Kernel`]
//!   clone by retaining. `borrow_raw` points any of them at an object from `ocl`, `opencl3` or C.
//! - **Safe functions are checked.** Bounds, contexts and kernel arguments are checked before the
//!   driver sees them, and no function is called that the platform's version lacks. What cannot be
//!   checked is `unsafe`: launching a kernel, mapping, using host memory in place, loading a binary.
//!
//! To run a kernel, start at [`Kernel`]. [`Queue`] moves data, and each handle's `describe` gives
//! a [`Description`] of all its properties.
//!
//! A driver runs inside your process, so one that crashes takes your program with it. The
//! `clscope` executable asks drivers in child processes for that reason.

mod bugs;
mod context;
mod describe;
mod device;
mod error;
mod event;
mod ffi;
mod filter;
mod gl;
mod handle;
mod kernel;
mod loader;
mod memory;
#[cfg(doctest)]
mod misuse;
mod partition;
mod platform;
mod program;
mod query;
mod queue;
mod sampler;

pub use clscope_spec::build_log::{Diagnostic, Severity, SourceLocation};
pub use clscope_spec::{
    ErrorCode, ImageFormat, Key, Link, Object, Property, Provider, Value, Version, enums, flags,
    info,
};
pub use context::Context;
pub use describe::Description;
pub use device::{Device, devices};
pub use error::{Error, ErrorKind, Result, check, check_or_exit};
pub use event::{Event, Profile, UserEvent};
pub use filter::Filter;
pub use gl::GlObject;
pub use handle::Borrowed;
pub use kernel::{
    Arg, ArgId, Argument, Kernel, LocalMemory, NdRange, NullBuffer, SubGroups, Vector3, WorkGroup,
};
pub use loader::Loader;
pub use memory::{Buffer, Image, ImageShape, Memory, Pipe, Rect, Region};
pub use partition::Partition;
pub use platform::{Platform, platforms};
pub use program::{Build, BuildLog, Program, SourceFile};
pub use query::{Answer, Query};
pub use queue::{Color, ImageMapping, Mapping, Queue, Scope};
pub use sampler::{Coordinates, Sampler};

/// The types that tell which object a [`Key`] is for.
pub mod object {
    pub use clscope_spec::object::{
        Arg, Build, Context, Device, Event, GlTexture, Image, Kernel, Loader, Memory, Pipe,
        Platform, Profiling, Program, Queue, Sampler, SubGroup, WorkGroup,
    };
}

/// The lists and structures that properties have as values.
pub mod value {
    pub use clscope_spec::value::{
        DotProductAcceleration, Enum, Flags, Luid, NameVersion, PciAddress, PointedWords,
        QueueFamily, TopologyAmd, Uuid, Words,
    };
}
