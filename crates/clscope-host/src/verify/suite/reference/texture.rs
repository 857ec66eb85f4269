//! An image on the host, and what sampling it gives.

use clscope_spec::ImageType;
use fastrand::Rng;

use super::sampler::Tap;
use super::{Allowed, Color, Filter, Layout, Sampler, Scalar};

/// The specification leaves a linear filter's precision open. GPUs keep 8 bits of each weight, and
/// this allows for 6, as a share of the difference between the pixels that are mixed.
const WEIGHT_ERROR: f64 = 1.0 / 64.0;
/// A filter may also round to the format's own precision, once for each axis.
const ROUNDINGS: f64 = 3.0;

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) image_type: ImageType,
    pub(crate) layout: Layout,
    /// An array's layers are the axis after its last dimension.
    pub(crate) size: [usize; 3],
    /// Row after row, each as a little-endian number.
    pub(crate) pixels: Vec<u128>,
}

/// A [`Texture`] whose pixels have been converted as for a kernel.
pub(crate) struct Decoded<'a> {
    texture: &'a Texture,
    colors: Vec<Color<Allowed>>,
}

/// Each place in a box of `size`, row after row.
pub(crate) fn places([width, height, depth]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..width * height * depth).map(move |i| [i % width, i / width % height, i / width / height])
}

impl Texture {
    /// Random pixels, which `seed` determines. It uses as many axes of `size` as its type has.
    pub(crate) fn random(
        image_type: ImageType,
        layout: Layout,
        mut size: [usize; 3],
        seed: u64,
    ) -> Self {
        size[image_type.axes()..].fill(1);
        let mut rng = Rng::with_seed(seed);
        let pixels = places(size).map(|_| layout.random_pixel(&mut rng)).collect();
        Self { image_type, layout, size, pixels }
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let bytes = |pixel: &u128| pixel.to_le_bytes().into_iter().take(self.layout.size);
        self.pixels.iter().flat_map(bytes).collect()
    }

    pub(crate) fn with_bytes(&self, bytes: &[u8]) -> Self {
        let pixel =
            |bytes: &[u8]| bytes.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte));
        Self { pixels: bytes.chunks(self.layout.size).map(pixel).collect(), ..*self }
    }

    pub(crate) fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        (z * self.size[1] + y) * self.size[0] + x
    }

    pub(crate) fn decoded(&self, scalar: Scalar, is_embedded: bool) -> Decoded<'_> {
        let colors = self.pixels.iter().map(|&it| self.layout.read(it, scalar, is_embedded));
        Decoded { texture: self, colors: colors.collect() }
    }
}

impl Decoded<'_> {
    pub(crate) fn sample(&self, sampler: Sampler, at: [f64; 3]) -> Color<Allowed> {
        let [xs, ys, zs] = [0, 1, 2].map(|axis| self.taps(sampler, axis, at[axis]));
        if sampler.filter == Filter::Nearest {
            return self.color([xs[0].0, ys[0].0, zs[0].0]);
        }
        let corners: [_; 8] = std::array::from_fn(|corner| {
            let (x, y, z) = (xs[corner & 1], ys[corner >> 1 & 1], zs[corner >> 2]);
            (self.color([x.0, y.0, z.0]), x.1 * y.1 * z.1)
        });
        std::array::from_fn(|component| self.mix(&corners, component))
    }

    fn taps(&self, sampler: Sampler, axis: usize, at: f64) -> [Tap; 2] {
        let size = self.texture.size[axis];
        if axis < self.texture.image_type.dimensions() {
            return sampler.taps(at, size);
        }
        // A layer is never normalized, wrapped or mixed. An axis that the type lacks has one.
        let layer = at.round_ties_even().clamp(0.0, size as f64 - 1.0) as usize;
        [(Some(layer), 1.0), (Some(layer), 0.0)]
    }

    fn color(&self, place: [Option<usize>; 3]) -> Color<Allowed> {
        match place {
            [Some(x), Some(y), Some(z)] => self.colors[self.texture.index([x, y, z])],
            _ => self.texture.layout.border(),
        }
    }

    fn mix(&self, corners: &[(Color<Allowed>, f64); 8], component: usize) -> Allowed {
        let mut sum = Allowed::exactly(0.0);
        let mut span = corners[0].0[component];
        for (color, weight) in corners {
            let Allowed { value, low, high } = color[component];
            sum.value += weight * value;
            sum.low += weight * low;
            sum.high += weight * high;
            span = span.or(value);
        }
        let greatest = span.high.max(-span.low);
        let channel = self.texture.layout.channels[component];
        let step = channel.map_or(f32::EPSILON.into(), |channel| channel.step(greatest));
        let error = WEIGHT_ERROR * (span.high - span.low) + ROUNDINGS * step;
        Allowed { value: sum.value, low: sum.low - error, high: sum.high + error }
    }
}
