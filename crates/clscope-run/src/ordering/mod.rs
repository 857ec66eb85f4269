//! The mistakes in which no call fails: commands that nothing orders, host memory that is used under
//! a transfer, mapped and unwritten memory, and waits that cannot end.
//!
//! All is judged by what the program has established, and not by what has happened in this run.

mod command;
mod happens_before;
mod host_memory;
mod kernels;
mod layout;
mod mappings;
mod progress;
mod races;
mod reporter;
mod spaces;
mod tracker;
mod unwritten;
mod waits;

use std::collections::BTreeMap;

use clscope_protocol::ordering::{
    self, DelayReads, FollowLaunches, LaunchEnded, WaitBegan, WaitEnded, WaitInSteps,
};
use clscope_protocol::programs::Caller;
use clscope_protocol::{Envelope, Interest, Settings};
use clscope_spec::function::{Function, Param};

pub(crate) use self::kernels::Programs;

use self::reporter::{Reported, Reporter};
use self::tracker::Tracker;
use crate::call::Call;
use crate::ending::Ending;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::report::Report;

#[derive(Default)]
pub(crate) struct Ordering {
    /// Host memory is compared whole, and reads are as late as they may be.
    is_thorough: bool,
    /// The run has a time limit, and so pays for knowing of every launch whether it has ended.
    follows_launches: bool,
    /// By the process's number.
    trackers: BTreeMap<u32, Tracker>,
    reported: Reported,
    /// The place of the first read that does not block, whose result the host may use unseen.
    non_blocking_read: Option<String>,
}

impl Ordering {
    pub(crate) fn new(is_thorough: bool, follows_launches: bool) -> Self {
        Self { is_thorough, follows_launches, ..Self::default() }
    }

    /// Nothing is claimed about a process some of whose calls have gone unseen.
    fn track<'a>(
        &'a mut self,
        scope: Scope<'a>,
        findings: &'a mut Findings,
    ) -> Option<(&'a mut Tracker, Reporter<'a>)> {
        let tracker = self.trackers.entry(scope.process.number).or_default();
        scope
            .process
            .is_followed
            .then_some((tracker, Reporter { scope, findings, reported: &mut self.reported }))
    }
}

impl Observer for Ordering {
    fn interest(&self, function: Function) -> Interest {
        if function == Function::Flush { Interest::Recorded } else { Interest::Counted }
    }

    fn configure(&self, settings: &mut Settings) {
        settings.enable(&ordering::Ordering { compares_all: self.is_thorough });
        if self.is_thorough {
            settings.enable(&DelayReads);
        }
        if self.follows_launches {
            settings.enable(&FollowLaunches);
        } else {
            settings.enable(&WaitInSteps);
        }
    }

    fn call(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        let is_non_blocking_read =
            || call.word(Param::blocking_read).is_some() && !call.is_blocking();
        if self.is_thorough && self.non_blocking_read.is_none() && is_non_blocking_read() {
            self.non_blocking_read = scope.symbols.describe(&scope.process.stack(call));
        }
        if let Some((tracker, mut out)) = self.track(scope, findings) {
            tracker.call(call, &mut out);
        }
    }

    fn event(&mut self, event: &Envelope, scope: Scope, findings: &mut Findings) {
        let Some((tracker, mut out)) = self.track(scope, findings) else { return };
        if let Some(notice) = event.read() {
            tracker.notice(notice, &mut out);
        } else if let Some(began) = event.read::<WaitBegan>() {
            tracker.waits.begin(began, &tracker.commands, scope.process);
        } else if let Some(WaitEnded(thread)) = event.read() {
            tracker.waits.end(thread);
        } else if let Some(step) = event.read() {
            tracker.waits.step(step);
        } else if let Some(LaunchEnded(number)) = event.read() {
            tracker.progress.end(number);
        }
    }

    fn tick(&mut self, scope: Scope, findings: &mut Findings) {
        if let Some((tracker, out)) = self.track(scope, findings) {
            tracker.waits.report(false, &tracker.commands, scope, out.findings);
        }
    }

    fn explain_interruption(&self, caller: &Caller, finding: &mut Finding, scope: Scope) {
        if let Some(tracker) = self.trackers.get(&scope.process.number) {
            tracker.waits.explain(caller, finding, &tracker.commands, scope);
        }
    }

    fn process_ended(&mut self, ending: Ending, scope: Scope, findings: &mut Findings) {
        if let Some((tracker, mut out)) = self.track(scope, findings) {
            tracker.unwritten.decide(&[], &mut out);
            match ending {
                Ending::Exited => tracker.exit(&mut out),
                Ending::TimedOut => {
                    tracker.waits.report(true, &tracker.commands, scope, out.findings)
                }
                _ => {}
            }
        }
        self.trackers.remove(&scope.process.number);
    }

    fn summarize(&mut self, report: &mut Report) {
        report.non_blocking_read.clone_from(&self.non_blocking_read);
    }
}
