//! The interposer that `clscope run` puts inside a program. Internal to clscope: nothing here is
//! a stable interface.
//!
//! It does as little as it can. It counts calls in shared memory, and copies those that the
//! supervisor wants into a ring there. When a call fails or looks wrong, the thread stops for the
//! supervisor, which may put its own questions to the driver through that thread. All decoding,
//! reasoning and writing happen outside, where a crash of the program cannot reach them.
//!
//! Each module uses only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | `entry` | The functions that the program calls |
//! | `dispatch`, `setup` | Count a call and send it down the chain; build that chain once |
//! | `features` | One module for each thing that `run` can do to calls |
//! | `programs` | Builds rewritten programs for the features that ask |
//! | `pending` | Returns to a feature's commands once they have ended |
//! | `tracking` | Records calls, and follows objects, kernel arguments, launches, SVM and user events for all features |
//! | `chain` | Passes a call from feature to feature, and makes the features' own calls |
//! | `objects`, `channel` | What is known of each handle; the way to the supervisor |
//! | `driver`, `call` | The real functions; a call's typed arguments |
//! | `stacks` | The calling thread's frames, in native code, Python and Java |
//! | `sys` | The dynamic linker, spare stacks and memory |
//!
//! An ordinary build of this crate has only the bytes of the libraries. `build.rs` makes those by
//! compiling it again with `--cfg interposer`.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

#[cfg(any(interposer, clippy, test))]
mod call;
#[cfg(any(interposer, clippy, test))]
mod chain;
#[cfg(any(interposer, clippy, test))]
mod channel;
#[cfg(any(interposer, clippy, test))]
mod dispatch;
#[cfg(any(interposer, clippy, test))]
mod driver;
#[cfg(any(interposer, clippy, test))]
mod entry;
#[cfg(any(interposer, clippy, test))]
mod features;
#[cfg(any(interposer, clippy, test))]
mod objects;
#[cfg(any(interposer, clippy, test))]
mod pending;
#[cfg(any(interposer, clippy, test))]
mod programs;
#[cfg(any(interposer, clippy, test))]
mod setup;
#[cfg(any(interposer, clippy, test))]
mod stacks;
#[cfg(any(interposer, clippy, test))]
mod sys;
#[cfg(any(interposer, clippy, test))]
mod tracking;

/// The interposer, a shared library to preload. It is empty on a processor that it does not know.
#[cfg(not(interposer))]
pub static INTERPOSER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libclscope.so"));

/// A shared library to put in the loader's place, whose functions jump to the interposer's.
#[cfg(not(interposer))]
pub static STAND_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libOpenCL.so.1"));
