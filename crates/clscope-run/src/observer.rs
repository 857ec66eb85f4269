//! What each feature of the command implements, and what it is shown.

use std::{fs, io};

use clscope_protocol::programs::Caller;
use clscope_protocol::{Clock, Envelope, Interest, Settings};
use clscope_spec::function::Function;

use crate::call::Call;
use crate::driver::Driver;
use crate::ending::Ending;
use crate::finding::{Finding, Findings};
use crate::model::{self, Process};
use crate::program;
use crate::report::Report;
use crate::symbols::Symbols;

/// The process that a call or an event came from, and the means to look into it.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) process: &'a Process,
    /// Answers only while the calling thread is stopped: for a question, or an awaited record.
    pub(crate) driver: &'a Driver,
    pub(crate) symbols: &'a Symbols,
}

impl Scope<'_> {
    /// Gives a finding the call that it is about, and that call's stack.
    pub(crate) fn place(self, finding: Finding, caller: &Caller) -> Finding {
        let finding = Finding { call: Some(caller.function), ..finding };
        self.symbols.place(finding, &self.process.sites(&caller.stack))
    }

    /// The same for a call that has a record.
    pub(crate) fn place_at(self, finding: Finding, call: Call) -> Finding {
        let finding = Finding { call: Some(call.function()), ..finding };
        self.symbols.place(finding, &self.process.stack(call))
    }
}

/// A feature of `clscope run`. It hears of a process's calls in the order in which they ended.
pub(crate) trait Observer {
    /// How much it must hear of a function. It may hear more, if another observer asks.
    fn interest(&self, _: Function) -> Interest {
        Interest::Counted
    }

    /// Whether it looks at a process's objects, for which most calls must be recorded.
    fn needs_model(&self) -> bool {
        true
    }

    /// Turns on what it needs inside the program.
    fn configure(&self, _settings: &mut Settings) {}

    /// A call has returned. If it succeeded, the model shows its effect already.
    fn call(&mut self, _: Call, _: Scope, _: &mut Findings) {}

    /// The interposer has sent an event, which is some feature's if not this one's.
    fn event(&mut self, _: &Envelope, _: Scope, _: &mut Findings) {}

    /// A thread has stopped with a question. Returns the answer if the question is this feature's.
    fn answer(&mut self, _: &Envelope, _: Scope, _: &mut Findings) -> Option<Vec<u8>> {
        None
    }

    /// No record is waiting, so this is the time to flush.
    fn pause(&mut self) {}

    /// About a second has passed, whether or not the process has done anything.
    fn tick(&mut self, _: Scope, _: &mut Findings) {}

    /// Adds what it knows to the finding about a thread that was killed in this call.
    fn explain_interruption(&self, _: &Caller, _: &mut Finding, _: Scope) {}

    /// Nothing more will come from this process.
    fn process_ended(&mut self, _: Ending, _: Scope, _: &mut Findings) {}

    /// Adds what it has counted so far to a report, during the run or at its end.
    fn summarize(&mut self, _: &mut Report) {}

    /// Completes its output, after the last `summarize`.
    fn finish(self: Box<Self>, _: &mut Report, _: &mut Findings) -> io::Result<()> {
        Ok(())
    }
}

/// What the interposer must do to serve these observers.
pub(crate) fn settings(observers: &[Box<dyn Observer>]) -> Settings {
    let (loader, loader_is_forced) = program::loader();
    let needs_model = observers.iter().any(|observer| observer.needs_model());
    let interest = |&function: &Function| {
        let least = if needs_model { model::interest(function) } else { Interest::Counted };
        observers.iter().map(|observer| observer.interest(function)).fold(least, Interest::max)
    };
    let mut settings = Settings {
        loader: loader.map(Into::into),
        loader_is_forced,
        clock: fastest_clock(),
        interests: Function::ALL.iter().map(interest).collect(),
        ..Settings::default()
    };
    for observer in observers {
        observer.configure(&mut settings);
    }
    settings
}

/// The kernel keeps time by the counter only if it is steady, and the same on every core.
pub(crate) fn fastest_clock() -> Clock {
    let source = "/sys/devices/system/clocksource/clocksource0/current_clocksource";
    match fs::read_to_string(source) {
        Ok(name) if name.trim() == "tsc" => Clock::Counter,
        _ => Clock::Monotonic,
    }
}
