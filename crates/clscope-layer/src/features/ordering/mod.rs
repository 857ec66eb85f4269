//! Tells the supervisor what it needs to judge the order of commands, beyond the records of calls:
//! what callbacks have revealed, which waits are in progress, and whether host memory has changed.
//! Nothing is judged here, and no event or command is added.

mod callbacks;
mod fingerprint;
mod host_memory;
mod waits;
mod watches;

use clscope_protocol::CallResult;
use clscope_protocol::ordering::{Notice, Ordering, ProgramText};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use self::waits::Wait;
use self::watches::WATCHES;
use crate::call::args::{CreateProgramWithSource, GetEventInfo, SetUserEventStatus};
use crate::call::{Call, Event, Object};
use crate::chain::{Feature, Next};
use crate::{channel, objects};

/// A longer source would take too much of a ring. What its kernels write stays unknown.
const MOST_SOURCE_BYTES: usize = 1 << 20;

pub(super) struct OrderWatcher;

impl OrderWatcher {
    pub(super) fn new(Ordering { compares_all }: Ordering) -> Self {
        if compares_all {
            fingerprint::cover_everything();
        }
        Self
    }
}

impl Feature for OrderWatcher {
    fn wants(&self, function: Function) -> bool {
        use Function as F;
        function.is_enqueue()
            || function.is_wait()
            || function.frees_memory()
            || function.position(Param::host_ptr).is_some()
            || matches!(
                function,
                F::CreateProgramWithSource
                    | F::GetEventInfo
                    | F::GetEventProfilingInfo
                    | F::SetEventCallback
                    | F::SetUserEventStatus
            )
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        WATCHES.send_notices();
        match call.function {
            Function::CreateProgramWithSource => create_program(call, next),
            Function::GetEventInfo | Function::GetEventProfilingInfo => query(call, next),
            Function::SetEventCallback => callbacks::set(call, next),
            Function::SetUserEventStatus => set_user_event(call, next),
            function if function.is_launch() => next.call(call),
            _ if call.waits() => wait(call, next),
            _ => host_memory::call(call, next),
        }
    }
}

fn wait(call: &mut Call, next: Next) -> CallResult {
    // Before the driver, which may crash on memory that is gone.
    let latest = WATCHES.begin_wait();
    WATCHES.send_notices();
    let wait = Wait::begin(call);
    let result = host_memory::call(call, next);
    if let Some(wait) = wait.filter(|_| result.code == cl::SUCCESS) {
        WATCHES.end_wait(latest, call.function, wait.queue, &wait.events);
    }
    result
}

/// A query that tells the program that a command has ended is as good as a wait.
fn query(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    let shows_end = call.try_args().is_none_or(GetEventInfo::shows_end);
    if result.code == cl::SUCCESS
        && shows_end
        && let Some(event) = objects::identify(call.arg::<Event>(Param::event).address()).id
    {
        WATCHES.end_command(event);
        WATCHES.send_notices();
    }
    result
}

/// The call's record would come after those of the callbacks that it sets off.
fn set_user_event(call: &mut Call, next: Next) -> CallResult {
    let SetUserEventStatus { event, execution_status } = call.args();
    if let Some(event) = objects::identify(event.address()).id.filter(|_| execution_status == 0) {
        channel::send(&Notice::Setting(event));
    }
    next.call(call)
}

fn create_program(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if result.code == cl::SUCCESS
        && let Some(texts) = call.args::<CreateProgramWithSource>().texts()
        && texts.iter().map(|text| text.len()).sum::<usize>() <= MOST_SOURCE_BYTES
    {
        call.attach(&ProgramText(texts.concat()));
    }
    result
}
