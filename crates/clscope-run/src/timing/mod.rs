//! `--profile` and `--trace`: how long each call took on the host, and each command on its device.

mod clock;
mod device;
mod tables;
mod totals;
mod trace;
mod work;

use std::collections::HashMap;
use std::io;

use clscope_protocol::timing::{self, Executed};
use clscope_protocol::{Envelope, Interest, Settings};
use clscope_spec::function::Function;
use clscope_spec::function::ObjectKind;

pub(crate) use tables::{Table, duration};
pub use trace::{TraceFile, TraceFormat};

use self::clock::Timebase;
use self::device::{Commands, Enqueued};
use self::totals::Totals;
use self::trace::Trace;
use crate::call::Call;
use crate::ending::Ending;
use crate::finding::Findings;
use crate::observer::{self, Observer, Scope};
use crate::report::Report;
use crate::timeline::Span;

pub(crate) struct Timing {
    timebase: Timebase,
    /// By process.
    commands: HashMap<u32, Commands>,
    totals: Totals,
    trace: Option<Trace>,
}

impl Timing {
    pub(crate) fn new(file: Option<TraceFile>, keeps_timeline: bool) -> Self {
        Self {
            timebase: Timebase::new(observer::fastest_clock()),
            commands: HashMap::new(),
            totals: Totals::default(),
            trace: (file.is_some() || keeps_timeline).then(|| Trace::new(file, keeps_timeline)),
        }
    }

    fn commands(&mut self, scope: Scope) -> &mut Commands {
        self.commands.entry(scope.process.number).or_default()
    }

    fn enqueued(&mut self, call: Call, span: Span, scope: Scope) {
        let ticket = call.attachment().map(|timing::Enqueued(ticket)| ticket);
        let enqueued = Enqueued::of(call, span, &scope.process.objects);
        self.totals.add_command(&enqueued.work);
        if let Some(trace) = &mut self.trace {
            trace.call(call, span, ticket, scope.process);
        }
        if let Some(ticket) = ticket {
            self.commands(scope).enqueued(ticket, enqueued, span.end);
            self.add_timed(scope);
        }
    }

    /// Passes on the commands whose times have become known.
    fn add_timed(&mut self, scope: Scope) {
        let Some(commands) = self.commands.get_mut(&scope.process.number) else { return };
        for execution in &commands.timed {
            self.totals.add_time(&execution.work, execution.device_ns);
            if let Some(trace) = &mut self.trace {
                trace.execution(execution, scope.process, || commands.label(execution.queue));
            }
        }
        commands.timed.clear();
    }

    /// Takes in a call that enqueues no work.
    fn other(&mut self, call: Call, span: Span, scope: Scope) {
        self.totals.add_call(call, span, scope);
        if call.result_kind() == Some(ObjectKind::Queue) {
            self.commands(scope).add_queue(call, scope.driver);
        }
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
        settings.enable(&timing::Timing);
    }

    fn call(&mut self, call: Call, scope: Scope, _: &mut Findings) {
        let [start, end] = [call.header.start, call.header.end].map(|at| self.timebase.time(at));
        let span = Span { start, end: end.max(start) };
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
            self.commands(scope).executed(ticket, times, now);
            self.add_timed(scope);
        }
    }

    fn process_ended(&mut self, _: Ending, scope: Scope, _: &mut Findings) {
        self.commands(scope).end();
        self.add_timed(scope);
        self.commands.remove(&scope.process.number);
        if let Some(trace) = &mut self.trace {
            trace.forget(scope.process.number);
        }
    }

    fn summarize(&mut self, report: &mut Report) {
        for calls in report.calls.values_mut() {
            calls.host_ns = Some(self.timebase.duration(calls.ticks));
            calls.longest_ns = Some(self.timebase.duration(calls.most_ticks));
        }
        self.totals.summarize(report);
    }

    fn finish(self: Box<Self>, report: &mut Report, findings: &mut Findings) -> io::Result<()> {
        self.totals.finish(findings);
        self.trace.map_or(Ok(()), |trace| trace.finish(report))
    }
}
