//! The user events that may be holding commands up, whether the program or a feature has made them.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::Function;

use crate::call::args::SetUserEventStatus;
use crate::call::{Call, Event, Object};
use crate::chain::{Feature, Next};
use crate::sys::lock;

static USER_EVENTS: UserEvents = UserEvents::new();

/// Whether some user event has yet to be set.
pub(crate) fn any_is_unset() -> bool {
    USER_EVENTS.any_is_unset()
}

/// Whether a wait that the program has not asked for might never end. Some drivers never end the
/// commands behind a user event that has failed.
#[inline]
pub(crate) fn may_block_commands() -> bool {
    USER_EVENTS.any_is_unset() || USER_EVENTS.any_has_failed.load(Relaxed)
}

pub(crate) struct UserEventTracker;

impl Feature for UserEventTracker {
    fn wants(&self, function: Function) -> bool {
        matches!(function, Function::CreateUserEvent | Function::SetUserEventStatus)
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if let Some(SetUserEventStatus { event, execution_status }) = call.try_args() {
            return USER_EVENTS.set(event, execution_status, || next.call(call));
        }
        let result = next.call(call);
        if let Ok(address) = result.result() {
            USER_EVENTS.add(Event::from_address(address));
        }
        result
    }
}

struct UserEvents {
    unset: Mutex<BTreeSet<Event>>,
    /// How many those are, with any that the driver is setting just now. Launches read it.
    count: AtomicUsize,
    any_has_failed: AtomicBool,
}

impl UserEvents {
    const fn new() -> Self {
        Self {
            unset: Mutex::new(BTreeSet::new()),
            count: AtomicUsize::new(0),
            any_has_failed: AtomicBool::new(false),
        }
    }

    #[inline]
    fn any_is_unset(&self) -> bool {
        self.count.load(Relaxed) > 0
    }

    fn add(&self, event: Event) {
        self.count.fetch_add(lock(&self.unset).insert(event).into(), Relaxed);
    }

    /// Has `pass` set an event. That is taken out first: a callback may release it, and another thread
    /// be given its address.
    fn set(&self, event: Event, status: i32, pass: impl FnOnce() -> CallResult) -> CallResult {
        let was_unset = lock(&self.unset).remove(&event);
        let result = pass();
        if was_unset {
            match result.code {
                cl::SUCCESS => _ = self.any_has_failed.fetch_or(status != 0, Relaxed),
                _ => self.add(event),
            }
            self.count.fetch_sub(1, Relaxed);
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::{CallResult, Event, Object, Relaxed, UserEvents, cl};

    #[test]
    fn an_event_counts_until_the_driver_first_takes_a_status_for_it() {
        let (events, [first, second]) = (UserEvents::new(), [8, 16].map(Event::from_address));
        let set = |event, status, code| {
            events.set(event, status, || CallResult::status(code));
            (events.any_is_unset(), events.any_has_failed.load(Relaxed))
        };
        [first, second].into_iter().for_each(|event| events.add(event));
        assert_eq!(set(first, 0, cl::SUCCESS), (true, false));
        assert_eq!(set(first, 0, cl::SUCCESS), (true, false));
        assert_eq!(set(second, 1, cl::INVALID_VALUE), (true, false));
        assert_eq!(set(second, -1, cl::SUCCESS), (false, true));
    }
}
