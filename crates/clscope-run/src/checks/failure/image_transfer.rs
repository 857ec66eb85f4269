//! Reading, writing, copying, filling and mapping images.

use clscope_protocol::Handle;
use clscope_spec::ErrorCode;
use clscope_spec::enums::MemType;
use clscope_spec::function::Param;
use clscope_spec::info::{image, memory};

use super::rule::Rule;
use super::transfer::{Pitches, any_past_end, regions_overlap};
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};
use crate::image::{Shape, product};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, region),
    (ErrorCode::INVALID_VALUE, host_pitch),
    (ErrorCode::INVALID_VALUE, buffer_range),
    (ErrorCode::INVALID_MEM_OBJECT, own_buffer),
    (ErrorCode::IMAGE_FORMAT_MISMATCH, formats_differ),
    (ErrorCode::MEM_COPY_OVERLAP, overlap),
];

/// The parameters for an image, and for the origin in it.
const ORIGINS: [(Param, Param); 3] = [
    (Param::image, Param::origin),
    (Param::src_image, Param::src_origin),
    (Param::dst_image, Param::dst_origin),
];

pub(super) fn region(case: &Case) -> Option<Finding> {
    ORIGINS.into_iter().find_map(|(image_name, name)| outside(case, case.handle(image_name)?, name))
}

fn outside(case: &Case, image: Handle, name: Param) -> Option<Finding> {
    let (origin, region) = (case.call.triple(name)?, case.call.triple(Param::region)?);
    let shape = Shape::of(case.driver, image.address)?;
    let axes = shape.axes();
    let size = |axis: usize| axes.get(axis).map_or(1, |(_, size)| *size);
    let axis = (0..3).find(|&axis| origin[axis].saturating_add(region[axis]) > size(axis))?;
    let (start, extent, image_type) = (origin[axis], region[axis], shape.image_type);
    let given = format!("`{name}[{axis}]` {start} plus `region[{axis}]` {extent}");
    match axes.get(axis) {
        Some((what, size)) => found! {
            id: "out-of-bounds",
            message: "{given} exceeds the {what} of {image}, which is {size}",
            notes: case.origin(image),
            fix: "stay within {shape}: origins and regions count pixels",
        },
        None => found! {
            id: "out-of-bounds",
            message: "{given} is given for {image}, a {image_type}",
            notes: case.origin(image),
            fix: "use an origin of 0 and a region of 1 where the image has no dimension",
        },
    }
}

/// The size of a pixel of the call's first image.
fn pixel_size(case: &Case) -> Option<u64> {
    let image = ORIGINS.into_iter().find_map(|(name, _)| case.handle(name))?;
    Some(case.driver.get(image.address, image::ElementSize)? as u64)
}

pub(super) fn host_pitch(case: &Case) -> Option<Finding> {
    let [width, height, _] = case.call.triple(Param::region)?;
    let pitches = Pitches::of(case.call, [Param::row_pitch, Param::slice_pitch])
        .or_else(|| Pitches::of(case.call, [Param::input_row_pitch, Param::input_slice_pitch]))?;
    let shape = Shape::of(case.driver, case.handle(Param::image)?.address)?;
    let rows = if shape.image_type == MemType::IMAGE1D_ARRAY { 1 } else { height };
    pitches.too_small(width.saturating_mul(pixel_size(case)?), rows)
}

pub(super) fn buffer_range(case: &Case) -> Option<Finding> {
    let (region, pixel) = (case.call.triple(Param::region)?, pixel_size(case)?);
    let finding = any_past_end(case, product(region).saturating_mul(pixel))?;
    Some(finding.notes([format!("that size is region {region:?} of pixels of {pixel} bytes")]))
}

fn own_buffer(case: &Case) -> Option<Finding> {
    let image = case.handle(Param::src_image).or_else(|| case.handle(Param::dst_image))?;
    let buffer = case.handle(Param::src_buffer).or_else(|| case.handle(Param::dst_buffer))?;
    only_if(case.driver.get(image.address, memory::Type)? == MemType::IMAGE1D_BUFFER)?;
    only_if(case.driver.follow(image.address, memory::AssociatedMemobject)? == buffer.address)?;
    found! {
        id: "copy-overlap",
        message: "{image} was made over {buffer}, so nothing can be copied between them",
        fix: "copy within the buffer with clEnqueueCopyBuffer",
    }
}

pub(super) fn formats_differ(case: &Case) -> Option<Finding> {
    let (from, to) = (case.handle(Param::src_image)?, case.handle(Param::dst_image)?);
    let given = case.driver.get(from.address, image::Format)?;
    let wanted = case.driver.get(to.address, image::Format)?;
    only_if(given != wanted)?;
    found! {
        id: "formats-differ",
        message: "{from} is {given}, but {to} is {wanted}",
        fix: "a copy converts nothing: use one format, or convert in a kernel",
    }
}

pub(super) fn overlap(case: &Case) -> Option<Finding> {
    let (image, region) = (case.handle(Param::src_image)?, case.call.triple(Param::region)?);
    let (from, to) = (case.call.triple(Param::src_origin)?, case.call.triple(Param::dst_origin)?);
    only_if(image == case.handle(Param::dst_image)?)?;
    only_if((0..3).all(|axis| from[axis].abs_diff(to[axis]) < region[axis]))?;
    regions_overlap(case, image)
}
