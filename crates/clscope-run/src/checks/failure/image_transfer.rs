//! Reading, writing, copying, filling and mapping images.

use clscope_layer::object::Kind;
use clscope_spec::ErrorCode;
use clscope_spec::enums::MemType;
use clscope_spec::info::image;

use super::Rule;
use super::transfer::{OFFSETS, past_end, pitches};
use crate::checks::case::Case;
use crate::finding::Finding;
use crate::image::{Shape, product};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, region),
    (ErrorCode::INVALID_VALUE, host_pitch),
    (ErrorCode::INVALID_VALUE, buffer_range),
    (ErrorCode::IMAGE_FORMAT_MISMATCH, formats_differ),
    (ErrorCode::MEM_COPY_OVERLAP, overlap),
];

/// The parameters for an image, and for the origin in it.
const ORIGINS: [(&str, &str); 3] =
    [("image", "origin"), ("src_image", "src_origin"), ("dst_image", "dst_origin")];

fn region(case: &Case) -> Option<Finding> {
    let region = case.call.triple("region")?;
    ORIGINS.into_iter().find_map(|(image, name)| {
        let (image, origin) = (case.handle(image)?, case.call.triple(name)?);
        let shape = Shape::of(case.driver, image.address)?;
        let axes = shape.axes();
        let size = |axis: usize| axes.get(axis).map_or(1, |(_, size)| *size);
        let axis = (0..3).find(|&axis| origin[axis].saturating_add(region[axis]) > size(axis))?;
        let given =
            format!("`{name}[{axis}]` {} plus `region[{axis}]` {}", origin[axis], region[axis]);
        let (message, fix) = match axes.get(axis) {
            Some((what, size)) => (
                format!("{given} exceeds the {what} of {image}, which is {size}"),
                format!("stay within {shape}: origins and regions count pixels"),
            ),
            None => (
                format!("{given} is given for {image}, a {}", shape.image_type),
                "use an origin of 0 and a region of 1 where the image has no dimension".to_owned(),
            ),
        };
        Some(Finding::new("out-of-bounds", message).notes(case.origin(image)).fix(fix))
    })
}

/// The size of a pixel of the call's first image.
fn pixel_size(case: &Case) -> Option<u64> {
    let image = case
        .memory_objects()
        .find(|memory| memory.id.is_some_and(|id| id.kind() == Kind::Image))?;
    case.driver.get(image.address, image::ElementSize).map(|size| size as u64)
}

fn host_pitch(case: &Case) -> Option<Finding> {
    let [width, height, _] = case.call.triple("region")?;
    let shape = Shape::of(case.driver, case.handle("image")?.address)?;
    let rows = if shape.image_type == MemType::IMAGE1D_ARRAY { 1 } else { height };
    let row_bytes = width.saturating_mul(pixel_size(case)?);
    let checked =
        ["", "input_"].into_iter().find_map(|prefix| pitches(case, prefix, row_bytes, rows))?;
    checked.err().map(|finding| *finding)
}

fn buffer_range(case: &Case) -> Option<Finding> {
    let (region, pixel) = (case.call.triple("region")?, pixel_size(case)?);
    let size = product(region).saturating_mul(pixel);
    let finding = OFFSETS.into_iter().find_map(|(buffer, offset)| {
        past_end(case, case.handle(buffer)?, (offset, case.call.word(offset)?), size)
    })?;
    Some(finding.notes([format!("that size is region {region:?} of pixels of {pixel} bytes")]))
}

fn formats_differ(case: &Case) -> Option<Finding> {
    let (from, to) = (case.handle("src_image")?, case.handle("dst_image")?);
    let [given, wanted] = [from, to].map(|one| case.driver.get(one.address, image::Format));
    let (given, wanted) = (given?, wanted?);
    (given != wanted).then(|| {
        Finding::new("formats-differ", format!("{from} is {given}, but {to} is {wanted}"))
            .fix("a copy converts nothing: use one format, or convert in a kernel")
    })
}

fn overlap(case: &Case) -> Option<Finding> {
    let image = case.handle("src_image").filter(|&from| Some(from) == case.handle("dst_image"))?;
    let [region, from, to] =
        ["region", "src_origin", "dst_origin"].map(|name| case.call.triple(name));
    let (region, from, to) = (region?, from?, to?);
    (0..3).all(|axis| from[axis].abs_diff(to[axis]) < region[axis]).then(|| {
        let message =
            format!("region {region:?} at {from:?} overlaps that at {to:?}, both in {image}");
        Finding::new("copy-overlap", message).fix("copy by way of a second image")
    })
}
