//! Gives each context a callback of ours, which tells the supervisor what the driver says and then
//! calls the program's own.

mod oclgrind;

use std::ffi::{CStr, c_char, c_void};
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use clscope_protocol::CallResult;
use clscope_protocol::driver_messages::{
    DriverMessage, DriverMessages, SimulatedLaunch, TooManyCallbacks,
};
use clscope_protocol::programs::Caller;
use clscope_spec::function::{Function, Param};

use crate::call::{Call, Callback, HostPtr, change};
use crate::chain::{Feature, Next};
use crate::channel::{self, Thread};
use crate::sys::{NoCancellation, thread_sanitizer};

/// A longer message is cut, so that it fits in a thread's ring.
const MOST_CHARACTERS: usize = 2000;

type Notify = unsafe extern "C-unwind" fn(*const c_char, *const c_void, usize, u64);

/// Ours, for a program that has given none, and then for each of its own. Only the function says
/// whose callback is meant: Oclgrind passes `user_data` in the wrong place, so that is left alone.
const CALLBACKS: [Notify; 8] = [
    notify::<0>,
    notify::<1>,
    notify::<2>,
    notify::<3>,
    notify::<4>,
    notify::<5>,
    notify::<6>,
    notify::<7>,
];

/// The address of the program's callback behind each of those. An entry is set once.
static OWN_CALLBACKS: [AtomicU64; CALLBACKS.len()] = [const { AtomicU64::new(0) }; CALLBACKS.len()];

pub(super) struct Listener;

impl Listener {
    pub(super) fn new(_: DriverMessages) -> Self {
        Self
    }
}

impl Feature for Listener {
    fn wants(&self, function: Function) -> bool {
        matches!(function, Function::CreateContext | Function::CreateContextFromType)
            || function.is_launch()
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if !call.function.is_launch() {
            oclgrind::listen();
            return create_context(call, next);
        }
        if oclgrind::is_heard() {
            call.attach(&SimulatedLaunch);
        }
        next.call(call)
    }
}

fn create_context(call: &mut Call, next: Next) -> CallResult {
    let slot = match call.arg::<Callback>(Param::pfn_notify).address() {
        // Data without a callback is a mistake, which the driver must still see.
        0 => call.arg::<HostPtr>(Param::user_data).is_null().then_some(0),
        own => slot_of(own),
    };
    let Some(slot) = slot else { return next.call(call) };
    // SAFETY: it has the type of a context's callback.
    let callback = unsafe { Callback::new(CALLBACKS[slot] as *const ()) };
    next.call_with(call, &[change(Param::pfn_notify, callback)])
}

/// The slot for a callback of the program's. The supervisor is told if there is none left.
fn slot_of(own: u64) -> Option<usize> {
    let slot = (1..CALLBACKS.len()).find(|&slot| {
        let claim = OWN_CALLBACKS[slot].compare_exchange(0, own, AcqRel, Acquire);
        claim.is_ok() || claim == Err(own)
    });
    if slot.is_none() {
        channel::send(&TooManyCallbacks(CALLBACKS.len() - 1));
    }
    slot
}

/// # Safety
/// The arguments must be those that a driver gives to a context's callback.
unsafe extern "C-unwind" fn notify<const SLOT: usize>(
    text: *const c_char,
    details: *const c_void,
    size: usize,
    user_data: u64,
) {
    // The program must not hear of calls that it has not made.
    if channel::is_supervisors_call() {
        return;
    }
    // SAFETY: the driver gives a C string.
    unsafe { tell(text, send_message) };
    if let own @ 1.. = OWN_CALLBACKS[SLOT].load(Acquire) {
        // SAFETY: the program has given this function for the context.
        unsafe { mem::transmute::<u64, Notify>(own)(text, details, size, user_data) };
    }
}

fn send_message(thread: &Thread, text: String) {
    thread.send(&DriverMessage { text, thread: thread.id, caller: caller(thread) });
}

/// Runs `send` on a driver's text, in a thread that may be the driver's own.
///
/// # Safety
/// `text` must be NULL or a C string.
unsafe fn tell(text: *const c_char, send: impl FnOnce(&Thread, String)) {
    let _hidden = (thread_sanitizer::hide(), NoCancellation::new());
    // A panic must not unwind into the driver. It costs only this message.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| {
        if let Some(thread) = Thread::current().or_else(Thread::start).filter(|_| !text.is_null()) {
            // SAFETY: it is a C string.
            let text = unsafe { CStr::from_ptr(text) }.to_string_lossy();
            send(thread, text.chars().take(MOST_CHARACTERS).collect());
        }
    }));
}

/// The call that the thread is in, without the driver's frames above it.
fn caller(thread: &Thread) -> Option<Caller> {
    let (function, address) = thread.ring.in_progress()?;
    let stack = thread.stack();
    let outer = stack.iter().copied().skip_while(|&frame| frame != address).skip(1);
    Some(Caller { function, stack: [address].into_iter().chain(outer).collect() })
}
