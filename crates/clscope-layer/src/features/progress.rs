//! Tells the supervisor when each kernel really ends, so that a time limit can name the one that runs.
//! That costs an event and a callback for each launch, and brings in the driver's threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::ordering::{FollowLaunches, LaunchEnded, LaunchFollowed};
use clscope_spec::function::Function;

use crate::call::args::SetEventCallback;
use crate::call::{Call, Callback, HostPtr};
use crate::chain::{Feature, Next};
use crate::channel::{self, Thread};
use crate::pending;
use crate::sys::thread_sanitizer;

#[derive(Default)]
pub(super) struct LaunchFollower {
    count: AtomicU64,
}

impl LaunchFollower {
    pub(super) fn new(_: FollowLaunches) -> Self {
        Self::default()
    }
}

impl Feature for LaunchFollower {
    fn wants(&self, function: Function) -> bool {
        function.is_launch()
    }

    fn hides_references(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if channel::is_supervisors_call() {
            return next.call(call);
        }
        let (result, event) = pending::call_for_event(call, next);
        let Some(event) = event else { return result };
        let number = self.count.fetch_add(1, Relaxed);
        // SAFETY: the function has the parameter's type, and its data is only a number.
        let (pfn_notify, user_data) = unsafe { (Callback::new(on_end as _), HostPtr::new(number)) };
        let (event, command_exec_callback_type) = (event.handle(), 0);
        if next
            .invoke(SetEventCallback { event, command_exec_callback_type, pfn_notify, user_data })
            .is_ok()
        {
            call.attach(&LaunchFollowed(number));
        }
        result
    }
}

extern "C" fn on_end(_event: u64, _status: i32, number: u64) {
    let _hidden = thread_sanitizer::hide();
    if let Some(thread) = Thread::current().or_else(Thread::start) {
        thread.send(&LaunchEnded(number));
    }
}
