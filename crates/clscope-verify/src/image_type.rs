//! The image types of OpenCL C.

use std::fmt;

use clscope::ImageShape;
use clscope::enums::MemType;

/// A type of memory object, and whether its pixels are depths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ImageType {
    Image1d,
    Image1dBuffer,
    Image1dArray,
    Image2d,
    Image2dArray,
    Image3d,
    Image2dDepth,
    Image2dArrayDepth,
}

impl ImageType {
    pub(crate) const ALL: [Self; 8] = [
        Self::Image1d,
        Self::Image1dBuffer,
        Self::Image1dArray,
        Self::Image2d,
        Self::Image2dArray,
        Self::Image3d,
        Self::Image2dDepth,
        Self::Image2dArrayDepth,
    ];

    pub(crate) fn mem_type(self) -> MemType {
        match self {
            Self::Image1d => MemType::IMAGE1D,
            Self::Image1dBuffer => MemType::IMAGE1D_BUFFER,
            Self::Image1dArray => MemType::IMAGE1D_ARRAY,
            Self::Image2d | Self::Image2dDepth => MemType::IMAGE2D,
            Self::Image2dArray | Self::Image2dArrayDepth => MemType::IMAGE2D_ARRAY,
            Self::Image3d => MemType::IMAGE3D,
        }
    }

    /// How many coordinates a sampler works on. An array's layer is not one of them.
    pub(crate) fn dimensions(self) -> usize {
        match self {
            Self::Image1d | Self::Image1dBuffer | Self::Image1dArray => 1,
            Self::Image3d => 3,
            _ => 2,
        }
    }

    /// How many coordinates name a pixel.
    pub(crate) fn axes(self) -> usize {
        self.dimensions() + usize::from(self.is_array())
    }

    pub(crate) fn is_array(self) -> bool {
        matches!(self, Self::Image1dArray | Self::Image2dArray | Self::Image2dArrayDepth)
    }

    pub(crate) fn is_depth(self) -> bool {
        matches!(self, Self::Image2dDepth | Self::Image2dArrayDepth)
    }

    pub(crate) fn takes_sampler(self) -> bool {
        self != Self::Image1dBuffer
    }

    /// `size`, with 1 for each axis that this type lacks.
    pub(crate) fn fit(self, mut size: [usize; 3]) -> [usize; 3] {
        size[self.axes()..].fill(1);
        size
    }

    /// There is none for an image over a buffer.
    pub(crate) fn shape(self, [width, height, depth]: [usize; 3]) -> Option<ImageShape> {
        Some(match self.mem_type() {
            MemType::IMAGE1D => ImageShape::Image1d { width },
            MemType::IMAGE1D_ARRAY => ImageShape::Image1dArray { width, layers: height },
            MemType::IMAGE2D => ImageShape::Image2d { width, height },
            MemType::IMAGE2D_ARRAY => ImageShape::Image2dArray { width, height, layers: depth },
            MemType::IMAGE3D => ImageShape::Image3d { width, height, depth },
            _ => return None,
        })
    }
}

impl fmt::Display for ImageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Image1d => "image1d_t",
            Self::Image1dBuffer => "image1d_buffer_t",
            Self::Image1dArray => "image1d_array_t",
            Self::Image2d => "image2d_t",
            Self::Image2dArray => "image2d_array_t",
            Self::Image3d => "image3d_t",
            Self::Image2dDepth => "image2d_depth_t",
            Self::Image2dArrayDepth => "image2d_array_depth_t",
        })
    }
}
