//! Where a format keeps red, green, blue and alpha in a pixel.

use clscope::ImageFormat;
use clscope::enums::{ChannelOrder as Order, ChannelType as Type};
use fastrand::Rng;

use super::channel::{Channel, Encoding};
use super::{Allowed, Color, Precision};

const ALPHA: usize = 3;
/// What is read for a component that a format lacks.
const ABSENT: Color = [0.0, 0.0, 0.0, 1.0];

/// The type of number that a kernel reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scalar {
    Float,
    Half,
    Int,
    Uint,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) format: ImageFormat,
    /// A pixel's size in bytes.
    pub(crate) size: usize,
    /// Luminance and intensity have one channel for several components.
    pub(crate) channels: Color<Option<Channel>>,
}

impl Scalar {
    /// As in `read_imageui`.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Float => "f",
            Self::Half => "h",
            Self::Int => "i",
            Self::Uint => "ui",
        }
    }

    /// Kernels pass each number to and from the host as 32 bits, and a `half` as a `float`.
    pub(crate) fn value(self, bits: u32) -> f64 {
        match self {
            Self::Float | Self::Half => f32::from_bits(bits).into(),
            Self::Int => bits.cast_signed().into(),
            Self::Uint => bits.into(),
        }
    }

    pub(crate) fn bits(self, value: f64) -> u32 {
        match self {
            Self::Float | Self::Half => (value as f32).to_bits(),
            Self::Int => (value as i32).cast_unsigned(),
            Self::Uint => value as u32,
        }
    }
}

impl Layout {
    /// There is none for the formats of most extensions.
    pub(crate) fn of(format: ImageFormat) -> Option<Self> {
        let size = format.bytes_per_pixel()?;
        let mut channels = match packed(format) {
            Some(channels) => channels,
            None => {
                let (encoding, bits) = plain(format.data_type)?;
                let channel = |place| Channel { encoding, shift: place * bits, bits };
                places(format.order)?.map(|place| place.map(channel))
            }
        };
        if matches!(format.order, Order::SRGB | Order::SRGBX | Order::SRGBA | Order::SBGRA) {
            channels[..ALPHA].iter_mut().flatten().for_each(|it| it.encoding = Encoding::Srgb);
        }
        Some(Self { format, size, channels })
    }

    pub(crate) fn scalar(self) -> Scalar {
        match self.first().encoding {
            Encoding::Signed => Scalar::Int,
            Encoding::Unsigned => Scalar::Uint,
            _ => Scalar::Float,
        }
    }

    /// Whether the specification says what `read_imageh` and `write_imageh` do with it.
    pub(crate) fn takes_half(self) -> bool {
        let Channel { encoding, bits, .. } = self.first();
        matches!(encoding, Encoding::Unorm | Encoding::Snorm | Encoding::Half)
            && matches!(bits, 8 | 16)
            && self.format.order != Order::DEPTH
    }

    pub(crate) fn is_filterable(self, is_embedded: bool) -> bool {
        match self.first().encoding {
            Encoding::Signed | Encoding::Unsigned => false,
            Encoding::Half | Encoding::Float => !is_embedded,
            _ => true,
        }
    }

    /// What a kernel reads from `pixel`.
    pub(crate) fn read(self, pixel: u128, scalar: Scalar, is_embedded: bool) -> Color<Allowed> {
        let precision = if scalar == Scalar::Half { Precision::Half } else { Precision::Single };
        let ulps = if is_embedded { 3.0 } else { 1.5 };
        std::array::from_fn(|component| match self.channels[component] {
            Some(channel) => channel.read(pixel, precision, ulps),
            None => Allowed::exactly(ABSENT[component]),
        })
    }

    /// What `CLK_ADDRESS_CLAMP` gives outside the image.
    pub(crate) fn border(self) -> Color<Allowed> {
        let [zero, one] = [0.0, 1.0].map(Allowed::exactly);
        let alpha = match self.format.order {
            // A depth is read as red alone, and the kernel adds the rest.
            Order::R | Order::RG | Order::RGB | Order::LUMINANCE | Order::DEPTH => one,
            // The specification names it in neither list.
            Order::SRGB => one.or(0.0),
            _ => zero,
        };
        [zero, zero, zero, alpha]
    }

    /// The least and the greatest value in a random pixel.
    pub(crate) fn range(self) -> [f64; 2] {
        self.first().range()
    }

    pub(crate) fn random_pixel(self, rng: &mut Rng) -> u128 {
        self.distinct().fold(0, |pixel, (_, channel)| pixel | channel.random(rng))
    }

    /// A colour to write. Components that share a channel are equal, as any of them may be taken.
    pub(crate) fn random_color(self, scalar: Scalar, rng: &mut Rng) -> Color {
        let mut color = [0.0; 4].map(|_| self.first().random_value(rng));
        if matches!(self.format.order, Order::LUMINANCE | Order::INTENSITY) {
            color = [color[0]; 4];
        }
        if scalar == Scalar::Half {
            color = color.map(|value| Precision::Half.rounded(value, f64::round));
        }
        color
    }

    /// Each channel once, with the index of its component.
    pub(crate) fn distinct(self) -> impl Iterator<Item = (usize, Channel)> {
        let is_first =
            move |&index: &usize| !self.channels[..index].contains(&self.channels[index]);
        (0..4).filter(is_first).filter_map(move |index| Some((index, self.channels[index]?)))
    }

    fn first(self) -> Channel {
        self.channels.into_iter().flatten().next().expect("every order has a channel")
    }
}

/// Which of a pixel's channels each component comes from.
fn places(order: Order) -> Option<Color<Option<u32>>> {
    Some(match order {
        Order::R | Order::RX | Order::DEPTH => [Some(0), None, None, None],
        Order::A => [None, None, None, Some(0)],
        Order::RG | Order::RGX => [Some(0), Some(1), None, None],
        Order::RA => [Some(0), None, None, Some(1)],
        Order::RGB | Order::RGBX | Order::SRGB | Order::SRGBX => [Some(0), Some(1), Some(2), None],
        Order::RGBA | Order::SRGBA => [0, 1, 2, 3].map(Some),
        Order::BGRA | Order::SBGRA => [2, 1, 0, 3].map(Some),
        Order::ARGB => [1, 2, 3, 0].map(Some),
        Order::ABGR => [3, 2, 1, 0].map(Some),
        Order::INTENSITY => [Some(0); 4],
        Order::LUMINANCE => [Some(0), Some(0), Some(0), None],
        _ => return None,
    })
}

fn plain(data_type: Type) -> Option<(Encoding, u32)> {
    Some(match data_type {
        Type::UNORM_INT8 => (Encoding::Unorm, 8),
        Type::UNORM_INT16 => (Encoding::Unorm, 16),
        Type::SNORM_INT8 => (Encoding::Snorm, 8),
        Type::SNORM_INT16 => (Encoding::Snorm, 16),
        Type::UNSIGNED_INT8 => (Encoding::Unsigned, 8),
        Type::UNSIGNED_INT16 => (Encoding::Unsigned, 16),
        Type::UNSIGNED_INT32 => (Encoding::Unsigned, 32),
        Type::SIGNED_INT8 => (Encoding::Signed, 8),
        Type::SIGNED_INT16 => (Encoding::Signed, 16),
        Type::SIGNED_INT32 => (Encoding::Signed, 32),
        Type::HALF_FLOAT => (Encoding::Half, 16),
        Type::FLOAT => (Encoding::Float, 32),
        _ => return None,
    })
}

fn packed(format: ImageFormat) -> Option<Color<Option<Channel>>> {
    let field = |shift, bits| Some(Channel { encoding: Encoding::Unorm, shift, bits });
    Some(match (format.data_type, format.order) {
        (Type::UNORM_SHORT_565, _) => [field(11, 5), field(5, 6), field(0, 5), None],
        (Type::UNORM_SHORT_555, _) => [field(10, 5), field(5, 5), field(0, 5), None],
        (Type::UNORM_INT_101010, _) => [field(20, 10), field(10, 10), field(0, 10), None],
        (Type::UNORM_INT_101010_2, Order::RGBA) => {
            [field(22, 10), field(12, 10), field(2, 10), field(0, 2)]
        }
        (Type::UNORM_INT_2_101010_EXT, Order::RGBA) => {
            [field(0, 10), field(10, 10), field(20, 10), field(30, 2)]
        }
        _ => return None,
    })
}
