//! Writing an image in a kernel: rounding, saturation, and where the pixel lands.

use clscope::flags::MemFlags;
use clscope::{Kernel, Result};
use fastrand::Rng;

use crate::verify::suite::harness::Harness;
use crate::verify::suite::outcome::Mismatch;
use crate::verify::suite::reference::{Color, Layout, Scalar, Texture, places, tuple};
use crate::verify::suite::tally::Tally;

pub(super) fn check(
    harness: &Harness,
    mut kernel: Kernel,
    texture: &Texture,
    scalar: Scalar,
    is_embedded: bool,
) -> Result<Tally> {
    let (layout, mut rng) = (texture.layout, Rng::with_seed(2));
    let pixels: Vec<_> =
        places(texture.size).map(|[x, y, z]| [x, y, z, 0].map(|it| it as i32)).collect();
    let colors: Vec<_> = pixels.iter().map(|_| layout.random_color(scalar, &mut rng)).collect();
    let bits: Vec<_> = colors.iter().map(|color| color.map(|value| scalar.bits(value))).collect();
    let uploaded = harness.image(texture, MemFlags::WRITE_ONLY)?;
    let (pixel_buffer, color_buffer) = (harness.buffer(&pixels)?, harness.buffer(&bits)?);
    kernel.set_arg(0, &uploaded.image)?;
    kernel.set_arg(1, &pixel_buffer)?;
    kernel.set_arg(2, &*color_buffer)?;
    // SAFETY: each work-item has a colour, and a pixel of its own within the image.
    unsafe { harness.queue.launch(&kernel, pixels.len(), &[]) }?;

    let actual = harness.download(&uploaded.image, texture)?;
    // The embedded profile may round toward zero.
    let slack = if is_embedded { 0.4 } else { 0.0 };
    let mut tally = Tally::default();
    for ((place, color), pixel) in places(texture.size).zip(colors).zip(actual.pixels) {
        let place = &place[..texture.image_type.axes()];
        let what = || format!("the pixel at {place:?} after writing {}", tuple(&color));
        compare(&mut tally, layout, color, pixel, slack, what);
    }
    Ok(tally)
}

/// Counts whether `pixel` holds `color`, in codes that may be off by `slack` more than usual.
pub(super) fn compare(
    tally: &mut Tally,
    layout: Layout,
    color: Color,
    pixel: u128,
    slack: f64,
    what: impl FnOnce() -> String,
) {
    let channels = layout.distinct();
    let (expected, actual): (Vec<_>, Vec<_>) =
        channels.map(|(index, it)| (it.written(color[index], slack), it.stored(pixel))).unzip();
    let is_right = expected.iter().zip(&actual).all(|(allowed, &value)| allowed.admits(value));
    tally.count(is_right, || {
        let ideal: Vec<_> = expected.iter().map(|allowed| allowed.value).collect();
        Mismatch::new(what(), tuple(&ideal), tuple(&actual))
    });
}
