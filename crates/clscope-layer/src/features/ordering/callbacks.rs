//! Learns when the program is called back about a command's end, which it may then rely on.

use clscope_protocol::CallResult;

use super::watches::WATCHES;
use crate::call::args::SetEventCallback;
use crate::call::{Call, Object};
use crate::chain::Next;
use crate::channel::Thread;
use crate::objects;
use crate::sys::thread_sanitizer;
use crate::tracking::{callbacks, user_events};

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
        let hidden = thread_sanitizer::hide();
        WATCHES.end_command(event);
        drop(hidden);
        notify();
        let _hidden = thread_sanitizer::hide();
        if user_events::any_is_unset() && Thread::current().or_else(Thread::start).is_some() {
            WATCHES.send_notices();
        }
    })
}
