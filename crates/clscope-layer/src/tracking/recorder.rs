//! The last to watch a call. It times it, gives ids to new objects, counts the program's
//! references, and copies what the driver may free or has stored.

use clscope_protocol::{CallResult, Interest, Part, Settings, Stacks};
use clscope_spec::function::Function;

use super::given_handles::MOST_HANDLES;
use super::record_parts;
use crate::call::Call;
use crate::chain::{Feature, Next};
use crate::channel::Thread;
use crate::objects;

pub(crate) struct Recorder(Vec<bool>);

impl Recorder {
    pub(crate) fn new(settings: &Settings) -> Self {
        let is_wanted = |&it| settings.times_calls || settings.interest(it) >= Interest::Recorded;
        Self(Function::ALL.iter().map(is_wanted).collect())
    }
}

impl Feature for Recorder {
    fn wants(&self, function: Function) -> bool {
        self.0[function as usize]
    }

    fn only_times(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let result = if call.report.interest >= Interest::Recorded {
            record(call, next)
        } else {
            timed(call, next)
        };
        *call.report.result.insert(result)
    }
}

#[inline(always)]
fn timed(call: &mut Call, next: Next) -> CallResult {
    let settings = next.settings();
    let Some(thread) = settings.times_calls.then(Thread::current).flatten() else {
        return next.call(call);
    };
    let (result, span) = thread.time(call.function, settings.clock, || next.call(call));
    call.report.span = span;
    result
}

fn record(call: &mut Call, next: Next) -> CallResult {
    call.write_parts(|call, record| record_parts::handles(record, call));
    call.report.has_handles = true;
    let function = call.function;
    let subject = || objects::find(call.subject()?);
    let (retained, released) = (
        function.is_retain().then(subject).flatten(),
        function.is_release().then(subject).flatten(),
    );
    // Before the driver frees it: at once another thread may be given the same address.
    let left = released.and_then(|entry| entry.release());
    // Programs release an event for almost every command, and hardly ever by mistake.
    let ends_lifetime = left == Some(0) && function != Function::ReleaseEvent;
    call.report.wants_stack |= ends_lifetime && next.settings().stacks >= Stacks::Actions;
    let result = call.with_count(|call| {
        let result = timed(call, next);
        call.write_parts(|call, record| {
            call.for_each_received(result, |index, kind, addresses| {
                let enter =
                    if function.gives_references() { objects::create } else { objects::adopt };
                let handles = addresses.take(MOST_HANDLES).map(|address| enter(kind, address));
                record.handles(index.map_or(Part::Result, Part::Handles), handles);
            });
            if !result.is_failure_of(function) {
                record_parts::outputs(record, call);
            }
        });
        result
    });
    let succeeded = result.code == 0;
    if let Some(entry) = if succeeded { retained } else { released.filter(|_| left.is_some()) } {
        entry.retain();
    }
    result
}
