//! Finds the host's side of a transfer or a map, has it watched, and adds it to the call's record.

use clscope_protocol::ordering::HostMemory;
use clscope_protocol::{CallResult, Region};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::watches::{Enqueued, WATCHES};
use crate::call::{Call, Event, HostPtr, Object, Out};
use crate::chain::Next;
use crate::features::host_region::{mapped, transferred};
use crate::objects;

pub(super) fn call(call: &mut Call, next: Next) -> CallResult {
    use Function as F;
    let pointer = |call: &Call, name| call.arg::<HostPtr>(name).address();
    match call.function {
        F::EnqueueReadBuffer | F::EnqueueReadBufferRect | F::EnqueueReadImage => read(call, next),
        F::EnqueueWriteBuffer | F::EnqueueWriteBufferRect | F::EnqueueWriteImage => {
            let result = next.call(call);
            if result.code == cl::SUCCESS {
                watch_source(call, transferred(call, next));
            }
            result
        }
        F::EnqueueSVMMemcpy | F::EnqueueSVMMemcpyARM | F::EnqueueMemcpyINTEL => {
            let side =
                |call: &Call, name| Region::linear(pointer(call, name), call.arg(Param::size));
            give_up(side(call, Param::dst_ptr));
            let result = next.call(call);
            if result.code == cl::SUCCESS {
                watch_source(call, side(call, Param::src_ptr));
            }
            result
        }
        F::EnqueueMapBuffer | F::EnqueueMapImage | F::EnqueueSVMMap => map(call, next),
        F::EnqueueUnmapMemObject | F::EnqueueSVMUnmap => {
            let name = if call.function == F::EnqueueSVMUnmap {
                Param::svm_ptr
            } else {
                Param::mapped_ptr
            };
            WATCHES.unmap(pointer(call, name));
            WATCHES.send_notices();
            next.call(call)
        }
        _ => next.call(call),
    }
}

fn give_up(region: Option<Region>) {
    if let Some(region) = region {
        WATCHES.give_up(&region);
        WATCHES.send_notices();
    }
}

fn read(call: &mut Call, next: Next) -> CallResult {
    let region = transferred(call, next);
    give_up(region.or(Region::linear(0, u64::MAX)));
    if let Some(region) = region {
        call.attach(&HostMemory { region, watch: None });
    }
    next.call(call)
}

fn watch_source(call: &mut Call, region: Option<Region>) {
    let Some(region) = region else { return };
    let watch = (!call.is_blocking()).then(|| WATCHES.add_source(region, enqueued(call))).flatten();
    call.attach(&HostMemory { region, watch });
}

fn map(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    let Some(region) = (result.code == cl::SUCCESS).then(|| mapped(call, result, next)).flatten()
    else {
        return result;
    };
    let flags = call.get::<u64>(Param::map_flags).or_else(|| call.get(Param::flags));
    let watch = if flags == Some(cl::MAP_READ) {
        Some(WATCHES.add_mapping(region, (!call.is_blocking()).then(|| enqueued(call))))
    } else {
        // The memory of another mapping, for reading, may be the same.
        WATCHES.give_up_mappings(&region);
        None
    };
    call.attach(&HostMemory { region, watch });
    result
}

fn enqueued(call: &Call) -> Enqueued {
    let event = call.arg::<Out<Event>>(Param::event).get();
    Enqueued {
        queue: call.subject().and_then(|queue| objects::identify(queue).id),
        event: event.and_then(|event| objects::identify(event.address()).id),
    }
}
