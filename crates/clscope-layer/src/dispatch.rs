//! What every call goes through: it is counted, sent down the chain and recorded, and survives a
//! panic of ours.

use std::any::Any;
use std::num::NonZeroUsize;

use clscope_protocol::events::Panicked;
use clscope_protocol::{CallResult, Interest, ThreadRing};
use clscope_spec::cl;
use clscope_spec::function::{Function, Returns};

use crate::call::args::SetKernelArg;
use crate::call::{Arguments, Call, Report, Target, return_writer};
use crate::channel::Thread;
use crate::stacks::Entry;
use crate::sys::small_stack::{self, SpareStack};
use crate::sys::{thread_sanitizer, trampoline};
use crate::tracking::{kernel_arguments, record};
use crate::{driver, setup};

/// Fast path for calls that are only counted. Returns `None` if the call needs more. With the
/// function a constant, this comes to a few instructions in each entry point.
///
/// # Safety
/// The words must be valid arguments of the function.
#[inline(always)]
pub(crate) unsafe fn shortcut(
    function: Function,
    target: Target,
    words: &[u64],
    caller: u64,
) -> Option<u64> {
    let (Target::Loader, Returns::Status) = (target, function.returns()) else { return None };
    let (route, thread) = (setup::existing()?.route(function), Thread::current()?);
    if let Some(address) = route.shortcut {
        let in_progress = InProgress::begin(thread.ring, function, caller);
        // SAFETY: the address is the loader's for the function, and the words are valid.
        let code = unsafe { driver::invoke(function, address.get(), words) };
        in_progress.end(CallResult::status(code as i32));
        return Some(code);
    }
    let address = route.shortcut_for_repeats.filter(|_| function == Function::SetKernelArg)?;
    // SAFETY: the same holds.
    unsafe { repeat_argument(address, words, thread, caller) }.then_some(0)
}

/// Fast path for a `clSetKernelArg` like the last one for that argument. Returns whether it has
/// made the call. In the entry point, the registers that it needs would slow down all other calls.
///
/// # Safety
/// The address must be the loader's for that function, and the words valid arguments of it.
#[inline(never)]
unsafe fn repeat_argument(
    address: NonZeroUsize,
    words: &[u64],
    thread: &Thread,
    caller: u64,
) -> bool {
    const FUNCTION: Function = Function::SetKernelArg;
    // A failure changes nothing, so that call is made again the long way, and counted there.
    let set = move || {
        let _in_progress = InProgress::mark(thread.ring, FUNCTION, caller);
        // SAFETY: the address and the words are those of this function.
        unsafe { driver::invoke(FUNCTION, address.get(), words) as i32 == cl::SUCCESS }
    };
    // SAFETY: the words are valid arguments of this function.
    let is_done = !thread.has_small_stack
        && kernel_arguments::repeat(unsafe { SetKernelArg::read(words) }, set);
    if is_done {
        thread.ring.counters(FUNCTION).count_call();
    }
    is_done
}

/// Fast path for calls that are only timed. In the entry points it would slow down all others.
///
/// # Safety
/// The words must be valid arguments of the function.
#[inline(always)]
unsafe fn timed_shortcut(
    function: Function,
    target: Target,
    words: &[u64],
    caller: u64,
) -> Option<u64> {
    let chain = setup::existing()?;
    let address = chain.route(function).shortcut_when_timed?;
    let (Target::Loader, Returns::Status) = (target, function.returns()) else { return None };
    let thread = Thread::current().filter(|thread| !thread.has_small_stack)?;
    let in_progress = InProgress::begin(thread.ring, function, caller);
    // SAFETY: the address is the loader's for the function, and the words are valid.
    let invoke = move || unsafe { driver::invoke(function, address.get(), words) };
    let (code, span) = thread.time(function, chain.settings.clock, invoke);
    let outcome = CallResult::status(code as i32);
    if chain.route(function).interest == Interest::Stamped {
        let report =
            Report { caller, span, is_nested: in_progress.outer != 0, ..Report::default() };
        record::send_stamp(function, words, &report, thread, outcome);
    }
    in_progress.end(outcome);
    Some(code)
}

/// Makes a call for the program, and returns what its function should.
///
/// # Safety
/// The words must be valid arguments of the function.
pub(crate) unsafe fn dispatch(
    function: Function,
    target: Target,
    words: &mut [u64],
    caller: u64,
) -> u64 {
    // SAFETY: the words are valid arguments of the function.
    if let Some(code) = unsafe { timed_shortcut(function, target, words, caller) } {
        return code;
    }
    // SAFETY: the words are valid until this returns.
    let mut call = unsafe { Call::new(function, target, words) };
    call.report.caller = caller;
    let thread = Thread::current();
    let is_short_of_room = thread.is_none_or(|it| it.has_small_stack) && small_stack::is_in_use();
    let stack = is_short_of_room.then(SpareStack::take).flatten();
    let mut result = CallResult::status(0);
    let work = || result = follow(&mut call, thread);
    if let Err(panic) = trampoline::run(work, stack.as_ref()) {
        result = recover(&mut call, &*panic);
    }
    if function.returns() == Returns::Status {
        return result.code as u64;
    }
    call.store_code(result.code);
    result.value
}

#[inline(always)]
fn follow(call: &mut Call, thread: Option<&Thread>) -> CallResult {
    if thread.is_none() {
        thread_sanitizer::detect();
    }
    let _hidden = thread_sanitizer::hide();
    let chain = setup::chain(call.report.caller);
    let Some(thread) = thread.or_else(Thread::start) else { return chain.unwatched().call(call) };
    let in_progress = InProgress::begin(thread.ring, call.function, call.report.caller);
    call.report.is_nested = in_progress.outer != 0;
    let depth = call.words().as_ptr() as u64;
    let _entered = thread.enter(Entry { depth, caller: call.report.caller });
    let route = chain.route(call.function);
    (call.report.interest, call.report.wants_stack) = (route.interest, route.takes_stack);
    if route.takes_stack && !call.report.is_nested {
        thread.ring.set_latest_stack(call.function, &thread.stack());
    }
    let result = chain.first().call(call);
    if call.report.interest > Interest::Counted || call.report.wants_explanation {
        record::send(call, thread, result, chain.first());
    } else if let Some(writer) = call.report.writer.take() {
        return_writer(writer);
    }
    in_progress.end(result);
    result
}

/// Shows a call as in progress until this is dropped, which an exception or a cancellation does too.
struct InProgress {
    ring: &'static ThreadRing,
    function: Function,
    outer: u64,
}

impl InProgress {
    #[inline(always)]
    fn begin(ring: &'static ThreadRing, function: Function, caller: u64) -> Self {
        ring.counters(function).count_call();
        Self::mark(ring, function, caller)
    }

    /// Like [`InProgress::begin`], without counting the call.
    #[inline(always)]
    fn mark(ring: &'static ThreadRing, function: Function, caller: u64) -> Self {
        Self { ring, function, outer: ring.enter(function, caller) }
    }

    #[inline(always)]
    fn end(self, result: CallResult) {
        if result.is_failure_of(self.function) {
            self.ring.counters(self.function).count_error();
        }
    }
}

impl Drop for InProgress {
    #[inline(always)]
    fn drop(&mut self) {
        self.ring.leave(self.outer);
    }
}

/// After a bug of ours, sees the call through exactly once, and stops following the process.
#[cold]
fn recover(call: &mut Call, panic: &(dyn Any + Send)) -> CallResult {
    let _hidden = thread_sanitizer::hide();
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let message = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
    if let Some(thread) = Thread::current() {
        thread.send(&Panicked(message.to_owned()));
        thread.process.abandon();
    }
    call.driver_result.unwrap_or_else(|| setup::chain(call.report.caller).driver.call(call))
}
