//! Holds the program to the played device's memory: one allocation, all together, and alignment.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::gate::Handler;
use super::{Refusal, within};
use crate::inside::call::{Call, Next};
use crate::inside::cl;
use crate::inside::memory::{self, Memory};
use crate::inside::table::Table;
use clscope_protocol::CallResult;
use clscope_protocol::emulation::{LimitViolation, Play};
use clscope_spec::function::ObjectKind;
use clscope_spec::function::Param;
use clscope_spec::function::{Function, Returns};

/// The bytes of all reservations.
static HELD: AtomicU64 = AtomicU64::new(0);

/// By handle or address. An object that lies over another shares its reservation.
static OWNERS: Table<Arc<Reservation>> = Table::new();

/// So many bytes of the device's memory.
struct Reservation(u64);

impl Drop for Reservation {
    fn drop(&mut self) {
        HELD.fetch_sub(self.0, Relaxed);
    }
}

impl Reservation {
    /// None if there is no total to keep to.
    fn new(play: &Play, size: u64, code_if_too_large: i32) -> Result<Option<Self>, Refusal> {
        within(play, cl::DEVICE_MAX_MEM_ALLOC_SIZE, size, code_if_too_large)?;
        // The driver has the right code for a size that no device could hold.
        if !is_counting(play) || size > u64::MAX >> 16 {
            return Ok(None);
        }
        let (needed, reservation) = (HELD.fetch_add(size, Relaxed) + size, Self(size));
        within(play, cl::DEVICE_GLOBAL_MEM_SIZE, needed, cl::MEM_OBJECT_ALLOCATION_FAILURE)?;
        Ok(Some(reservation))
    }
}

fn is_counting(play: &Play) -> bool {
    play.limit(cl::DEVICE_GLOBAL_MEM_SIZE).is_some()
}

pub(super) fn handler(play: &Play, function: Function) -> Option<Handler> {
    use Function as C;
    let is_limited = is_counting(play) || play.limit(cl::DEVICE_MAX_MEM_ALLOC_SIZE).is_some();
    let is_aligned = play.limit(cl::DEVICE_MEM_BASE_ADDR_ALIGN).is_some();
    let has_size = function.position(Param::size).is_some();
    Some(match (function, function.returns()) {
        (C::CreateSubBuffer, _) if is_aligned || is_counting(play) => sub_buffer,
        (_, Returns::Handle(ObjectKind::Buffer) | Returns::Allocation)
            if is_limited && has_size =>
        {
            allocate
        }
        (_, Returns::Handle(ObjectKind::Image | ObjectKind::Pipe)) if is_limited => measure,
        _ if !is_counting(play) => return None,
        (C::RetainMemObject, _) => retain,
        (C::ReleaseMemObject, _) => release,
        (C::SVMFree | C::SVMFreeARM | C::SVMFreeWithPropertiesKHR, _) => release,
        (C::MemFreeINTEL | C::MemBlockingFreeINTEL, _) => release,
        (C::EnqueueSVMFree | C::EnqueueSVMFreeARM, _) => release_all,
        _ => return None,
    })
}

fn enter(outcome: CallResult, reservation: Option<Arc<Reservation>>) -> CallResult {
    if let (Ok(owner @ 1..), Some(reservation)) = (outcome.result(), reservation) {
        OWNERS.insert(owner, reservation);
    }
    outcome
}

unsafe fn allocate(play: &Play, call: &mut Call, next: Next) -> CallResult {
    let size = call.argument("size").expect("it has a size");
    match Reservation::new(play, size, cl::INVALID_BUFFER_SIZE) {
        // SAFETY: as the caller promises.
        Ok(reservation) => enter(unsafe { next.call(call) }, reservation.map(Arc::new)),
        Err(refusal) => refusal.announce(call),
    }
}

/// Only the driver knows the size of an image or a pipe, so this asks once it has been made.
unsafe fn measure(play: &Play, call: &mut Call, next: Next) -> CallResult {
    // SAFETY: as the caller promises, and the object is ours until we return it.
    unsafe {
        let outcome = next.call(call);
        let Ok(object) = outcome.result() else { return outcome };
        let number = |name| next.number(Function::GetMemObjectInfo, &[object, name]).unwrap_or(0);
        if let parent @ 1.. = number(cl::MEM_ASSOCIATED_MEMOBJECT) {
            return enter(outcome, OWNERS.get(parent));
        }
        let is_pipe = call.function == Function::CreatePipe;
        let code = if is_pipe { cl::INVALID_PIPE_SIZE } else { cl::INVALID_IMAGE_SIZE };
        match Reservation::new(play, number(cl::MEM_SIZE), code) {
            Ok(reservation) => enter(outcome, reservation.map(Arc::new)),
            Err(refusal) => {
                next.own_call(Function::ReleaseMemObject, &mut [object]);
                refusal.announce(call)
            }
        }
    }
}

unsafe fn sub_buffer(play: &Play, call: &mut Call, next: Next) -> CallResult {
    let [parent, _, _, region] = call.leading();
    let property = cl::DEVICE_MEM_BASE_ADDR_ALIGN;
    if let Some(bits) = play.limit(property)
        && let Some(origin) = Memory::DOUBTED.word(region)
        && origin % (bits / 8).max(1) != 0
    {
        let violation = LimitViolation::Limit { property, needed: origin };
        return Refusal { code: cl::MISALIGNED_SUB_BUFFER_OFFSET, violation }.announce(call);
    }
    // SAFETY: as the caller promises.
    enter(unsafe { next.call(call) }, OWNERS.get(parent))
}

unsafe fn retain(_: &Play, call: &mut Call, next: Next) -> CallResult {
    OWNERS.retain(call.arguments[0]);
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

/// The object or the address is the last argument.
unsafe fn release(_: &Play, call: &mut Call, next: Next) -> CallResult {
    OWNERS.release(call.arguments[call.arguments.len() - 1]);
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

/// With a function of the program's, it is that function which frees.
unsafe fn release_all(_: &Play, call: &mut Call, next: Next) -> CallResult {
    let [_, count, addresses, function] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        if function == 0 {
            for address in memory::list(count, addresses).unwrap_or_default() {
                OWNERS.release(address);
            }
        }
        next.call(call)
    }
}
