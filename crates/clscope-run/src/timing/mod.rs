//! `--profile` and `--trace`: how long each call took on the host, and each command on its device.

mod advice;
mod clock;
mod commands;
mod devices;
mod durations;
mod host;
mod kernels;
mod sites;
mod tables;
mod totals;
mod trace;
mod transfers;
mod usage;
mod words;
mod work;

use std::io;
use std::num::NonZeroU32;

use clscope_protocol::timing::{self, Executed, Returned, Stopped};
use clscope_protocol::{Envelope, Interest, Settings, Stacks};
use clscope_spec::function::{Function, ObjectKind};
use foldhash::HashMap;

pub(crate) use advice::least_loss;
pub(crate) use tables::{Row, Table, marked};
pub use trace::{TraceFile, TraceFormat};
pub(crate) use words::{duration, share, shortened};

use self::advice::{Advisor, Measured, TimedCall};
use self::clock::Timebase;
use self::commands::{Commands, Enqueued};
use self::devices::Devices;
use self::host::Threads;
use self::sites::CallSites;
use self::totals::Totals;
use self::trace::Trace;
use self::usage::{Backlog, Usages};
use self::work::Work;
use crate::call::Call;
use crate::ending::Ending;
use crate::finding::Findings;
use crate::observer::{self, Observer, Scope};
use crate::profile::Profile;
use crate::report::Report;
use crate::timeline::Span;

/// What a run wants of its times, beyond the report's figures.
pub(crate) struct TimingOptions {
    pub(crate) file: Option<TraceFile>,
    pub(crate) keeps_timeline: bool,
    /// The figures will be shown by call site, so calls need their stacks.
    pub(crate) needs_stacks: bool,
    pub(crate) advises: bool,
    /// One launch in so many of each kernel is timed.
    pub(crate) sample: NonZeroU32,
}

/// What is kept while a process runs.
#[derive(Default)]
struct Process {
    commands: Commands,
    threads: Threads,
    backlog: Backlog,
}

pub(crate) struct Timing {
    timebase: Timebase,
    sample: NonZeroU32,
    needs_stacks: bool,
    processes: HashMap<u32, Process>,
    devices: Devices,
    sites: CallSites,
    totals: Totals,
    usages: Usages,
    advisor: Option<Advisor>,
    trace: Option<Trace>,
}

impl Timing {
    pub(crate) fn new(options: TimingOptions) -> Self {
        let TimingOptions { file, keeps_timeline, needs_stacks, advises, sample } = options;
        Self {
            timebase: Timebase::new(observer::fastest_clock()),
            sample,
            needs_stacks,
            processes: HashMap::default(),
            devices: Devices::default(),
            sites: CallSites::default(),
            totals: Totals::default(),
            usages: Usages { is_sampled: sample.get() > 1, ..Usages::default() },
            advisor: advises.then(Advisor::new),
            trace: (file.is_some() || keeps_timeline).then(|| Trace::new(file, keeps_timeline)),
        }
    }

    fn process(&mut self, scope: Scope) -> &mut Process {
        self.processes.entry(scope.process.number).or_default()
    }

    fn enqueued(&mut self, call: Call, span: Span, scope: Scope) {
        let ticket = call.attachment().map(|timing::Enqueued(ticket)| ticket);
        let stack = scope.process.stack(call);
        let before = self.process(scope).threads.enqueued(call, span, &stack, scope.process);
        let command = Enqueued::of(call, span, stack, before, &self.devices, scope);
        let skipped = match &command.work {
            Work::Kernel { name, .. } if self.usages.is_sampled && ticket.is_none() => Some(name),
            _ => None,
        };
        self.totals.add_command(&command, skipped.is_some(), &mut self.sites, scope);
        if let Some(queue) = command.queue {
            self.usages.add_command(queue.device, skipped);
        }
        if let Some(trace) = &mut self.trace {
            trace.call(call, span, ticket, scope.process);
        }
        self.advise(call, span, Some(&command), scope);
        if let Some(ticket) = ticket {
            self.process(scope).commands.enqueued(ticket, command, span.end);
            self.add_timed(scope);
        }
    }

    /// Takes in a call that enqueues no work.
    fn other(&mut self, call: Call, span: Span, scope: Scope) {
        self.totals.add_call(call, span, &mut self.sites, scope);
        self.process(scope).threads.other(call, span, scope.process);
        if call.result_kind() == Some(ObjectKind::Queue) {
            self.devices.add_queue(call, scope);
        }
        if !call.failed() {
            self.advise(call, span, None, scope);
        }
    }

    fn advise(&mut self, call: Call, span: Span, command: Option<&Enqueued>, scope: Scope) {
        let Some(advisor) = &mut self.advisor else { return };
        let end = call.attachment().map_or(span.end, |Returned(at)| self.timebase.time(at));
        advisor.leave_out(span.end.saturating_sub(end));
        let span = Span { end, ..span };
        advisor.call(&TimedCall { call, span, command, scope }, &mut self.sites);
    }

    /// Passes on the commands whose times have become known.
    fn add_timed(&mut self, scope: Scope) {
        let Some(process) = self.processes.get_mut(&scope.process.number) else { return };
        let mut is_due = false;
        for execution in process.commands.timed.drain(..) {
            self.totals.add_time(&execution, &mut self.sites, scope);
            if let Some(advisor) = &mut self.advisor {
                advisor.execution(&execution, scope.process.number);
            }
            if let Some(trace) = &mut self.trace {
                trace.execution(&execution, scope.process, || self.devices.label(execution.queue));
            }
            is_due |= process.backlog.push(execution);
        }
        if is_due {
            self.settle(scope);
        }
    }

    /// Adds up the use of devices, as far as that is certain.
    fn settle(&mut self, scope: Scope) {
        let Some(process) = self.processes.get_mut(&scope.process.number) else { return };
        let until = process.commands.earliest_pending().unwrap_or(u64::MAX);
        self.usages.settle(&mut process.backlog, until, &mut self.sites, scope.symbols);
    }
}

impl Observer for Timing {
    /// The rings add up the time of each function by themselves.
    fn interest(&self, function: Function) -> Interest {
        if function.creates_queue() {
            Interest::Awaited
        } else if self.trace.is_some() && function == Function::SetKernelArg {
            Interest::Stamped
        } else if self.trace.is_some() || function.does_device_work() {
            Interest::Recorded
        } else {
            Interest::Counted
        }
    }

    fn configure(&self, settings: &mut Settings) {
        settings.times_calls = true;
        if self.needs_stacks {
            settings.stacks = settings.stacks.max(Stacks::Actions);
        }
        let (is_drawn, advises) = (self.trace.is_some(), self.advisor.is_some());
        settings.enable(&timing::Timing { sample: self.sample, is_drawn, advises });
    }

    fn call(&mut self, call: Call, scope: Scope, _: &mut Findings) {
        let [start, end] = [call.header.start, call.header.end].map(|at| self.timebase.time(at));
        let span = Span { start, end: end.max(start) };
        self.totals.add_span(span);
        if let Some(Stopped(ticks)) = call.attachment() {
            let ns = self.timebase.duration(ticks);
            self.process(scope).threads.leave_out(call, ns);
            self.advisor.iter_mut().for_each(|advisor| advisor.leave_out(ns));
        }
        // By far the commonest call, and all there is to it is its slice.
        let is_plain = call.function() == Function::SetKernelArg;
        if !is_plain && call.function().does_device_work() && !call.failed() {
            return self.enqueued(call, span, scope);
        }
        if let Some(trace) = &mut self.trace {
            trace.call(call, span, None, scope.process);
        }
        if !is_plain {
            self.other(call, span, scope);
        }
    }

    fn event(&mut self, event: &Envelope, scope: Scope, _: &mut Findings) {
        if let Some(Executed { ticket, times }) = event.read() {
            let now = self.timebase.now();
            self.process(scope).commands.executed(ticket, times, now);
            self.add_timed(scope);
        }
    }

    fn tick(&mut self, scope: Scope, _: &mut Findings) {
        self.settle(scope);
    }

    fn process_ended(&mut self, _: Ending, scope: Scope, _: &mut Findings) {
        let number = scope.process.number;
        self.process(scope).commands.end();
        self.add_timed(scope);
        self.settle(scope);
        self.processes.remove(&number);
        self.devices.forget(number);
        self.advisor.iter_mut().for_each(|advisor| advisor.forget(number));
        self.trace.iter_mut().for_each(|trace| trace.forget(number));
    }

    fn summarize(&mut self, report: &mut Report) {
        for calls in report.calls.values_mut() {
            calls.host_ns = Some(self.timebase.duration(calls.ticks));
            calls.longest_ns = Some(self.timebase.duration(calls.most_ticks));
        }
        self.totals.kernels.summarize(report);
        report.profile = Some(Profile {
            sample: self.usages.is_sampled.then_some(self.sample.get()),
            devices: self.usages.summarize(&self.devices, &self.totals.kernels, &self.sites),
            ..self.totals.profile(&self.sites)
        });
    }

    fn finish(self: Box<Self>, report: &mut Report, findings: &mut Findings) -> io::Result<()> {
        let Self { advisor, totals, usages, devices, sites, trace, .. } = *self;
        if let (Some(advisor), Some(profile)) = (advisor, &mut report.profile) {
            let measured = Measured { usages: &usages, devices: &devices, sites: &sites };
            advisor.finish(profile, measured).into_iter().for_each(|it| _ = findings.add(it));
        }
        if let Some(finding) = totals.untimed() {
            findings.add(finding);
        }
        trace.map_or(Ok(()), |trace| trace.finish(report))
    }
}
