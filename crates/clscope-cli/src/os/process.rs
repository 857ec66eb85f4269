//! What a child process needs to live beside a driver.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

/// Takes standard output for ourselves. What a driver prints there goes to standard error instead.
pub(crate) fn take_stdout() -> io::Result<File> {
    let own = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: both descriptors stay open, so nothing that holds either is invalidated.
    if unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(own.into())
}

/// Ends the process without running the drivers' destructors, which are slow and can hang.
pub(crate) fn exit_at_once(status: i32) -> ! {
    // SAFETY: it has no preconditions.
    unsafe { libc::_exit(status) }
}
