//! The host's side of software images: each image call becomes calls on a buffer. It lies below
//! the lowering of programs, which binds that buffer to kernels.
//!
//! Each `unsafe fn` here that takes a call needs that call's arguments to be valid.

mod device;
mod event;
mod flags;
mod format;
mod image;
mod layout;
mod map;
mod sampler;
mod steps;
mod transfer;

use self::image::IMAGES;
use self::sampler::SAMPLERS;
use crate::inside::call::{Call, Feature, Next};
use crate::inside::cl;
use crate::inside::query::Coded;
use clscope_protocol::CallResult;
use clscope_protocol::images::Images;
use clscope_spec::function::Function;

pub(super) struct SoftwareImages;

/// What a kernel needs of an image, besides its handle as a buffer.
pub(super) struct Layout {
    /// Its `CL_MEM_TYPE`.
    pub(super) kind: u32,
    pub(super) is_depth: bool,
    pub(super) slots: [i32; 8],
}

/// The software image with this handle, which may be any word.
pub(super) fn image(handle: u64) -> Option<Layout> {
    let layout = IMAGES.get(handle)?.layout;
    Some(Layout {
        kind: layout.image_type as u32,
        is_depth: layout.format.is_depth(),
        slots: layout.slots(),
    })
}

/// The `CLK_` bits of the sampler with this handle, which may be any word.
pub(super) fn sampler(handle: u64) -> Option<u32> {
    SAMPLERS.get(handle).map(|sampler| sampler.bits())
}

/// Whether a context's images are software images. They belong to all its devices, so one device
/// that needs them is enough.
///
/// # Safety
/// The context must be a handle of a valid call, and `next` must begin below this feature.
unsafe fn serves_context(next: Next, context: u64) -> Coded<bool> {
    // SAFETY: as the caller promises, and a context keeps its devices alive.
    unsafe {
        let devices = next.devices(context)?;
        Ok(devices.into_iter().any(|device| serves_device(next, device)))
    }
}

/// The same for the feature just above this one, to which every device seems to have images.
///
/// # Safety
/// The context must be a handle of a valid call.
pub(super) unsafe fn serves(next: Next, context: u64) -> bool {
    // SAFETY: as the caller promises.
    let is_served = || unsafe { serves_context(next.skip(), context) } == Ok(true);
    matches!(next.setup.settings.images, Images::Software | Images::Auto) && is_served()
}

unsafe fn serves_device(next: Next, device: u64) -> bool {
    // SAFETY: the device is a handle of a valid call.
    let has_images =
        unsafe { next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_IMAGE_SUPPORT]) };
    has_images.is_ok_and(|has_images| has_images == cl::FALSE || !is_fallback(next))
}

/// Whether devices that have images keep them.
fn is_fallback(next: Next) -> bool {
    next.setup.settings.images == Images::Auto
}

/// What a command is about, which decides whether a call is ours.
#[derive(Clone, Copy)]
enum Subject {
    Device,
    Context,
    /// An image, at this position among the arguments.
    Image(usize),
    /// What must not be an image.
    Buffers,
    Sampler,
    Event,
}

impl Subject {
    fn of(function: Function) -> Option<Self> {
        use Function as C;
        Some(match function {
            C::GetDeviceInfo => Self::Device,
            C::CreateImage | C::CreateImageWithProperties => Self::Context,
            C::CreateImage2D | C::CreateImage3D | C::GetSupportedImageFormats => Self::Context,
            C::CreateSampler | C::CreateSamplerWithProperties => Self::Context,
            C::GetImageInfo | C::GetMemObjectInfo => Self::Image(0),
            C::RetainMemObject | C::ReleaseMemObject => Self::Image(0),
            C::EnqueueReadImage | C::EnqueueWriteImage | C::EnqueueFillImage => Self::Image(1),
            C::EnqueueCopyImage | C::EnqueueCopyImageToBuffer => Self::Image(1),
            C::EnqueueMapImage | C::EnqueueUnmapMemObject => Self::Image(1),
            C::EnqueueCopyBufferToImage => Self::Image(2),
            C::CreateSubBuffer | C::EnqueueFillBuffer | C::EnqueueMapBuffer => Self::Buffers,
            C::EnqueueReadBuffer | C::EnqueueWriteBuffer | C::EnqueueCopyBuffer => Self::Buffers,
            C::EnqueueReadBufferRect | C::EnqueueWriteBufferRect => Self::Buffers,
            C::EnqueueCopyBufferRect => Self::Buffers,
            C::GetSamplerInfo | C::RetainSampler | C::ReleaseSampler => Self::Sampler,
            C::GetEventInfo | C::GetEventProfilingInfo => Self::Event,
            C::RetainEvent | C::ReleaseEvent => Self::Event,
            _ => return None,
        })
    }
}

impl Feature for SoftwareImages {
    fn wants(&self, function: Function) -> bool {
        Subject::of(function).is_some()
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let [first] = call.leading();
        // SAFETY: as the caller promises.
        unsafe {
            match Subject::of(call.function) {
                Some(Subject::Device) => device_call(call, next),
                Some(Subject::Context) => match serves_context(next, first) {
                    Ok(true) => context_call(call, next).into(),
                    Ok(false) => next.call(call),
                    Err(_) => CallResult::status(cl::INVALID_CONTEXT),
                },
                Some(Subject::Image(at)) if IMAGES.get(call.arguments[at]).is_some() => {
                    image_call(call, next)
                }
                Some(Subject::Image(_)) if !is_fallback(next) && needs_image(call.function) => {
                    CallResult::status(cl::INVALID_MEM_OBJECT)
                }
                Some(Subject::Buffers) if names_image(call) => {
                    CallResult::status(cl::INVALID_MEM_OBJECT)
                }
                Some(Subject::Sampler) => sampler_call(call, next),
                Some(Subject::Event) => event::call(call, next),
                _ => next.call(call),
            }
        }
    }
}

unsafe fn device_call(call: &mut Call, next: Next) -> CallResult {
    let [device, name] = call.leading();
    // SAFETY: the call's arguments are valid.
    unsafe {
        match device::info(device, name, next) {
            Some(bytes) if serves_device(next, device) => call.answer(&bytes),
            _ => next.call(call),
        }
    }
}

unsafe fn sampler_call(call: &mut Call, next: Next) -> CallResult {
    let [handle] = call.leading();
    // SAFETY: the call's arguments are valid.
    unsafe {
        match (SAMPLERS.get(handle), call.function) {
            (None, _) if is_fallback(next) => return next.call(call),
            (None, _) => return CallResult::status(cl::INVALID_SAMPLER),
            (Some(_), Function::RetainSampler) => SAMPLERS.retain(handle),
            (Some(_), Function::ReleaseSampler) => sampler::release(handle, next),
            (Some(sampler), _) => return answer(call, sampler.info(handle, call.arguments[1])),
        }
    }
    CallResult::status(cl::SUCCESS)
}

unsafe fn context_call(call: &Call, next: Next) -> Coded<u64> {
    // SAFETY: the call's arguments are valid.
    unsafe {
        match call.function {
            Function::GetSupportedImageFormats => device::list_formats(call).map(|()| 0),
            Function::CreateSampler | Function::CreateSamplerWithProperties => {
                sampler::create(call, next)
            }
            _ => image::create(call, next),
        }
    }
}

unsafe fn image_call(call: &mut Call, next: Next) -> CallResult {
    let [first] = call.leading();
    let status = |result: Coded<()>| CallResult::from(result.map(|()| 0));
    // SAFETY: the call's arguments are valid.
    unsafe {
        match call.function {
            Function::RetainMemObject => {
                IMAGES.retain(first);
                next.call(call)
            }
            Function::ReleaseMemObject => image::release(first, next),
            Function::GetImageInfo => {
                answer(call, image::find(first).and_then(|image| image.info(call.arguments[1])))
            }
            Function::GetMemObjectInfo => {
                match IMAGES.get(first).and_then(|image| image.memory_info(call.arguments[1])) {
                    Some(bytes) => call.answer(&bytes),
                    None => next.call(call),
                }
            }
            Function::EnqueueFillImage => status(transfer::fill(call, next)),
            Function::EnqueueCopyImage => status(transfer::copy(call, next)),
            Function::EnqueueCopyImageToBuffer => status(transfer::copy_to_buffer(call, next)),
            Function::EnqueueCopyBufferToImage => status(transfer::copy_from_buffer(call, next)),
            Function::EnqueueMapImage => map::map(call, next).into(),
            Function::EnqueueUnmapMemObject => status(map::unmap(call, next)),
            _ => status(transfer::read_or_write(call, next)),
        }
    }
}

fn needs_image(function: Function) -> bool {
    function.name().contains("Image")
}

fn names_image(call: &Call) -> bool {
    let mut arguments = call.function.parameters().iter().zip(&*call.arguments);
    arguments.any(|(parameter, &handle)| {
        parameter.name.ends_with("buffer") && IMAGES.get(handle).is_some()
    })
}

unsafe fn answer(call: &Call, bytes: Coded<Vec<u8>>) -> CallResult {
    // SAFETY: the call's arguments are valid.
    bytes.map_or_else(CallResult::status, |bytes| unsafe { call.answer(&bytes) })
}
