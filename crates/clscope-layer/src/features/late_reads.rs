//! Holds each read that does not block until the program asks about its commands, as a driver may.
//! A result that is used before its wait is then missing in every run, and not only in unlucky ones.

use std::mem;
use std::sync::Mutex;

use clscope_protocol::CallResult;
use clscope_protocol::ordering::DelayReads;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::args::{CreateUserEvent, SetUserEventStatus};
use crate::call::{Call, Event, Queue};
use crate::chain::{Feature, Next, Owned};
use crate::pending;
use crate::sys::lock;

/// Reads are let go after so many more commands, since a driver may block when a queue is full.
const MOST_COMMANDS: u32 = 64;

#[derive(Default)]
pub(super) struct LateReads(Mutex<State>);

#[derive(Default)]
struct State {
    /// The user events for which the reads wait.
    holds: Vec<Owned<Event>>,
    commands: u32,
    /// How many calls that let them go have begun, and how many of those have ended.
    begun: u64,
    ended: u64,
    /// A kernel may tell the host through shared memory that a read is over.
    has_fine_grained_memory: bool,
}

/// Whether a call may tell the program that a command has ended, arrange for that, or rely on it.
fn shows_progress(function: Function) -> bool {
    use Function as F;
    function.is_wait()
        || function.frees_memory()
        || function.is_build()
        || function.name().starts_with("clEnqueueRelease")
        || matches!(
            function,
            F::GetEventInfo
                | F::GetEventProfilingInfo
                | F::SetEventCallback
                | F::EnqueueNativeKernel
                | F::EnqueueSignalSemaphoresKHR
                | F::GetContextInfo
                | F::GetCommandQueueInfo
                | F::GetMemObjectInfo
                | F::ReleaseMemObject
                | F::ReleaseCommandQueue
                | F::ReleaseContext
        )
}

fn let_go(holds: Vec<Owned<Event>>, next: Next) {
    for hold in holds {
        // It fails only if the driver has failed the event itself.
        let _ = next.invoke(SetUserEventStatus { event: hold.handle(), execution_status: 0 });
    }
}

impl LateReads {
    pub(super) fn new(_: DelayReads) -> Self {
        Self::default()
    }

    fn hold(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        call.wait_list()?;
        let ended = Some(lock(&self.0)).filter(|state| !state.has_fine_grained_memory)?.ended;
        let queue: Queue = call.arg(Param::command_queue);
        let (context, device) = next.context_and_device(queue).ok()?;
        // It hangs when a queue behind a pending user event is flushed.
        next.query(device, cl::DEVICE_NAME)
            .string()
            .ok()
            .filter(|name| !name.starts_with(b"Oclgrind"))?;
        let hold = next.own(next.invoke(CreateUserEvent { context }).ok()?);
        let result = call.with_more_waits([hold.handle()], |call| next.call(call));
        let mut state = lock(&self.0);
        // Another thread may be waiting for this queue already.
        if result.code == cl::SUCCESS && state.begun == ended {
            state.holds.push(hold);
        } else {
            drop(state);
            let_go(vec![hold], next);
        }
        Some(result)
    }
}

impl Feature for LateReads {
    fn wants(&self, function: Function) -> bool {
        function.is_enqueue() || shows_progress(function) || function == Function::SVMAlloc
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        use Function as F;
        let mut state = lock(&self.0);
        state.has_fine_grained_memory |= call.function == F::SVMAlloc
            && call.arg::<u64>(Param::flags) & cl::MEM_SVM_FINE_GRAIN_BUFFER != 0;
        state.commands += u32::from(!state.holds.is_empty());
        if shows_progress(call.function) || call.is_blocking() || state.commands > MOST_COMMANDS {
            (state.begun, state.commands) = (state.begun + 1, 0);
            let holds = mem::take(&mut state.holds);
            drop(state);
            let_go(holds, next);
            if call.function == F::Finish {
                pending::prepare_finish(call.arg(Param::command_queue), next);
            }
            let result = next.call(call);
            lock(&self.0).ended += 1;
            return result;
        }
        drop(state);
        let is_read = matches!(
            call.function,
            F::EnqueueReadBuffer | F::EnqueueReadBufferRect | F::EnqueueReadImage
        );
        is_read.then(|| self.hold(call, next)).flatten().unwrap_or_else(|| next.call(call))
    }
}
