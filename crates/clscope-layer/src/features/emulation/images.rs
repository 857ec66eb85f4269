//! The emulated device's images: whether it has any, how large, and in which formats. Software
//! images lie above this, and are not held to it.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::{LimitViolation, Rules};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Returns};

use super::refusal::{Refusal, within};
use crate::call::args::GetSupportedImageFormats;
use crate::call::{Call, ImageDesc, ImageFormat, ImageRequest};
use crate::chain::{Feature, Next};

const ACCESS: u64 =
    cl::MEM_READ_ONLY | cl::MEM_WRITE_ONLY | cl::MEM_READ_WRITE | cl::MEM_KERNEL_READ_AND_WRITE;

pub(in crate::features) struct ImageLimits(pub(in crate::features) Rules);

impl Feature for ImageLimits {
    fn wants(&self, function: Function) -> bool {
        let rules = &self.0;
        let lacks_formats = rules.lacks_images || !rules.withheld_formats.is_empty();
        let mut limits = ImageDesc::LIMITS.iter().flat_map(|(_, limits)| limits);
        match function.returns() {
            Returns::Handle(ObjectKind::Sampler) => rules.lacks_images,
            Returns::Handle(ObjectKind::Image) => {
                lacks_formats || limits.any(|&property| rules.limit(property).is_some())
            }
            _ => function == Function::GetSupportedImageFormats && lacks_formats,
        }
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if let Some(arguments) = call.try_args() {
            return self.list_formats(arguments, next).unwrap_or_else(|| next.call(call));
        }
        match self.admit(call) {
            Ok(()) => next.call(call),
            Err(refusal) => refusal.apply_to(call),
        }
    }
}

impl ImageLimits {
    fn admit(&self, call: &Call) -> Result<(), Refusal> {
        if self.0.lacks_images {
            let violation = LimitViolation::Lack { property: cl::DEVICE_IMAGE_SUPPORT };
            return Err(Refusal { code: cl::INVALID_OPERATION, violation });
        }
        // The driver has the code for what cannot be read.
        let ImageRequest { flags, format: Some(format), descriptor: Some(shape), .. } =
            ImageRequest::of(call)
        else {
            return Ok(());
        };
        for (size, property) in shape.sizes() {
            within(&self.0, property, size, cl::INVALID_IMAGE_SIZE)?;
        }
        if self.is_withheld(flags, shape.image_type.into(), format) {
            return Err(Refusal {
                code: cl::IMAGE_FORMAT_NOT_SUPPORTED,
                violation: LimitViolation::Format,
            });
        }
        Ok(())
    }

    fn is_withheld(&self, flags: u64, image_type: u64, format: ImageFormat) -> bool {
        let access = if flags & ACCESS == 0 { cl::MEM_READ_WRITE } else { flags & ACCESS };
        self.0.withheld_formats.iter().any(|one| {
            (one.image_type, one.order, one.data_type)
                == (image_type, format.order, format.data_type)
                && one.access & access != 0
        })
    }

    /// None if the driver refuses the question.
    fn list_formats(&self, arguments: GetSupportedImageFormats, next: Next) -> Option<CallResult> {
        let GetSupportedImageFormats {
            context,
            flags,
            image_type,
            image_formats: room,
            num_image_formats: count,
        } = arguments;
        let mut formats = next.image_formats(context, flags, image_type).ok()?;
        if room.len() == 0 && !room.is_null() {
            return Some(CallResult::status(cl::INVALID_VALUE));
        }
        formats.retain(|&one| !self.0.lacks_images && !self.is_withheld(flags, image_type, one));
        room.set(&formats);
        count.set(formats.len() as u32);
        Some(CallResult::status(cl::SUCCESS))
    }
}
