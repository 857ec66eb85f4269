//! How a child process ends, and where it may write.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::{env, io};

use rustix::fs::statvfs;
use signal_hook::low_level;
use tempfile::TempDir;

/// A temporary folder for a child, which no other user can change.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    let place = env::temp_dir();
    if !has_room(&place) {
        return Err(io::Error::other(format!("{} is full; set TMPDIR", place.display())));
    }
    tempfile::Builder::new().prefix("clscope-").permissions(Permissions::from_mode(0o700)).tempdir()
}

/// Whether a compiler can work in `folder`, which need not exist yet. Without room it fails in
/// ways that look like its own fault.
pub(crate) fn has_room(folder: &Path) -> bool {
    const LEAST_BYTES: u64 = 4 << 20;
    let disk = folder.ancestors().find_map(|path| statvfs(path).ok());
    // Some file systems have no size.
    disk.is_none_or(|it| it.f_blocks == 0 || it.f_bavail.saturating_mul(it.f_frsize) >= LEAST_BYTES)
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
    low_level::exit(status)
}

/// The name of the signal that ended a process, if one did.
pub(crate) fn fatal_signal(status: ExitStatus) -> Option<String> {
    let signal = status.signal()?;
    Some(low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), Into::into))
}
