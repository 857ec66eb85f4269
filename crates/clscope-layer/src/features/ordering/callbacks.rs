//! Learns when the program is called back about a command's end, which it may then rely on.

use std::mem;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::{CallResult, Id};
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::watches::WATCHES;
use crate::call::args::SetEventCallback;
use crate::call::{Call, Callback, HostPtr, Object, change};
use crate::chain::Next;
use crate::channel::Thread;
use crate::objects;
use crate::sys::sanitizer;

type Notify = unsafe extern "C-unwind" fn(event: u64, status: i32, user_data: u64);

static UNSET_USER_EVENTS: AtomicI64 = AtomicI64::new(0);

struct Original {
    event: Id,
    notify: Notify,
    user_data: u64,
}

/// Passes on a call that, if it succeeds, changes the number of unset user events by so much.
pub(super) fn count_user_events(change: i64, call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if result.code == cl::SUCCESS {
        UNSET_USER_EVENTS.fetch_add(change, Relaxed);
    }
    result
}

/// `clSetEventCallback`.
pub(super) fn set(call: &mut Call, next: Next) -> CallResult {
    let SetEventCallback { event, command_exec_callback_type, pfn_notify, user_data } = call.args();
    let is_for_end = command_exec_callback_type == 0 && !pfn_notify.is_null();
    let Some(event) = objects::identify(event.address()).id.filter(|_| is_for_end) else {
        return next.call(call);
    };
    // SAFETY: it is not NULL, and that is the parameter's type.
    let notify = unsafe { mem::transmute::<u64, Notify>(pfn_notify.address()) };
    let original =
        Box::into_raw(Box::new(Original { event, notify, user_data: user_data.address() }));
    // SAFETY: `relay` has the parameter's type, and its data lasts until it is called.
    let (ours, data) = unsafe { (Callback::new(relay as _), HostPtr::new(original as u64)) };
    let result =
        next.call_with(call, &[change(Param::pfn_notify, ours), change(Param::user_data, data)]);
    if result.code != cl::SUCCESS {
        // SAFETY: the driver has not kept it.
        drop(unsafe { Box::from_raw(original) });
    }
    result
}

/// It leaves its notice for the program's next call, and so does not make the driver's thread one
/// that talks to the supervisor. But that call never comes if the program is stalled on a user event.
unsafe extern "C-unwind" fn relay(handle: u64, status: i32, original: *mut Original) {
    let hidden = sanitizer::hide();
    // SAFETY: `set` has made the box, and a driver calls each callback once.
    let Original { event, notify, user_data } = *unsafe { Box::from_raw(original) };
    WATCHES.end_command(event);
    drop(hidden);
    // SAFETY: these are the arguments that the driver would have given it.
    unsafe { notify(handle, status, user_data) };
    let _hidden = sanitizer::hide();
    if UNSET_USER_EVENTS.load(Relaxed) > 0 && Thread::current().or_else(Thread::start).is_some() {
        WATCHES.send_notices();
    }
}
