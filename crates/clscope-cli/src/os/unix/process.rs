//! How a child process ends, and where it may write.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use tempfile::TempDir;

/// A temporary folder for a child, which no other user can change.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("clscope-").permissions(Permissions::from_mode(0o700)).tempdir()
}

/// In the child: removes Rust's handlers for stack overflows, which swallow a first `raise`.
pub(crate) fn crash_as_c_programs_do() {
    for signal in [libc::SIGSEGV, libc::SIGBUS] {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// In the child: ends without running the drivers' exit handlers, which may crash or hang.
pub(crate) fn exit_at_once(status: i32) -> ! {
    // SAFETY: `_exit` may be called at any time.
    unsafe { libc::_exit(status) }
}

/// The name of the signal that ended a process, if one did.
pub(crate) fn fatal_signal(status: ExitStatus) -> Option<String> {
    let name = match status.signal()? {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGSYS => "SIGSYS",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP",
        other => return Some(format!("signal {other}")),
    };
    Some(name.to_owned())
}
