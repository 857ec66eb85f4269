//! How a child process ends, and where it may write.

use std::io;
use std::process::ExitStatus;

use tempfile::TempDir;
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

/// The two highest bits of a status that stands for an error.
const SEVERITY_ERROR: u32 = 0xc000_0000;

/// A temporary folder for a child. Each user has a place of their own for those.
pub(crate) fn private_folder() -> io::Result<TempDir> {
    TempDir::with_prefix("clscope-")
}

/// In the child: lets a crash end the process, where a dialogue would wait for the user.
pub(crate) fn crash_as_c_programs_do() {
    // SAFETY: it takes an integer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// In the child: ends without telling the drivers, whose `DllMain` may crash or hang.
pub(crate) fn exit_at_once(status: i32) -> ! {
    // SAFETY: a process may end itself at any time.
    unsafe { TerminateProcess(GetCurrentProcess(), status.cast_unsigned()) };
    std::process::exit(status)
}

/// The name of the exception that ended a process, if one did.
pub(crate) fn fatal_signal(ending: ExitStatus) -> Option<String> {
    let name = match ending.code()? {
        status::STATUS_ACCESS_VIOLATION => "STATUS_ACCESS_VIOLATION",
        status::STATUS_HEAP_CORRUPTION => "STATUS_HEAP_CORRUPTION",
        status::STATUS_ILLEGAL_INSTRUCTION => "STATUS_ILLEGAL_INSTRUCTION",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "STATUS_INTEGER_DIVIDE_BY_ZERO",
        status::STATUS_STACK_BUFFER_OVERRUN => "STATUS_STACK_BUFFER_OVERRUN",
        status::STATUS_STACK_OVERFLOW => "STATUS_STACK_OVERFLOW",
        // The two bits below them are clear in an exception, and set after `exit(-1)`.
        other if other.cast_unsigned() & 0xf000_0000 == SEVERITY_ERROR => {
            return Some(format!("exception {other:#x}"));
        }
        _ => return None,
    };
    Some(name.to_owned())
}
