//! Follows one call from start to end: checks it, keeps the table of handles up to date, and
//! tells the supervisor.

use super::call::Call;
use super::capture::{self, MOST_HANDLES};
use super::check::{self, Refusal};
use super::kernels::{self, Assignment};
use super::memory::{self, Memory};
use super::thread::Thread;
use super::{handles, inject};
use clscope_protocol::CallResult;
use clscope_protocol::Handle;
use clscope_protocol::checks::{ValidationRequest, Verdict};
use clscope_protocol::{Binding, Header, Interest, Note, Part, RecordWriter, Reply, Request};
use clscope_spec::function::ObjectKind;
use clscope_spec::function::{Function, Returns, Role};

/// Where a call came from.
pub(super) struct Origin {
    pub(super) caller: u64,
    pub(super) nested: bool,
}

pub(super) struct Observation<'a> {
    thread: &'a Thread,
    header: Header,
    interest: Interest,
    /// Whether the supervisor will want more of the stack than the caller.
    needs_stack: bool,
    /// Whether it will even without the checks.
    wants_stack_anyway: bool,
    pub(super) assignment: Option<Assignment>,
    /// The arguments of the kernel that the call launches.
    pub(super) bindings: Option<Vec<Binding>>,
}

/// # Safety
/// The arguments must be valid for the command, but for the handles.
#[inline(always)]
pub(super) unsafe fn observe(thread: &Thread, call: &mut Call, origin: Origin) -> CallResult {
    // The commonest call of all sets an argument to a value like its last, and needs no record.
    let interest = thread.setup.route(call.function).interest;
    // SAFETY: as the caller promises.
    unsafe {
        if interest == Interest::Stamped && !thread.setup.settings.checks {
            return stamp(thread, call, origin);
        }
        if interest == Interest::Counted
            && let Some(assignment) = Assignment::of(call)
            && let Some(replaced) = assignment.repeat()
        {
            let (outcome, span) = thread.forward(call);
            if outcome.code != 0 {
                assignment.revert(replaced);
                Observation::new(thread, call.function, origin).report_late(call, outcome, span);
            }
            return outcome;
        }
        if thread.setup.route(call.function).may_fail
            && let Some(rule) = inject::choose(thread, call.function)
        {
            return fail(thread, call, origin, rule);
        }
        observe_in_full(thread, call, origin)
    }
}

/// Fails a call by the rule with this index.
#[cold]
unsafe fn fail(thread: &Thread, call: &mut Call, origin: Origin, rule: usize) -> CallResult {
    let failure = &thread.setup.settings.failures[rule];
    // SAFETY: as `observe`'s caller promises.
    unsafe {
        if failure.is_feigned {
            observe_in_full(thread, call, origin);
            thread.note(&Note::Feigned { rule });
        } else {
            Observation::new(thread, call.function, origin).report_injected(
                call,
                rule,
                failure.code,
            );
            inject::leave_outputs(call, failure);
        }
    }
    CallResult::status(failure.code)
}

/// Makes a call that gives and takes no handle, and records it without its parts.
unsafe fn stamp(thread: &Thread, call: &mut Call, Origin { caller, nested }: Origin) -> CallResult {
    // SAFETY: as `observe`'s caller promises.
    let (outcome, (start, end)) = unsafe { thread.forward(call) };
    let header =
        Header { caller, nested, start, end, outcome, ..Header::new(call.function, thread.id) };
    let mut record = thread.writer.take();
    record.begin(call.arguments);
    thread.push(record.finish(&header));
    thread.writer.set(record);
    outcome
}

unsafe fn observe_in_full(thread: &Thread, call: &mut Call, origin: Origin) -> CallResult {
    let mut observation = Observation::new(thread, call.function, origin);
    let mut record = thread.writer.take();
    // SAFETY: as `observe`'s caller promises.
    unsafe {
        let verdict = observation.check(call);
        capture::begin(&mut record, call);
        // We need to know how much the driver stores, even where the program does not.
        let mut count = 0u64;
        let borrowed = unused_count(call);
        if let Some(index) = borrowed {
            call.arguments[index] = &raw mut count as u64;
        }
        match verdict {
            Ok(()) => observation.forward(call, &mut record),
            Err(Refusal(code)) => observation.refuse(code),
        }
        observation.report(call, &mut record);
    }
    thread.writer.set(record);
    observation.header.outcome
}

/// The index of the NULL count beside an array that the driver will fill.
#[inline]
fn unused_count(call: &Call) -> Option<usize> {
    let is_array = |role| matches!(role, Role::Answer | Role::NewHandles(..));
    let array = call.function.parameters().iter().position(|parameter| is_array(parameter.role))?;
    (call.arguments[array] != 0 && call.arguments[array + 1] == 0).then_some(array + 1)
}

impl<'a> Observation<'a> {
    #[inline]
    fn new(thread: &'a Thread, function: Function, Origin { caller, nested }: Origin) -> Self {
        let header = Header { caller, nested, ..Header::new(function, thread.id) };
        let interest = thread.setup.route(function).interest;
        let wants_stack_anyway = thread.setup.settings.stacks;
        let (needs_stack, assignment, bindings) = Default::default();
        Self { thread, header, interest, needs_stack, wants_stack_anyway, assignment, bindings }
    }

    fn checks(&self) -> bool {
        self.thread.setup.settings.checks
    }

    #[inline]
    unsafe fn check(&mut self, call: &Call) -> Result<(), Refusal> {
        if !self.checks() {
            return Ok(());
        }
        if call.function.is_launch() {
            self.bindings = kernels::bindings(call.arguments[1]);
        }
        // SAFETY: as `observe`'s caller promises.
        unsafe {
            self.assignment = Assignment::of(call);
            check::check(self, call)
        }
    }

    /// Shows the supervisor a call that has not been made. With no answer, the call goes ahead.
    pub(super) unsafe fn doubt(&mut self, call: &Call, doubt: ValidationRequest) -> Verdict {
        let mut record = RecordWriter::default();
        // SAFETY: as `observe`'s caller promises.
        unsafe { capture::begin(&mut record, call) };
        self.describe(call, &mut record, Memory::DOUBTED);
        self.add_stack(&mut record);
        let record = record.finish(&self.header).to_vec();
        let request =
            Request::ValidationRequest { process: self.thread.link.process, record, doubt };
        let Some(Reply::Verdict { verdict }) = self.thread.consult(&request) else {
            return Verdict::Forward;
        };
        if verdict == Verdict::Watch {
            self.interest = Interest::Awaited;
        }
        verdict
    }

    fn refuse(&mut self, code: i32) {
        let now = self.thread.setup.settings.clock.now();
        self.header = Header { start: now, end: now, refused: true, ..self.header };
        self.header.outcome = CallResult::status(code);
        self.interest = Interest::Recorded;
    }

    /// Reports a call that the rule with this index keeps from being made.
    unsafe fn report_injected(&mut self, call: &Call, rule: usize, code: i32) {
        self.refuse(code);
        self.wants_stack_anyway = true;
        if self.thread.link.is_worth_explaining(&self.header) {
            self.interest = Interest::Awaited;
        }
        let mut record = RecordWriter::default();
        // SAFETY: as `observe`'s caller promises.
        unsafe {
            capture::begin(&mut record, call);
            record.words(Part::Injected, [rule as u64]);
            self.report(call, &mut record);
        }
    }

    #[inline]
    unsafe fn forward(&mut self, call: &mut Call, record: &mut RecordWriter) {
        // Before the driver frees it: at once another thread may be given the same address.
        let released =
            call.function.is_release().then(|| handles::find(call.arguments[0])).flatten();
        let left = released.and_then(|entry| entry.release());
        self.needs_stack = left == Some(0) && call.function != Function::ReleaseEvent;
        // SAFETY: as `observe`'s caller promises.
        let (outcome, span) = unsafe { self.thread.forward(call) };
        self.header.outcome = outcome;
        (self.header.start, self.header.end) = span;
        // A link that fails may still give a program, to hold its log.
        if let (Returns::Handle(kind), 1..) = (call.function.returns(), outcome.value) {
            // SAFETY: the call has made the object.
            record.handles(Part::Result, [unsafe { self.receive(call, kind, outcome.value) }]);
        }
        if outcome.code == 0 {
            // SAFETY: the call has succeeded.
            unsafe { self.succeeded(call, record) };
        } else if let (Some(entry), Some(_)) = (released, left) {
            entry.retain();
        }
    }

    #[inline]
    unsafe fn succeeded(&mut self, call: &Call, record: &mut RecordWriter) {
        if let Some(assignment) = &self.assignment {
            return assignment.apply();
        }
        match call.function {
            Function::BuildProgram => kernels::built(call.arguments[0]),
            Function::LinkProgram => kernels::built(self.header.outcome.value),
            function if function.is_retain() => {
                handles::find(call.arguments[0]).inspect(|entry| entry.retain());
            }
            function => self.needs_stack |= function.returns() == Returns::Allocation,
        }
        for (index, parameter) in call.function.parameters().iter().enumerate() {
            let at = call.arguments[index];
            let (kind, count) = match parameter.role {
                Role::NewEvent if at != 0 => (ObjectKind::Event, 1),
                Role::NewHandles(kind, capacity) if at != 0 => {
                    // SAFETY: the driver has stored the count, which we made sure to ask for.
                    let count: u32 = unsafe { memory::read(call.arguments[index + 1]) };
                    (kind, call.arguments[capacity].min(count.into()).min(MOST_HANDLES))
                }
                _ => continue,
            };
            // SAFETY: the driver has stored so many handles there.
            let receive = |nth| unsafe { self.receive(call, kind, memory::read(at + 8 * nth)) };
            record.handles(Part::Handles(index), (0..count).map(receive));
        }
    }

    /// Enters a handle that the call has given to the program.
    unsafe fn receive(&mut self, call: &Call, kind: ObjectKind, address: u64) -> Handle {
        if !call.function.gives_references() {
            return handles::adopt(kind, address);
        }
        // A backtrace takes about as long as the enqueue that gives an event.
        self.needs_stack |= kind != ObjectKind::Event;
        let handle = handles::create(kind, address);
        if kind == ObjectKind::Kernel && self.checks() {
            // SAFETY: the call has succeeded, as it gave a kernel.
            unsafe { kernels::created(call, address) };
        }
        handle
    }

    /// Reports a failed call that was not expected to need a record.
    #[cold]
    unsafe fn report_late(&mut self, call: &Call, outcome: CallResult, (start, end): (u64, u64)) {
        let mut record = RecordWriter::default();
        self.header = Header { outcome, start, end, ..self.header };
        // SAFETY: as `observe`'s caller promises.
        unsafe {
            capture::begin(&mut record, call);
            self.report(call, &mut record);
        }
    }

    #[inline]
    unsafe fn report(&mut self, call: &Call, record: &mut RecordWriter) {
        let failed = self.header.outcome.is_failure_of(call.function);
        self.header.refused |= call.is_refused();
        if failed && self.checks() && !self.header.refused {
            let is_fresh = self.thread.link.is_worth_explaining(&self.header);
            self.interest = if is_fresh { Interest::Awaited } else { Interest::Recorded };
        }
        if self.interest == Interest::Counted {
            return;
        }
        // SAFETY: the driver has used the arguments of a call that has succeeded.
        let memory = if failed { Memory::DOUBTED } else { unsafe { Memory::trusted() } };
        self.describe(call, record, memory);
        if !failed {
            capture::outputs(record, call, memory);
        }
        let wants_stack = self.wants_stack_anyway || (self.needs_stack && self.checks());
        if self.interest == Interest::Awaited || wants_stack {
            self.add_stack(record);
        }
        if self.header.end == 0 {
            self.header.end = self.thread.setup.settings.clock.now();
        }
        let record = record.finish(&self.header);
        if self.interest != Interest::Awaited || !self.thread.await_supervisor(record) {
            self.thread.push(record);
        }
        if self.interest == Interest::Awaited && (failed || self.header.refused) {
            self.thread.link.count_explained(&self.header);
        }
    }

    #[inline]
    fn describe(&self, call: &Call, record: &mut RecordWriter, memory: Memory) {
        capture::inputs(record, call, memory);
        if let Some(bindings) = &self.bindings {
            record.words(Part::Bindings, bindings.iter().flat_map(|binding| binding.words()));
        }
        if call.function == Function::SetKernelArg
            && let [_, _, 8, value] = call.leading()
            && let Some(word) = memory.word(value)
        {
            record.handles(Part::Handles(3), [handles::identify(word)]);
        }
    }

    fn add_stack(&self, record: &mut RecordWriter) {
        record.words(Part::Stack, self.thread.stack());
    }
}
