//! Makes findings of what a driver says by itself.
//!
//! How much a message matters depends on how its call ends, so it waits for that call's record.

mod oclgrind;

use std::collections::{BTreeMap, VecDeque};

use clscope_protocol::Envelope;
use clscope_protocol::driver_messages::{DriverMessage, TooManyCallbacks};
use clscope_report::Severity;

use self::oclgrind::Launches;
use crate::call::Call;
use crate::finding::{Finding, Findings};
use crate::observer::Scope;
use crate::unseen;

const ID: &str = "driver-message";

/// How many messages of one thread wait. A call that is only counted leaves no record.
const MOST_WAITING: usize = 16;

/// A message with one of these words reports a fault. Others are advice, or the driver's diary.
const ALARMS: [&str; 8] =
    ["error", "failed", "failure", "fatal", "fault", "illegal", "invalid", "violation"];
/// Unless it also has one of these.
const ADVICE: [&str; 4] = ["hint", "info", "perf", "performance"];

#[derive(Default)]
pub(super) struct Messages {
    /// By process and thread, oldest first.
    waiting: BTreeMap<(u32, u32), VecDeque<DriverMessage>>,
    launches: Launches,
}

impl Messages {
    pub(super) fn event(&mut self, event: &Envelope, scope: Scope, findings: &mut Findings) {
        if let Some(report) = event.read() {
            self.launches.report(&report, scope, findings);
        } else if let Some(TooManyCallbacks(most)) = event.read() {
            let reason =
                format!("the program has given its contexts more than {most} different callbacks");
            findings.add(unseen::not_checked(
                "what the driver says about a context is not shown",
                reason,
            ));
        } else if let Some(message @ DriverMessage { thread, .. }) = event.read() {
            let Some(caller) = &message.caller else {
                return report_alone(&message, scope, findings);
            };
            // That is all that Intel's CPU runtime says, and the call's own finding has it.
            if message.text.strip_prefix(caller.function.name()) == Some(" failed") {
                return;
            }
            let waiting = self.waiting.entry((scope.process.number, thread)).or_default();
            waiting.push_back(message);
            for oldest in waiting.drain(..waiting.len().saturating_sub(MOST_WAITING)) {
                report_alone(&oldest, scope, findings);
            }
        }
    }

    /// Reports the messages whose calls are over, but returns those of this call if it has failed.
    #[inline]
    pub(super) fn call(
        &mut self,
        call: Call,
        scope: Scope,
        findings: &mut Findings,
    ) -> Vec<Finding> {
        self.launches.call(call, scope);
        let key = (scope.process.number, call.header.thread);
        let Some(waiting) = self.waiting.remove(&key) else { return Vec::new() };
        let mut of_failure = Vec::new();
        for message in waiting {
            let is_its_own = message.caller.as_ref().is_some_and(|caller| {
                (caller.function, caller.stack.first())
                    == (call.function(), Some(&call.header.caller))
            });
            if is_its_own && call.failed() {
                of_failure.push(finding(&message, Severity::Note, scope));
            } else if !is_its_own && call.header.nested {
                self.waiting.entry(key).or_default().push_back(message);
            } else {
                report_alone(&message, scope, findings);
            }
        }
        of_failure
    }

    pub(super) fn process_ended(&mut self, scope: Scope, findings: &mut Findings) {
        self.launches.forget(scope.process.number);
        self.waiting.retain(|&(process, _), waiting| {
            let has_ended = process == scope.process.number;
            for message in waiting.iter().filter(|_| has_ended) {
                report_alone(message, scope, findings);
            }
            !has_ended
        });
    }
}

/// Reports a message that no failed call accounts for.
fn report_alone(message: &DriverMessage, scope: Scope, findings: &mut Findings) {
    // The call that Oclgrind has refused was then one of clscope's own.
    if oclgrind::refusal(&message.text).is_some() || message.text.trim().is_empty() {
        return;
    }
    // A build's messages quote the source, and clscope may try several drafts of that.
    let is_build = message.caller.as_ref().is_some_and(|caller| caller.function.is_build());
    let is_fault = !is_build && is_alarming(&message.text);
    findings.add(finding(
        message,
        if is_fault { Severity::Warning } else { Severity::Note },
        scope,
    ));
}

fn is_alarming(text: &str) -> bool {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_denied = |at: usize| at > 0 && matches!(words[at - 1], "no" | "0" | "without");
    let is_alarm = |word: &str| {
        ALARMS.contains(&word)
            || word.starts_with("cl_invalid_")
            || word.starts_with("cl_out_of_")
            || (word.starts_with("cl_") && word.ends_with("_failure"))
    };
    (0..words.len()).any(|at| is_alarm(words[at]) && !is_denied(at))
        && !words.iter().any(|word| ADVICE.contains(word))
}

fn finding(message: &DriverMessage, severity: Severity, scope: Scope) -> Finding {
    let text = oclgrind::refusal(&message.text)
        .unwrap_or_else(|| message.text.split_whitespace().collect::<Vec<_>>().join(" "));
    let finding = Finding::new(ID, &text).severity(severity).subject(without_numbers(&text));
    match &message.caller {
        Some(caller) => {
            let title = format!("the driver has a message in {}", caller.function.name());
            scope.place(finding.title(title), caller)
        }
        None => finding.title("the driver has a message"),
    }
}

/// Messages that differ only in addresses and sizes count as one.
fn without_numbers(text: &str) -> String {
    text.split_whitespace().filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect()
}

#[cfg(test)]
mod tests {
    use super::is_alarming;

    #[test]
    fn a_fault_is_told_from_advice_and_chatter() {
        for fault in [
            "CL_OUT_OF_RESOURCES error executing CL_COMMAND_NDRANGE_KERNEL on GPU (Device 0).",
            "CL_MEM_OBJECT_ALLOCATION_FAILURE on device 0",
            "GPU page fault at 0x1000",
        ] {
            assert!(is_alarming(fault), "{fault}");
        }
        for chatter in [
            "Performance hint: buffer 0x1000 failed to meet the alignment for zero copy",
            "Using the default queue for kernel error_diffusion",
            "Finished with no error",
        ] {
            assert!(!is_alarming(chatter), "{chatter}");
        }
    }
}
