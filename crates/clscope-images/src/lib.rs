//! Rewrites OpenCL C so that image queries read slots, or images lie in buffers. Calls no driver.

#![forbid(unsafe_code)]

mod image_type;
#[cfg_attr(not(test), expect(dead_code))]
mod software;

pub use image_type::ImageType;
