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
//!
//! A driver runs inside your process, so one that crashes takes your program with it. The
//! `clscope` executable asks drivers in child processes for that reason.

mod context;
mod device;
mod error;
mod ffi;
mod filter;
mod loader;
mod platform;
mod query;

pub use clscope_spec::{
    ErrorCode, ImageFormat, Key, Link, Object, Property, Provider, Value, Version, enums, flags,
    info,
};
pub use context::Context;
pub use device::{Device, devices};
pub use error::{Error, ErrorKind, Result, check, check_or_exit};
pub use filter::Filter;
pub use loader::Loader;
pub use platform::{Platform, platforms};
pub use query::{Answer, Query};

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
