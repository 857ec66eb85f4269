//! The structures that describe an image.

use bytemuck::{Pod, Zeroable};
use clscope_spec::cl;
use clscope_spec::value::Decode;

use super::handles::Mem;

/// `cl_image_format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct ImageFormat {
    pub(crate) order: u32,
    pub(crate) data_type: u32,
}

impl ImageFormat {
    /// None for a format that the registry does not have.
    pub(crate) fn pixel_bytes(self) -> Option<u64> {
        let format = clscope_spec::ImageFormat::decode(bytemuck::bytes_of(&self)).ok()?;
        Some(format.bytes_per_pixel()? as u64)
    }
}

/// `cl_image_desc`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct ImageDesc {
    pub(crate) image_type: u32,
    pub(crate) padding: u32,
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) depth: u64,
    pub(crate) array_size: u64,
    pub(crate) row_pitch: u64,
    pub(crate) slice_pitch: u64,
    pub(crate) num_mip_levels: u32,
    pub(crate) num_samples: u32,
    pub(crate) mem_object: Mem,
}

impl ImageDesc {
    /// For each type of image, the properties that limit its width, height, depth and layers. A size
    /// that it lacks has 0.
    pub(crate) const LIMITS: [(u64, [u64; 4]); 6] = {
        use cl::{DEVICE_IMAGE_MAX_ARRAY_SIZE as LAYERS, DEVICE_IMAGE3D_MAX_DEPTH as DEPTH};
        use cl::{DEVICE_IMAGE2D_MAX_HEIGHT as HEIGHT, DEVICE_IMAGE2D_MAX_WIDTH as WIDTH};
        [
            (cl::MEM_OBJECT_IMAGE1D, [WIDTH, 0, 0, 0]),
            (cl::MEM_OBJECT_IMAGE1D_BUFFER, [cl::DEVICE_IMAGE_MAX_BUFFER_SIZE, 0, 0, 0]),
            (cl::MEM_OBJECT_IMAGE1D_ARRAY, [WIDTH, 0, 0, LAYERS]),
            (cl::MEM_OBJECT_IMAGE2D, [WIDTH, HEIGHT, 0, 0]),
            (cl::MEM_OBJECT_IMAGE2D_ARRAY, [WIDTH, HEIGHT, 0, LAYERS]),
            (
                cl::MEM_OBJECT_IMAGE3D,
                [cl::DEVICE_IMAGE3D_MAX_WIDTH, cl::DEVICE_IMAGE3D_MAX_HEIGHT, DEPTH, 0],
            ),
        ]
    };

    /// Each size that its type has, with the property that limits it.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = (u64, u64)> {
        let row = Self::LIMITS.iter().find(|row| row.0 == u64::from(self.image_type));
        let sizes = [self.width, self.height, self.depth, self.array_size].into_iter();
        sizes.zip(row.map_or([0; 4], |row| row.1)).filter(|&(_, property)| property != 0)
    }
}

// SAFETY: it has only integers.
unsafe impl Zeroable for ImageFormat {}
// SAFETY: it has only integers, and no gap between them.
unsafe impl Pod for ImageFormat {}
// SAFETY: it has only integers.
unsafe impl Zeroable for ImageDesc {}
// SAFETY: it has only integers, and its one gap is a field.
unsafe impl Pod for ImageDesc {}
