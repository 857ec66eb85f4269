//! Turns profiling on for every queue, and answers as if it were off where the program left it so.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::inside::call::{Call, Next};
use crate::inside::query::Coded;
use crate::inside::{capture, cl, lock};
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

/// The queues that profile only for us, by address, each with the list of properties that the
/// program gave. An entry goes when the driver gives its address to another queue.
#[derive(Default)]
pub(super) struct Queues(Mutex<HashMap<u64, Vec<u64>>>);

impl Queues {
    pub(super) fn wants(function: Function) -> bool {
        use Function::{GetCommandQueueInfo, GetEventProfilingInfo, SetCommandQueueProperty};
        function.creates_queue()
            || matches!(
                function,
                GetCommandQueueInfo | GetEventProfilingInfo | SetCommandQueueProperty
            )
    }

    /// Answers a call that makes a queue, or that would show what was done to one.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    pub(super) unsafe fn answer(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        // SAFETY: as the caller promises.
        unsafe {
            match call.function {
                Function::GetCommandQueueInfo => self.describe(call, next),
                Function::GetEventProfilingInfo => self.withhold_times(call, next),
                Function::SetCommandQueueProperty => self.change(call, next),
                function => function.creates_queue().then(|| self.create(call, next)),
            }
        }
    }

    fn given_list(&self, queue: u64) -> Option<Vec<u64>> {
        lock(&self.0).get(&queue).cloned()
    }

    unsafe fn create(&self, call: &mut Call, next: Next) -> CallResult {
        let [_, _, theirs] = call.leading();
        let has_list = call.function != Function::CreateCommandQueue;
        let given: Vec<_> = if has_list && theirs != 0 {
            capture::properties(theirs).chain([0]).collect()
        } else {
            Vec::new()
        };
        let (listed, ours) = with_profiling(&given);
        let bits = if has_list { listed } else { theirs };
        if bits & (cl::QUEUE_PROFILING_ENABLE | cl::QUEUE_ON_DEVICE) == 0 {
            let properties =
                if has_list { ours.as_ptr() as u64 } else { bits | cl::QUEUE_PROFILING_ENABLE };
            // SAFETY: as the caller promises, and our list outlives the call.
            let outcome = unsafe { next.call_with(call, &[(2, properties)]) };
            if outcome.code == cl::SUCCESS {
                lock(&self.0).insert(outcome.value, given);
                return outcome;
            }
        }
        // SAFETY: as the caller promises.
        let outcome = unsafe { next.call(call) };
        lock(&self.0).remove(&outcome.value);
        outcome
    }

    unsafe fn describe(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        let [queue, name] = call.leading();
        let given = self.given_list(queue)?;
        // SAFETY: as the caller promises.
        unsafe {
            let words = match name {
                cl::QUEUE_PROPERTIES => {
                    let bits = next.number(call.function, &[queue, name]).ok()?;
                    vec![bits & !cl::QUEUE_PROFILING_ENABLE]
                }
                // Drivers differ on an empty list: NVIDIA's leaves out its closing 0.
                cl::QUEUE_PROPERTIES_ARRAY if given == [0] => {
                    let (create, list) =
                        (Function::CreateCommandQueueWithProperties, given.as_ptr() as u64);
                    let ask = |twin| next.words(call.function, &[twin, name]);
                    with_twin(queue, create, list, next, ask).ok()?
                }
                // A driver that is older than the property refuses it.
                cl::QUEUE_PROPERTIES_ARRAY => {
                    next.words(call.function, &[queue, name]).ok().map(|_| given)?
                }
                _ => return None,
            };
            Some(call.answer(&words.into_iter().flat_map(u64::to_ne_bytes).collect::<Vec<_>>()))
        }
    }

    unsafe fn withhold_times(&self, call: &Call, next: Next) -> Option<CallResult> {
        let [event] = call.leading();
        // SAFETY: the program vouches for the event, which keeps its queue and context in being.
        unsafe {
            let queue =
                next.number(Function::GetEventInfo, &[event, cl::EVENT_COMMAND_QUEUE]).ok()?;
            self.given_list(queue)?;
            let withholds = always_profiles(queue, next) != Ok(true);
            withholds.then_some(CallResult::status(cl::PROFILING_INFO_NOT_AVAILABLE))
        }
    }

    /// OpenCL 1.0 lets a program turn profiling on or off later, and from then on it is theirs.
    unsafe fn change(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        let [queue, bits, _, old] = call.leading();
        self.given_list(queue)?;
        // SAFETY: as the caller promises.
        let outcome = unsafe { next.call(call) };
        if outcome.code != cl::SUCCESS {
            return Some(outcome);
        }
        if old != 0 {
            let old = old as *mut u64;
            // SAFETY: the driver has stored the old properties there.
            unsafe { old.write_unaligned(old.read_unaligned() & !cl::QUEUE_PROFILING_ENABLE) };
        }
        if bits & cl::QUEUE_PROFILING_ENABLE != 0 {
            lock(&self.0).remove(&queue);
        }
        Some(outcome)
    }
}

/// Whether the driver of this queue gives times on one that was made without profiling, as Oclgrind
/// and rusticl 22 do. They answer before the command has ended too, so this need not wait.
unsafe fn always_profiles(queue: u64, next: Next) -> Coded<bool> {
    // SAFETY: the caller gives a queue, and the other objects are made here.
    unsafe {
        with_twin(queue, Function::CreateCommandQueue, 0, next, |plain| {
            let mut event = 0u64;
            next.own_call(Function::EnqueueMarker, &mut [plain, &raw mut event as u64]).result()?;
            let time =
                next.number(Function::GetEventProfilingInfo, &[event, cl::PROFILING_COMMAND_END]);
            next.own_call(Function::ReleaseEvent, &mut [event]);
            Ok(time.is_ok())
        })
    }
}

/// Lends `work` a new queue with these properties, on the device and in the context of `queue`.
unsafe fn with_twin<T>(
    queue: u64,
    function: Function,
    properties: u64,
    next: Next,
    work: impl FnOnce(u64) -> Coded<T>,
) -> Coded<T> {
    // SAFETY: the caller gives a queue, and properties that suit the command.
    unsafe {
        let ask = |name| next.number(Function::GetCommandQueueInfo, &[queue, name]);
        let mut arguments = [ask(cl::QUEUE_CONTEXT)?, ask(cl::QUEUE_DEVICE)?, properties, 0];
        let twin = next.own_call(function, &mut arguments).result()?;
        let result = work(twin);
        next.own_call(Function::ReleaseCommandQueue, &mut [twin]);
        result
    }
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
    use crate::inside::cl::QUEUE_PROPERTIES;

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
