//! Images over a padded buffer, for CPU drivers that make none over a sub-buffer.

use super::buffers::Padded;
use super::order::{HOST_ACCESS, KERNEL_ACCESS, PADDING};
use crate::inside::call::{Call, Next};
use crate::inside::capture::{DESCRIPTOR_BYTES, DESCRIPTOR_OBJECT};
use crate::inside::cl;
use crate::inside::memory::Memory;
use crate::inside::query::Coded;
use clscope_protocol::CallResult;
use clscope_spec::function::Function;
use clscope_spec::function::Param;

/// The `mem_object` in a call's `cl_image_desc`.
pub(super) fn buffer_under(call: &Call) -> Option<u64> {
    let descriptor = call.argument("image_desc")?;
    Memory::DOUBTED.word(descriptor.saturating_add(DESCRIPTOR_OBJECT))
}

/// Makes the call again, over a plain buffer that uses the padded one's memory. Gives none where
/// there can be no such buffer.
///
/// # Safety
/// The arguments must be valid for the command, and the program must hold the padded buffer.
pub(super) unsafe fn over_alias(call: &mut Call, padded: Padded, next: Next) -> Option<CallResult> {
    let index = call.function.position(Param::image_desc)?;
    let mut ours = Memory::DOUBTED.bytes(call.arguments[index], DESCRIPTOR_BYTES)?.into_owned();
    // SAFETY: as the caller promises, and our descriptor outlives the call.
    unsafe {
        let alias = alias(padded, next).ok()?;
        ours[DESCRIPTOR_OBJECT as usize..].copy_from_slice(&alias.to_ne_bytes());
        let outcome = next.call_with(call, &[(index, ours.as_ptr() as u64)]);
        next.own_call(Function::ReleaseMemObject, &mut [alias]);
        Some(outcome)
    }
}

unsafe fn alias(padded: Padded, next: Next) -> Coded<u64> {
    // SAFETY: we hold the outer buffer, and go on doing so for as long as the alias lasts.
    unsafe {
        let address = address_of(padded, next)? + PADDING;
        let flags = next.number(Function::GetMemObjectInfo, &[padded.inner, cl::MEM_FLAGS])?;
        let flags = flags & (KERNEL_ACCESS | HOST_ACCESS) | cl::MEM_USE_HOST_PTR;
        let mut arguments = [padded.context, flags, padded.size, address, 0];
        let alias = next.own_call(Function::CreateBuffer, &mut arguments).result()?;
        next.own_call(Function::RetainMemObject, &mut [padded.outer]);
        let data = Box::into_raw(Box::new((padded.outer, next)));
        let mut arguments = [alias, release_outer as *const () as u64, data as u64];
        next.own_call(Function::SetMemObjectDestructorCallback, &mut arguments);
        Ok(alias)
    }
}

unsafe extern "C" fn release_outer(_alias: u64, data: *mut (u64, Next)) {
    // SAFETY: `alias` made the box and took the reference, and the driver calls this once.
    unsafe {
        let (outer, next) = *Box::from_raw(data);
        next.own_call(Function::ReleaseMemObject, &mut [outer]);
    }
}

/// Where the outer buffer lies. A CPU's driver maps it in place, so the address outlasts the mapping.
unsafe fn address_of(padded: Padded, next: Next) -> Coded<u64> {
    // SAFETY: we hold the outer buffer, which keeps its context and devices in being.
    unsafe {
        let devices = next.devices(padded.context)?;
        let is_cpu = |&device: &u64| {
            next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_TYPE])
                .is_ok_and(|kind| kind & cl::DEVICE_TYPE_CPU != 0)
        };
        let device =
            *devices.first().filter(|_| devices.iter().all(is_cpu)).ok_or(cl::INVALID_DEVICE)?;
        let queue = next
            .own_call(Function::CreateCommandQueue, &mut [padded.context, device, 0, 0])
            .result()?;
        let mut arguments = [queue, padded.outer, 1, cl::MAP_READ, 0, PADDING, 0, 0, 0, 0];
        let address = next.own_call(Function::EnqueueMapBuffer, &mut arguments).result();
        if let Ok(address) = address {
            next.own_call(
                Function::EnqueueUnmapMemObject,
                &mut [queue, padded.outer, address, 0, 0, 0],
            );
            next.own_call(Function::Finish, &mut [queue]);
        }
        next.own_call(Function::ReleaseCommandQueue, &mut [queue]);
        address
    }
}
