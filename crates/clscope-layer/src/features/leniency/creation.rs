//! Holds a new buffer, image, queue or block of shared virtual memory to its devices' limits.

use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::word;
use crate::call::args::CreateSubBuffer;
use crate::call::memory_flags::{self, HOST_ACCESS, HOST_MEMORY, KERNEL_ACCESS};
use crate::call::{Call, Context, Device, ImageRequest, Mem, Object, Properties};
use crate::chain::Next;

/// Every device allows an allocation of this size.
const SMALL: u64 = 1 << 20;

#[derive(Clone, Copy)]
enum Made {
    Buffer,
    SubBuffer,
    Image,
    Svm,
    Queue,
}

fn made_by(function: Function) -> Option<Made> {
    use Function as F;

    Some(match function {
        F::CreateBuffer | F::CreateBufferWithProperties => Made::Buffer,
        F::CreateSubBuffer => Made::SubBuffer,
        F::CreateImage | F::CreateImage2D | F::CreateImage3D | F::CreateImageWithProperties => {
            Made::Image
        }
        F::SVMAlloc => Made::Svm,
        F::CreateCommandQueue | F::CreateCommandQueueWithProperties => Made::Queue,
        _ => return None,
    })
}

#[inline]
pub(super) fn wants(function: Function) -> bool {
    made_by(function).is_some()
}

pub(super) fn is_suspect(call: &Call, next: Next) -> bool {
    let verdict = match made_by(call.function) {
        Some(Made::Queue) => lacks_properties(call, next),
        _ if uses_extension(call) => None,
        Some(Made::Buffer) => bad_size(call, next).map(|is_bad| is_bad || bad_flags(call)),
        Some(Made::SubBuffer) => bad_sub_buffer(call, next),
        Some(Made::Image) => bad_image(call, next).map(|is_bad| is_bad || bad_flags(call)),
        Some(Made::Svm) => {
            let alignment = word(call, Param::alignment).unwrap_or(0);
            bad_size(call, next).map(|is_bad| is_bad || alignment.count_ones() > 1)
        }
        None => None,
    };
    verdict.unwrap_or(false)
}

fn flags(call: &Call) -> u64 {
    word(call, Param::flags).unwrap_or(0)
}

/// Extensions lift the core's conditions: on the size, on what `host_ptr` means, and more.
fn uses_extension(call: &Call) -> bool {
    let svm = cl::MEM_SVM_FINE_GRAIN_BUFFER | cl::MEM_SVM_ATOMICS;
    let properties = call.get::<Properties>(Param::properties).filter(|list| !list.is_null());
    flags(call) & !(KERNEL_ACCESS | HOST_ACCESS | HOST_MEMORY | svm) != 0
        || properties.is_some_and(|list| list.pairs().next().is_some())
}

fn bad_flags(call: &Call) -> bool {
    let flags = flags(call);
    let needs_pointer = flags & (cl::MEM_USE_HOST_PTR | cl::MEM_COPY_HOST_PTR) != 0;
    memory_flags::conflict(flags)
        || word(call, Param::host_ptr).is_some_and(|pointer| (pointer != 0) != needs_pointer)
}

/// A property of each of a context's devices that tells it.
fn of_devices(context: Context, name: u64, next: Next) -> impl Iterator<Item = u64> {
    let devices = next.devices(context).unwrap_or_default().into_iter();
    devices.filter_map(move |device| next.query(device, name).number().ok())
}

fn bad_size(call: &Call, next: Next) -> Option<bool> {
    let (context, size) = (call.get(Param::context)?, word(call, Param::size)?);
    let limit = || of_devices(context, cl::DEVICE_MAX_MEM_ALLOC_SIZE, next).max();
    Some(size == 0 || (size > SMALL && size > limit()?))
}

/// Whether the flags give a sub-buffer or an image what its parent has not.
fn exceeds_parent(flags: u64, parent: Mem, next: Next) -> Option<bool> {
    let theirs = next.query(parent, cl::MEM_FLAGS).number().ok()?;
    let differs = |ours: u64, theirs: u64| ours != 0 && theirs != 0 && ours != theirs;
    Some(
        flags & HOST_MEMORY != 0
            || differs(flags & KERNEL_ACCESS, theirs & KERNEL_ACCESS & !cl::MEM_READ_WRITE)
            || differs(flags & HOST_ACCESS & !cl::MEM_HOST_NO_ACCESS, theirs & HOST_ACCESS),
    )
}

fn bad_sub_buffer(call: &Call, next: Next) -> Option<bool> {
    let CreateSubBuffer { buffer, flags, buffer_create_info, .. } = call.args();
    let [origin, size] = buffer_create_info.get()?;
    let number = |name| next.query(buffer, name).number().ok();
    let context = next.query(buffer, cl::MEM_CONTEXT).value().ok()?;
    let bits = of_devices(context, cl::DEVICE_MEM_BASE_ADDR_ALIGN, next).min()?;
    Some(
        bad_flags(call)
            || size == 0
            || origin.saturating_add(size) > number(cl::MEM_SIZE)?
            || !origin.is_multiple_of((bits / 8).max(1))
            || number(cl::MEM_ASSOCIATED_MEMOBJECT)? != 0
            || exceeds_parent(flags, buffer, next)?,
    )
}

/// An image over another memory object is passed over, as extensions allow many kinds of those.
fn bad_image(call: &Call, next: Next) -> Option<bool> {
    let ImageRequest { context, flags, format, descriptor, host_ptr, .. } = ImageRequest::of(call);
    let (format, image) = (format?, descriptor.filter(|it| it.mem_object.address() == 0)?);
    let is_beyond = |(size, name)| {
        size == 0 || of_devices(context, name, next).max().is_some_and(|limit| size > limit)
    };
    let pixel = format.pixel_bytes().unwrap_or(0);
    let bytes = image.sizes().fold(pixel, |bytes, (size, _)| bytes.saturating_mul(size));
    let has_bad_pitch = image.row_pitch != 0
        && (host_ptr.is_null() || image.row_pitch < image.width.saturating_mul(pixel));
    if has_bad_pitch
        || image.sizes().any(is_beyond)
        || (bytes > SMALL && is_beyond((bytes, cl::DEVICE_MAX_MEM_ALLOC_SIZE)))
    {
        return Some(true);
    }
    let flags = Some(flags & KERNEL_ACCESS).filter(|&it| it != 0).unwrap_or(cl::MEM_READ_WRITE);
    let supported = next.image_formats(context, flags, image.image_type.into());
    Some(supported.is_ok_and(|formats| !formats.contains(&format)))
}

fn lacks_properties(call: &Call, next: Next) -> Option<bool> {
    let wanted = match call.get::<Properties>(Param::properties) {
        Some(list) => list.get(cl::QUEUE_PROPERTIES)?,
        None => word(call, Param::properties)?,
    };
    let core = wanted & (cl::QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | cl::QUEUE_PROFILING_ENABLE);
    let device: Device = call.get(Param::device)?;
    let supported = || next.query(device, cl::DEVICE_QUEUE_ON_HOST_PROPERTIES).number().ok();
    Some(core != 0 && wanted & cl::QUEUE_ON_DEVICE == 0 && core & !supported()? != 0)
}
