//! What every call goes through: counting, and a net for our own panics.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use super::call::{Call, Next};
use super::entry::{Target, invoke};
use super::observe::{Origin, observe};
use super::setup::Setup;
use super::thread::Thread;
use clscope_protocol::CallResult;
use clscope_protocol::{Note, ThreadRing};
use clscope_spec::function::{Function, Returns};

/// Makes a call that needs only to be counted, or gives none. With the command a constant, this
/// comes to a few instructions in each entry point.
///
/// # Safety
/// As for [`intercept`].
#[inline(always)]
pub(super) unsafe fn shortcut(
    function: Function,
    target: Target,
    arguments: &[u64],
    caller: u64,
) -> Option<u64> {
    let (Target::Loader, Returns::Status) = (target, function.returns()) else { return None };
    let Thread { ring, setup, .. } = Thread::existing()?;
    let address = setup.route(function).shortcut?;
    // SAFETY: the function is the loader's for the command, and the caller vouches for the rest.
    let make = || CallResult::status(unsafe { invoke(function, address.get(), arguments) } as i32);
    Some(counted(ring, function, caller, |_| make()).code as u64)
}

/// Makes a call for the program, and returns what its function should.
///
/// # Safety
/// The arguments must be those of a call that the program could have made to the loader.
pub(super) unsafe fn intercept(
    function: Function,
    target: Target,
    arguments: &mut [u64],
    caller: u64,
) -> u64 {
    let mut call = Call::new(function, target, arguments);
    let attempt = panic::catch_unwind(AssertUnwindSafe(|| match Thread::current(caller) {
        // SAFETY: as the caller promises.
        Some(thread) => unsafe { follow(thread, &mut call, caller) },
        // SAFETY: as the caller promises.
        None => unsafe { Next::first(Setup::get(caller)).call(&mut call) },
    }));
    let outcome = match attempt {
        Ok(outcome) => outcome,
        // SAFETY: as the caller promises.
        Err(payload) => unsafe { recover(&mut call, caller, &*payload) },
    };
    if function.returns() == Returns::Status {
        return outcome.code as u64;
    }
    if let Some(&at @ 1..) = arguments.last().filter(|_| function.has_error_code()) {
        // SAFETY: this is the program's `errcode_ret`, and it is not NULL.
        unsafe { (at as *mut i32).write_unaligned(outcome.code) };
    }
    outcome.value
}

#[inline(always)]
unsafe fn follow(thread: &Thread, call: &mut Call, caller: u64) -> CallResult {
    counted(&thread.ring, call.function, caller, |nested| {
        if thread.setup.route(call.function).is_observed {
            // SAFETY: as `intercept`'s caller promises.
            unsafe { observe(thread, call, Origin { caller, nested }) }
        } else {
            // SAFETY: as `intercept`'s caller promises.
            unsafe { thread.forward(call) }.0
        }
    })
}

/// Counts a call, and shows it as in progress during `make`, which learns whether it is nested.
#[inline(always)]
fn counted(
    ring: &ThreadRing,
    function: Function,
    caller: u64,
    make: impl FnOnce(bool) -> CallResult,
) -> CallResult {
    let counters = ring.counters(function);
    counters.count_call();
    let outer = ring.enter(function, caller);
    let outcome = make(outer != 0);
    ring.leave(outer);
    if outcome.is_failure_of(function) {
        counters.count_error();
    }
    outcome
}

/// After a bug of ours, sees the call through exactly once, and stops observing.
#[cold]
unsafe fn recover(call: &mut Call, caller: u64, payload: &(dyn Any + Send)) -> CallResult {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default().to_owned();
    if let Some(thread) = Thread::existing() {
        thread.note(&Note::Panicked { message });
        thread.ring.leave(0);
        thread.link.abandon();
    }
    // SAFETY: as `intercept`'s caller promises.
    call.made().unwrap_or_else(|| unsafe { call.make(Setup::get(caller)) })
}
