//! `--capture`: reads each picked launch's memory before and after it, for the supervisor to save.
//!
//! A launch normally waits for those reads. So memory stays bounded, and a kernel's inputs are saved
//! before it can crash. Where waiting could deadlock, the reads are collected from later calls.

mod arguments;
mod code;
mod launch;
mod outbox;
mod reads;
mod wait_lists;
mod waiting;

use std::sync::Mutex;

use clscope_protocol::CallResult;
use clscope_protocol::capture::{Capture, Picks};
use clscope_spec::function::{Function, ObjectKind, Param};
use foldhash::HashMap;

use self::outbox::Deferred;
use crate::call::Call;
use crate::chain::{Feature, Next};
use crate::pending::{self, Command};
use crate::programs::RewrittenKernel;
use crate::sys::lock;

pub(super) struct Capturer {
    settings: Capture,
    /// Whether each kernel is wanted, by its name.
    picked: Mutex<HashMap<String, bool>>,
}

type Handler = fn(&Capturer, &mut Call, Next) -> CallResult;

fn handler(function: Function) -> Option<Handler> {
    Some(match function {
        _ if function.is_launch() => Capturer::launch,
        _ if code::follows(function) => |_, call, next| code::follow(call, next),
        _ if arguments::follows(function) => |_, call, next| arguments::follow(call, next),
        Function::SetEventCallback => |_, call, next| waiting::follow_callback(call, next),
        _ => return None,
    })
}

impl Capturer {
    pub(super) fn new(settings: Capture) -> Self {
        Self { settings, picked: Mutex::default() }
    }

    fn launch(&self, call: &mut Call, next: Next) -> CallResult {
        let Some(number) = call.launch_number else { return next.call(call) };
        let is_in_range = self.settings.launches.contains(&number) && !outbox::has_capture_ended();
        let kernel = is_in_range.then(|| RewrittenKernel::of(call.arg(Param::kernel))).flatten();
        match kernel.filter(|kernel| self.picks(kernel.name(), next)) {
            Some(kernel) => launch::capture(number, &kernel, call, next),
            None => next.call(call),
        }
    }

    fn picks(&self, name: &str, next: Next) -> bool {
        if !self.settings.picks_by_name {
            return true;
        }
        let known = lock(&self.picked).get(name).copied();
        known.unwrap_or_else(|| {
            let is_picked = next.ask(&Picks(name.to_owned())).unwrap_or(false);
            lock(&self.picked).insert(name.to_owned(), is_picked);
            is_picked
        })
    }
}

impl Feature for Capturer {
    fn wants(&self, function: Function) -> bool {
        handler(function).is_some()
            || waiting::follows(function)
            || function.is_enqueue()
            || pending::wants(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        use ObjectKind::{Kernel, Memory, Program, Queue, Sampler};
        matches!(kind, Kernel | Memory | Program | Queue | Sampler)
    }

    fn needs_kernel_arguments(&self) -> bool {
        true
    }

    fn needs_launch_numbers(&self) -> bool {
        true
    }

    fn needs_svm_allocations(&self) -> bool {
        true
    }

    fn hides_references(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let handle = |call: &mut Call| match handler(call.function) {
            Some(handle) => handle(self, call, next),
            None => next.call(call),
        };
        waiting::follow(call);
        Deferred::pending().sweep_around(call, next, |call| wait_lists::extend(call, next, handle))
    }
}
