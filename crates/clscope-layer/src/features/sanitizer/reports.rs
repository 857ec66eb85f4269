//! Reads each launch's report back, on the kernel's own queue, and sends on those that are not empty.

use std::mem;
use std::sync::Arc;

use clscope_protocol::CallResult;
use clscope_protocol::sanitize::{
    Argument, Descriptor, Faults, Interface, REPORT_WORDS, WROTE_UNKNOWN_OBJECT,
};
use clscope_spec::function::Param;

use super::arena::Arena;
use super::arguments::MemoryArgument;
use super::kernel::SanitizedKernel;
use super::prepare::{ClearedArena, Prepared};
use crate::call::args::EnqueueReadBuffer;
use crate::call::{Call, Event, HostPtr, Out};
use crate::chain::{Next, Owned};
use crate::channel::Thread;
use crate::pending::{self, Command, Occasion, PendingCommands, Progress};
use crate::tracking::{Held, record};

/// A kernel whose report is on its way to the host.
pub(super) struct Launch {
    name: String,
    interface: Arc<Interface>,
    record: Vec<u64>,
    given: Vec<MemoryArgument>,
    /// The driver writes it until `read` has ended.
    report: Vec<u64>,
    run: Held<Event>,
    read: Owned<Event>,
    arena: Arc<Arena>,
    /// Which of that arena's uses it is.
    number: u64,
}

/// Enqueues a kernel, and then the read of its report.
pub(super) fn run(
    Prepared { given, cleared: ClearedArena { reserved, number, event: cleared } }: Prepared,
    state: &SanitizedKernel,
    interface: &Arc<Interface>,
    thread: &Thread,
    call: &mut Call,
    next: Next,
) -> (CallResult, Option<Launch>) {
    let record = record::before_call(call, thread);
    let cleared = cleared.as_ref().map(Owned::handle);
    let (result, run) = call.with_more_waits(cleared, |call| pending::call_for_event(call, next));
    let launch = run.and_then(|run| {
        let (mut report, mut read, driver) =
            (vec![0; REPORT_WORDS], Event::default(), next.driver());
        let after = [run.handle()];
        let fetch = EnqueueReadBuffer {
            command_queue: call.arg(Param::command_queue),
            buffer: reserved.arena.buffer.handle(),
            blocking_read: 0,
            offset: 0,
            size: mem::size_of_val(&report[..]) as u64,
            // SAFETY: the launch keeps `report` until the read has ended.
            ptr: unsafe { HostPtr::new(report.as_mut_ptr() as u64) },
            event_wait_list: after[..].into(),
            event: Out::from(&mut read),
        };
        driver.invoke(fetch).ok()?;
        let (name, interface) = (state.rewritten.name().to_owned(), Arc::clone(interface));
        let (read, arena) = (driver.own(read), Arc::clone(&reserved.arena));
        Some(Launch { name, interface, record, given, report, run, read, arena, number })
    });
    (result, launch)
}

impl Launch {
    fn faults(&self) -> Faults {
        let wrote_unknown = self.report[0] & WROTE_UNKNOWN_OBJECT != 0;
        let arguments =
            self.interface.parameters.iter().zip(&self.given).map(|(parameter, given)| {
                let allocation = given.buffer.as_ref().map(|buffer| &buffer.allocation);
                allocation
                    .filter(|_| wrote_unknown && parameter.may_write)
                    .inspect(|it| it.stop_following());
                Argument {
                    parameter: parameter.clone(),
                    object: given.object,
                    is_svm: given.descriptor.flags & Descriptor::INTERIOR != 0,
                    is_followed: allocation.is_some_and(|it| it.is_followed()),
                }
            });
        Faults {
            kernel: self.name.clone(),
            launch: self.record.clone(),
            report: self.report.clone(),
            arguments: arguments.collect(),
            writes_unseen: wrote_unknown || self.interface.gaps.writes_unseen,
        }
    }
}

impl Command for Launch {
    fn pending() -> &'static PendingCommands<Self> {
        static PENDING: PendingCommands<Launch> = PendingCommands::new();
        &PENDING
    }

    fn has_ended(&self, next: Next, occasion: Occasion) -> bool {
        pending::has_been_read(self.run.handle(), self.read.handle(), next.driver(), occasion)
    }

    fn report(ended: &[Self], next: Next, occasion: Occasion) {
        // After `clFinish`, rusticl 22 may not have marked a read as complete yet.
        let was_read =
            |it: &&Self| Progress::of(it.read.handle(), next.driver()) != Progress::Failed;
        for launch in ended.iter().filter(was_read) {
            if launch.report[0] == 0 {
                launch.arena.end_use_without_report(launch.number);
                continue;
            }
            occasion.send(&launch.faults(), next);
        }
    }
}
