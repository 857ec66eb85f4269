//! Making images and samplers.

use clscope_spec::enums::{AddressingMode, FilterMode, MemType};
use clscope_spec::function::{ObjectKind, Param};
use clscope_spec::info::{device, image, memory};
use clscope_spec::{ErrorCode, Key, object};

use super::image_format;
use super::memory::too_large;
use super::rule::Rule;
use super::transfer::Pitches;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};
use crate::image::Shape;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_OPERATION, no_images),
    (ErrorCode::INVALID_OPERATION, none_over_buffers),
    (ErrorCode::INVALID_IMAGE_DESCRIPTOR, descriptor),
    (ErrorCode::INVALID_IMAGE_SIZE, size),
    (ErrorCode::INVALID_IMAGE_DESCRIPTOR, pitch_without_data),
    (ErrorCode::INVALID_IMAGE_DESCRIPTOR, pitch),
    (ErrorCode::INVALID_IMAGE_SIZE, buffer_too_small),
    (ErrorCode::INVALID_IMAGE_FORMAT_DESCRIPTOR, image_format::unsupported),
    (ErrorCode::INVALID_IMAGE_FORMAT_DESCRIPTOR, other_format),
    (ErrorCode::INVALID_IMAGE_FORMAT_DESCRIPTOR, misaligned_buffer),
    (ErrorCode::IMAGE_FORMAT_NOT_SUPPORTED, image_format::unsupported),
    (ErrorCode::INVALID_VALUE, sampler),
];

fn no_images(case: &Case) -> Option<Finding> {
    only_if(matches!(case.call.result_kind()?, ObjectKind::Image | ObjectKind::Sampler))?;
    only_if(!case.limit(device::ImageSupport)?)?;
    found! {
        id: "no-images",
        message: "the device has no images: CL_DEVICE_IMAGE_SUPPORT is false",
        fix: "keep the pixels in a buffer, or choose another device",
    }
}

fn none_over_buffers(case: &Case) -> Option<Finding> {
    const EXTENSION: &str = "cl_khr_image2d_from_buffer";
    only_if(case.failed_with(ErrorCode::INVALID_OPERATION))?;
    only_if(Shape::asked_by(case.call)?.image_type == MemType::IMAGE2D)?;
    let parent = case.first(ObjectKind::Memory)?;
    only_if(parent.id?.kind() == ObjectKind::Buffer && case.lacks_extension(EXTENSION))?;
    found! {
        id: "missing-feature",
        message: "the device has no 2D images over a buffer: it lacks {EXTENSION}",
        fix: "make an image of its own, and fill it with clEnqueueCopyBufferToImage",
    }
}

fn descriptor(case: &Case) -> Option<Finding> {
    let Shape { image_type, over, mip_levels, samples, .. } = Shape::asked_by(case.call)?;
    let has_mipmaps = || {
        let mut each = case.of_devices(device::Extensions).into_iter();
        each.any(|extensions| extensions.contains("cl_khr_mipmap_image"))
    };
    let id = "image-descriptor";
    match image_type {
        _ if !MemType::IMAGES.contains(&image_type) => found! {
            id: id,
            message: "`image_type` is {image_type}, which is no type of image",
            fix: "set it, as to CL_MEM_OBJECT_IMAGE2D",
        },
        MemType::IMAGE1D_BUFFER if over == 0 => found! {
            id: id,
            message: "a {image_type} has no `buffer`",
            fix: "set the descriptor's `buffer`",
        },
        _ if samples != 0 || (mip_levels != 0 && !has_mipmaps()) => found! {
            id: id,
            message: "`num_mip_levels` is {mip_levels} and `num_samples` is {samples}",
            fix: "zero the whole descriptor before filling it in",
        },
        MemType::IMAGE1D_BUFFER | MemType::IMAGE2D => None,
        _ if over != 0 => found! {
            id: id,
            message: "a {image_type} cannot lie over another memory object",
            fix: "set the descriptor's `buffer` to NULL",
        },
        _ => None,
    }
}

fn limits(image_type: MemType) -> Vec<Key<object::Device, usize>> {
    use device::{Image2dMaxHeight, Image2dMaxWidth, ImageMaxArraySize};

    match image_type {
        MemType::IMAGE1D_BUFFER => vec![device::ImageMaxBufferSize],
        MemType::IMAGE1D_ARRAY => vec![Image2dMaxWidth, ImageMaxArraySize],
        MemType::IMAGE3D => {
            vec![device::Image3dMaxWidth, device::Image3dMaxHeight, device::Image3dMaxDepth]
        }
        _ => vec![Image2dMaxWidth, Image2dMaxHeight, ImageMaxArraySize],
    }
}

pub(super) fn size(case: &Case) -> Option<Finding> {
    let shape @ Shape { image_type, .. } = Shape::asked_by(case.call)?;
    let mut axes = shape.axes().into_iter().zip(limits(image_type));
    let beyond = axes.find_map(|((axis, size), key)| {
        let (property, limit) = (key.property().name(), case.limit(key)? as u64);
        match size {
            0 => found! {
                id: "image-size",
                message: "the {axis} of a {image_type} is 0",
                fix: "use 1 to {limit}",
            },
            _ if size > limit => found! {
                id: "image-size",
                message: "{axis} {size} exceeds {property}, which is {limit}",
                fix: "cut the image into tiles of at most {limit}",
            },
            _ => None,
        }
    });
    beyond.or_else(|| too_large(case, shape.pixels().saturating_mul(pixel_size(case)?)))
}

fn pixel_size(case: &Case) -> Option<u64> {
    Some(case.call.format()?.bytes_per_pixel()? as u64)
}

pub(super) fn pitch_without_data(case: &Case) -> Option<Finding> {
    let Shape { row_pitch, over, .. } = Shape::asked_by(case.call)?;
    only_if(row_pitch != 0 && over == 0 && case.call.word(Param::host_ptr)? == 0)?;
    found! {
        id: "pitch",
        message: "`image_row_pitch` is {row_pitch}, but `host_ptr` is NULL",
        fix: "pass 0: a pitch describes the host's data",
    }
}

/// The part of [`pitch`] that holds for every type of image.
pub(super) fn short_rows(case: &Case) -> Option<Finding> {
    let shape = Shape::asked_by(case.call)?;
    let names = [Param::image_row_pitch, Param::image_slice_pitch];
    let given = Pitches { row: shape.row_pitch, slice: 0, names };
    given.too_small(shape.width.saturating_mul(pixel_size(case)?), 1)
}

fn pitch(case: &Case) -> Option<Finding> {
    let (shape, pixel) = (Shape::asked_by(case.call)?, pixel_size(case)?);
    let names = [Param::image_row_pitch, Param::image_slice_pitch];
    let given = Pitches { row: shape.row_pitch, slice: shape.slice_pitch, names };
    let row_bytes = shape.width.saturating_mul(pixel);
    let rows = if shape.image_type == MemType::IMAGE1D_ARRAY { 1 } else { shape.height };
    if let Some(finding) = given.too_small(row_bytes, rows) {
        return Some(finding);
    }
    let (pixels, rule) = if shape.over != 0 && shape.image_type == MemType::IMAGE2D {
        (case.limit(device::ImagePitchAlignment)?, "CL_DEVICE_IMAGE_PITCH_ALIGNMENT pixels")
    } else {
        (1, "the size of a pixel")
    };
    let (row, step) = (given.or_packed(row_bytes, rows).row, pixel * u64::from(pixels));
    let padded = row.checked_next_multiple_of(step).filter(|&padded| padded != row)?;
    found! {
        id: "pitch",
        message: "the row pitch {row} is not a multiple of {step} bytes, {rule}",
        fix: "pad each row to {padded} bytes",
    }
}

fn buffer_too_small(case: &Case) -> Option<Finding> {
    let (shape, buffer) = (Shape::asked_by(case.call)?, case.first(ObjectKind::Memory)?);
    let row = shape.row_pitch.max(shape.width.saturating_mul(pixel_size(case)?));
    let rows = if shape.image_type == MemType::IMAGE2D { shape.height } else { 1 };
    let (needed, length) = (row.saturating_mul(rows), case.memory_size(buffer)?);
    only_if(needed > length)?;
    found! {
        id: "out-of-bounds",
        message: "an image of {shape} needs {needed} bytes, but {buffer} has {length}",
        notes: case.origin(buffer),
        fix: "make the buffer larger, or the image smaller",
    }
}

fn other_format(case: &Case) -> Option<Finding> {
    let (wanted, parent) = (case.call.format()?, case.first(ObjectKind::Memory)?);
    let held = case.driver.get(parent.address, image::Format)?;
    only_if(case.failed_with(ErrorCode::INVALID_IMAGE_FORMAT_DESCRIPTOR) && held != wanted)?;
    found! {
        id: "formats-differ",
        message: "an image of {wanted} cannot share the pixels of {parent}, which is {held}",
        fix: "keep the data type, and change the order only to or from sRGB, or from CL_R to \
              CL_DEPTH",
    }
}

fn misaligned_buffer(case: &Case) -> Option<Finding> {
    let buffer = case.first(ObjectKind::Memory).filter(|_| Shape::asked_by(case.call).is_some())?;
    let address = case.driver.get(buffer.address, memory::HostPtr)? as u64;
    let step = pixel_size(case)? * u64::from(case.limit(device::ImageBaseAddressAlignment)?);
    only_if(step > 0 && !address.is_multiple_of(step))?;
    found! {
        id: "misaligned-host-pointer",
        message: "the host memory of {buffer}, at {address:#x}, is not aligned to {step} bytes",
        notes: case.origin(buffer),
        fix: "align it to CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT pixels",
    }
}

pub(super) fn sampler(case: &Case) -> Option<Finding> {
    let addressing = AddressingMode::from_raw(case.call.word(Param::addressing_mode)? as u32);
    let filter = FilterMode::from_raw(case.call.word(Param::filter_mode)? as u32);
    if addressing.name().is_none() || filter.name().is_none() {
        return found! {
            id: "sampler-modes",
            message: "`addressing_mode` is {addressing} and `filter_mode` is {filter}",
            fix: "pass a CL_ADDRESS_ and a CL_FILTER_ constant, in that order; those with CLK_ \
                  are for kernels",
        };
    }
    only_if(matches!(addressing, AddressingMode::REPEAT | AddressingMode::MIRRORED_REPEAT))?;
    only_if(case.call.word(Param::normalized_coords)? == 0)?;
    found! {
        id: "sampler-modes",
        message: "{addressing} needs normalized coordinates",
        fix: "pass CL_TRUE for `normalized_coords`",
    }
}
