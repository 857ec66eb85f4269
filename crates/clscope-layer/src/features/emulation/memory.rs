//! Holds the program to the emulated device's memory: one allocation, all together, and alignment.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use clscope_protocol::CallResult;
use clscope_protocol::emulation::{LimitViolation, Rules};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

use super::refusal::{Handler, Refusal, within};
use crate::call::args::CreateSubBuffer;
use crate::call::{Call, Mem, Object};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::sys::lock;
use crate::tracking::svm;

/// The bytes of all reservations.
static HELD: AtomicU64 = AtomicU64::new(0);

/// Those of shared virtual and unified memory, by address.
static ALLOCATIONS: Mutex<BTreeMap<u64, Arc<Reservation>>> = Mutex::new(BTreeMap::new());

/// So many bytes of the device's memory. An object that lies over another shares its reservation.
struct Reservation(u64);

impl State for Reservation {}

impl Drop for Reservation {
    fn drop(&mut self) {
        HELD.fetch_sub(self.0, Relaxed);
    }
}

impl Reservation {
    /// None if there is no total to keep to.
    fn new(rules: &Rules, size: u64, code_if_too_large: i32) -> Result<Option<Arc<Self>>, Refusal> {
        within(rules, cl::DEVICE_MAX_MEM_ALLOC_SIZE, size, code_if_too_large)?;
        // The driver has the right code for a size that no device could hold.
        if !is_counting(rules) || size > u64::MAX >> 16 {
            return Ok(None);
        }
        let (needed, reservation) = (HELD.fetch_add(size, Relaxed) + size, Self(size));
        within(rules, cl::DEVICE_GLOBAL_MEM_SIZE, needed, cl::MEM_OBJECT_ALLOCATION_FAILURE)?;
        Ok(Some(Arc::new(reservation)))
    }
}

pub(super) fn is_counting(rules: &Rules) -> bool {
    rules.limit(cl::DEVICE_GLOBAL_MEM_SIZE).is_some()
}

pub(super) fn handler(rules: &Rules, function: Function) -> Option<Handler> {
    let is_limited = is_counting(rules) || rules.limit(cl::DEVICE_MAX_MEM_ALLOC_SIZE).is_some();
    let is_aligned = rules.limit(cl::DEVICE_MEM_BASE_ADDR_ALIGN).is_some();
    let has_size = function.position(Param::size).is_some();
    Some(match function.returns() {
        _ if function == Function::CreateSubBuffer && (is_aligned || is_counting(rules)) => {
            sub_buffer
        }
        Returns::Handle(ObjectKind::Buffer) | Returns::Allocation if is_limited && has_size => {
            allocate
        }
        Returns::Handle(ObjectKind::Image | ObjectKind::Pipe) if is_limited => measure,
        _ if function.frees_memory() && is_counting(rules) => free,
        _ => return None,
    })
}

/// Gives the reservation to what the call has made.
fn enter(call: &Call, result: CallResult, reservation: Option<Arc<Reservation>>) -> CallResult {
    if let (Ok(owner @ 1..), Some(reservation)) = (result.result(), reservation) {
        match call.function.returns() {
            Returns::Allocation => drop(lock(&ALLOCATIONS).insert(owner, reservation)),
            _ => objects::insert(Mem::from_address(owner), reservation),
        }
    }
    result
}

fn allocate(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let reservation = Reservation::new(rules, call.arg(Param::size), cl::INVALID_BUFFER_SIZE)?;
    let result = next.call(call);
    Ok(enter(call, result, reservation))
}

/// Only the driver knows the size of an image or a pipe, so this asks once it has been made.
fn measure(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let result = next.call(call);
    let Ok(object) = result.result().map(Mem::from_address) else { return Ok(result) };
    let parent: Mem = next.query(object, cl::MEM_ASSOCIATED_MEMOBJECT).value().unwrap_or_default();
    if !parent.is_null() {
        return Ok(enter(call, result, objects::get(parent)));
    }
    let code = if call.function == Function::CreatePipe {
        cl::INVALID_PIPE_SIZE
    } else {
        cl::INVALID_IMAGE_SIZE
    };
    let size = next.query(object, cl::MEM_SIZE).number().unwrap_or(0);
    let reservation =
        Reservation::new(rules, size, code).inspect_err(|_| drop(next.own(object)))?;
    Ok(enter(call, result, reservation))
}

fn sub_buffer(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let CreateSubBuffer { buffer, buffer_create_info, .. } = call.args();
    let property = cl::DEVICE_MEM_BASE_ADDR_ALIGN;
    if let Some(bits) = rules.limit(property)
        && let Some([origin, _]) = buffer_create_info.peek()
        && origin % (bits / 8).max(1) != 0
    {
        let violation = LimitViolation::Limit { property, needed: origin };
        return Err(Refusal { code: cl::MISALIGNED_SUB_BUFFER_OFFSET, violation });
    }
    let result = next.call(call);
    Ok(enter(call, result, objects::get(buffer)))
}

fn free(_: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    svm::freed_by(call).for_each(|address| _ = lock(&ALLOCATIONS).remove(&address));
    Ok(next.call(call))
}
