//! The path that every call takes. It is all that an unrecorded, unchecked call costs.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use super::call::{Call, Next};
use super::entry::Target;
use super::observe::{Origin, observe};
use super::setup::Setup;
use super::thread::Thread;
use crate::command::{Command, Outcome, Returns};
use crate::wire::Note;

/// Makes a call for the program, and returns what its function should.
///
/// # Safety
/// The arguments must be those of a call that the program could have made to the loader.
pub(super) unsafe fn intercept(
    command: Command,
    target: Target,
    arguments: &mut [u64],
    caller: u64,
) -> u64 {
    let mut call = Call::new(command, target, arguments);
    let attempt = panic::catch_unwind(AssertUnwindSafe(|| match Thread::current(caller) {
        // SAFETY: as the caller promises.
        Some(thread) => unsafe { count(thread, &mut call, caller) },
        // SAFETY: as the caller promises.
        None => unsafe { Next::first(Setup::get(caller)).call(&mut call) },
    }));
    let outcome = match attempt {
        Ok(outcome) => outcome,
        // SAFETY: as the caller promises.
        Err(payload) => unsafe { recover(&mut call, caller, &*payload) },
    };
    if command.returns() == Returns::Status {
        return outcome.code as u64;
    }
    if let Some(&at @ 1..) = arguments.last().filter(|_| command.has_error_code()) {
        // SAFETY: this is the program's `errcode_ret`, and it is not NULL.
        unsafe { (at as *mut i32).write_unaligned(outcome.code) };
    }
    outcome.value
}

#[inline(always)]
unsafe fn count(thread: &Thread, call: &mut Call, caller: u64) -> Outcome {
    let Thread { lane, setup, .. } = thread;
    let counters = lane.counters(call.command);
    counters.count_call();
    let outer = lane.enter(call.command, caller);
    let outcome = if setup.route(call.command).is_observed {
        // SAFETY: as `intercept`'s caller promises.
        unsafe { observe(thread, call, Origin { caller, nested: outer != 0 }) }
    } else {
        // SAFETY: as `intercept`'s caller promises.
        unsafe { thread.forward(call) }.0
    };
    lane.leave(outer);
    if outcome.is_failure_of(call.command) {
        counters.count_error();
    }
    outcome
}

/// After a bug of ours, sees the call through exactly once, and stops observing.
#[cold]
unsafe fn recover(call: &mut Call, caller: u64, payload: &(dyn Any + Send)) -> Outcome {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default().to_owned();
    if let Some(thread) = Thread::existing() {
        thread.note(&Note::Panicked { message });
        thread.lane.leave(0);
        thread.link.abandon();
    }
    // SAFETY: as `intercept`'s caller promises.
    call.made().unwrap_or_else(|| unsafe { call.make(Setup::get(caller)) })
}
