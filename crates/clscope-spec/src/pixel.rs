//! Where each image format keeps red, green, blue and alpha in a pixel.

use crate::ImageFormat;
use crate::enums::{ChannelOrder as Order, ChannelType as Type};

/// How a channel's bits stand for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the specification's own terms")]
pub enum Encoding {
    Unorm,
    Snorm,
    Srgb,
    Unsigned,
    Signed,
    Half,
    Float,
}

/// One channel of a pixel, which is taken as a little-endian number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// What its bits mean.
    pub encoding: Encoding,
    /// Its lowest bit.
    pub shift: u32,
    /// How many it has.
    pub bits: u32,
}

impl ImageFormat {
    /// The channels that red, green, blue and alpha come from. Luminance and intensity have one for
    /// several. There are none for the formats of most extensions.
    pub fn components(self) -> Option<[Option<Channel>; 4]> {
        let mut channels = packed(self).or_else(|| {
            let (encoding, bits) = plain(self.data_type)?;
            let channel = |place| Channel { encoding, shift: place * bits, bits };
            Some(places(self.order)?.map(|place| place.map(channel)))
        })?;
        if matches!(self.order, Order::SRGB | Order::SRGBX | Order::SRGBA | Order::SBGRA) {
            channels[..3].iter_mut().flatten().for_each(|it| it.encoding = Encoding::Srgb);
        }
        Some(channels)
    }
}

/// Which of a pixel's channels each component comes from.
fn places(order: Order) -> Option<[Option<u32>; 4]> {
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

fn packed(format: ImageFormat) -> Option<[Option<Channel>; 4]> {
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
