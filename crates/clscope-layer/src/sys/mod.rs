//! What the interposer needs of the system to live unnoticed inside another program.

pub(crate) mod backtrace;
pub(crate) mod linker;
pub(crate) mod memory;
pub(crate) mod small_stack;
pub(crate) mod thread_sanitizer;
pub(crate) mod trampoline;

use std::ffi::c_int;
use std::sync::{Mutex, MutexGuard, PoisonError};

unsafe extern "C" {
    pub(crate) safe fn atexit(handler: extern "C" fn()) -> c_int;
    pub(crate) safe fn raise(signal: c_int) -> c_int;
    // The `libc` crate lacks it.
    safe fn pthread_setcancelstate(state: c_int, previous: &mut c_int) -> c_int;
}

/// Locks a mutex even if it is poisoned: a panic must not spread to the program's other threads.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a pending `pthread_cancel` from ending the thread in one of our system calls, inside an
/// OpenCL function in which the driver would have made none.
pub(crate) struct NoCancellation(c_int);

impl NoCancellation {
    pub(crate) fn new() -> Self {
        const PTHREAD_CANCEL_DISABLE: c_int = 1;
        let mut previous = 0;
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &mut previous);
        Self(previous)
    }
}

impl Drop for NoCancellation {
    fn drop(&mut self) {
        pthread_setcancelstate(self.0, &mut 0);
    }
}
