//! What to say of a process that has ended in the middle of its work.

use std::ffi::OsStr;

use clscope_protocol::MappedRing;
use clscope_protocol::programs::Caller;
use clscope_report::Severity;

use crate::ending::{Ending, signal_name};
use crate::finding::Finding;
use crate::observer::{Observer, Scope};
use crate::symbols::file_name;
use crate::unseen::outlived;

const SANITIZE: &str = "if a kernel is at fault, --sanitize names its line";

/// The findings about a process that has not ended in good order.
pub(crate) fn findings(
    ending: Ending,
    rings: &[MappedRing],
    observers: &[Box<dyn Observer>],
    scope: Scope,
) -> Vec<Finding> {
    let name = file_name(&scope.process.program);
    let (id, severity, title) = match ending {
        Ending::Signalled(signal) if ending.fault().is_some() => {
            ("crashed", Severity::Error, format!("{name} crashed with {}", signal_name(signal)))
        }
        Ending::Signalled(signal) => {
            ("killed", Severity::Warning, format!("{name} was ended by {}", signal_name(signal)))
        }
        Ending::TimedOut => ("killed", Severity::Error, timed_out_title(&name)),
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
    // What ends a process from outside is no kernel's doing.
    let is_interrupted = id == "killed" && ending != Ending::Vanished;
    let finding = |message: String| {
        let finding = Finding::new(id, message).severity(severity).title(&title);
        let kernels = scope.process.unfinished_kernels().filter(|_| !is_interrupted);
        // An error in a kernel often shows only as a crash at the next wait.
        let fix = (kernels.is_some() && severity == Severity::Error).then(|| SANITIZE.to_owned());
        Finding { fix, ..finding.notes(kernels) }
    };
    let in_call = |ring: &MappedRing| {
        let call = call_in_progress(ring)?;
        let name = call.function.name();
        let mut finding =
            scope.place(finding(format!("{name} was in progress")).subject(name), &call);
        // A call such as a release has no stack, and its caller may be a line of `opencl.hpp`.
        if call.stack.len() == 1 && scope.symbols.is_all_wrappers(&scope.process.sites(&call.stack))
        {
            finding = at_earlier_call(finding, ring, scope);
        }
        for observer in observers.iter().filter(|_| is_interrupted) {
            observer.explain_interruption(&call, &mut finding, scope);
        }
        Some(finding)
    };
    let mut found: Vec<_> = rings.iter().filter_map(in_call).collect();
    if found.is_empty() && ending != Ending::Vanished {
        let finding = finding("no OpenCL call was in progress".into());
        // The first ring is that of the first thread to make a call.
        found.push(match rings.first() {
            Some(ring) => at_earlier_call(finding, ring, scope),
            None => finding,
        });
    }
    found
}

/// Gives a finding the place of the thread's latest call that has a stack.
fn at_earlier_call(finding: Finding, ring: &MappedRing, scope: Scope) -> Finding {
    let Some((function, stack)) = ring.latest_stack() else { return finding };
    let note = format!("the place is that of an earlier call, {}", function.name());
    scope.symbols.place(finding.notes([note]), &scope.process.sites(&stack))
}

/// A call that has no stack of its own has only its caller.
fn call_in_progress(ring: &MappedRing) -> Option<Caller> {
    let (function, caller) = ring.in_progress()?;
    let own =
        ring.latest_stack().filter(|(latest, stack)| (*latest, stack[0]) == (function, caller));
    Some(Caller { function, stack: own.map_or(vec![caller], |(_, stack)| stack) })
}

fn timed_out_title(name: &str) -> String {
    format!("{name} was ended at the time limit")
}

/// The time limit has ended a run none of whose remaining processes had used OpenCL.
pub(crate) fn timed_out_idle(program: &OsStr) -> Finding {
    let title = timed_out_title(&file_name(program.as_ref()));
    Finding::new("killed", "no OpenCL call was in progress").title(title)
}
