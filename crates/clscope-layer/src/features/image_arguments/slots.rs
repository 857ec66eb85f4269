//! Sets an image together with its slots. An image never changes its size or format, so they are
//! right at every launch until another is set.

use clscope_protocol::images::Parameter;
use clscope_spec::cl;

use super::kernel::LoweredKernel;
use crate::call::args::SetKernelArg;
use crate::call::{Call, ClResult, ImageFormat, Mem, Object};
use crate::chain::{Image, Next};
use crate::features::software_images;

/// The hidden `int8`, as `clscope-images` describes it.
pub(super) type Slots = [i32; 8];

/// Which slots hold the channel order and the data type.
pub(super) const FORMAT: [usize; 2] = [5, 6];

/// `clSetKernelArg` for a parameter that is an image or a sampler.
pub(super) fn set(
    call: &mut Call,
    lowered: &LoweredKernel,
    parameter: Parameter,
    next: Next,
) -> ClResult<()> {
    let arguments @ SetKernelArg { kernel, arg_value, .. } = call.args();
    let (index, slots) = match (parameter.slots, lowered.is_software) {
        (None, false) => return next.call(call).result().map(drop),
        (None, true) => {
            let bits = software_images::sampler(handle(arguments)?).ok_or(cl::INVALID_SAMPLER)?;
            let arg_value = bytemuck::bytes_of(&bits).into();
            return next.call_as(call, SetKernelArg { arg_value, ..arguments }).result().map(drop);
        }
        (Some(index), true) => {
            let slots = of_software_image(handle(arguments)?, parameter, next)?;
            next.call(call).result()?;
            (index, slots)
        }
        (Some(index), false) => {
            // Once the driver has taken the value, it is a memory object or NULL.
            next.call(call).result()?;
            let image = arg_value.value::<Mem>().filter(|image| !image.is_null());
            let slots = image.map_or(Ok(Slots::default()), |image| of_own_image(image, next));
            (index, slots.map_err(|_| cl::INVALID_MEM_OBJECT)?)
        }
    };
    lowered.rewritten.set_hidden(kernel, index, bytemuck::bytes_of(&slots))
}

fn handle<H: Object>(SetKernelArg { arg_value, .. }: SetKernelArg) -> ClResult<H> {
    let has_right_size = arg_value.len() == size_of::<H>() as u64;
    let code = if has_right_size { cl::INVALID_ARG_VALUE } else { cl::INVALID_ARG_SIZE };
    arg_value.value().ok_or(code)
}

/// The driver sees only a buffer, so the checks that it would have made are ours.
fn of_software_image(image: Mem, parameter: Parameter, next: Next) -> ClResult<Slots> {
    let layout = software_images::image(image).filter(|layout| {
        layout.kind == parameter.image_type && (layout.is_depth || !parameter.is_depth)
    });
    let slots = layout.ok_or(cl::INVALID_MEM_OBJECT)?.slots;
    let forbidden = match parameter.access.into() {
        cl::KERNEL_ARG_ACCESS_READ_ONLY => cl::MEM_WRITE_ONLY,
        cl::KERNEL_ARG_ACCESS_WRITE_ONLY => cl::MEM_READ_ONLY,
        _ => 0,
    };
    match next.query(image, cl::MEM_FLAGS).number()? & forbidden {
        0 => Ok(slots),
        _ => Err(cl::INVALID_ARG_VALUE),
    }
}

fn of_own_image(image: Mem, next: Next) -> ClResult<Slots> {
    let image_type = next.query(image, cl::MEM_TYPE).number()?;
    let [width, mut height, mut depth] = next.image_extent(image, image_type)?.map(|it| it as i32);
    if image_type == cl::MEM_OBJECT_IMAGE1D_ARRAY {
        (height, depth) = (1, height);
    }
    let ImageFormat { order, data_type } = next.query(Image(image), cl::IMAGE_FORMAT).value()?;
    Ok([width, height, depth, 0, 0, order as i32, data_type as i32, 0])
}
