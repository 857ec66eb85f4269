//! Reading an image in a kernel, with a sampler or without.

use clscope::enums::{AddressingMode, FilterMode};
use clscope::flags::MemFlags;
use clscope::{Kernel, Result};

use crate::verify::suite::capabilities::Capabilities;
use crate::verify::suite::harness::Harness;
use crate::verify::suite::outcome::{Mismatch, Picture};
use crate::verify::suite::reference::{
    Addressing, Allowed, Color, Coordinates, Filter, Sampler, Scalar, Texture, places, tuple,
};
use crate::verify::suite::tally::Tally;

/// So little below zero that its fraction rounds to 1, which repeating must take to the first pixel.
const SEAM: f32 = -1e-10;

/// Which of its calls `kernels/read.cl` makes.
#[derive(Clone, Copy)]
enum ReadCall {
    NoSampler,
    Integer,
    Float,
    ConstantAndInteger,
    ConstantAndFloat,
}

/// Coordinates, in rows.
struct Grid {
    width: usize,
    points: Vec<[f32; 4]>,
}

pub(super) fn check(
    harness: &Harness,
    mut kernel: Kernel,
    texture: &Texture,
    scalar: Scalar,
    sampler: Option<Sampler>,
    device: &Capabilities,
) -> Result<Tally> {
    let grid =
        sampler.map_or_else(|| Grid::of_pixels(texture), |it| Grid::around(texture, it, device));
    let (way, sampler) = (ReadCall::of(sampler), sampler.unwrap_or(Sampler::ABSENT));
    let (uploaded, handle) =
        (harness.image(texture, MemFlags::READ_ONLY)?, create(harness, sampler)?);
    let (points, results) =
        (harness.buffer(&grid.points)?, harness.results::<[u32; 4]>(grid.points.len())?);
    kernel.set_arg(0, &uploaded.image)?;
    kernel.set_arg(1, &points)?;
    kernel.set_arg(2, &*results)?;
    kernel.set_arg(3, way as i32)?;
    kernel.set_arg(4, &handle)?;
    // SAFETY: each work-item has a point and a result. Points lie outside the image only for a
    // sampler that says what is there.
    unsafe { harness.queue.launch(&kernel, grid.points.len(), &[]) }?;

    let actual: Vec<_> =
        harness.read(&results)?.iter().map(|it| it.map(|bits| scalar.value(bits))).collect();
    let decoded = texture.decoded(scalar, device.is_embedded);
    let sample = |&[x, y, z, _]: &[f32; 4]| decoded.sample(sampler, [x, y, z].map(f64::from));
    let expected: Vec<_> = grid.points.iter().map(sample).collect();
    Ok(compare(texture, &grid, &expected, &actual))
}

fn compare(texture: &Texture, grid: &Grid, expected: &[Color<Allowed>], actual: &[Color]) -> Tally {
    let (mut tally, mut wrong) = (Tally::default(), Vec::new());
    let ideal = |color: &Color<Allowed>| color.map(|component| component.value);
    for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
        let is_right = expected.iter().zip(actual).all(|(allowed, &value)| allowed.admits(value));
        if !is_right {
            wrong.push(index);
        }
        tally.count(is_right, || {
            let point = grid.points[index].map(f64::from);
            let what = format!("the pixel at {}", tuple(&point[..texture.image_type.axes()]));
            Mismatch::new(what, tuple(&ideal(expected)), tuple(actual))
        });
    }
    let finite = |color: Color| color.map(|value| value.is_finite().then_some(value));
    if !wrong.is_empty() {
        tally.illustrate(Picture {
            width: grid.width,
            range: texture.layout.range(),
            expected: expected.iter().map(ideal).map(finite).collect(),
            actual: actual.iter().copied().map(finite).collect(),
            wrong,
        });
    }
    tally
}

fn create(harness: &Harness, sampler: Sampler) -> Result<clscope::Sampler> {
    // The argument must not give the right pixels in the place of a constant.
    let sampler = if sampler.is_constant { Sampler::ABSENT } else { sampler };
    let coordinates = match sampler.coordinates {
        Coordinates::Normalized => clscope::Coordinates::Normalized,
        _ => clscope::Coordinates::Pixels,
    };
    let addressing = match sampler.addressing {
        Addressing::None => AddressingMode::NONE,
        Addressing::ClampToEdge => AddressingMode::CLAMP_TO_EDGE,
        Addressing::Clamp => AddressingMode::CLAMP,
        Addressing::Repeat => AddressingMode::REPEAT,
        Addressing::MirroredRepeat => AddressingMode::MIRRORED_REPEAT,
    };
    let filter = match sampler.filter {
        Filter::Nearest => FilterMode::NEAREST,
        Filter::Linear => FilterMode::LINEAR,
    };
    clscope::Sampler::new(&harness.context, coordinates, addressing, filter)
}

impl ReadCall {
    fn of(sampler: Option<Sampler>) -> Self {
        match sampler.map(|it| (it.is_constant, it.coordinates == Coordinates::Integer)) {
            None => Self::NoSampler,
            Some((false, true)) => Self::Integer,
            Some((false, false)) => Self::Float,
            Some((true, true)) => Self::ConstantAndInteger,
            Some((true, false)) => Self::ConstantAndFloat,
        }
    }
}

impl Grid {
    /// Each pixel once.
    fn of_pixels(texture: &Texture) -> Self {
        let point = |[x, y, z]: [usize; 3]| [x, y, z, 0].map(|index| index as f32);
        Self { width: texture.size[0], points: places(texture.size).map(point).collect() }
    }

    /// The first two axes in full, while the third changes from each point to the next.
    fn around(texture: &Texture, sampler: Sampler, device: &Capabilities) -> Self {
        let image_type = texture.image_type;
        let [mut xs, ys, zs] = [0, 1, 2].map(|axis| match texture.size[axis] {
            size if axis < image_type.dimensions() => stops(sampler, size),
            size if axis < image_type.axes() => layer_stops(sampler, size),
            _ => vec![0.0],
        });
        // Khronos' conformance tests excuse no rounding of coordinates in this case, save on GPUs.
        let is_integer = matches!(texture.layout.scalar(), Scalar::Int | Scalar::Uint);
        if sampler.addressing == Addressing::Repeat && is_integer && !device.is_gpu {
            xs.insert(xs.partition_point(|x| *x < SEAM), SEAM);
        }
        let point = |[x, y, _]: [usize; 3]| [xs[x], ys[y], zs[(x + 2 * y) % zs.len()], 0.0];
        Self { width: xs.len(), points: places([xs.len(), ys.len(), 1]).map(point).collect() }
    }
}

/// A coordinate in each pixel of an axis, and of one copy of it and a little more on either side.
fn stops(sampler: Sampler, size: usize) -> Vec<f32> {
    // Only unnormalized nearest reads must be exact. Others keep away from a pixel's edges, where
    // rounding decides.
    let offsets: &[f32] = match (sampler.coordinates, sampler.filter) {
        (Coordinates::Integer, _) => &[0.0],
        (Coordinates::Unnormalized, Filter::Nearest) => &[0.0, 0.25, 0.75],
        _ => &[0.25, 0.75, 0.5],
    };
    let (reach, length) = (size as i16 + 2, size as f32);
    let pixels = (-reach..size as i16 + reach).map(f32::from);
    let mut stops: Vec<_> =
        pixels.zip(offsets.iter().cycle()).map(|(at, offset)| at + offset).collect();
    if sampler.addressing == Addressing::None {
        let margin = if sampler.filter == Filter::Linear { 0.6 } else { 0.0 };
        stops.retain(|stop| (margin..length - margin).contains(stop));
    }
    let scale = if sampler.coordinates == Coordinates::Normalized { length } else { 1.0 };
    stops.iter().map(|stop| stop / scale).collect()
}

/// A layer is rounded to the nearest one that there is, whatever the sampler says.
fn layer_stops(sampler: Sampler, layers: usize) -> Vec<f32> {
    let offsets =
        if sampler.coordinates == Coordinates::Integer { [0.0; 2] } else { [0.25, -0.25] };
    let reach = i16::from(sampler.addressing != Addressing::None);
    let layers = (-reach..layers as i16 + reach).map(f32::from);
    layers.zip(offsets.iter().cycle()).map(|(layer, offset)| layer + offset).collect()
}
