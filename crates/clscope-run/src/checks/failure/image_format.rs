//! A format that a context lacks, and the nearest that it has.

use clscope_spec::ImageFormat;
use clscope_spec::enums::{ChannelOrder as Order, ChannelType as Type, MemType};
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{Function, Param};
use clscope_spec::value::Decode;

use crate::checks::case::{Case, only_if};
use crate::driver::{output, word};
use crate::finding::{Finding, found};
use crate::image::Shape;

/// No driver lists nearly as many.
const MOST_FORMATS: usize = 1024;

const PACKED_RGB: [Type; 3] =
    [Type::UNORM_SHORT_565, Type::UNORM_SHORT_555, Type::UNORM_INT_101010];

const READ_AS_FLOAT: [Type; 6] = [
    Type::UNORM_INT8,
    Type::UNORM_INT16,
    Type::SNORM_INT8,
    Type::SNORM_INT16,
    Type::HALF_FLOAT,
    Type::FLOAT,
];

pub(super) fn unsupported(case: &Case) -> Option<Finding> {
    let format @ ImageFormat { order, data_type } = case.call.format()?;
    let (image_type, flags) = (Shape::asked_by(case.call)?.image_type, case.call.memory_flags()?);
    let access =
        [MemFlags::READ_ONLY, MemFlags::WRITE_ONLY].into_iter().find(|&one| flags.contains(one));
    let access = access.unwrap_or(MemFlags::READ_WRITE);
    let formats = supported(case, image_type, access)?;
    only_if(!formats.contains(&format))?;
    if let Some(misplaced) = Type::from_raw(order.raw()).name() {
        return found! {
            id: "impossible-format",
            message: "the channel order is {misplaced}, which is a data type",
            fix: "put the order first",
        };
    }
    let (id, message) = if order.name().is_none() || data_type.name().is_none() {
        ("impossible-format", format!("{format} is not a channel order and a data type"))
    } else if !is_valid_pair(format) {
        ("impossible-format", format!("{order} cannot go with {data_type}"))
    } else {
        let place = format!("for a {image_type} with {access}");
        ("unsupported-format", format!("the context has no format {format} {place}"))
    };
    let nearest = formats.into_iter().min_by_key(|&other| distance(format, other));
    let fix =
        nearest.map(|one| format!("the nearest that it has is {one}; `clscope formats` lists all"));
    Some(Finding { fix, ..Finding::new(id, message).subject(format) })
}

fn supported(case: &Case, image_type: MemType, access: MemFlags) -> Option<Vec<ImageFormat>> {
    let context = case.handle(Param::context)?.address;
    let leading = [context, access.raw(), image_type.raw().into(), MOST_FORMATS as u64];
    let operands = leading.into_iter().map(word).chain([output(8 * MOST_FORMATS), output(4)]);
    let outputs = case.driver.call(Function::GetSupportedImageFormats, operands.collect())?.outputs;
    let mut formats: Vec<ImageFormat> = Vec::decode(outputs.first()?).ok()?;
    formats.truncate(u32::decode(outputs.get(1)?).ok()? as usize);
    Some(formats)
}

/// False for the pairs that the core of the specification rules out.
fn is_valid_pair(format: ImageFormat) -> bool {
    let is_packed = PACKED_RGB.contains(&format.data_type);
    match format.order {
        Order::RGB | Order::RGBX => is_packed,
        Order::ARGB | Order::BGRA | Order::ABGR => format.bytes_per_pixel() == Some(4),
        Order::INTENSITY | Order::LUMINANCE => READ_AS_FLOAT.contains(&format.data_type),
        _ => !is_packed,
    }
}

/// Losing a channel is worst, then changing the type, then carrying channels that are not needed.
fn distance(wanted: ImageFormat, other: ImageFormat) -> impl Ord {
    let channels = |format: ImageFormat| format.order.channels().unwrap_or(0);
    let is_plain = [Order::R, Order::RG, Order::RGBA].contains(&other.order);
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
