//! A mirror is a plain buffer that stands in for a padded one under an image. It is brought up to
//! date before each command that uses the image, and copied back after each that may change it.
//!
//! The driver that needs this has only in-order queues.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::view::View;
use crate::call::args::{CreateBuffer, EnqueueCopyBuffer, Finish, GetEventInfo};
use crate::call::memory_flags::{HOST_ACCESS, KERNEL_ACCESS};
use crate::call::{Call, ClResult, Event, HostPtr, Kernel, List, Mem, Out, Queue};
use crate::chain::{Next, Owned};
use crate::objects::{self, State};
use crate::tracking::kernel_arguments;

/// The state of an image over a mirror. The image keeps both buffers alive.
#[derive(Clone, Copy)]
pub(super) struct Mirrored {
    pub(super) original: Mem,
    pub(super) mirror: Mem,
    pub(super) size: u64,
}

impl State for Mirrored {}

/// The state of the last copy's event, which the program has for that of its own command.
#[derive(Clone, Copy)]
struct CommandType(u32);

impl State for CommandType {}

pub(super) fn create(view: &View, next: Next) -> ClResult<Owned<Mem>> {
    let flags = next.query(view.handle, cl::MEM_FLAGS).number()? & (KERNEL_ACCESS | HOST_ACCESS);
    let (context, size, host_ptr) = (view.padded.context, view.size, HostPtr::NULL);
    next.invoke(CreateBuffer { context, flags, size, host_ptr }).map(|mirror| next.own(mirror))
}

/// The parameters that may be images, and whether the command changes each.
fn image_parameters(function: Function) -> &'static [(Param, bool)] {
    match function {
        Function::EnqueueReadImage | Function::EnqueueMapImage => &[(Param::image, false)],
        Function::EnqueueWriteImage | Function::EnqueueFillImage => &[(Param::image, true)],
        Function::EnqueueCopyImage => &[(Param::src_image, false), (Param::dst_image, true)],
        Function::EnqueueCopyImageToBuffer => &[(Param::src_image, false)],
        Function::EnqueueCopyBufferToImage => &[(Param::dst_image, true)],
        Function::EnqueueUnmapMemObject => &[(Param::memobj, true)],
        _ => &[],
    }
}

pub(super) fn may_use_images(function: Function) -> bool {
    function.is_launch() || !image_parameters(function).is_empty()
}

/// The mirrored images of a command, and whether it may change each.
fn images(call: &Call, next: Next) -> Vec<(Mirrored, bool)> {
    let Some(kernel) = call.get::<Kernel>(Param::kernel) else {
        let mirrored = |&(key, writes)| Some((objects::get(call.arg::<Mem>(key))?, writes));
        return image_parameters(call.function).iter().filter_map(mirrored).collect();
    };
    let mirrored = |(index, image): (u32, Mem)| {
        let access = next.query((kernel, u64::from(index)), cl::KERNEL_ARG_ACCESS_QUALIFIER);
        Some((objects::get(image)?, access.number() != Ok(cl::KERNEL_ARG_ACCESS_READ_ONLY)))
    };
    kernel_arguments::handles(kernel).into_iter().filter_map(mirrored).collect()
}

/// Has `pass` enqueue a command, between the copies that its images need.
pub(super) fn synchronise(
    call: &mut Call,
    next: Next,
    pass: impl FnOnce(&mut Call) -> CallResult,
) -> CallResult {
    let (images, queue) = (images(call, next), call.arg(Param::command_queue));
    // What the program has written to a mapping is in the mirror already.
    for (image, _) in images.iter().filter(|_| call.function != Function::EnqueueUnmapMemObject) {
        let waits = call.arg(Param::event_wait_list);
        // If the queue or the wait list is wrong, the program's own command will say so.
        let _ = copy(queue, [image.original, image.mirror], image.size, waits, next);
    }
    let result = pass(call);
    let changed = images.iter().filter(|&&(_, writes)| writes && result.code == cl::SUCCESS);
    let copy_back = |(image, _): &(Mirrored, bool)| {
        copy(queue, [image.mirror, image.original], image.size, List::NULL, next).ok()
    };
    let Some(last) = changed.filter_map(copy_back).reduce(|_, later| later) else { return result };
    let place: Out<Event> = call.arg(Param::event);
    if let Some(theirs) = place.get().map(|event| next.own(event)) {
        let command_type = next.query(theirs.handle(), cl::EVENT_COMMAND_TYPE).value();
        objects::insert(last.handle(), CommandType(command_type.unwrap_or_default()));
        place.set(last.into_handle());
    }
    if call.is_blocking() {
        let _ = next.invoke(Finish { command_queue: queue });
    }
    result
}

fn copy(
    command_queue: Queue,
    [src_buffer, dst_buffer]: [Mem; 2],
    size: u64,
    event_wait_list: List<Event>,
    next: Next,
) -> ClResult<Owned<Event>> {
    let mut event = Event::default();
    next.invoke(EnqueueCopyBuffer {
        command_queue,
        src_buffer,
        dst_buffer,
        src_offset: 0,
        dst_offset: 0,
        size,
        event_wait_list,
        event: Out::from(&mut event),
    })?;
    Ok(next.own(event))
}

pub(super) fn describe_event(call: &mut Call, _: Next) -> Option<CallResult> {
    let GetEventInfo { event, param_name, .. } = call.args();
    let CommandType(command_type) = objects::get(event)?;
    (param_name == cl::EVENT_COMMAND_TYPE).then(|| call.answer(&[command_type]))
}
