//! The interposer that `clscope run` puts inside a program, and the formats in which it talks to
//! the supervisor outside. Internal to clscope: nothing here is a stable interface.
//!
//! The interposer stands in for `libOpenCL.so.1`, and does as little as it can. It counts calls in
//! shared memory, copies those that the supervisor wants into a ring there, and keeps a table of
//! handles. When a call fails or looks wrong, the thread stops and consults the supervisor, which
//! may put its own questions to the driver through that thread. All decoding, reasoning and
//! writing happen outside, where a crash of the program cannot reach them.
//!
//! Cargo builds the shared formats and [`LIBRARY`]. `build.rs` compiles the same sources with
//! `--cfg interposer`, which adds the module `inside`, to make that library.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

#[cfg(any(interposer, clippy, test))]
mod inside;

/// The interposer, as the bytes of a shared library.
#[cfg(not(interposer))]
pub static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libOpenCL.so.1"));
