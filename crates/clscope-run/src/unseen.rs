//! What to say when some or all of a program's calls go unseen.

use std::ffi::OsStr;
use std::path::Path;

use clscope_report::Severity;

use crate::finding::Finding;
use crate::program::executable;
use crate::symbols::file_name;

/// We have stopped following a process.
pub(crate) fn lost(reason: &str) -> Finding {
    let finding = Finding::new("not-followed", reason).severity(Severity::Warning);
    finding.title("the rest of a process's OpenCL calls go unseen")
}

/// One of the default checks has had to stop, while the calls are still seen.
pub(crate) fn not_checked(title: &str, reason: String) -> Finding {
    Finding::new("not-checked", reason).severity(Severity::Note).title(title)
}

/// A process that may use OpenCL is still running as we end.
pub(crate) fn outlived(program: &Path, pid: u32) -> Finding {
    lost(&format!("{} (pid {pid}) has outlived the program", file_name(program)))
}

/// No process has greeted us.
pub(crate) fn not_attached(program: &OsStr) -> Finding {
    const POSSIBILITIES: [&str; 2] = [
        "many programs use OpenCL only when asked to, by an option or a variable",
        "calls go unseen in a process that starts without LD_PRELOAD and LD_LIBRARY_PATH (after \
         sudo or env -i, or in a container), or that opens a driver without a loader",
    ];
    let finding = match executable::find(program).and_then(|path| executable::obstacle(&path)) {
        Some(obstacle) => Finding::new("not-attached", obstacle),
        None => {
            Finding::new("not-attached", "either the program made none, or it got past clscope")
                .notes(POSSIBILITIES.map(str::to_owned))
        }
    };
    finding.severity(Severity::Warning).title("no OpenCL call was seen")
}
