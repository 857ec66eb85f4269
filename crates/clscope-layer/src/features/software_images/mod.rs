//! The host's side of software images: each image call becomes calls on a buffer. It lies below
//! the feature that binds that buffer to kernels.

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

use clscope_protocol::CallResult;
use clscope_protocol::images::Images;
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param};

use crate::call::args::GetDeviceInfo;
use crate::call::{Call, ClResult, Context, Device, Mem, Object, Sampler};
use crate::chain::{Feature, Next};
use crate::objects::{self, State};

pub(super) struct SoftwareImages {
    /// Devices that have images keep them.
    is_fallback: bool,
}

/// What a kernel needs of an image, besides its handle as a buffer.
pub(super) struct ImageArgument {
    /// Its `CL_MEM_TYPE`.
    pub(super) kind: u32,
    pub(super) is_depth: bool,
    pub(super) slots: [i32; 8],
}

/// Marks a context whose images are software images.
struct Served;

impl State for Served {
    const OUTLIVES_RELEASE: bool = true;
}

/// The software image with this handle, which may be any word.
pub(super) fn image(handle: Mem) -> Option<ImageArgument> {
    let layout = image::find(handle).ok()?.layout;
    Some(ImageArgument {
        kind: layout.image_type as u32,
        is_depth: layout.format.is_depth(),
        slots: layout.slots(),
    })
}

/// The `CLK_` bits of the sampler with this handle, which may be any word.
pub(super) fn sampler(handle: Sampler) -> Option<u32> {
    sampler::find(handle).map(|sampler| sampler.bits())
}

/// Whether a context's images are software images.
pub(super) fn serves(context: Context) -> bool {
    objects::with(context, |_: &mut Served| ()).is_some()
}

/// What a function is about, which decides whether a call is ours.
#[derive(Clone, Copy)]
enum Subject {
    Device,
    NewContext,
    Context,
    /// An image, in this parameter.
    Image(Param),
    /// What must not be an image.
    Buffers,
    Sampler,
    Event,
}

impl Subject {
    fn of(function: Function) -> Option<Self> {
        use Function as F;
        Some(match function {
            F::GetDeviceInfo => Self::Device,
            F::CreateContext | F::CreateContextFromType => Self::NewContext,
            F::CreateImage | F::CreateImageWithProperties => Self::Context,
            F::CreateImage2D | F::CreateImage3D | F::GetSupportedImageFormats => Self::Context,
            F::CreateSampler | F::CreateSamplerWithProperties => Self::Context,
            F::GetMemObjectInfo | F::EnqueueUnmapMemObject => Self::Image(Param::memobj),
            F::EnqueueReadImage | F::EnqueueWriteImage => Self::Image(Param::image),
            F::GetImageInfo | F::EnqueueFillImage | F::EnqueueMapImage => Self::Image(Param::image),
            F::EnqueueCopyImage | F::EnqueueCopyImageToBuffer => Self::Image(Param::src_image),
            F::EnqueueCopyBufferToImage => Self::Image(Param::dst_image),
            F::CreateSubBuffer | F::EnqueueFillBuffer | F::EnqueueMapBuffer => Self::Buffers,
            F::EnqueueReadBuffer | F::EnqueueWriteBuffer | F::EnqueueCopyBuffer => Self::Buffers,
            F::EnqueueReadBufferRect | F::EnqueueWriteBufferRect => Self::Buffers,
            F::EnqueueCopyBufferRect => Self::Buffers,
            F::GetSamplerInfo | F::RetainSampler | F::ReleaseSampler => Self::Sampler,
            F::GetEventInfo | F::GetEventProfilingInfo => Self::Event,
            _ => return None,
        })
    }
}

impl Feature for SoftwareImages {
    fn wants(&self, function: Function) -> bool {
        Subject::of(function).is_some()
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Context | ObjectKind::Memory | ObjectKind::Event)
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let is_image = |key| call.get(key).is_some_and(|handle| image::find(handle).is_ok());
        match Subject::of(call.function) {
            Some(Subject::Device) => self.device_call(call, next),
            Some(Subject::NewContext) => self.create_context(call, next),
            Some(Subject::Context) if serves(call.arg(Param::context)) => {
                context_call(call, next).into()
            }
            Some(Subject::Image(key)) if is_image(key) => image_call(call, next),
            Some(Subject::Image(key)) if !self.is_fallback && key != Param::memobj => {
                CallResult::status(cl::INVALID_MEM_OBJECT)
            }
            Some(Subject::Buffers)
                if [Param::buffer, Param::src_buffer, Param::dst_buffer]
                    .into_iter()
                    .any(is_image) =>
            {
                CallResult::status(cl::INVALID_MEM_OBJECT)
            }
            Some(Subject::Sampler) => self.sampler_call(call, next),
            Some(Subject::Event) => event::query(call, next),
            _ => next.call(call),
        }
    }
}

impl SoftwareImages {
    pub(super) fn new(images: Images) -> Option<Self> {
        matches!(images, Images::Software | Images::Auto)
            .then_some(Self { is_fallback: images == Images::Auto })
    }

    fn serves_device(&self, device: Device, next: Next) -> bool {
        let has_images = next.query(device, cl::DEVICE_IMAGE_SUPPORT).number();
        has_images.is_ok_and(|has_images| has_images == cl::FALSE || !self.is_fallback)
    }

    /// Images belong to all of a context's devices, so one that needs software images is enough.
    fn create_context(&self, call: &mut Call, next: Next) -> CallResult {
        let (result, contexts) = next.call_creating::<Context>(call);
        for context in contexts {
            if next
                .devices(context)
                .is_ok_and(|all| all.iter().any(|&it| self.serves_device(it, next)))
            {
                objects::insert(context, Served);
            }
        }
        result
    }

    fn device_call(&self, call: &mut Call, next: Next) -> CallResult {
        let GetDeviceInfo { device, param_name, .. } = call.args();
        match device::info(device, param_name, next) {
            Some(bytes) if self.serves_device(device, next) => call.answer(&bytes),
            _ => next.call(call),
        }
    }

    /// The driver never sees a software sampler, so its references are counted here.
    fn sampler_call(&self, call: &mut Call, next: Next) -> CallResult {
        let handle: Sampler = call.arg(Param::sampler);
        let Some((sampler, entry)) = sampler::find(handle).zip(objects::find(handle.address()))
        else {
            return if self.is_fallback {
                next.call(call)
            } else {
                CallResult::status(cl::INVALID_SAMPLER)
            };
        };
        match call.function {
            Function::RetainSampler => entry.extend_lifetime(),
            Function::ReleaseSampler => entry.shorten_lifetime(|| true),
            _ => {
                return answer(
                    call,
                    sampler.info(entry.all_references(), call.arg(Param::param_name)),
                );
            }
        }
        CallResult::status(cl::SUCCESS)
    }
}

fn context_call(call: &Call, next: Next) -> ClResult<u64> {
    match call.function {
        Function::GetSupportedImageFormats => device::list_formats(call.args()).map(|()| 0),
        Function::CreateSampler | Function::CreateSamplerWithProperties => {
            sampler::create(call, next)
        }
        _ => image::create(call, next),
    }
}

fn image_call(call: &mut Call, next: Next) -> CallResult {
    let done = match call.function {
        Function::GetImageInfo => {
            let image = image::find(call.arg(Param::image));
            return answer(call, image.and_then(|image| image.info(call.arg(Param::param_name))));
        }
        Function::GetMemObjectInfo => {
            let image = image::find(call.arg(Param::memobj)).ok();
            return match image.and_then(|image| image.memory_info(call.arg(Param::param_name))) {
                Some(bytes) => call.answer(&bytes),
                None => next.call(call),
            };
        }
        Function::EnqueueMapImage => return map::map(call, next).into(),
        Function::EnqueueUnmapMemObject => map::unmap(call, next),
        Function::EnqueueFillImage => transfer::fill(call, next),
        Function::EnqueueCopyImage => transfer::copy(call, next),
        Function::EnqueueCopyImageToBuffer => transfer::copy_to_buffer(call, next),
        Function::EnqueueCopyBufferToImage => transfer::copy_from_buffer(call, next),
        _ => transfer::read_or_write(call, next),
    };
    done.map(|()| 0).into()
}

fn answer(call: &Call, bytes: ClResult<Vec<u8>>) -> CallResult {
    bytes.map_or_else(CallResult::status, |bytes| call.answer(&bytes))
}
