//! Making images and samplers.

use clscope_layer::command::Command;
use clscope_layer::object::Kind;
use clscope_spec::enums::{AddressingMode, ChannelOrder, ChannelType, FilterMode, MemType};
use clscope_spec::flags::MemFlags;
use clscope_spec::info::device;
use clscope_spec::value::Decode;
use clscope_spec::{ErrorCode, ImageFormat, Key, object};

use super::Rule;
use super::memory::too_large;
use super::transfer::checked_pitches;
use crate::checks::case::Case;
use crate::driver::{output, word};
use crate::finding::Finding;
use crate::image::Shape;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_OPERATION, no_images),
    (ErrorCode::INVALID_IMAGE_DESCRIPTOR, descriptor),
    (ErrorCode::INVALID_IMAGE_FORMAT_DESCRIPTOR, impossible_format),
    (ErrorCode::INVALID_IMAGE_SIZE, size),
    (ErrorCode::INVALID_IMAGE_DESCRIPTOR, pitch),
    (ErrorCode::INVALID_IMAGE_SIZE, buffer_too_small),
    (ErrorCode::IMAGE_FORMAT_NOT_SUPPORTED, impossible_format),
    (ErrorCode::IMAGE_FORMAT_NOT_SUPPORTED, unsupported_format),
    (ErrorCode::INVALID_VALUE, sampler),
];

/// No driver lists nearly as many.
const MOST_FORMATS: usize = 1024;

fn no_images(case: &Case) -> Option<Finding> {
    let makes_one = matches!(case.call.result_kind()?, Kind::Image | Kind::Sampler);
    (makes_one && !case.limit(device::ImageSupport)?).then(|| {
        Finding::new("no-images", "the device has no images: CL_DEVICE_IMAGE_SUPPORT is false")
            .fix("keep the pixels in a buffer, or choose another device")
    })
}

fn descriptor(case: &Case) -> Option<Finding> {
    let shape = Shape::asked_by(case.call)?;
    let (message, fix) = match shape.image_type {
        other if !MemType::IMAGES.contains(&other) => (
            format!("`image_type` is {other}, which is no type of image"),
            "set it, as to CL_MEM_OBJECT_IMAGE2D",
        ),
        MemType::IMAGE1D_BUFFER if shape.over == 0 => (
            "a CL_MEM_OBJECT_IMAGE1D_BUFFER has no `buffer`".to_owned(),
            "set the descriptor's `buffer`",
        ),
        other
            if shape.over != 0 && ![MemType::IMAGE1D_BUFFER, MemType::IMAGE2D].contains(&other) =>
        {
            (
                format!("a {other} cannot lie over another memory object"),
                "set the descriptor's `buffer` to NULL",
            )
        }
        _ if shape.mip_levels != 0 || shape.samples != 0 => (
            format!(
                "`num_mip_levels` is {} and `num_samples` is {}",
                shape.mip_levels, shape.samples
            ),
            "zero the whole descriptor before filling it in",
        ),
        _ => return None,
    };
    Some(Finding::new("image-descriptor", message).fix(fix))
}

fn impossible_format(case: &Case) -> Option<Finding> {
    let format @ ImageFormat { order, data_type } = case.call.format()?;
    let is_swapped = ChannelType::from_raw(order.raw()).name().is_some();
    let message = if is_swapped {
        format!("the channel order is {}, which is a data type", ChannelType::from_raw(order.raw()))
    } else if order.name().is_none() || data_type.name().is_none() {
        format!("{format} is not a channel order and a data type")
    } else if !is_valid_pair(format) && !supported(case)?.2.contains(&format) {
        format!("{order} cannot go with {data_type}")
    } else {
        return None;
    };
    let fix =
        if is_swapped { Some("put the order first".to_owned()) } else { use_nearest(case, format) };
    Some(Finding { fix, ..Finding::new("impossible-format", message) })
}

/// The pairs that the specification rules out, among the orders and types of its core.
fn is_valid_pair(format: ImageFormat) -> bool {
    use {ChannelOrder as Order, ChannelType as Type};

    let is = |types: &[Type]| types.contains(&format.data_type);
    match format.order {
        Order::RGB | Order::RGBX => {
            is(&[Type::UNORM_SHORT_565, Type::UNORM_SHORT_555, Type::UNORM_INT_101010])
        }
        Order::ARGB | Order::BGRA | Order::ABGR => format.bytes_per_pixel() == Some(4),
        Order::INTENSITY | Order::LUMINANCE => is(&[
            Type::UNORM_INT8,
            Type::UNORM_INT16,
            Type::SNORM_INT8,
            Type::SNORM_INT16,
            Type::HALF_FLOAT,
            Type::FLOAT,
        ]),
        _ if is(&[Type::UNORM_SHORT_565, Type::UNORM_SHORT_555, Type::UNORM_INT_101010]) => false,
        _ => true,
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

fn size(case: &Case) -> Option<Finding> {
    let shape = Shape::asked_by(case.call)?;
    let beyond =
        shape.axes().into_iter().zip(limits(shape.image_type)).find_map(|((axis, size), key)| {
            let limit = case.limit(key)? as u64;
            let (message, fix) = match size {
                0 => (
                    format!("the {axis} of a {} is 0", shape.image_type),
                    format!("use 1 to {limit}"),
                ),
                _ if size > limit => (
                    format!("{axis} {size} exceeds {}, which is {limit}", key.property().name()),
                    format!("cut the image into tiles of at most {limit}"),
                ),
                _ => return None,
            };
            Some(Finding::new("image-size", message).fix(fix))
        });
    beyond.or_else(|| too_large(case, shape.pixels().saturating_mul(pixel_size(case)?)))
}

fn pixel_size(case: &Case) -> Option<u64> {
    case.call.format()?.bytes_per_pixel().map(|size| size as u64)
}

fn pitch(case: &Case) -> Option<Finding> {
    let (shape, pixel) = (Shape::asked_by(case.call)?, pixel_size(case)?);
    let finding = |message: String, fix: String| Some(Finding::new("pitch", message).fix(fix));
    let (row, has_memory) = (shape.row_pitch, case.call.word("host_ptr")? != 0 || shape.over != 0);
    if !has_memory && row != 0 {
        return finding(
            format!("`image_row_pitch` is {row}, but `host_ptr` is NULL"),
            "pass 0: a pitch describes the host's data".into(),
        );
    }
    let rows = if shape.image_type == MemType::IMAGE1D_ARRAY { 1 } else { shape.height };
    let row = match checked_pitches(
        "image_",
        (row, shape.slice_pitch),
        shape.width.saturating_mul(pixel),
        rows,
    ) {
        Ok((row, _)) => row,
        Err(finding) => return Some(*finding),
    };
    let is_over_buffer = shape.over != 0 && shape.image_type == MemType::IMAGE2D;
    let pixels =
        if is_over_buffer { case.limit(device::ImagePitchAlignment)?.max(1).into() } else { 1 };
    let step = pixel * pixels;
    let rule = if is_over_buffer {
        "CL_DEVICE_IMAGE_PITCH_ALIGNMENT pixels"
    } else {
        "the size of a pixel"
    };
    let padded = row.checked_next_multiple_of(step).filter(|&padded| padded != row)?;
    finding(
        format!("the row pitch {row} is not a multiple of {step} bytes, {rule}"),
        format!("pad each row to {padded} bytes"),
    )
}

fn buffer_too_small(case: &Case) -> Option<Finding> {
    let (shape, buffer) = (Shape::asked_by(case.call)?, case.first(Kind::Memory)?);
    let row = shape.row_pitch.max(shape.width.saturating_mul(pixel_size(case)?));
    let needed =
        row.saturating_mul(if shape.image_type == MemType::IMAGE2D { shape.height } else { 1 });
    let length = case.memory_size(buffer).filter(|&length| length < needed)?;
    let finding = Finding::new(
        "out-of-bounds",
        format!("an image of {shape} needs {needed} bytes, but {buffer} has {length}"),
    );
    Some(finding.notes(case.origin(buffer)).fix("make the buffer larger, or the image smaller"))
}

/// The formats that the context has for the type and the access that the call asks for.
fn supported(case: &Case) -> Option<(MemType, MemFlags, Vec<ImageFormat>)> {
    let image_type = Shape::asked_by(case.call)?.image_type;
    let flags = case.call.memory_flags()?;
    let access = [MemFlags::READ_ONLY, MemFlags::WRITE_ONLY]
        .into_iter()
        .find(|&access| flags.contains(access));
    let access = access.unwrap_or(MemFlags::READ_WRITE);
    let leading = [
        case.handle("context")?.address,
        access.raw(),
        image_type.raw().into(),
        MOST_FORMATS as u64,
    ];
    let operands = leading.into_iter().map(word).chain([output(8 * MOST_FORMATS), output(4)]);
    let outputs = case.driver.call(Command::GetSupportedImageFormats, operands.collect())?.outputs;
    let mut formats: Vec<ImageFormat> = Vec::decode(outputs.first()?).ok()?;
    formats.truncate(u32::decode(outputs.get(1)?).ok()? as usize);
    Some((image_type, access, formats))
}

fn unsupported_format(case: &Case) -> Option<Finding> {
    let (format, (image_type, access, formats)) = (case.call.format()?, supported(case)?);
    (!formats.contains(&format)).then(|| {
        let message =
            format!("the context has no format {format} for a {image_type} with {access}");
        Finding {
            fix: use_nearest(case, format),
            ..Finding::new("unsupported-format", message).subject(format)
        }
    })
}

fn use_nearest(case: &Case, wanted: ImageFormat) -> Option<String> {
    let nearest = supported(case)?.2.into_iter().min_by_key(|&format| distance(wanted, format))?;
    Some(format!("the nearest that it has is {nearest}; `clscope formats` lists all"))
}

/// Losing a channel is worst, then changing the type, then carrying channels that are not needed.
fn distance(wanted: ImageFormat, other: ImageFormat) -> impl Ord {
    let channels = |format: ImageFormat| format.order.channels().unwrap_or(0);
    let is_plain = [ChannelOrder::R, ChannelOrder::RG, ChannelOrder::RGBA].contains(&other.order);
    let size =
        |format: ImageFormat| format.bytes_per_pixel().unwrap_or(0) / channels(format).max(1);
    (
        channels(other) < channels(wanted),
        other.data_type != wanted.data_type,
        other.order != wanted.order && !is_plain,
        channels(other),
        size(other) < size(wanted),
        size(other),
    )
}

fn sampler(case: &Case) -> Option<Finding> {
    let addressing = AddressingMode::from_raw(case.call.word("addressing_mode")? as u32);
    let filter = FilterMode::from_raw(case.call.word("filter_mode")? as u32);
    let wraps = [AddressingMode::REPEAT, AddressingMode::MIRRORED_REPEAT].contains(&addressing);
    let (message, fix) = if addressing.name().is_none() || filter.name().is_none() {
        let message = format!("`addressing_mode` is {addressing} and `filter_mode` is {filter}");
        (
            message,
            "pass a CL_ADDRESS_ and a CL_FILTER_ constant, in that order; those with CLK_ are for kernels",
        )
    } else if wraps && case.call.word("normalized_coords")? == 0 {
        (
            format!("{addressing} needs normalized coordinates"),
            "pass CL_TRUE for `normalized_coords`",
        )
    } else {
        return None;
    };
    Some(Finding::new("sampler-modes", message).fix(fix))
}
