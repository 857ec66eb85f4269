//! `--fail`: reports each injected failure, what the program made of it, and the rules that never
//! fired. The interposer picks the calls.

mod rule;
mod skipped;

use std::collections::{BTreeSet, HashMap};
use std::io;

use clscope_protocol::injection::{self, Feigned, IsAtPlace};
use clscope_protocol::{Envelope, Interest, Settings};
use clscope_report::Severity;
use clscope_spec::function::Function;
use clscope_spec::text::{counted, listed};

pub use rule::{FailRule, Target};

use self::skipped::SkippedEffect;
use crate::call::Call;
use crate::ending::{self, Ending};
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::place::CallPath;
use crate::report::Injection;
use crate::report::Report;
use crate::symbols::{Frames, file_name};

pub(crate) const IGNORED: &str = "failure-ignored";
pub(crate) const CARRIED_ON: &str = "carried-on";

/// A rule without `N` may fail a call for each of a million objects.
const MOST_SKIPPED: usize = 64;
const MOST_PLACES_NAMED: usize = 5;

pub(crate) struct Failing {
    rules: Vec<Tracked>,
    /// Whether later calls are searched for proof that a failure was ignored.
    seeks_proof: bool,
    /// By process.
    injected: HashMap<u32, Injected>,
    first: Option<Cause>,
    has_proof: bool,
}

/// A rule, with what it has done so far.
struct Tracked {
    rule: FailRule,
    fired: u64,
    /// Where its function has been called, if it has a place.
    places: BTreeSet<CallPath>,
}

/// An injected failure, as later findings refer back to it.
#[derive(Clone)]
struct Cause {
    function: Function,
    frames: Frames,
}

/// The failures that have been injected into one process.
struct Injected {
    latest: Cause,
    skipped: Vec<(SkippedEffect, Cause)>,
}

impl Cause {
    /// A finding that stands at the failed call, which is where the program must change.
    fn finding(&self, id: &'static str, title: &str, message: String) -> Finding {
        let finding = Finding::new(id, message).title(title).subject(self.function.name());
        self.frames.clone().give_to(Finding { call: Some(self.function), ..finding })
    }

    fn advice(&self) -> String {
        format!("check the result of {}, and what the program does about it", self.function.name())
    }
}

impl Failing {
    pub(crate) fn new(rules: Vec<FailRule>, seeks_proof: bool) -> Self {
        let track = |rule| Tracked { rule, fired: 0, places: BTreeSet::new() };
        let mut rules: Vec<_> = rules.into_iter().map(track).collect();
        // Of the rules that pick one call, the narrowest must come first, or it could never fire.
        rules.sort_by_key(|Tracked { rule, .. }| (rule.nth.is_none(), rule.place.is_none()));
        Self { rules, seeks_proof, injected: HashMap::new(), first: None, has_proof: false }
    }

    fn add_injection(&mut self, index: usize, call: Call, scope: Scope, findings: &mut Findings) {
        let Some(Tracked { rule, fired, .. }) = self.rules.get_mut(index) else { return };
        *fired += 1;
        let frames = scope.symbols.frames(&scope.process.stack(call));
        let cause = Cause { function: call.function(), frames };
        let message = format!("injected by --fail {rule}; the call was not made");
        let finding = cause.finding("injected-failure", &call.failure_title(), message);
        let code = rule.target.given_code();
        findings.add(Finding { code, injected: true, ..finding.severity(Severity::Warning) });

        self.first.get_or_insert_with(|| cause.clone());
        let start = || Injected { latest: cause.clone(), skipped: Vec::new() };
        let Injected { latest, skipped } =
            self.injected.entry(scope.process.number).or_insert_with(start);
        for effect in SkippedEffect::of(call) {
            skipped.retain(|(earlier, _)| *earlier != effect);
            skipped.push((effect, cause.clone()));
        }
        skipped.drain(..skipped.len().saturating_sub(MOST_SKIPPED));
        *latest = cause;
    }

    fn seek_proof(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        let Some(injected) = self.injected.get_mut(&scope.process.number) else { return };
        injected.skipped.retain(|(effect, cause)| {
            let Some(reliance) = effect.reliance_of(call, &scope.process.objects) else {
                return !effect.is_redone_by(call);
            };
            let location = scope.symbols.locate(&scope.process.stack(call));
            let at = location.map_or(String::new(), |location| format!(" at {location}"));
            let title =
                format!("the program carried on as though {} had worked", cause.function.name());
            let message = format!("{}{at} {reliance}", call.function().name());
            findings.add(cause.finding(IGNORED, &title, message).fix(cause.advice()));
            self.has_proof = true;
            false
        });
    }
}

impl Observer for Failing {
    fn interest(&self, function: Function) -> Interest {
        let ruled = || self.rules.iter().map(|tracked| tracked.rule.target.function);
        // An argument that one function failed to set may be set by another.
        let may_redo = function.sets_argument() && ruled().any(Function::sets_argument);
        if may_redo || ruled().any(|ruled| ruled == function) {
            Interest::Recorded
        } else {
            Interest::Counted
        }
    }

    /// It needs the model only to seek proof, and then the checks keep that.
    fn needs_model(&self) -> bool {
        false
    }

    fn configure(&self, settings: &mut Settings) {
        let rules = self.rules.iter().map(|tracked| tracked.rule.for_interposer());
        settings.enable(&injection::Injection(rules.collect()));
        settings.shared_counters = self.rules.len();
    }

    fn answer(&mut self, question: &Envelope, scope: Scope, _: &mut Findings) -> Option<Vec<u8>> {
        question.answer(|IsAtPlace { rule, stack }| {
            let Some(Tracked { rule, places, .. }) = self.rules.get_mut(rule) else { return false };
            let frames = scope.symbols.frames(&scope.process.sites(&stack));
            places.insert(CallPath::of(&frames.outer));
            rule.place.as_ref().is_some_and(|place| place.is_on(&frames))
        })
    }

    fn call(&mut self, call: Call, scope: Scope, findings: &mut Findings) {
        match call.injected_by() {
            Some(index) => self.add_injection(index, call, scope, findings),
            None if self.seeks_proof => self.seek_proof(call, scope, findings),
            None => {}
        }
    }

    fn event(&mut self, event: &Envelope, _: Scope, _: &mut Findings) {
        if let Some(Feigned(rule)) = event.read()
            && let Some(tracked) = self.rules.get_mut(rule)
        {
            tracked.fired += 1;
        }
    }

    fn process_ended(&mut self, ending: Ending, scope: Scope, findings: &mut Findings) {
        let Some(Injected { latest, .. }) = self.injected.remove(&scope.process.number) else {
            return;
        };
        let (name, call) = (file_name(&scope.process.program), latest.function.name());
        let finding = if let Some(signal) = ending.fault() {
            let message =
                format!("{name} got {} after {call} had failed", ending::signal_name(signal));
            latest.finding(
                "crashed-after-failure",
                "the program crashed after an injected failure",
                message,
            )
        } else if ending == Ending::Vanished {
            let message = format!(
                "after {call} had failed, {name} crashed, was killed, or called _exit or exec"
            );
            let title = "a process ended abruptly after an injected failure";
            latest.finding("vanished-after-failure", title, message).severity(Severity::Warning)
        } else {
            return;
        };
        self.has_proof = true;
        findings.add(finding.fix(latest.advice()));
    }

    fn finish(self: Box<Self>, report: &mut Report, findings: &mut Findings) -> io::Result<()> {
        if let Some(first) = self.first.filter(|_| report.exit == 0 && !self.has_proof) {
            findings.add(carried_on(&first));
        }
        for tracked in self.rules {
            if tracked.fired == 0 {
                findings.add(tracked.never_fired(report));
            }
            report
                .injections
                .push(Injection { rule: tracked.rule.to_string(), fired: tracked.fired });
        }
        Ok(())
    }
}

/// One run cannot tell a program that has recovered from one that has not noticed.
fn carried_on(cause: &Cause) -> Finding {
    let message = format!("the exit status is 0, though {} failed", cause.function.name());
    cause
        .finding(CARRIED_ON, "the program carried on after an injected failure", message)
        .severity(Severity::Warning)
        .fix("unless it has recovered, check the call's result; --sweep can tell which")
}

impl Tracked {
    fn never_fired(&self, report: &Report) -> Finding {
        let function = self.rule.target.function;
        let finding = Finding::new("rule-not-fired", self.why_never_fired(report))
            .severity(Severity::Warning)
            .title(format!("--fail {} never fired", self.rule));
        Finding { call: Some(function), ..finding }
    }

    fn why_never_fired(&self, report: &Report) -> String {
        const SHADOWED: &str = "another rule failed the same call";
        let name = self.rule.target.function.name();
        let count = report.calls.get(name).map_or(0, |calls| calls.count);
        match (&self.rule.place, self.rule.nth) {
            _ if count == 0 => format!("{name} was never called"),
            (Some(place), _) if !self.places.iter().any(|actual| place.names(actual)) => {
                let places = BTreeSet::from_iter(self.places.iter().map(CallPath::innermost));
                let named = places.iter().take(MOST_PLACES_NAMED).map(CallPath::to_string);
                let more = (places.len() > MOST_PLACES_NAMED).then(|| "elsewhere".to_owned());
                format!("{name} was not called there, but at {}", listed(named.chain(more), "and"))
            }
            (_, Some(nth)) if count < nth.get() => {
                format!("{name} was called only {}", counted(count, "time"))
            }
            (Some(_), Some(nth)) => {
                format!("{name} was called there fewer than {nth} times, or {SHADOWED}")
            }
            _ => SHADOWED.to_owned(),
        }
    }
}
