//! Keeps the program's buffers alive while the driver uses their memory under another handle.
//! Their destructor callbacks would come too early otherwise.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::Param;

use crate::call::args::{SetEventCallback, SetMemObjectDestructorCallback};
use crate::call::{Call, Callback, ClResult, CommandBuffer, Event, HostPtr, Mem};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::pending;
use crate::sys::thread_sanitizer;
use crate::tracking::Held;

struct Kept(Vec<Held<Mem>>);

impl State for Kept {}

impl Kept {
    fn new(buffers: &[Mem], next: Next) -> Self {
        Self(buffers.iter().filter_map(|&buffer| Held::retain(buffer, next).ok()).collect())
    }

    /// Has `register` give a callback to the driver, which then owns the buffers.
    ///
    /// # Safety
    /// `function` must have the type that `register` needs, and take a `Box<Kept>` for its data.
    unsafe fn hand_over(
        self,
        function: *const (),
        register: impl FnOnce(Callback, HostPtr) -> ClResult<()>,
    ) -> ClResult<()> {
        let kept = Box::into_raw(Box::new(self));
        // SAFETY: the types match, and a driver never calls a callback that it has refused.
        unsafe {
            register(Callback::new(function), HostPtr::new(kept as u64))
                .inspect_err(|_| drop(Box::from_raw(kept)))
        }
    }
}

/// Keeps `buffer` for as long as `memobj` exists.
pub(super) fn until_destroyed(buffer: Mem, memobj: Mem, next: Next) -> ClResult<()> {
    extern "C-unwind" fn release(_: Mem, kept: Box<Kept>) {
        let _hidden = thread_sanitizer::hide();
        drop(kept);
    }
    let register = |pfn_notify, user_data: HostPtr| {
        next.invoke(SetMemObjectDestructorCallback { memobj, pfn_notify, user_data })
    };
    // SAFETY: `release` is a destructor callback.
    unsafe { Kept::new(&[buffer], next).hand_over(release as *const (), register) }
}

/// Passes on a call that enqueues or records a command, and keeps `buffers` while that may run.
pub(super) fn during_command(buffers: &[Mem], call: &mut Call, next: Next) -> CallResult {
    extern "C-unwind" fn release(_: Event, _status: i32, kept: Box<Kept>) {
        let _hidden = thread_sanitizer::hide();
        drop(kept);
    }
    if call.is_blocking() {
        return next.call(call);
    }
    if let Some(command_buffer) = call.get::<CommandBuffer>(Param::command_buffer) {
        let result = next.call(call);
        if result.code == cl::SUCCESS {
            let mut kept = Kept::new(buffers, next);
            let add = |earlier: &mut Kept| earlier.0.append(&mut kept.0);
            if objects::with(command_buffer, add).is_none() {
                objects::insert(command_buffer, kept);
            }
        }
        return result;
    }
    let (result, event) = pending::call_for_event(call, next);
    if let Some(event) = event {
        let register = |pfn_notify, user_data: HostPtr| {
            let (event, command_exec_callback_type) = (event.handle(), cl::COMPLETE as i32);
            next.invoke(SetEventCallback {
                event,
                command_exec_callback_type,
                pfn_notify,
                user_data,
            })
        };
        // SAFETY: `release` is an event's callback.
        let _ = unsafe { Kept::new(buffers, next).hand_over(release as *const (), register) };
    }
    result
}
