//! The image types of OpenCL C.

use std::fmt;

use crate::enums::MemType;

/// An image type of OpenCL C, without its access qualifier. It prints as `image2d_t` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is named for its type")]
pub enum ImageType {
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
    /// Every type but the multisampled ones.
    pub const ALL: [Self; 8] = [
        Self::Image1d,
        Self::Image1dBuffer,
        Self::Image1dArray,
        Self::Image2d,
        Self::Image2dArray,
        Self::Image3d,
        Self::Image2dDepth,
        Self::Image2dArrayDepth,
    ];

    /// Its name without the `_t`, such as `image2d_array`.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Image1d => "image1d",
            Self::Image1dBuffer => "image1d_buffer",
            Self::Image1dArray => "image1d_array",
            Self::Image2d => "image2d",
            Self::Image2dArray => "image2d_array",
            Self::Image3d => "image3d",
            Self::Image2dDepth => "image2d_depth",
            Self::Image2dArrayDepth => "image2d_array_depth",
        }
    }

    /// The type of the memory objects that a parameter of this type takes.
    pub fn object_type(self) -> MemType {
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
    pub fn dimensions(self) -> usize {
        match self {
            Self::Image1d | Self::Image1dBuffer | Self::Image1dArray => 1,
            Self::Image3d => 3,
            _ => 2,
        }
    }

    /// How many coordinates name a pixel.
    pub fn axes(self) -> usize {
        self.dimensions() + usize::from(self.is_array())
    }

    /// Whether it has layers.
    pub fn is_array(self) -> bool {
        matches!(self, Self::Image1dArray | Self::Image2dArray | Self::Image2dArrayDepth)
    }

    /// Whether its pixels are depths, and not colours.
    pub fn is_depth(self) -> bool {
        matches!(self, Self::Image2dDepth | Self::Image2dArrayDepth)
    }

    /// Whether it can be read through a sampler.
    pub fn takes_sampler(self) -> bool {
        self != Self::Image1dBuffer
    }
}

impl fmt::Display for ImageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_t", self.stem())
    }
}
