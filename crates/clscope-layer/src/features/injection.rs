//! `--fail`: picks the calls that are to fail, and leaves their outputs as a driver would.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::injection::{Failure, Feigned, Injected, Injection, IsAtPlace};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::Call;
use crate::call::args::{CreateProgramWithBinary, GetPlatformIDs};
use crate::chain::{Feature, Next};
use crate::channel::Thread;
use crate::sys::lock;

pub(super) struct Injector {
    rules: Vec<Failure>,
    /// Whether a stack leads to the place of the rule with this index.
    places: Mutex<HashMap<(usize, Vec<u64>), bool>>,
}

impl Feature for Injector {
    fn wants(&self, function: Function) -> bool {
        self.rules.iter().any(|rule| rule.function == function)
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        // A callback that one of the supervisor's own calls has set off is left alone.
        let Some(thread) = Thread::unless_stopped() else { return next.call(call) };
        let Some(index) = self.choose(call.function, thread, next) else { return next.call(call) };
        let Failure { code, is_feigned, .. } = self.rules[index];
        if is_feigned {
            let real = next.call(call);
            call.report.result = Some(real);
            thread.send(&Feigned(index));
            return CallResult::status(code);
        }
        call.attach(&Injected(index));
        call.report.wants_explanation = true;
        leave_outputs(call, code);
        call.refuse(code)
    }
}

impl Injector {
    pub(super) fn new(Injection(rules): Injection) -> Self {
        Self { rules, places: Mutex::default() }
    }

    /// Counts a call towards each rule that covers it. Returns the index of the first that fails it.
    fn choose(&self, function: Function, thread: &Thread, next: Next) -> Option<usize> {
        let mut chosen = None;
        for (index, (rule, count)) in
            self.rules.iter().zip(thread.process.shared_counters()).enumerate()
        {
            let is_spent = || rule.nth.is_some_and(|nth| count.load(Relaxed) >= nth);
            let is_elsewhere = || rule.has_place && !self.is_at_place(index, thread, next);
            if rule.function != function || is_spent() || is_elsewhere() {
                continue;
            }
            let rank = count.fetch_add(1, Relaxed) + 1;
            if rule.nth.is_none_or(|nth| nth == rank) {
                chosen.get_or_insert(index);
            }
        }
        chosen
    }

    /// Asks the supervisor once for each stack.
    fn is_at_place(&self, rule: usize, thread: &Thread, next: Next) -> bool {
        let key = (rule, thread.stack().to_vec());
        if let Some(&is_there) = lock(&self.places).get(&key) {
            return is_there;
        }
        let is_there = next.ask(&IsAtPlace { rule, stack: key.1.clone() }) == Some(true);
        lock(&self.places).insert(key, is_there);
        is_there
    }
}

/// A failing driver leaves its outputs alone, but for these few codes, which report a result.
fn leave_outputs(call: &Call, code: i32) {
    match (call.function, code) {
        (Function::GetPlatformIDs, cl::PLATFORM_NOT_FOUND_KHR) => {
            call.args::<GetPlatformIDs>().num_platforms.set(0);
        }
        (Function::CreateProgramWithBinary, cl::INVALID_BINARY) => {
            let statuses = call.args::<CreateProgramWithBinary>().binary_status;
            statuses.set(&vec![code; statuses.len() as usize]);
        }
        (Function::BuildProgram, cl::BUILD_PROGRAM_FAILURE)
        | (Function::CompileProgram, cl::COMPILE_PROGRAM_FAILURE) => {
            call.notify_built(call.arg(Param::program));
        }
        _ => {}
    }
}
