//! What the specification says that a device computes, in `f64` and with no call to a driver.
//!
//! The rules for images are those of the chapter "Image Addressing and Filtering".

mod allowed;
mod channel;
mod layout;
mod sampler;
#[cfg(test)]
mod tests;
mod texture;

pub(crate) use allowed::{Allowed, Precision, tuple};
pub(crate) use layout::{Layout, Scalar};
pub(crate) use sampler::{Addressing, Coordinates, Filter, Sampler};
pub(crate) use texture::{Texture, places};

/// Red, green, blue and alpha.
pub(crate) type Color<T = f64> = [T; 4];
