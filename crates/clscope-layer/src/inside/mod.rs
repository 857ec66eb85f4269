//! What runs inside the program. A call comes in at `entry`, is counted by `intercept`, checked
//! and recorded by `observe`, and goes through the `features` to the real loader.

mod call;
mod capture;
mod check;
mod consult;
mod dynamic;
mod entry;
mod features;
mod handles;
mod inject;
mod intercept;
mod kernels;
mod loader;
mod memory;
mod observe;
mod query;
#[cfg(target_arch = "x86_64")]
mod redirect;
mod setup;
mod stack;
mod table;
mod thread;

use clscope_spec::cl;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic must not spread from one of the program's threads to the next.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
