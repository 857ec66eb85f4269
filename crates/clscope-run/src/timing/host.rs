//! Follows what each thread does between its commands, to account for a device's idle time.

use std::rc::Rc;

use clscope_spec::function::Function;
use foldhash::HashMap;

use crate::call::Call;
use crate::model::Process;
use crate::symbols::Stack;
use crate::timeline::Span;

/// A shorter call that neither enqueues nor waits counts as part of the program's own code.
const SHORTEST_CALL_NS: u64 = 100_000;

/// A stretch of a thread's time.
#[derive(Clone)]
pub(super) struct HostWork {
    pub(super) span: Span,
    /// The call that fills it, or that ends it.
    pub(super) function: Function,
    pub(super) stack: Stack,
    /// If it is the program's own code, the call before that.
    pub(super) after: Option<Stack>,
}

struct Thread {
    /// The end and the stack of its latest call that counts.
    latest: (u64, Stack),
    /// Since its latest command.
    longest: Option<HostWork>,
}

/// The threads of one process.
#[derive(Default)]
pub(super) struct Threads(HashMap<u32, Thread>);

impl Threads {
    /// Takes so much off the program's own code before a call.
    pub(super) fn leave_out(&mut self, call: Call, ns: u64) {
        if let Some(thread) = self.0.get_mut(&call.header.thread) {
            thread.latest.0 += ns;
            // The stop may have come before a long call, too.
            if let Some(earlier) = thread.longest.as_mut().filter(|it| it.after.is_some()) {
                earlier.span.start += ns;
            }
        }
    }

    /// Takes in a call that enqueues no work.
    pub(super) fn other(&mut self, call: Call, span: Span, process: &Process) {
        let is_wait = call.is_wait();
        if is_wait || span.duration() >= SHORTEST_CALL_NS {
            let (function, stack) = (call.function(), process.stack(call));
            let thread = self.reach(call, span, &stack, process);
            if !is_wait {
                thread.consider(HostWork { span, function, stack, after: None });
            }
        }
    }

    /// Takes in a command's call. Returns the longest thing that its thread has done since its last.
    pub(super) fn enqueued(
        &mut self,
        call: Call,
        span: Span,
        stack: &Stack,
        process: &Process,
    ) -> Option<HostWork> {
        self.reach(call, span, stack, process).longest.take()
    }

    /// Brings a thread up to the end of a call.
    fn reach(&mut self, call: Call, span: Span, stack: &Stack, process: &Process) -> &mut Thread {
        if self.0.len() > 2 * process.threads.len() {
            self.0.retain(|id, _| process.threads.contains_key(id));
        }
        let new = || Thread { latest: (span.start, Rc::clone(stack)), longest: None };
        let thread = self.0.entry(call.header.thread).or_insert_with(new);
        let (start, after) = std::mem::replace(&mut thread.latest, (span.end, Rc::clone(stack)));
        thread.consider(HostWork {
            span: Span { start, end: span.start },
            function: call.function(),
            stack: Rc::clone(stack),
            after: Some(after),
        });
        thread
    }
}

impl Thread {
    fn consider(&mut self, work: HostWork) {
        if self.longest.as_ref().is_none_or(|it| it.span.duration() < work.span.duration()) {
            self.longest = Some(work);
        }
    }
}
