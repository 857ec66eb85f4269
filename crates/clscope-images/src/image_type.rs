//! The image types of OpenCL C.

use clscope_spec::enums::MemType;

/// An image type of OpenCL C, without its access qualifier.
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
    /// Every type that can be lowered.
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
}
