//! `--log`: one line for each call, as it returns.

mod values;

use std::io::{self, Write};

use clscope_protocol::Interest;
use clscope_spec::function::{Function, Returns};
use clscope_spec::text::printable;

use crate::call::Call;
use crate::finding::Findings;
use crate::model::Process;
use crate::observer::{Observer, Scope};
use crate::report::Report;

const FLUSH_AT: usize = 1 << 16;

pub(crate) struct Log {
    out: Box<dyn Write>,
    /// Whole lines, so that what the program writes to the same stream falls between them.
    lines: String,
    error: Option<io::Error>,
}

impl Log {
    pub(crate) fn new(out: Box<dyn Write>) -> Self {
        Self { out, lines: String::new(), error: None }
    }

    fn line(&self, call: Call, process: &Process) -> String {
        let row = call.function().signature();
        let arguments = values::arguments(call, row, &process.objects).join(", ");
        format!("{}{}({arguments}){}", origin(call, process), row.name, result(call, process))
    }
}

impl Observer for Log {
    fn interest(&self, _: Function) -> Interest {
        Interest::Recorded
    }

    fn call(&mut self, call: Call, scope: Scope, _: &mut Findings) {
        self.lines += &printable(&self.line(call, scope.process));
        self.lines.push('\n');
        // A finding about an awaited call must come after its line.
        if self.lines.len() >= FLUSH_AT || scope.driver.is_present() {
            self.pause();
        }
    }

    /// The first flush empties an old log, now that the program has started.
    fn pause(&mut self) {
        if self.error.is_none() {
            let written = self.out.write_all(self.lines.as_bytes());
            self.error = written.and_then(|()| self.out.flush()).err();
        }
        self.lines.clear();
    }

    fn finish(mut self: Box<Self>, _: &mut Report, _: &mut Findings) -> io::Result<()> {
        self.pause();
        match self.error.filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            Some(error) => Err(io::Error::other(format!("cannot write the log: {error}"))),
            None => Ok(()),
        }
    }
}

/// Names the process and the thread, unless they are the first of each.
fn origin(call: Call, process: &Process) -> String {
    let thread = process.threads.get(&call.header.thread).map_or(1, |thread| thread.number);
    let indent = if call.header.nested { "  " } else { "" };
    match (process.number, thread) {
        (1, 1) => indent.to_owned(),
        (1, _) => format!("[thread {thread}] {indent}"),
        (number, 1) => format!("[process {number}] {indent}"),
        (number, _) => format!("[process {number}, thread {thread}] {indent}"),
    }
}

fn result(call: Call, process: &Process) -> String {
    let value = match call.function().returns() {
        Returns::Nothing => return String::new(),
        _ if call.header.outcome.code != 0 => format!("{:#}", call.code()),
        Returns::Status => "CL_SUCCESS".to_owned(),
        Returns::Handle(_) => {
            values::handle(call.received().next().unwrap_or_default(), &process.objects)
        }
        Returns::Allocation | Returns::Address => values::pointer(call.header.outcome.value),
    };
    match call.injected_by() {
        Some(_) => format!(" = {value}, injected"),
        None if call.header.refused => format!(" = {value}, refused by clscope"),
        None => format!(" = {value}"),
    }
}
