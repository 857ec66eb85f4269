//! Reading a program's source where the user has not asked for that.

use std::panic::{self, AssertUnwindSafe};

/// Runs `read`. A bug of the OpenCL C front end then costs only its result, and not the run.
pub(crate) fn guarded<T>(read: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(read)).ok()
}
