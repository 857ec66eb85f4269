//! The structures that describe an image.

use bytemuck::{Pod, Zeroable};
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

// SAFETY: it has only integers.
unsafe impl Zeroable for ImageFormat {}
// SAFETY: it has only integers, and no gap between them.
unsafe impl Pod for ImageFormat {}
// SAFETY: it has only integers.
unsafe impl Zeroable for ImageDesc {}
// SAFETY: it has only integers, and its one gap is a field.
unsafe impl Pod for ImageDesc {}
