//! How a process ended, and what to say if it did so in the middle of its work or unseen.

use std::ffi::OsStr;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use clscope_protocol::MappedRing;
use clscope_report::Severity;
use clscope_spec::text::listed;

use crate::finding::Finding;
use crate::model::Process;
use crate::observer::Scope;
use crate::program::executable;
use crate::symbols::file_name;

/// The signals that are a program's own doing.
const FAULTS: [i32; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited,
    /// A driver or a callback has called `exit`.
    ExitedInCall,
    Signalled(i32),
    /// It is not our child, and ran no exit handlers: it was killed, or called `exec` or `_exit`.
    Vanished,
    /// It has outlived the program that we started.
    StillRunning,
}

impl Ending {
    pub(crate) fn of_status(status: ExitStatus) -> Self {
        status.signal().map_or(Self::Exited, Self::Signalled)
    }

    /// The signal, if it is of the process's own doing.
    pub(crate) fn fault(self) -> Option<i32> {
        FAULTS.into_iter().find(|&signal| self == Self::Signalled(signal))
    }

    /// Adds what the process itself has told us.
    pub(crate) fn of(self, process: &Process) -> Self {
        match self {
            Self::Exited | Self::Vanished => process.exit.unwrap_or(self),
            _ => self,
        }
    }
}

/// The findings about a process that has not ended in good order.
pub(crate) fn findings(ending: Ending, rings: &[MappedRing], scope: Scope) -> Vec<Finding> {
    let name = file_name(&scope.process.program);
    let (id, severity, title) = match ending {
        Ending::Signalled(signal) if ending.fault().is_some() => {
            ("crashed", Severity::Error, format!("{name} crashed with {}", signal_name(signal)))
        }
        Ending::Signalled(signal) => {
            ("killed", Severity::Warning, format!("{name} was ended by {}", signal_name(signal)))
        }
        Ending::Vanished => ("killed", Severity::Warning, format!("{name} crashed or was killed")),
        Ending::ExitedInCall => (
            "exited-in-call",
            Severity::Error,
            format!("{name} was ended by a driver or a callback"),
        ),
        Ending::StillRunning if scope.process.exit.is_none() => {
            return vec![outlived(&scope.process.program, scope.process.pid)];
        }
        Ending::Exited | Ending::StillRunning => return Vec::new(),
    };
    let finding = |message: String| {
        let finding = Finding::new(id, message).severity(severity).title(&title);
        finding.notes(unfinished_kernels(scope.process))
    };
    let in_progress = rings.iter().filter_map(|ring| ring.in_progress());
    let mut found: Vec<_> = in_progress
        .map(|(function, caller)| Finding {
            call: Some(function),
            location: scope.symbols.locate(&[scope.process.site(caller)]),
            ..finding(format!("{} was in progress", function.name())).subject(function.name())
        })
        .collect();
    if found.is_empty() && ending != Ending::Vanished {
        found.push(finding("no OpenCL call was in progress".into()));
    }
    found
}

pub(crate) fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), str::to_owned)
}

/// A sentence that names the kernels which may have been running.
pub(crate) fn unfinished_kernels(process: &Process) -> Option<String> {
    let names = process.queues.unfinished_kernels();
    let quoted = listed(names.iter().map(|name| format!("`{name}`")), "and");
    (!names.is_empty()).then(|| format!("launched since the last good synchronisation: {quoted}"))
}

/// We have stopped following a process.
pub(crate) fn lost(reason: &str) -> Finding {
    let finding = Finding::new("not-followed", reason).severity(Severity::Warning);
    finding.title("the rest of a process's OpenCL calls go unseen")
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
