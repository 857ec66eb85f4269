//! All that is specific to the operating system.
//!
//! Every system has the same few modules, on which all commands but `doctor` and `run` stand:
//!
//! | | `child` processes | `discovery` of drivers | opening a `library` |
//! |---|---|---|---|
//! | Linux | `linux` | `unix` | `unix` |
//! | macOS | `portable` | `unix` | `unix` |
//! | Windows | `portable` | `windows` | `windows` |
//!
//! Of the other systems' code, all that makes no system call is also built for the tests on Linux.

pub mod driver;
pub mod owner;
pub(crate) mod variables;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(not(target_os = "linux"), test))]
mod portable;
#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod windows;

use std::ffi::OsString;
use std::time::Duration;

#[cfg(target_os = "linux")]
pub use linux::{confinement::confine, interruption};
#[cfg(not(target_os = "linux"))]
pub(crate) use portable::{child, mapped};
#[cfg(not(target_os = "linux"))]
pub use portable::{confine, interruption};
#[cfg(unix)]
pub(crate) use unix::{discovery, library, process};
#[cfg(windows)]
pub(crate) use windows::{discovery, library, process};
#[cfg(target_os = "linux")]
pub(crate) use {
    linux::{child, hardware, libraries, libraries::mapped, system},
    unix::icd,
};

/// How long a killed child gets to disappear. One that is stuck in the kernel never does.
const LAST_WAIT: Duration = Duration::from_millis(200);
/// How much of what a child prints is kept, from the end.
const OUTPUT_LIMIT: usize = 64 << 10;

/// Libraries for a loader to load before those that are installed.
pub(crate) const FILENAMES: &str = "OCL_ICD_FILENAMES";
/// Libraries for a loader to put between the program and the drivers.
pub(crate) const LAYERS: &str = "OPENCL_LAYERS";
/// A folder of `.lay` files that name more of those, in the place of the system's.
pub(crate) const LAYER_PATH: &str = "OPENCL_LAYER_PATH";

/// How to get a loader.
pub const WHERE_LOADERS_COME_FROM: &str = if cfg!(windows) {
    "install your GPU's driver, which brings OpenCL.dll"
} else if cfg!(target_os = "macos") {
    "macOS has its own, the OpenCL framework: see whether CLSCOPE_LOADER names another"
} else {
    "install one, such as Debian's ocl-icd-libopencl1, and a driver"
};

/// Whether `doctor` knows this system.
pub const HAS_DOCTOR: bool = cfg!(target_os = "linux");

/// Whether the interposer of `run` exists for this system.
pub const HAS_INTERPOSER: bool =
    cfg!(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"));

/// What a loader makes of the drivers that are registered with it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Discovered {
    /// The libraries that it will try.
    pub(crate) libraries: Vec<OsString>,
    /// The registrations that it cannot use: where each stands, and why.
    pub(crate) unusable: Vec<(String, String)>,
    /// Whether it opens a library that has unresolved functions.
    pub(crate) binds_lazily: bool,
}
