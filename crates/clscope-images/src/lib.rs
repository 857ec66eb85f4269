//! Rewrites OpenCL C so that image queries read slots, or images lie in buffers. Calls no driver.
//!
//! Every function that takes images gets one more parameter for each, after its own: an `int8` of
//! slots. A query becomes a read of a slot, and a call passes the slots on with the image. Whoever
//! sets an image as a kernel's argument must set its slots too.
//!
//! | Slot | Holds |
//! |---|---|
//! | 0, 1 | The width, and the height or 1 |
//! | 2 | The depth, the number of layers (of a 1D array too), or 1 |
//! | 3, 4 | For [`Mode::Software`], the pixels from row to row, and from slice or layer to the next |
//! | 5, 6 | The `cl_channel_order` and the `cl_channel_type` |
//! | 7 | 0 |
//!
//! ```
//! use clscope_images::{Device, Lowering, Mode, Source};
//!
//! struct Offline;
//! impl Device for Offline {
//!     fn identity(&self) -> String { "offline".into() }
//!     fn max_parameter_size(&self) -> u64 { 1024 }
//!     // Only a program with conditions on the device's macros needs a probe built.
//!     fn kernel_names(&self, _source: &str, _options: &str) -> Option<String> { None }
//! }
//!
//! let text = "kernel void k(IMAGE a, global int *out) { *out = get_image_width(a); }";
//! let source = Source::new(text).with_options("-DIMAGE=image2d_t -w");
//! let lowered = Lowering::new(Mode::Queries, &Offline).lower(&source)?.expect("it has an image");
//!
//! // Build `lowered.text` with `lowered.options`. Then set argument 2 with each image at 0.
//! assert!(!lowered.text.contains("get_image_width"));
//! assert_eq!(lowered.options, "-w");
//! let image = &lowered.kernels[0].parameters[0];
//! assert_eq!((image.index, image.slots), (0, Some(2)));
//! # Ok::<(), clscope_images::Error>(())
//! ```
//!
//! What is documented here keeps working from release to release. The lowered text may change.

#![forbid(unsafe_code)]

mod error;
mod lowering;
mod program;
mod rewrite;
mod software;

pub use clscope_clc::{Cache, Device, Source};
pub use clscope_spec::enums::{ArgAccess, ChannelOrder, ChannelType};
pub use clscope_spec::{ImageFormat, ImageType};
pub use error::Error;
pub use lowering::{Lowering, restore_lines};
pub use program::{Constant, Kernel, Lowered, Mode, Opaque, Parameter, Variant};
