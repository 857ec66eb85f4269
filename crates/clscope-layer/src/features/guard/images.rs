//! Images over a padded buffer. PoCL makes none over a sub-buffer, so there the image lies over an
//! alias: a plain buffer that uses the same memory.

use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::guard::Obstacle;
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::allocation::{HOST_ACCESS, KERNEL_ACCESS};
use super::buffers::{set_parent, with_count};
use super::padding::PADDING;
use super::view::{Padded, Parent, View, report_unguarded};
use crate::call::args::{
    CreateBuffer, CreateCommandQueue, EnqueueMapBuffer, EnqueueUnmapMemObject, Finish,
    GetImageInfo, SetMemObjectDestructorCallback,
};
use crate::call::{
    Call, Callback, ClResult, Device, HostPtr, ImageDesc, In, List, Mem, Object, Out, change,
};
use crate::chain::{Next, Owned};
use crate::objects::{self, State};
use crate::sys::sanitizer;
use crate::tracking::{Held, HiddenReference};

/// The state of an image over an alias, whose reference to the context the driver shows.
struct AliasReference {
    _to_context: HiddenReference,
}

impl State for AliasReference {}

pub(super) fn create(call: &mut Call, next: Next) -> Option<CallResult> {
    let descriptor = call.arg::<In<ImageDesc>>(Param::image_desc).peek()?;
    let view = View::of(descriptor.mem_object)?;
    let result = next.call(call);
    if let Ok(image) = result.result() {
        // NVIDIA's driver fails to read such an image after a launch that wrote the outer buffer.
        view.padded.is_checked.store(false, Relaxed);
        report_unguarded(Obstacle::UnderImage, call.function);
        set_parent(Mem::from_address(image), view.handle, false, next);
        return Some(result);
    }
    let second = view.is_whole().then(|| over_alias(call, descriptor, &view, next).ok());
    Some(second.flatten().unwrap_or(result))
}

pub(super) fn describe(call: &mut Call, _: Next) -> Option<CallResult> {
    let GetImageInfo { image, param_name, .. } = call.args();
    let is_buffer_of_image = param_name == cl::IMAGE_BUFFER && View::of(image).is_none();
    Some(call.answer(&[Parent::of(image).filter(|_| is_buffer_of_image)?]))
}

/// Passes the call on with an alias for its buffer. Fails where there can be none.
fn over_alias(
    call: &mut Call,
    descriptor: ImageDesc,
    view: &View,
    next: Next,
) -> ClResult<CallResult> {
    let context = view.padded.context;
    let address = address_of(&view.padded, next)? + PADDING + view.origin;
    let (alias, shows_in_context) =
        with_count(next.query(context, cl::CONTEXT_REFERENCE_COUNT), || alias(view, address, next));
    let alias = alias?;
    let descriptor = ImageDesc { mem_object: alias.handle(), ..descriptor };
    let (result, shows_in_buffer) =
        with_count(next.query(alias.handle(), cl::MEM_REFERENCE_COUNT), || {
            next.call_with(call, &[change(Param::image_desc, In::from(&descriptor))])
        });
    if let Ok(image) = result.result().map(Mem::from_address) {
        if shows_in_context {
            objects::insert(image, AliasReference { _to_context: HiddenReference::new(context) });
        }
        set_parent(image, view.handle, shows_in_buffer, next);
    }
    Ok(result)
}

/// A buffer over the view's memory, which is at `address`. It keeps the view alive.
fn alias(view: &View, address: u64, next: Next) -> ClResult<Owned<Mem>> {
    let number = |name| next.query(view.handle, name).number();
    let flags = number(cl::MEM_FLAGS)? & (KERNEL_ACCESS | HOST_ACCESS) | cl::MEM_USE_HOST_PTR;
    let (context, size) = (view.padded.context, number(cl::MEM_SIZE)?);
    let kept = Held::retain(view.handle, next)?;
    // SAFETY: the view has `size` bytes there, and `kept` holds it until the alias is destroyed.
    let host_ptr = unsafe { HostPtr::new(address) };
    let alias = next.own(next.invoke(CreateBuffer { context, flags, size, host_ptr })?);
    // SAFETY: `release` is a destructor callback, and takes this box for its data.
    let (pfn_notify, user_data) = unsafe {
        (Callback::new(release as *const ()), HostPtr::new(Box::into_raw(Box::new(kept)) as u64))
    };
    next.invoke(SetMemObjectDestructorCallback { memobj: alias.handle(), pfn_notify, user_data })?;
    Ok(alias)
}

extern "C-unwind" fn release(_alias: Mem, kept: Box<Held<Mem>>) {
    let _hidden = sanitizer::hide();
    drop(kept);
}

/// Where the outer buffer lies. A CPU's driver maps it in place, so the address outlasts the mapping.
fn address_of(padded: &Padded, next: Next) -> ClResult<u64> {
    let (context, buffer) = (padded.context, padded.outer.handle());
    let devices = next.devices(context)?;
    let is_cpu = |&device: &Device| {
        let kind = next.driver().query(device, cl::DEVICE_TYPE).number();
        kind.is_ok_and(|kind| kind & cl::DEVICE_TYPE_CPU != 0)
    };
    let device =
        *devices.first().filter(|_| devices.iter().all(is_cpu)).ok_or(cl::INVALID_DEVICE)?;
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
