//! The type and size of an image, as a call describes it or as the driver does.

use std::fmt;

use clscope_spec::enums::MemType;
use clscope_spec::function::{Function, Param};
use clscope_spec::info::{image, memory};
use clscope_spec::text::sizes;

use crate::call::Call;
use crate::driver::Driver;

/// The fields of a `cl_image_desc`. Those that the type does not use may hold anything.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) image_type: MemType,
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) depth: u64,
    pub(crate) array_size: u64,
    pub(crate) row_pitch: u64,
    pub(crate) slice_pitch: u64,
    pub(crate) mip_levels: u32,
    pub(crate) samples: u32,
    /// The address of the memory object that it lies over, or 0.
    pub(crate) over: u64,
}

impl Shape {
    /// The image that a call would make.
    pub(crate) fn asked_by(call: Call) -> Option<Self> {
        let image_type = match call.function() {
            Function::CreateImage2D => MemType::IMAGE2D,
            Function::CreateImage3D => MemType::IMAGE3D,
            _ => return Self::from_descriptor(call),
        };
        let word = |name| call.word(name).unwrap_or(0);
        Some(Self {
            row_pitch: word(Param::image_row_pitch),
            slice_pitch: word(Param::image_slice_pitch),
            ..Self::new(
                image_type,
                [Param::image_width, Param::image_height, Param::image_depth].map(word),
                0,
            )
        })
    }

    fn from_descriptor(call: Call) -> Option<Self> {
        let &[first, width, height, depth, array_size, row_pitch, slice_pitch, counts, over] =
            call.array(Param::image_desc)?.first_chunk()?;
        // Two of the words hold fields of 32 bits.
        let [image_type, _, mip_levels, samples]: [u32; 4] = bytemuck::cast([first, counts]);
        let shape = Self::new(MemType::from_raw(image_type), [width, height, depth], array_size);
        Some(Self { row_pitch, slice_pitch, mip_levels, samples, over, ..shape })
    }

    /// The type and size of an image that exists.
    pub(crate) fn of(driver: &Driver, address: u64) -> Option<Self> {
        let size = |key| driver.get(address, key).map(|size: usize| size as u64);
        let extent = [size(image::Width)?, size(image::Height)?, size(image::Depth)?];
        let array_size = size(image::ArraySize).unwrap_or(0);
        Some(Self::new(driver.get(address, memory::Type)?, extent, array_size))
    }

    fn new(image_type: MemType, [width, height, depth]: [u64; 3], array_size: u64) -> Self {
        let (row_pitch, slice_pitch, mip_levels, samples, over) = Default::default();
        Self {
            image_type,
            width,
            height,
            depth,
            array_size,
            row_pitch,
            slice_pitch,
            mip_levels,
            samples,
            over,
        }
    }

    /// The dimensions that the type has, each with its name, in the order of an origin's.
    pub(crate) fn axes(&self) -> Vec<(&'static str, u64)> {
        let (width, height) = (("width", self.width), ("height", self.height));
        let layers = ("array size", self.array_size);
        match self.image_type {
            MemType::IMAGE1D_ARRAY => vec![width, layers],
            MemType::IMAGE2D => vec![width, height],
            MemType::IMAGE2D_ARRAY => vec![width, height, layers],
            MemType::IMAGE3D => vec![width, height, ("depth", self.depth)],
            _ => vec![width],
        }
    }

    pub(crate) fn pixels(&self) -> u64 {
        product(self.axes().into_iter().map(|(_, size)| size))
    }
}

/// As in `640x480`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sizes(self.axes().into_iter().map(|(_, size)| size)))
    }
}

/// Sizes come from programs that have got them wrong, so this saturates.
pub(crate) fn product(sizes: impl IntoIterator<Item = u64>) -> u64 {
    sizes.into_iter().fold(1, u64::saturating_mul)
}
