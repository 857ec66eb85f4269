//! The shapes of images, and regions within them.

use std::fmt;

use crate::enums::MemType;

/// The type and the size of an image, in pixels.
///
/// The sixth type, a 1D image over a buffer, comes from [`Image::from_buffer`](super::Image::from_buffer).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are lengths in pixels, and a number of layers")]
pub enum ImageShape {
    /// `image1d_t`. Needs OpenCL 1.2.
    Image1d { width: usize },
    /// `image1d_array_t`. Needs OpenCL 1.2.
    Image1dArray { width: usize, layers: usize },
    /// `image2d_t`.
    Image2d { width: usize, height: usize },
    /// `image2d_array_t`. Needs OpenCL 1.2.
    Image2dArray { width: usize, height: usize, layers: usize },
    /// `image3d_t`.
    Image3d { width: usize, height: usize, depth: usize },
}

impl ImageShape {
    pub(super) fn mem_type(self) -> MemType {
        match self {
            Self::Image1d { .. } => MemType::IMAGE1D,
            Self::Image1dArray { .. } => MemType::IMAGE1D_ARRAY,
            Self::Image2d { .. } => MemType::IMAGE2D,
            Self::Image2dArray { .. } => MemType::IMAGE2D_ARRAY,
            Self::Image3d { .. } => MemType::IMAGE3D,
        }
    }

    pub(super) fn region(self) -> Region {
        let size = match self {
            Self::Image1d { width } => [width, 1, 1],
            Self::Image1dArray { width, layers } => [width, layers, 1],
            Self::Image2d { width, height } => [width, height, 1],
            Self::Image2dArray { width, height, layers } => [width, height, layers],
            Self::Image3d { width, height, depth } => [width, height, depth],
        };
        Region { origin: [0; 3], size }
    }
}

/// A box of pixels in an image. An array's layers are the dimension after its last.
///
/// ```
/// let tile = clscope::Region::new([32, 16], [8, 8]);
/// assert_eq!((tile.origin(), tile.size()), ([32, 16, 0], [8, 8, 1]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub(crate) origin: [usize; 3],
    pub(crate) size: [usize; 3],
}

impl Region {
    /// The box of `size` pixels from `origin`, in one to three dimensions.
    pub fn new<const D: usize>(origin: [usize; D], size: [usize; D]) -> Self {
        const { assert!(matches!(D, 1..=3), "a region has one to three dimensions") };
        let mut region = Self { origin: [0; 3], size: [1; 3] };
        region.origin[..D].copy_from_slice(&origin);
        region.size[..D].copy_from_slice(&size);
        region
    }

    /// Its first pixel.
    pub fn origin(&self) -> [usize; 3] {
        self.origin
    }

    /// Its extent in each dimension.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// The size of its pixels without padding, unless that overflows.
    pub(crate) fn packed_size(&self, pixel_size: usize) -> Option<usize> {
        self.size.into_iter().try_fold(pixel_size, usize::checked_mul)
    }

    /// Whether it has pixels, and all of them lie in an image of this size.
    pub(super) fn is_within(&self, image: [usize; 3]) -> bool {
        (0..3).all(|d| {
            self.origin[d] < image[d] && (1..=image[d] - self.origin[d]).contains(&self.size[d])
        })
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, items: &str) -> fmt::Result {
        let [width, height, depth] = self.size;
        write!(f, "{width}x{height}x{depth} {items}")?;
        match self.origin {
            [0, 0, 0] => Ok(()),
            [x, y, z] => write!(f, " from ({x}, {y}, {z})"),
        }
    }
}

/// As `8x8x1 pixels from (32, 16, 0)`, or without the origin where that is the corner.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, "pixels")
    }
}
