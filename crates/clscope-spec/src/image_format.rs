//! Image formats and the sizes of their pixels.

use std::fmt;

use crate::enums::{ChannelOrder, ChannelType, MemType};
use crate::flags::MemFlags;
use crate::{Provider, Version};

/// A `cl_image_format`: which channels a pixel has, and of what type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct ImageFormat {
    /// The channels.
    pub order: ChannelOrder,
    /// Their type.
    pub data_type: ChannelType,
}

impl ImageFormat {
    /// The format with these channels of this type.
    pub const fn new(order: ChannelOrder, data_type: ChannelType) -> Self {
        Self { order, data_type }
    }

    /// The size of one pixel.
    ///
    /// There is none for a planar format, for raw sensor data that packs pixels across bytes, for
    /// an order or type without a name, or for a pair that makes no sense.
    pub fn bytes_per_pixel(self) -> Option<usize> {
        use {ChannelOrder as Order, ChannelType as Type};

        let is_rgb = matches!(self.order, Order::RGB | Order::RGBX);
        match self.data_type {
            Type::UNORM_SHORT_565 | Type::UNORM_SHORT_555 => is_rgb.then_some(2),
            Type::UNORM_INT_101010 => is_rgb.then_some(4),
            Type::UNORM_INT_101010_2 | Type::UNORM_INT_2_101010_EXT => {
                (self.order.channels() == Some(4)).then_some(4)
            }
            Type::UNORM_INT24 => {
                matches!(self.order, Order::DEPTH | Order::DEPTH_STENCIL).then_some(4)
            }
            plain => Some(self.order.channels()? * channel_size(plain)?),
        }
    }
}

impl ChannelOrder {
    /// How many channels each pixel stores, padding included. Planar orders have no such number.
    pub fn channels(self) -> Option<usize> {
        Some(match self {
            Self::R | Self::A | Self::INTENSITY | Self::LUMINANCE | Self::DEPTH => 1,
            Self::RG | Self::RA | Self::RX | Self::DEPTH_STENCIL => 2,
            // Two neighbours share their chroma, so each pixel stores its luma and half of that.
            Self::YUYV_INTEL | Self::UYVY_INTEL | Self::YVYU_INTEL | Self::VYUY_INTEL => 2,
            Self::RGB | Self::RGX | Self::SRGB => 3,
            Self::RGBA | Self::BGRA | Self::ARGB | Self::ABGR | Self::RGBX => 4,
            Self::SRGBA | Self::SBGRA | Self::SRGBX => 4,
            _ => return None,
        })
    }
}

fn channel_size(data_type: ChannelType) -> Option<usize> {
    use ChannelType as Type;

    Some(match data_type {
        Type::SNORM_INT8 | Type::UNORM_INT8 | Type::SIGNED_INT8 | Type::UNSIGNED_INT8 => 1,
        Type::SNORM_INT16 | Type::UNORM_INT16 | Type::SIGNED_INT16 | Type::UNSIGNED_INT16 => 2,
        Type::HALF_FLOAT => 2,
        Type::UNSIGNED_INT10X6_EXT | Type::UNSIGNED_INT12X4_EXT | Type::UNSIGNED_INT14X2_EXT => 2,
        Type::UNORM_INT10X6_EXT | Type::UNORM_INT12X4_EXT | Type::UNORM_INT14X2_EXT => 2,
        Type::SIGNED_INT32 | Type::UNSIGNED_INT32 | Type::FLOAT => 4,
        _ => return None,
    })
}

impl MemType {
    /// The types of image.
    pub const IMAGES: &[Self] = &[
        Self::IMAGE1D,
        Self::IMAGE1D_BUFFER,
        Self::IMAGE1D_ARRAY,
        Self::IMAGE2D,
        Self::IMAGE2D_ARRAY,
        Self::IMAGE3D,
    ];

    /// Whether this version of OpenCL has this type.
    pub fn exists_in(self, version: Version) -> bool {
        is_core(Self::SET, self.raw().into(), version)
    }
}

impl MemFlags {
    /// The kinds of access for which a driver lists image formats.
    pub const IMAGE_ACCESS: &[Self] =
        &[Self::READ_ONLY, Self::WRITE_ONLY, Self::READ_WRITE, Self::KERNEL_READ_AND_WRITE];

    /// Whether this version of OpenCL has this flag.
    pub fn exists_in(self, version: Version) -> bool {
        is_core(Self::SET, self.raw() as i64, version)
    }
}

fn is_core(set: &crate::registry::Set, value: i64, version: Version) -> bool {
    let members = set.members.iter().filter(|member| member.value == value);
    let mut providers = members.flat_map(|member| member.providers);
    providers.any(|provider| matches!(provider, Provider::Core(since) if *since <= version))
}

impl fmt::Display for ImageFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.order, self.data_type)
    }
}

#[cfg(test)]
mod tests {
    use super::{ChannelOrder as Order, ChannelType as Type, ImageFormat};

    #[test]
    fn pixel_sizes_follow_the_specification() {
        let cases = [
            (Order::RGBA, Type::FLOAT, Some(16)),
            (Order::RG, Type::HALF_FLOAT, Some(4)),
            (Order::SRGB, Type::UNORM_INT8, Some(3)),
            (Order::RGB, Type::UNORM_SHORT_565, Some(2)),
            (Order::RGBX, Type::UNORM_INT_101010, Some(4)),
            (Order::RGBA, Type::UNORM_INT_101010_2, Some(4)),
            (Order::DEPTH_STENCIL, Type::UNORM_INT24, Some(4)),
            (Order::DEPTH_STENCIL, Type::FLOAT, Some(8)),
            (Order::YUYV_INTEL, Type::UNORM_INT8, Some(2)),
            (Order::RGBA, Type::UNORM_SHORT_565, None),
            (Order::NV12_INTEL, Type::UNORM_INT8, None),
            (Order::R, Type::UNSIGNED_INT_RAW10_EXT, None),
            (Order::from_raw(0x7777), Type::FLOAT, None),
        ];
        for (order, data_type, size) in cases {
            let format = ImageFormat::new(order, data_type);
            assert_eq!(format.bytes_per_pixel(), size, "{format}");
        }
    }

    #[test]
    fn every_order_and_type_has_a_size_unless_it_is_planar_or_raw() {
        let orders =
            || Order::SET.members.iter().map(|member| Order::from_raw(member.value as u32));
        for order in orders().filter(|order| order.channels().is_none()) {
            let name = order.to_string();
            assert!(name.starts_with("CL_NV") || name.starts_with("CL_YV12"), "{name}");
        }
        for member in Type::SET.members.iter().filter(|member| !member.name.contains("_RAW")) {
            let data_type = Type::from_raw(member.value as u32);
            let mut sizes =
                orders().map(|order| ImageFormat::new(order, data_type).bytes_per_pixel());
            assert!(sizes.any(|size| size.is_some()), "{data_type}");
        }
    }
}
