//! The formats of software images, and how the host packs a colour into a pixel.

use clscope_spec::cl;
use clscope_spec::enums::{ChannelOrder, ChannelType};
use half::f16;

use crate::call::{ClResult, ImageFormat};

/// A valid pair of a channel order and a data type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Format {
    order: u64,
    data_type: u64,
    /// For each stored channel, which of a colour's four components it holds.
    components: &'static [usize],
}

const NORMALIZED_OR_FLOAT: &[u64] =
    &[cl::UNORM_INT8, cl::UNORM_INT16, cl::SNORM_INT8, cl::SNORM_INT16, cl::HALF_FLOAT, cl::FLOAT];
const BYTES: &[u64] = &[cl::UNORM_INT8, cl::SNORM_INT8, cl::SIGNED_INT8, cl::UNSIGNED_INT8];
const PACKED: &[u64] = &[cl::UNORM_SHORT_565, cl::UNORM_SHORT_555, cl::UNORM_INT_101010];
const PLAIN: &[u64] = &[
    cl::UNORM_INT8,
    cl::UNORM_INT16,
    cl::SNORM_INT8,
    cl::SNORM_INT16,
    cl::HALF_FLOAT,
    cl::FLOAT,
    cl::SIGNED_INT8,
    cl::SIGNED_INT16,
    cl::SIGNED_INT32,
    cl::UNSIGNED_INT8,
    cl::UNSIGNED_INT16,
    cl::UNSIGNED_INT32,
];

/// Each order, the components that it stores, and the data types that go with it.
const PAIRS: [(u64, &[usize], &[u64]); 20] = [
    (cl::RGBA, &[0, 1, 2, 3], PLAIN),
    (cl::RGBA, &[0, 1, 2, 3], &[cl::UNORM_INT_101010_2]),
    (cl::R, &[0], PLAIN),
    (cl::A, &[3], PLAIN),
    (cl::RG, &[0, 1], PLAIN),
    (cl::RA, &[0, 3], PLAIN),
    (cl::BGRA, &[2, 1, 0, 3], BYTES),
    (cl::ARGB, &[3, 0, 1, 2], BYTES),
    (cl::ABGR, &[3, 2, 1, 0], BYTES),
    (cl::INTENSITY, &[0], NORMALIZED_OR_FLOAT),
    (cl::LUMINANCE, &[0], NORMALIZED_OR_FLOAT),
    (cl::DEPTH, &[0], &[cl::UNORM_INT16, cl::FLOAT]),
    (cl::RGB, &[0, 1, 2], PACKED),
    (cl::SRGB, &[0, 1, 2], &[cl::UNORM_INT8]),
    (cl::SRGBA, &[0, 1, 2, 3], &[cl::UNORM_INT8]),
    (cl::SBGRA, &[2, 1, 0, 3], &[cl::UNORM_INT8]),
    (cl::RX, &[0, 1], PLAIN),
    (cl::RGX, &[0, 1, 2], PLAIN),
    (cl::RGBX, &[0, 1, 2], PACKED),
    (cl::SRGBX, &[0, 1, 2, 3], &[cl::UNORM_INT8]),
];

impl Format {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        PAIRS.into_iter().flat_map(|(order, components, types)| {
            types.iter().map(move |&data_type| Self { order, data_type, components })
        })
    }

    /// Reads a `cl_image_format`. What an extension defines is valid, but not supported.
    pub(super) fn new(raw: ImageFormat) -> ClResult<Self> {
        let code = match [raw.order, raw.data_type].into_iter().any(is_of_extension) {
            true => cl::IMAGE_FORMAT_NOT_SUPPORTED,
            false => cl::INVALID_IMAGE_FORMAT_DESCRIPTOR,
        };
        Self::all().find(|format| format.raw() == raw).ok_or(code)
    }

    pub(super) fn raw(self) -> ImageFormat {
        ImageFormat { order: self.order as u32, data_type: self.data_type as u32 }
    }

    pub(super) fn suits(self, image_type: u64) -> bool {
        let has_depth_type =
            matches!(image_type, cl::MEM_OBJECT_IMAGE2D | cl::MEM_OBJECT_IMAGE2D_ARRAY);
        !self.is_depth() || has_depth_type
    }

    /// The orders with an ignored channel follow the specification. Khronos' conformance tests give
    /// them other sizes and border colours, so a program that picks from the list is not led there.
    pub(super) fn is_listed(self) -> bool {
        !matches!(self.order, cl::RX | cl::RGX | cl::RGBX | cl::SRGBX)
    }

    /// Whether an image of this format may share the pixels of an image of format `parent`.
    pub(super) fn can_view(self, parent: Self) -> bool {
        let orders = (self.order, parent.order);
        let is_pair = |one, other| orders == (one, other) || orders == (other, one);
        let is_compatible = self.order == parent.order
            || is_pair(cl::RGBA, cl::SRGBA)
            || is_pair(cl::BGRA, cl::SBGRA)
            || orders == (cl::DEPTH, cl::R);
        is_compatible && self.data_type == parent.data_type
    }

    pub(super) fn pixel_size(self) -> u64 {
        let ImageFormat { order, data_type } = self.raw();
        let format = clscope_spec::ImageFormat::new(
            ChannelOrder::from_raw(order),
            ChannelType::from_raw(data_type),
        );
        format.bytes_per_pixel().expect("each of the pairs has a size") as u64
    }

    /// That of a pixel, or of a channel if there are three.
    pub(super) fn alignment(self) -> u64 {
        1 << self.pixel_size().trailing_zeros()
    }

    pub(super) fn is_depth(self) -> bool {
        self.order == cl::DEPTH
    }

    /// The bits of each channel of a packed type, from the most significant down.
    fn fields(self) -> Option<&'static [u32]> {
        match self.data_type {
            cl::UNORM_SHORT_565 => Some(&[5, 6, 5]),
            cl::UNORM_SHORT_555 => Some(&[5, 5, 5]),
            cl::UNORM_INT_101010 => Some(&[10, 10, 10]),
            cl::UNORM_INT_101010_2 => Some(&[10, 10, 10, 2]),
            _ => None,
        }
    }

    /// The pixel for a fill colour, given as the bits of its floats or integers.
    pub(super) fn pack(self, color: &[u32]) -> Vec<u8> {
        let words = match self.fields() {
            Some(fields) => {
                let append = |word, (&bits, &channel)| {
                    word << bits | to_unorm(f32::from_bits(channel), bits)
                };
                vec![fields.iter().zip(color).fold(0, append)]
            }
            None => self.components.iter().map(|&nth| self.encode(color[nth], nth)).collect(),
        };
        let bytes_of = |word: u32| match self.pixel_size() as usize / words.len() {
            1 => vec![word as u8],
            2 => (word as u16).to_ne_bytes().to_vec(),
            _ => word.to_ne_bytes().to_vec(),
        };
        words.iter().copied().flat_map(bytes_of).collect()
    }

    fn encode(self, channel: u32, component: usize) -> u32 {
        let float = f32::from_bits(channel);
        let is_srgb = matches!(self.order, cl::SRGB | cl::SRGBX | cl::SRGBA | cl::SBGRA);
        match self.data_type {
            cl::UNORM_INT8 if is_srgb && component < 3 => to_unorm(to_srgb(float), 8),
            cl::UNORM_INT8 => to_unorm(float, 8),
            cl::UNORM_INT16 => to_unorm(float, 16),
            // A cast saturates, and takes NaN to 0.
            cl::SNORM_INT8 => (float * 127.0).round_ties_even() as i8 as u32,
            cl::SNORM_INT16 => (float * 32767.0).round_ties_even() as i16 as u32,
            cl::SIGNED_INT8 => (channel as i32).clamp(i8::MIN.into(), i8::MAX.into()) as u32,
            cl::SIGNED_INT16 => (channel as i32).clamp(i16::MIN.into(), i16::MAX.into()) as u32,
            cl::UNSIGNED_INT8 => channel.min(u8::MAX.into()),
            cl::UNSIGNED_INT16 => channel.min(u16::MAX.into()),
            cl::HALF_FLOAT => f16::from_f32(float).to_bits().into(),
            _ => channel,
        }
    }
}

/// Whether an order or a data type has a number from where extensions take theirs.
fn is_of_extension(number: u32) -> bool {
    const DEPTH_STENCIL: u32 = 0x10BE;
    const UNORM_INT24: u32 = 0x10DF;
    matches!(number, DEPTH_STENCIL | UNORM_INT24 | 0x10E1..0x10F0 | 0x4000..0x5000)
}

fn to_unorm(channel: f32, bits: u32) -> u32 {
    let most = ((1u32 << bits) - 1) as f32;
    (channel.clamp(0.0, 1.0) * most).round_ties_even() as u32
}

fn to_srgb(linear: f32) -> f32 {
    if linear < 0.0031308 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

#[cfg(test)]
mod tests {
    use super::{Format, ImageFormat};
    use clscope_spec::cl;

    fn format(order: u64, data_type: u64) -> Format {
        Format::new(ImageFormat { order: order as u32, data_type: data_type as u32 }).unwrap()
    }

    #[test]
    fn every_format_packs_a_colour_into_one_pixel() {
        assert!(
            Format::all().all(|format| format.pack(&[0; 4]).len() as u64 == format.pixel_size())
        );
    }

    #[test]
    fn halves_round_to_even_and_overflow_to_infinity() {
        let step = 2f32.powi(-10);
        let cases = [
            (1.0, 0x3C00),
            (-0.0, 0x8000),
            (1.0 + step / 2.0, 0x3C00),
            (1.0 + step * 1.5, 0x3C02),
            (2.0 - step / 2.0, 0x4000),
            (65519.0, 0x7BFF),
            (65520.0, 0x7C00),
            (f32::NEG_INFINITY, 0xFC00),
            (2f32.powi(-24), 0x0001),
            (2f32.powi(-25), 0x0000),
            (2f32.powi(-14), 0x0400),
            (f32::NAN, 0x7E00),
        ];
        for (number, half) in cases {
            assert_eq!(
                format(cl::R, cl::HALF_FLOAT).pack(&[number.to_bits()]),
                u16::to_ne_bytes(half),
                "{number}"
            );
        }
    }

    #[test]
    fn a_colour_is_swizzled_rounded_and_saturated() {
        let floats = [1.0f32, 0.5, -2.0, 0.25].map(f32::to_bits);
        let integers = [300, -300i32 as u32, 5, 0];
        let cases: [(_, _, _, &[u8]); 7] = [
            (cl::BGRA, cl::UNORM_INT8, floats, &[0, 128, 255, 64]),
            (cl::ARGB, cl::SNORM_INT8, floats, &[32, 127, 64, 0x80]),
            (cl::SRGBA, cl::UNORM_INT8, floats, &[255, 188, 0, 64]),
            (cl::RGB, cl::UNORM_SHORT_565, floats, &0xFC00u16.to_ne_bytes()),
            (cl::RGBA, cl::UNORM_INT_101010_2, floats, &0xFFE0_0001u32.to_ne_bytes()),
            (cl::RG, cl::SIGNED_INT8, integers, &[127, 0x80]),
            (cl::RA, cl::UNSIGNED_INT8, integers, &[255, 0]),
        ];
        for (order, data_type, color, pixel) in cases {
            let format = format(order, data_type);
            assert_eq!(format.pack(&color), pixel, "{format:?}");
            assert_eq!(format.pixel_size(), pixel.len() as u64);
        }
    }
}
