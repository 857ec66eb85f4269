//! Learns when the program is called back about a command's end, which it may then rely on.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_spec::cl;

use super::watches::WATCHES;
use crate::call::args::SetEventCallback;
use crate::call::{Call, Object};
use crate::chain::Next;
use crate::channel::Thread;
use crate::objects;
use crate::sys::sanitizer;
use crate::tracking::callbacks;

static UNSET_USER_EVENTS: AtomicI64 = AtomicI64::new(0);

/// Passes on a call that, if it succeeds, changes the number of unset user events by so much.
pub(super) fn count_user_events(change: i64, call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if result.code == cl::SUCCESS {
        UNSET_USER_EVENTS.fetch_add(change, Relaxed);
    }
    result
}

/// `clSetEventCallback`.
///
/// A callback's notice is left for the program's next call, so that the driver's thread need not talk
/// to the supervisor. But that call never comes if the program is stalled on a user event.
pub(super) fn set(call: &mut Call, next: Next) -> CallResult {
    let SetEventCallback { event, command_exec_callback_type, .. } = call.args();
    let is_for_end = command_exec_callback_type == 0;
    let Some(event) = objects::identify(event.address()).id.filter(|_| is_for_end) else {
        return next.call(call);
    };
    callbacks::wrap(call, next, move |notify| {
        let hidden = sanitizer::hide();
        WATCHES.end_command(event);
        drop(hidden);
        notify();
        let _hidden = sanitizer::hide();
        if UNSET_USER_EVENTS.load(Relaxed) > 0 && Thread::current().or_else(Thread::start).is_some()
        {
            WATCHES.send_notices();
        }
    })
}
