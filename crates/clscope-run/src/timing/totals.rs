//! The totals of a run: its length, its kernels, transfers and builds, and the peak of memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clscope_report::Severity;
use clscope_spec::flags::MemFlags;

use super::commands::{Enqueued, Execution};
use super::kernels::Kernels;
use super::sites::{CallSite, CallSites};
use super::transfers::Transfers;
use super::work::Work;
use crate::call::Call;
use crate::finding::Finding;
use crate::observer::Scope;
use crate::profile::{Builds, Place, Profile, Route};
use crate::timeline::Span;

#[derive(Default)]
pub(super) struct Totals {
    pub(super) kernels: Kernels,
    transfers: Transfers,
    /// The count and the time, by place and by the function's name.
    builds: BTreeMap<(CallSite, &'static str), (u64, u64)>,
    /// From the first call to the last.
    run: Option<Span>,
    peak_memory_bytes: u64,
    /// Without the launches that `--sample` has left out.
    commands: u64,
    timed_commands: u64,
}

impl Totals {
    pub(super) fn add_span(&mut self, span: Span) {
        self.run = Some(self.run.unwrap_or(span).widened(span));
    }

    pub(super) fn add_command(
        &mut self,
        command: &Enqueued,
        is_skipped: bool,
        sites: &mut CallSites,
        scope: Scope,
    ) {
        self.commands += u64::from(!is_skipped);
        match command.work {
            Work::Kernel { ref name, shape } => self.kernels.add_launch(name, shape, is_skipped),
            Work::Transfer { route, bytes } => {
                self.transfers.add(route, sites.of(&command.stack, scope.symbols), bytes)
            }
            Work::Other => {}
        }
    }

    /// Gives its time to a command that has been added.
    pub(super) fn add_time(&mut self, execution: &Execution, sites: &mut CallSites, scope: Scope) {
        let (command, ns) = (&execution.command, execution.device_ns());
        self.timed_commands += 1;
        match command.work {
            Work::Kernel { ref name, shape } => self.kernels.add_time(name, shape, ns),
            Work::Transfer { route, bytes } => {
                self.transfers.add_time(route, sites.of(&command.stack, scope.symbols), bytes, ns)
            }
            Work::Other => {}
        }
    }

    /// Takes in a call that enqueues no work.
    pub(super) fn add_call(&mut self, call: Call, span: Span, sites: &mut CallSites, scope: Scope) {
        let Scope { process, symbols, .. } = scope;
        let mut site = || sites.of(&process.stack(call), symbols);
        self.peak_memory_bytes = self.peak_memory_bytes.max(process.memory_bytes());
        if call.function().is_build() {
            let (count, ns) = self.builds.entry((site(), call.function().name())).or_default();
            (*count, *ns) = (*count + 1, *ns + span.duration());
        } else if is_copied_at_creation(call)
            && let Some(made) = call.received().find_map(|made| process.objects.get(made))
        {
            self.transfers.add(Route::AtCreation, site(), made.bytes);
        }
    }

    pub(super) fn profile(&self, sites: &CallSites) -> Profile {
        let builds = self.builds.iter().map(|(&(site, call), &(count, host_ns))| Builds {
            call: call.to_owned(),
            place: Place::of(&sites[site]),
            count,
            host_ns,
        });
        let mut builds = Vec::from_iter(builds);
        builds.sort_by_key(|builds| Reverse(builds.host_ns));
        Profile {
            run_ns: self.run.map(Span::duration),
            transfers: self.transfers.summarize(sites),
            builds,
            peak_memory_bytes: self.peak_memory_bytes,
            untimed_commands: self.commands - self.timed_commands,
            ..Profile::default()
        }
    }

    /// The note about commands without a time, if there are any.
    pub(super) fn untimed(&self) -> Option<Finding> {
        let (untimed, all) = (self.commands - self.timed_commands, self.commands);
        let message = format!(
            "{untimed} of {all} failed, were not seen to end, or ran on a driver that gives no true times"
        );
        let finding = Finding::new("untimed-commands", message).severity(Severity::Note);
        (untimed > 0).then(|| finding.title("some commands have no device time"))
    }
}

pub(super) fn is_copied_at_creation(call: Call) -> bool {
    call.memory_flags().is_some_and(|flags| flags.contains(MemFlags::COPY_HOST_PTR))
}
