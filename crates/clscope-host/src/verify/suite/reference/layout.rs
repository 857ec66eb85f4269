//! Where a format keeps red, green, blue and alpha in a pixel.

use clscope::ImageFormat;
use clscope::enums::ChannelOrder as Order;
use clscope_spec::pixel::Encoding;
use fastrand::Rng;

use super::channel::Channel;
use super::{Allowed, Color, Precision};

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
        let channels = format.components()?.map(|channel| channel.map(Channel));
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
        let (encoding, bits) = (self.first().encoding, self.first().bits);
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
