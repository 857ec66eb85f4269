//! Turns profiling on for every queue, and answers as if it were off where the program left it so.

use std::sync::{Arc, OnceLock};

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::args::{
    CreateCommandQueue, CreateCommandQueueWithProperties, EnqueueMarker, GetCommandQueueInfo,
    GetEventProfilingInfo, SetCommandQueueProperty,
};
use crate::call::{Call, ClResult, Event, Object, Properties, Queue, change};
use crate::chain::{Next, Owned, Profiling};
use crate::objects::{self, State};

/// The state of a queue that profiles only for us.
struct AddedProfiling {
    /// The list of properties that the program gave, with its closing 0.
    given: Vec<u64>,
    /// Whether its driver would have given times anyway.
    always_profiles: OnceLock<bool>,
}

impl State for AddedProfiling {
    // Its events keep it alive.
    const OUTLIVES_RELEASE: bool = true;
}

fn added_profiling(queue: Queue) -> Option<Arc<AddedProfiling>> {
    objects::get(queue)
}

pub(super) fn has_added_profiling(queue: Queue) -> bool {
    added_profiling(queue).is_some()
}

pub(super) fn wants(function: Function) -> bool {
    use Function::{GetCommandQueueInfo, GetEventProfilingInfo, SetCommandQueueProperty};
    function.creates_queue()
        || matches!(function, GetCommandQueueInfo | GetEventProfilingInfo | SetCommandQueueProperty)
}

/// Answers a call that makes a queue, or that would show what was done to one. Returns none for a
/// call that the driver can answer as it is.
pub(super) fn answer(call: &mut Call, next: Next) -> Option<CallResult> {
    match call.function {
        Function::GetCommandQueueInfo => describe(call, next),
        Function::GetEventProfilingInfo => withhold_times(call, next),
        Function::SetCommandQueueProperty => set_property(call, next),
        function if function.creates_queue() => create(call, next),
        _ => None,
    }
}

fn create(call: &mut Call, next: Next) -> Option<CallResult> {
    let list = call.get::<Properties>(Param::properties).filter(|list| !list.is_null());
    let given = list.map_or(Vec::new(), |list| list.pairs().flatten().chain([0]).collect());
    let (listed, ours) = with_profiling(&given);
    let (bits, properties) = match call.get::<u64>(Param::properties) {
        Some(bits) => (bits, change(Param::properties, bits | cl::QUEUE_PROFILING_ENABLE)),
        None => (listed, change(Param::properties, Properties::new(&ours))),
    };
    if bits & (cl::QUEUE_PROFILING_ENABLE | cl::QUEUE_ON_DEVICE) != 0 {
        return None;
    }
    let result = next.call_with(call, &[properties]);
    let state = AddedProfiling { given, always_profiles: OnceLock::new() };
    objects::insert(Queue::from_address(result.result().ok()?), Arc::new(state));
    Some(result)
}

fn describe(call: &Call, next: Next) -> Option<CallResult> {
    let GetCommandQueueInfo { command_queue: queue, param_name, .. } = call.args();
    let (given, query) = (&added_profiling(queue)?.given, next.query(queue, param_name));
    Some(match param_name {
        cl::QUEUE_PROPERTIES => call.answer(&[query.number().ok()? & !cl::QUEUE_PROFILING_ENABLE]),
        // Drivers differ on an empty list: NVIDIA's leaves out its closing 0.
        cl::QUEUE_PROPERTIES_ARRAY if *given == [0] => {
            let ((context, device), properties) =
                (next.context_and_device(queue).ok()?, Properties::new(given));
            let twin =
                next.invoke(CreateCommandQueueWithProperties { context, device, properties });
            let twin = next.own(twin.ok()?);
            call.answer(&next.query(twin.handle(), param_name).list::<u64>().ok()?)
        }
        // A driver that is older than the property refuses it.
        cl::QUEUE_PROPERTIES_ARRAY if query.size().is_ok() => call.answer(given),
        _ => return None,
    })
}

fn withhold_times(call: &Call, next: Next) -> Option<CallResult> {
    let GetEventProfilingInfo { event, .. } = call.args();
    let queue = next.query(event, cl::EVENT_COMMAND_QUEUE).value().ok()?;
    let state = added_profiling(queue)?;
    let has_times = state.always_profiles.get_or_init(|| always_profiles(queue, next) == Ok(true));
    (!has_times).then_some(CallResult::status(cl::PROFILING_INFO_NOT_AVAILABLE))
}

/// OpenCL 1.0 lets a program turn profiling on or off later, and from then on it is theirs.
fn set_property(call: &mut Call, next: Next) -> Option<CallResult> {
    let SetCommandQueueProperty { command_queue, properties, old_properties, .. } = call.args();
    added_profiling(command_queue)?;
    let result = next.call(call);
    if result.code == cl::SUCCESS {
        old_properties.set(old_properties.get().unwrap_or(0) & !cl::QUEUE_PROFILING_ENABLE);
        if properties & cl::QUEUE_PROFILING_ENABLE != 0 {
            objects::remove::<Arc<AddedProfiling>>(command_queue);
        }
    }
    Some(result)
}

/// Whether the driver of this queue gives times on one that was made without profiling, as Oclgrind
/// and rusticl 22 do. They answer before the command has ended too, so this need not wait.
fn always_profiles(queue: Queue, next: Next) -> ClResult<bool> {
    let (plain, mut event) = (twin(queue, 0, next)?, Event::default());
    next.invoke(EnqueueMarker { command_queue: plain.handle(), event: (&mut event).into() })?;
    let event = next.own(event);
    Ok(next.query(Profiling(event.handle()), cl::PROFILING_COMMAND_END).number().is_ok())
}

/// A new queue with these properties, on the device and in the context of `queue`.
pub(super) fn twin(queue: Queue, properties: u64, next: Next) -> ClResult<Owned<Queue>> {
    let (context, device) = next.context_and_device(queue)?;
    next.invoke(CreateCommandQueue { context, device, properties }).map(|twin| next.own(twin))
}

/// The bits that a list of properties asks for, and the list with profiling among them.
fn with_profiling(list: &[u64]) -> (u64, Vec<u64>) {
    let mut pairs = list.as_chunks::<2>().0.to_vec();
    let at =
        pairs.iter().position(|&[name, _]| name == cl::QUEUE_PROPERTIES).unwrap_or_else(|| {
            pairs.push([cl::QUEUE_PROPERTIES, 0]);
            pairs.len() - 1
        });
    let bits = pairs[at][1];
    pairs[at][1] |= cl::QUEUE_PROFILING_ENABLE;
    (bits, pairs.into_iter().flatten().chain([0]).collect())
}

#[cfg(test)]
mod tests {
    use super::with_profiling;
    use clscope_spec::cl::QUEUE_PROPERTIES;

    #[test]
    fn profiling_joins_the_listed_bits_and_keeps_other_properties() {
        const PRIORITY: u64 = 0x1096;
        assert_eq!(with_profiling(&[]), (0, vec![QUEUE_PROPERTIES, 2, 0]));
        assert_eq!(
            with_profiling(&[PRIORITY, 1, 0]),
            (0, vec![PRIORITY, 1, QUEUE_PROPERTIES, 2, 0])
        );
        assert_eq!(
            with_profiling(&[QUEUE_PROPERTIES, 1, PRIORITY, 4, 0]),
            (1, vec![QUEUE_PROPERTIES, 3, PRIORITY, 4, 0])
        );
    }
}
