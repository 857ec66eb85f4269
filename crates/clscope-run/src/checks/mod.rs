//! The default checks: why a call failed, misuse that the driver lets pass, what the driver says by
//! itself, and leaks.

mod arguments;
mod case;
mod command_buffers;
mod driver_messages;
mod emulated;
mod failure;
mod handles;
mod leaks;
mod liveness;
mod result;
mod signature;

use std::cell::Cell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use clscope_protocol::checks::{self, Suspicion, Validate, ValidationRequest, Verdict};
use clscope_protocol::driver_messages::DriverMessages;
use clscope_protocol::{Envelope, Interest, Record, Settings, Stacks};
use clscope_report::Severity;
use clscope_spec::ErrorCode;
use clscope_spec::function::{Function, ObjectKind, Param};

pub(crate) use self::arguments::label as argument_label;
pub(crate) use self::case::Case;
pub(crate) use self::leaks::amount as leaked_amount;

use self::arguments::HANDLE_SIZE;
use self::command_buffers::CommandBuffers;
use self::driver_messages::Messages;
use self::leaks::Leaks;
use self::result::CheckResult;
use self::signature::Signatures;
use crate::call::Call;
use crate::emulation::EmulatedDevices;
use crate::ending::Ending;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::report::Report;
use crate::symbols::Stack;

#[derive(Default)]
pub(crate) struct Checks {
    signatures: Signatures,
    leaks: Leaks,
    command_buffers: CommandBuffers,
    messages: Messages,
    has_unseen_calls: Cell<bool>,
    emulated: Option<Rc<EmulatedDevices>>,
    /// The latest finding for each process, function, code and stack. The interposer stops for
    /// only so many like failures, and the rest count towards that finding.
    latest: HashMap<(u32, Function, i32, Stack), usize>,
    shows_build_warnings: bool,
    /// The finding for each list of a compiler's warnings, wherever it was built.
    build_warnings: HashMap<String, usize>,
    /// How many contexts have been made. Objects cannot be of different ones before the second.
    contexts: usize,
}

impl Checks {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn under(self, emulated: Option<Rc<EmulatedDevices>>) -> Self {
        Self { emulated, ..self }
    }

    /// A rewritten program has warnings that its source would not, so they are not always wanted.
    pub(crate) fn with_build_warnings(self, shows_build_warnings: bool) -> Self {
        Self { shows_build_warnings, ..self }
    }

    fn reads_log_after(&self, function: Function) -> bool {
        self.shows_build_warnings
            && matches!(function, Function::BuildProgram | Function::CompileProgram)
    }

    /// Drops what was learnt about the kernels of a process that has ended.
    pub(crate) fn forget_kernels(&self, process: u32) {
        self.signatures.forget(process);
    }

    pub(crate) fn case<'a>(&'a self, call: Call<'a>, scope: Scope<'a>) -> Case<'a> {
        let Scope { process, driver, symbols } = scope;
        let Self { signatures, command_buffers, has_unseen_calls, .. } = self;
        Case {
            call,
            process,
            driver,
            symbols,
            signatures,
            command_buffers,
            has_unseen_calls,
            emulated: self.emulated.as_deref(),
        }
    }

    fn validate(
        &mut self,
        call: Call,
        request: ValidationRequest,
        scope: Scope,
        findings: &mut Findings,
    ) -> Option<Verdict> {
        let case = self.case(call, scope);
        let CheckResult { verdict, finding } = match request {
            ValidationRequest::Handle { parameter, position } => {
                handles::parameter(&case, parameter, position)
            }
            ValidationRequest::Binding { index } => arguments::binding(&case, index),
            ValidationRequest::Argument => arguments::assignment(&case),
        }?;
        if let Some(finding) = finding {
            let name = call.function().name();
            let finding = match verdict {
                Verdict::Refuse { code } => {
                    let code = ErrorCode::from_raw(code);
                    let title = format!("{name} was refused with {code:#}");
                    Finding { code: Some(code), ..finding.title(title) }
                }
                _ => finding
                    .severity(Severity::Warning)
                    .title(format!("{name} has a doubtful handle")),
            };
            findings.add(case.place(finding));
        }
        Some(verdict)
    }

    /// `messages` are what the driver has said during the call.
    fn failed(
        &mut self,
        call: Call,
        messages: Vec<Finding>,
        scope: Scope,
        findings: &mut Findings,
    ) {
        let key = repeat_key(call, scope);
        if let (false, Some(&number)) = (scope.driver.is_present(), self.latest.get(&key)) {
            return findings.repeat(number);
        }
        let case = self.case(call, scope);
        let mut found = failure::explain(&case);
        if is_librarys_probe(&case, &found) {
            return;
        }
        if let Some(emulated) = &self.emulated {
            found = emulated::attribute(found, &case, emulated);
        }
        let (title, code) =
            (call.failure_title(), Some(call.code()).filter(|code| code.raw() != 0));
        let quotes = messages.iter().map(|it| format!("the driver says: {}", it.message));
        let finding = case.place(Finding { code, ..found }.title(title).notes(quotes));
        self.latest.insert(key, findings.add(finding));
        for message in messages {
            findings.add(message);
        }
    }

    #[inline]
    fn succeeded(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        self.command_buffers.update(call, scope.process);
        self.contexts += usize::from(call.result_kind() == Some(ObjectKind::Context));
        if let Some(suspicion) = call.attachment() {
            self.review(call, suspicion, scope, findings);
        }
        let case = self.case(call, scope);
        if self.contexts > 1
            && let Some(finding) = failure::mixed_contexts(&case)
        {
            findings.add(case.place(finding));
        }
        match call.function() {
            _ if !scope.driver.is_present() => {}
            Function::SetKernelArg => {
                if let Some(finding) = arguments::mismatch(&case) {
                    let is_wrong = finding.severity == Severity::Error;
                    let kind = if is_wrong { "wrong" } else { "doubtful" };
                    let title = format!("the driver let a {kind} clSetKernelArg pass");
                    findings.add(case.place(finding.title(title)));
                }
            }
            function if self.reads_log_after(function) => {
                if let Some(finding) = failure::build_warnings(&case).map(|it| case.place(it)) {
                    self.build_warnings
                        .entry(finding.subject.clone())
                        .and_modify(|number| findings.repeat(*number))
                        .or_insert_with(|| findings.add(finding));
                }
            }
            _ => {}
        }
    }

    /// Judges a call that has succeeded, and that the interposer suspects.
    #[cold]
    fn review(&mut self, call: Call, suspicion: Suspicion, scope: Scope, findings: &mut Findings) {
        let key = repeat_key(call, scope);
        if !scope.driver.is_present() {
            return self.latest.get(&key).into_iter().for_each(|&number| findings.repeat(number));
        }
        let case = self.case(call, scope);
        match failure::review(&case, suspicion).map(|finding| case.place(finding)) {
            Some(finding) => self.latest.insert(key, findings.add(finding)),
            None => self.latest.remove(&key),
        };
    }
}

fn repeat_key(call: Call, scope: Scope) -> (u32, Function, i32, Stack) {
    (scope.process.number, call.function(), call.code().raw(), scope.process.stack(call))
}

/// Whether the `clscope` crate has only tried something, and copes with the answer. Besides the
/// usual probes, it passes no value for a parameter, to learn whether a typedef hides a handle.
fn is_librarys_probe(case: &Case, found: &Finding) -> bool {
    let lacks_value = case.call.word(Param::arg_value) == Some(0);
    let tries_handle = lacks_value && case.call.word(Param::arg_size) == Some(HANDLE_SIZE);
    (found.severity == Severity::Note || tries_handle)
        && case.symbols.is_from_library(&case.process.stack(case.call))
}

impl Observer for Checks {
    /// The interposer itself stops for whatever fails or is doubtful. A build has a log to read.
    fn interest(&self, function: Function) -> Interest {
        if self.reads_log_after(function) { Interest::Awaited } else { Interest::Counted }
    }

    fn configure(&self, settings: &mut Settings) {
        settings.enable(&checks::Checks);
        settings.enable(&DriverMessages);
        settings.stacks = settings.stacks.max(Stacks::Actions);
    }

    fn call(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        let messages = self.messages.call(call, scope, findings);
        if !call.failed() {
            self.succeeded(call, scope, findings);
        } else if !call.header.refused {
            self.failed(call, messages, scope, findings);
        }
    }

    fn event(&mut self, event: &Envelope, scope: Scope, findings: &mut Findings) {
        self.messages.event(event, scope, findings);
    }

    fn answer(
        &mut self,
        question: &Envelope,
        scope: Scope,
        findings: &mut Findings,
    ) -> Option<Vec<u8>> {
        question.answer(|Validate { record, request }| {
            let Some(Record::Call(record)) = Record::decode(&record) else {
                return Verdict::Forward;
            };
            self.validate(Call(&record), request, scope, findings).unwrap_or(Verdict::Forward)
        })
    }

    fn process_ended(&mut self, ending: Ending, scope: Scope, findings: &mut Findings) {
        self.messages.process_ended(scope, findings);
        self.command_buffers.forget(scope.process.number);
        self.signatures.forget(scope.process.number);
        self.latest.retain(|(process, ..), _| *process != scope.process.number);
        if ending == Ending::Exited && scope.process.is_followed {
            self.leaks.add(scope);
        }
    }

    fn finish(self: Box<Self>, _: &mut Report, findings: &mut Findings) -> io::Result<()> {
        for finding in self.leaks.into_findings() {
            findings.add(finding);
        }
        Ok(())
    }
}
