//! The played device's images: whether it has any, how large, and in which formats. Software
//! images lie above this, and are not held to it.

use std::sync::Arc;

use super::{Refusal, within};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::cl;
use crate::inside::memory::Memory;
use clscope_protocol::CallResult;
use clscope_protocol::emulation::{LimitViolation, Play};
use clscope_spec::function::ObjectKind;
use clscope_spec::function::{Function, Returns};

const ACCESS: u64 =
    cl::MEM_READ_ONLY | cl::MEM_WRITE_ONLY | cl::MEM_READ_WRITE | cl::MEM_KERNEL_READ_AND_WRITE;

/// For each type of image, the limit of each size that it has. The sizes are in the order of a
/// `cl_image_desc`: width, height, depth and layers.
const LIMITS: [(u64, [u64; 4]); 6] = {
    use cl::{DEVICE_IMAGE_MAX_ARRAY_SIZE as LAYERS, DEVICE_IMAGE3D_MAX_DEPTH as DEPTH};
    use cl::{DEVICE_IMAGE2D_MAX_HEIGHT as HEIGHT, DEVICE_IMAGE2D_MAX_WIDTH as WIDTH};
    [
        (cl::MEM_OBJECT_IMAGE1D, [WIDTH, 0, 0, 0]),
        (cl::MEM_OBJECT_IMAGE1D_BUFFER, [cl::DEVICE_IMAGE_MAX_BUFFER_SIZE, 0, 0, 0]),
        (cl::MEM_OBJECT_IMAGE1D_ARRAY, [WIDTH, 0, 0, LAYERS]),
        (cl::MEM_OBJECT_IMAGE2D, [WIDTH, HEIGHT, 0, 0]),
        (cl::MEM_OBJECT_IMAGE2D_ARRAY, [WIDTH, HEIGHT, 0, LAYERS]),
        (
            cl::MEM_OBJECT_IMAGE3D,
            [cl::DEVICE_IMAGE3D_MAX_WIDTH, cl::DEVICE_IMAGE3D_MAX_HEIGHT, DEPTH, 0],
        ),
    ]
};

pub(super) struct Images(pub(super) Arc<Play>);

impl Feature for Images {
    fn wants(&self, function: Function) -> bool {
        let play = &self.0;
        let lacks_formats = play.lacks_images || !play.withheld_formats.is_empty();
        let mut limits = LIMITS.iter().flat_map(|(_, limits)| limits);
        match function.returns() {
            Returns::Handle(ObjectKind::Sampler) => play.lacks_images,
            Returns::Handle(ObjectKind::Image) => {
                lacks_formats || limits.any(|&property| play.limit(property).is_some())
            }
            _ => function == Function::GetSupportedImageFormats && lacks_formats,
        }
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        // SAFETY: as the caller promises.
        unsafe {
            if call.function == Function::GetSupportedImageFormats {
                return self.list_formats(call, next);
            }
            match self.admit(call) {
                Ok(()) => next.call(call),
                Err(refusal) => refusal.announce(call),
            }
        }
    }
}

impl Images {
    fn admit(&self, call: &Call) -> Result<(), Refusal> {
        if self.0.lacks_images {
            let violation = LimitViolation::Lack { property: cl::DEVICE_IMAGE_SUPPORT };
            return Err(Refusal { code: cl::INVALID_OPERATION, violation });
        }
        let Some(Asked { flags, format, image_type, sizes }) = Asked::by(call) else {
            return Ok(());
        };
        let limits = LIMITS.iter().filter(|(of_type, _)| *of_type == image_type);
        for (&property, size) in limits.flat_map(|(_, limits)| limits).zip(sizes) {
            within(&self.0, property, size, cl::INVALID_IMAGE_SIZE)?;
        }
        if self.is_withheld(flags, image_type, format) {
            return Err(Refusal {
                code: cl::IMAGE_FORMAT_NOT_SUPPORTED,
                violation: LimitViolation::Format,
            });
        }
        Ok(())
    }

    fn is_withheld(&self, flags: u64, image_type: u64, format: [u32; 2]) -> bool {
        let access = if flags & ACCESS == 0 { cl::MEM_READ_WRITE } else { flags & ACCESS };
        self.0.withheld_formats.iter().any(|one| {
            (one.image_type, [one.order, one.data_type]) == (image_type, format)
                && one.access & access != 0
        })
    }

    unsafe fn list_formats(&self, call: &mut Call, next: Next) -> CallResult {
        let [context, flags, image_type, capacity, list] = call.leading();
        // SAFETY: as the caller promises.
        unsafe {
            let Ok(mut formats) = next.list(call.function, &[context, flags, image_type]) else {
                return next.call(call);
            };
            if capacity == 0 && list != 0 {
                return CallResult::status(cl::INVALID_VALUE);
            }
            formats
                .retain(|&one| !self.0.lacks_images && !self.is_withheld(flags, image_type, one));
            call.list(&formats)
        }
    }
}

/// The image that a call would make.
struct Asked {
    flags: u64,
    format: [u32; 2],
    image_type: u64,
    sizes: [u64; 4],
}

impl Asked {
    /// None if it cannot be read, and then the driver has the code for that.
    fn by(call: &Call) -> Option<Self> {
        let uint = |at| Some(u32::from_ne_bytes(*Memory::DOUBTED.bytes(at, 4)?.first_chunk()?));
        let (image_type, sizes) = match (call.function, call.argument("image_desc")) {
            (_, Some(at)) => {
                let field = |nth: u64| Memory::DOUBTED.word(at + 8 * nth);
                (uint(at)?.into(), [field(1)?, field(2)?, field(3)?, field(4)?])
            }
            (function, None) => {
                let is_3d = function == Function::CreateImage3D;
                let depth = call.argument("image_depth").unwrap_or(0);
                let sizes =
                    [call.argument("image_width")?, call.argument("image_height")?, depth, 0];
                (if is_3d { cl::MEM_OBJECT_IMAGE3D } else { cl::MEM_OBJECT_IMAGE2D }, sizes)
            }
        };
        let format = call.argument("image_format")?;
        let format = [uint(format)?, uint(format + 4)?];
        Some(Self { flags: call.argument("flags")?, format, image_type, sizes })
    }
}
