//! What clscope learns about the machine that it runs on. Internal to clscope: nothing here is a
//! stable interface.
//!
//! [`probe`] asks the drivers for a snapshot, `doctor` says why one is missing, [`build`] compiles
//! files, and [`verify`] checks results. None of them loads a driver in the calling process. Each
//! starts the executable again as a worker, so its `main` must call [`serve_if_worker`] first.

// What only `doctor` and `run` read is gathered on every system.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

pub mod build;
#[cfg(target_os = "linux")]
pub mod doctor;
mod images;
pub mod os;
pub mod parallel;
pub mod probe;
mod progress;
pub mod shell;
pub mod verify;
pub mod worker;

use std::ffi::OsString;

pub use images::ImagesMode;
pub use progress::Progress;

/// If this command line is a worker's, does its task and ends the process.
pub fn serve_if_worker(words: &[OsString]) {
    worker::serve_if_asked::<probe::ProbeTask>(words);
    worker::serve_if_asked::<build::BuildTask>(words);
    worker::serve_if_asked::<verify::VerifyTask>(words);
}
