//! The default checks: why a call failed, misuse that the driver would not report, and leaks.

mod arguments;
mod case;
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

use clscope_protocol::checks::{self, Validate, ValidationRequest, Verdict};
use clscope_protocol::{Envelope, Record, Settings, Stacks};
use clscope_report::Severity;
use clscope_spec::ErrorCode;
use clscope_spec::function::{Function, Param};

pub(crate) use self::arguments::label as argument_label;
pub(crate) use self::case::Case;

use self::arguments::HANDLE_SIZE;
use self::leaks::Leaks;
use self::result::CheckResult;
use self::signature::Signatures;
use crate::call::Call;
use crate::emulation::EmulatedDevices;
use crate::ending::Ending;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::report::Report;

pub(crate) struct Checks {
    signatures: Signatures,
    leaks: Leaks,
    has_unseen_calls: Cell<bool>,
    emulated: Option<Rc<EmulatedDevices>>,
    /// The latest finding for each process, function, code and caller. The interposer stops for
    /// only so many like failures, and the rest count towards that finding.
    latest: HashMap<(u32, Function, i32, u64), usize>,
}

impl Checks {
    pub(crate) fn new() -> Self {
        let (signatures, leaks, has_unseen_calls, latest) = Default::default();
        Self { signatures, leaks, has_unseen_calls, emulated: None, latest }
    }

    pub(crate) fn under(self, emulated: Option<Rc<EmulatedDevices>>) -> Self {
        Self { emulated, ..self }
    }

    /// Drops what was learnt about the kernels of a process that has ended.
    pub(crate) fn forget_kernels(&self, process: u32) {
        self.signatures.forget(process);
    }

    pub(crate) fn case<'a>(&'a self, call: Call<'a>, scope: Scope<'a>) -> Case<'a> {
        let Scope { process, driver, symbols } = scope;
        let Self { signatures, has_unseen_calls, .. } = self;
        Case {
            call,
            process,
            driver,
            symbols,
            signatures,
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

    fn failed(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        let key = (scope.process.number, call.function(), call.code().raw(), call.header.caller);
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
        let finding = case.place(Finding { code, ..found }.title(title));
        self.latest.insert(key, findings.add(finding));
    }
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
    /// No call need be recorded: the interposer stops for whatever fails or is doubtful.
    fn configure(&self, settings: &mut Settings) {
        settings.enable(&checks::Checks);
        settings.stacks = settings.stacks.max(Stacks::Lifetimes);
    }

    fn call(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        if call.failed() && !call.header.refused {
            self.failed(call, scope, findings);
        } else if call.function() == Function::SetKernelArg && scope.driver.is_present() {
            let case = self.case(call, scope);
            if let Some(finding) = arguments::mismatch(&case) {
                let kind = if finding.severity == Severity::Error { "wrong" } else { "doubtful" };
                let title = format!("the driver let a {kind} clSetKernelArg pass");
                findings.add(case.place(finding.title(title)));
            }
        }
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

    fn process_ended(&mut self, ending: Ending, scope: Scope, _: &mut Findings) {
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
