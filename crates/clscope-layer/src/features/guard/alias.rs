//! An alias is a plain buffer that uses the same memory as one of the program's.

use clscope_spec::cl;

use super::keep;
use super::padding::PADDING;
use super::view::{Padded, View};
use crate::call::args::{
    CreateBuffer, CreateCommandQueue, EnqueueMapBuffer, EnqueueUnmapMemObject, Finish,
};
use crate::call::memory_flags::{HOST_ACCESS, KERNEL_ACCESS};
use crate::call::{ClResult, HostPtr, List, Mem, Out};
use crate::chain::{Next, Owned};

/// Makes an alias, which keeps the view alive. Fails on a driver that is not to have one.
pub(super) fn create(view: &View, next: Next) -> ClResult<Owned<Mem>> {
    let access = next.query(view.handle, cl::MEM_FLAGS).number()? & (KERNEL_ACCESS | HOST_ACCESS);
    over(view.handle, &view.padded, [PADDING + view.origin, view.size], access, next)
}

/// The same for the outer buffer.
pub(super) fn of_outer(padded: &Padded, next: Next) -> ClResult<Owned<Mem>> {
    over(padded.outer.handle(), padded, [0, padded.size + 2 * PADDING], 0, next)
}

/// An alias of `buffer`, which is this region of the outer one.
fn over(
    buffer: Mem,
    padded: &Padded,
    [origin, size]: [u64; 2],
    access: u64,
    next: Next,
) -> ClResult<Owned<Mem>> {
    if !padded.workarounds.uses_aliases {
        return Err(cl::INVALID_OPERATION);
    }
    let address = (*padded.address.get_or_init(|| find_address(padded, next)))?;
    let (context, flags) = (padded.context, access | cl::MEM_USE_HOST_PTR);
    // SAFETY: `buffer` has `size` bytes there, and is kept until the alias is destroyed.
    let host_ptr = unsafe { HostPtr::new(address + origin) };
    let alias = next.own(next.invoke(CreateBuffer { context, flags, size, host_ptr })?);
    keep::until_destroyed(buffer, alias.handle(), next).map(|()| alias)
}

/// Where the outer buffer lies. The driver maps it in place, so the address outlasts the mapping.
fn find_address(padded: &Padded, next: Next) -> ClResult<u64> {
    let (context, buffer) = (padded.context, padded.outer.handle());
    let device = *next.devices(context)?.first().ok_or(cl::INVALID_CONTEXT)?;
    let queue = next.own(next.invoke(CreateCommandQueue { context, device, properties: 0 })?);
    let (command_queue, event_wait_list, event) = (queue.handle(), List::NULL, Out::NULL);
    let address = next.invoke(EnqueueMapBuffer {
        command_queue,
        buffer,
        blocking_map: 1,
        map_flags: cl::MAP_READ,
        offset: 0,
        size: PADDING,
        event_wait_list,
        event,
    })?;
    // SAFETY: the driver has just mapped it.
    let (memobj, mapped_ptr) = (buffer, unsafe { HostPtr::new(address) });
    next.invoke(EnqueueUnmapMemObject {
        command_queue,
        memobj,
        mapped_ptr,
        event_wait_list,
        event,
    })?;
    next.invoke(Finish { command_queue }).map(|()| address)
}
